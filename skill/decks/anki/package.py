"""Reading an Anki package, in any of its three formats."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import zstandard

from skill.decks.anki.schedule import read_cards
from skill.decks.sheet import MEGABYTE, Deck, Row, Sheet, Template, check_rows, check_size, fingerprint
from skill.errors import DeckError
from skill.store.files import Json
from skill.text import decks as text

DATABASES = ("collection.anki21b", "collection.anki21", "collection.anki2")
"""Newest first: beside a newer one, collection.anki2 is a decoy."""
LARGEST_DATABASE = 500 * MEGABYTE
LARGEST_MEDIA_FILE = 20 * MEGABYTE
LARGEST_MEDIA_LIST = 50 * MEGABYTE

_ZSTD = b"\x28\xb5\x2f\xfd"
_FIELD = re.compile(r"\{\{([^{}#^/!][^{}]{0,200})\}\}")
_DECOY = "Please update to the latest Anki version"

NoteType = tuple[str, list[str], list[tuple[str, str]]]
"""Its name, its fields, and the question and answer of each template."""
Schema = tuple[dict[int, NoteType], dict[int, str], Json]
"""The note types and the decks' names by id, and the collection's settings."""


def read_package(archive: ZipFile, zone: ZoneInfo, parameters: Sequence[float]) -> Deck:
    """A sheet for each note type."""
    name = next(name for name in DATABASES if name in archive.namelist())
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "collection")
        with path.open("wb") as file:
            _unpack(archive, name, file, LARGEST_DATABASE)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
            database.create_collation("unicase", lambda one, other: (one > other) - (one < other))
            database.text_factory = lambda raw: raw.decode(errors="replace")
            sheets = _sheets(database, zone, parameters)
    media = _media(archive)

    def content_of(name: str) -> bytes | None:
        return _content(archive, media[name], LARGEST_MEDIA_FILE) if name in media else None

    for sheet in sheets:
        sheet.media = media
    return Deck(sheets, is_anki=True, media=content_of)


def _unpack(archive: ZipFile, name: str, target: IO[bytes], limit: int) -> None:
    check_size(archive.getinfo(name).file_size, limit)
    with archive.open(name) as member:
        is_packed = member.read(4) == _ZSTD
        member.seek(0)
        source = zstandard.ZstdDecompressor().stream_reader(member) if is_packed else member
        while chunk := source.read(MEGABYTE):
            target.write(chunk)
            check_size(target.tell(), limit)


def _content(archive: ZipFile, name: str, limit: int) -> bytes:
    content = BytesIO()
    _unpack(archive, name, content, limit)
    return content.getvalue()


def _protobuf(message: bytes) -> list[tuple[int, Any]]:
    from google.protobuf import empty_pb2, unknown_fields

    fields: Any = unknown_fields.UnknownFieldSet(empty_pb2.Empty.FromString(message))
    return [(each.field_number, each.data) for each in fields]


def _media(archive: ZipFile) -> dict[str, str]:
    """Each file's name in the archive, by the name that the notes use."""
    members = set(archive.namelist())
    listing = _content(archive, "media", LARGEST_MEDIA_LIST) if "media" in members else b""
    if listing.startswith(b"{"):
        names = json.loads(listing)
    else:
        names = {str(n): dict(_protobuf(entry))[1].decode() for n, (_, entry) in enumerate(_protobuf(listing))}
    return {name: member for member, name in names.items() if member in members}


def _sheets(database: sqlite3.Connection, zone: ZoneInfo, parameters: Sequence[float]) -> list[Sheet]:
    kinds = dict(database.execute("select name, type from sqlite_master"))
    if "view" in kinds.values():  # Anki writes none, and one can run for ever
        raise ValueError("not Anki's schema")
    check_rows(database.execute("select count(*) from notes").fetchone()[0])
    note_types, decks, config = _newer_schema(database) if "notetypes" in kinds else _older_schema(database)
    notes = read_cards(database, config, zone, parameters)
    rows: defaultdict[int, list[Row]] = defaultdict(list)
    for key, guid, note_type, fields, tags in database.execute("select id, guid, mid, flds, tags from notes"):
        if fields.startswith(_DECOY):
            raise DeckError(text.ONLY_THE_DECOY.text())
        place, deck, cards = notes.get(key) or (0, 0, [])
        source = fingerprint("anki", guid)
        rows[note_type].append(Row(fields.split("\x1f"), source, place, decks.get(deck, ""), tags.split(), cards))
    return [_sheet(note_types[key], each) for key, each in rows.items()]


def _older_schema(database: sqlite3.Connection) -> Schema:
    models, decks, config = map(json.loads, database.execute("select models, decks, conf from col").fetchone())
    note_types = {
        int(key): (
            model["name"],
            [field["name"] for field in model["flds"]],
            [(template["qfmt"], template["afmt"]) for template in model["tmpls"]],
        )
        for key, model in models.items()
    }
    return note_types, {int(key): deck["name"] for key, deck in decks.items()}, config


def _newer_schema(database: sqlite3.Connection) -> Schema:
    decks = {key: name.replace("\x1f", "::") for key, name in database.execute("select id, name from decks")}
    config = {key: json.loads(value) for key, value in database.execute("select key, val from config") if value}
    return dict(_newer_note_types(database)), decks, config


def _newer_note_types(database: sqlite3.Connection) -> Iterator[tuple[int, NoteType]]:
    for key, name in database.execute("select id, name from notetypes").fetchall():
        fields = database.execute("select name from fields where ntid = ? order by ord", [key])
        configs = database.execute("select config from templates where ntid = ? order by ord", [key])
        sides = [dict(_protobuf(config)) for (config,) in configs]
        templates = [(each.get(1, b"").decode(), each.get(2, b"").decode()) for each in sides]
        yield key, (name, [field for (field,) in fields], templates)


def _sheet(note_type: NoteType, rows: list[Row]) -> Sheet:
    name, fields, templates = note_type

    def shown(side: str) -> list[int]:
        # A field to be typed in, or hidden behind a hint, is not what the card asks about.
        named = (each.rpartition(":")[2].strip() for each in _FIELD.findall(side) if not re.search("type:|hint:", each))
        return list(dict.fromkeys(fields.index(each) for each in named if each in fields))

    for row in rows:
        row.cells += [""] * (len(fields) - len(row.cells))
    return Sheet(name, fields, rows, [Template(shown(question), shown(answer)) for question, answer in templates])

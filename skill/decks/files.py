"""Opening a file as a deck, by what it holds rather than by its name."""

import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile
from zoneinfo import ZoneInfo

from google.protobuf.message import DecodeError
from zstandard import ZstdError

from skill.decks.anki.package import DATABASES, read_package
from skill.decks.fields.affinity import Tongues
from skill.decks.lists.text import decode, read_text
from skill.decks.lists.workbook import read_workbook
from skill.decks.sheet import LARGEST_ARCHIVE, MEGABYTE, Deck, check_size
from skill.decks.sm2 import read_json_deck
from skill.errors import DeckError
from skill.text import decks as text

LARGEST_WORKBOOK = 100 * MEGABYTE
LARGEST_TEXT = 50 * MEGABYTE

_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError, ZstdError, DecodeError, sqlite3.Error, SyntaxError),
    *(ValueError, LookupError, TypeError, AttributeError, OverflowError),
)
_ZIP = b"PK\x03\x04"
_ZIP_SUFFIXES = (".apkg", ".colpkg", ".xlsx")
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*\{)')
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"{\\rtf", b"SQLite", b"\x1f\x8b")


@dataclass(frozen=True)
class Reader:
    """Whom a file is read for."""

    tongues: Tongues
    zone: ZoneInfo
    today: date
    parameters: Sequence[float] = ()


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise DeckError(text.DAMAGED.text()) from error


@contextmanager
def open_deck(path: Path, name: str, reader: Reader) -> Iterator[Deck]:
    """What the file holds. Its recordings and pictures can be read while it is open."""
    with path.open("rb") as file:
        start = file.read(8)
        if start.startswith(_OTHER_FORMATS):
            raise DeckError(text.NOT_A_DECK.text())
        if start.startswith(_ZIP) or Path(name).suffix.lower() in _ZIP_SUFFIXES:
            yield _read_archive(file, name, reader)
        else:
            yield _read_text(start + file.read(LARGEST_TEXT), name, path.with_name("profile.json"), reader)


def _read_text(raw: bytes, name: str, profile: Path, reader: Reader) -> Deck:
    check_size(len(raw), LARGEST_TEXT)
    content, suffix = decode(raw, reader.tongues), Path(name).suffix.lower()
    if suffix == ".json" or _JSON.match(content):
        return read_json_deck(content, name, profile, reader.today)
    return read_text(content, Path(name).stem, suffix, reader.tongues)


@_damage_named()
def _read_archive(file: IO[bytes], name: str, reader: Reader) -> Deck:
    archive = ZipFile(file)
    unpacked = sum(member.file_size for member in archive.infolist())
    if not set(DATABASES).isdisjoint(archive.namelist()):
        check_size(unpacked, LARGEST_ARCHIVE)
        deck = read_package(archive, reader.zone, reader.parameters)
        deck.media = _damage_named()(deck.media)
        return deck
    if "xl/workbook.xml" in archive.namelist():
        check_size(unpacked, LARGEST_WORKBOOK)
        return read_workbook(file, Path(name).stem, reader.tongues)
    raise DeckError(text.NOT_A_DECK.text())

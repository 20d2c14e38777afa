"""Bundled course files in outline. Words, exercises, dialogues and test questions are read when they are wanted."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from pydantic import BaseModel, ValidationError

from skill.course.documents import FOLDERS, Content, files_in, merged, read_document, validated
from skill.derived import derived, version_of
from skill.errors import DataError
from skill.store.files import Json
from skill.store.records.course import (
    Concept,
    Exchange,
    Exercise,
    PlacementQuestion,
    Sentence,
    Theme,
    Word,
    WordsOnDemand,
)
from skill.store.records.learner import invalid
from skill.store.records.on_demand import OnDemand

LISTS_KEPT = 24
"""Enough for a lesson or a round of review. A list takes about 40 KB."""

_CODE_VERSION = version_of(sorted(Path(__file__).parent.glob("*.py")))
"""Taken at import: after an upgrade, a bot that is still running must not pass its summaries off as the new code's."""

_BULK: dict[str, type[BaseModel]] = {
    "words": Word,
    "dialogue": Exchange,
    "examples": Sentence,
    "exercises": Exercise,
    "questions": PlacementQuestion,
}
"""The fields that stay on disk, and what their rows are."""

_SECTIONS: dict[type[BaseModel], str] = {Theme: "units", Concept: "parts"}
"""Where a file has its bulk, if not at the top."""

Layers = tuple[Path, ...]
"""The course's file, and then the variety's that lies over it."""


class _Place(NamedTuple):
    """Where a file's object is: the file itself, or one of its units or parts."""

    layers: Layers
    sections: str = ""
    section: str = ""

    def rows(self, name: str, ids: tuple[str, ...]) -> list[Any]:
        """One of its lists."""
        return _rows(self, name, ids)


def outlines(kind: type[Content], course: Path, variety: Path | None) -> dict[str, Content]:
    """The records of one kind in a bundled course's folder, by id, with a variety's files laid over them."""
    in_course: list[Path] = files_in(FOLDERS[kind], [course])
    in_variety: list[Path] = files_in(FOLDERS[kind], [variety]) if variety else []
    paths: list[Path] = [*in_course, *in_variety]

    def summarise() -> bytes:
        lines = (
            orjson.dumps([[paths.index(path) for path in layers], _summary(kind, document, layers)])
            for layers, document in _documents(in_course, in_variety)
        )
        return b"\n".join(lines)

    name = f"{course.name}.{variety.name if variety else 'standard'}.{FOLDERS[kind]}.jsonl"
    found: dict[str, Content] = {}
    for line in derived(name, _CODE_VERSION + version_of(paths), summarise).splitlines():
        places, summary = orjson.loads(line)
        record = _record(kind, summary, tuple(paths[place] for place in places))
        found[record.id] = record
    return found


def _documents(in_course: list[Path], in_variety: list[Path]) -> Iterator[tuple[Layers, Json]]:
    overlays = {_document((path,)).get("id"): path for path in in_variety}
    for path in in_course:
        document = read_document(path) or {}
        overlay = overlays.pop(document.get("id"), None)
        if overlay:
            yield (path, overlay), merged(document, read_document(overlay))
        else:
            yield (path,), document
    for path in overlays.values():
        yield (path,), _document((path,))


def _summary(kind: type[Content], document: Json, layers: Layers) -> Json:
    """The document with each row of its bulk cut down to its id, and with the headwords of its words."""
    try:
        if kind not in _SECTIONS:
            return _cut_down(document)
        return document | {_SECTIONS[kind]: [_cut_down(section) for section in document[_SECTIONS[kind]]]}
    except (AttributeError, KeyError, TypeError, ValueError):
        validated(layers[-1], kind, None, document)  # validating all of it names the mistake
        raise


def _cut_down(fields: Json) -> Json:
    summary = fields | {name: _ids(fields[name]) for name in _BULK.keys() & fields.keys()}
    if "words" in fields:
        words = fields["words"]
        headwords = orjson.dumps([(word["surface"], word.get("reading", ""), word["gloss"]) for word in words])
        summary["words"] = {"ids": [word["id"] for word in words], "headwords": headwords.decode()}
    return summary


def _ids(rows: list[Json]) -> tuple[str, ...]:
    return tuple(row.get("id", "") for row in rows)


def _record(kind: type[Content], summary: Json, layers: Layers) -> Content:
    if kind in _SECTIONS:
        name = _SECTIONS[kind]
        sections = [_on_demand(each, _Place(layers, name, each.get("id", ""))) for each in summary[name]]
        outline = summary | {name: sections}
    else:
        outline = _on_demand(summary, _Place(layers))
    return validated(layers[-1], kind, None, outline)


def _on_demand(summary: Json, place: _Place) -> Json:
    outline = dict(summary)
    for name in _BULK.keys() & summary.keys():
        if name == "words":
            outline[name] = WordsOnDemand(place, tuple(summary[name]["ids"]), summary[name]["headwords"])
        else:
            outline[name] = OnDemand(place, name, tuple(summary[name]))
    return outline


@lru_cache(maxsize=LISTS_KEPT)
def _rows(place: _Place, name: str, ids: tuple[str, ...]) -> list[Any]:
    """The list in a file, which must still have the rows that the outline saw."""
    path, fields = place.layers[-1], _document(place.layers)
    if place.sections:
        fields = next((each for each in fields.get(place.sections, ()) if each["id"] == place.section), {})
    if name not in fields or _ids(fields[name]) != ids:
        raise DataError(f"{path} has changed since habla was started. Start it again.")
    try:
        return [_BULK[name].model_validate(row) for row in fields[name]]
    except ValidationError as error:
        raise invalid(path, error, f"{place.section} {name}".lstrip()) from error


@lru_cache(maxsize=1)
def _document(layers: Layers) -> Json:
    """The last one is kept, so that a walk through the course reads each file once."""
    document: Json = {}
    for path in layers:
        document = merged(document, read_document(path) or {})
    return document

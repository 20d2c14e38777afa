"""The text files that bundled entries are written in. docs/lexicon.md describes the format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from skill.errors import DataError
from skill.languages.lexemes import PARTS, Lexeme, Part
from skill.store.records.course import LEVELS, Level

_NAMED_COLUMNS = ("lemma", "reading", "part", "forms", "level", "synonyms")
"""Any other column is a gloss, headed by the code of its language."""
_ABBREVIATIONS: dict[str, Part] = {
    "adj": "adjective",
    "adv": "adverb",
    "conj": "conjunction",
    "det": "determiner",
    "interj": "interjection",
    "num": "numeral",
    "prep": "preposition",
    "pron": "pronoun",
}
_PARTS: dict[str, Part] = {part: part for part in PARTS} | _ABBREVIATIONS
_GENDER = re.compile("[mfn]{1,3}")


class LineError(DataError):
    """A line is not in the format."""


class Line(NamedTuple):
    """An entry as it is written. A course word's line has its id in place of a level and glosses."""

    lexeme: Lexeme
    level: Level | None
    word_id: str | None
    glosses: dict[str, str]
    synonyms: tuple[str, ...]
    surfaces: dict[str, str]
    """The word that a variety has in its place, by one of that variety's aliases."""


def numbered_lines(path: Path) -> Iterator[tuple[int, list[str], str]]:
    """Each entry's line number, the file's columns and the line's text."""
    columns: list[str] = []
    for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if not text.strip() or text.startswith("#"):
            continue
        if columns:
            yield number, columns, text
        elif text.startswith("lemma|"):
            columns = text.split("|")
        else:
            raise LineError(f"{path}, line {number}: the first line must name the columns, beginning with lemma.")


def read_lines(path: Path) -> Iterator[Line]:
    """The entries of one file."""
    for number, columns, text in numbered_lines(path):
        try:
            yield parse_line(columns, text)
        except LineError as error:
            raise LineError(f"{path}, line {number}: {error}.") from error


def parse_line(columns: list[str], text: str) -> Line:
    """One entry. Empty fields at the end may be left off."""
    cells = [cell.strip() for cell in text.split("|")]
    if len(cells) > len(columns):
        raise LineError(f"more fields than {'|'.join(columns)}")
    fields = dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False))
    if not fields["lemma"]:
        raise LineError("the lemma is missing")

    part, gender = _part_and_gender(fields["part"])
    lexeme = Lexeme(fields["lemma"], part, gender, fields.get("reading", ""), fields["forms"])
    level, word_id = _level_or_word(fields["level"])
    glosses = {code: fields[code] for code in gloss_columns(columns) if fields[code]}
    others = [each.strip() for each in fields["synonyms"].split(",") if each.strip()]
    synonyms = tuple(each for each in others if "=" not in each)
    surfaces = dict(each.split("=", 1) for each in others if "=" in each)
    return Line(lexeme, level, word_id, glosses, synonyms, surfaces)


def gloss_columns(columns: list[str]) -> list[str]:
    """The languages that a file's entries are glossed in."""
    return [name for name in columns if name not in _NAMED_COLUMNS]


def _part_and_gender(text: str) -> tuple[Part, str]:
    if _GENDER.fullmatch(text):
        return "noun", text
    name, _, gender = text.partition(" ")
    if name not in _PARTS or (gender and not _GENDER.fullmatch(gender)):
        raise LineError(f"“{text}” is neither a gender nor a part of speech")
    return _PARTS[name], gender


def _level_or_word(text: str) -> tuple[Level | None, str | None]:
    if text.startswith("@"):
        return None, text[1:]
    for level in LEVELS:
        if text == level:
            return level, None
    raise LineError(f"“{text}” is neither a level nor the @id of a course word")

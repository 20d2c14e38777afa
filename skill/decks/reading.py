"""From an open deck to its entries, with whatever is doubtful about them. Nothing is stored yet."""

from collections.abc import Callable
from dataclasses import dataclass

from skill.decks import markup
from skill.decks.doubts import Doubt, doubt_about_fields, doubt_about_language, doubt_about_rows
from skill.decks.entries import Converter, Entry
from skill.decks.fields.affinity import Tongues
from skill.decks.fields.names import check_names
from skill.decks.fields.roles import Roles, find_roles
from skill.decks.files import Reader
from skill.decks.sheet import Deck, Sheet
from skill.errors import DeckError
from skill.text import decks as text

LONG_IMPORT = 2000
"""Rows from which progress is reported."""


@dataclass
class Part:
    """One sheet as it was read."""

    sheet: Sheet
    roles: Roles
    doubt: Doubt | None
    entries: list[Entry]


@dataclass
class Reading:
    """A deck as it was read."""

    largest: Part
    """The sheet that a report shows."""
    entries: list[Entry]
    """Of every sheet, in the order of study."""
    doubts: list[Doubt]


def read_entries(
    deck: Deck, reader: Reader, front: str = "", back: str = "", progress: Callable[[str], None] = lambda _: None
) -> Reading:
    """`front` and `back` name the fields of the word and its meaning, where the learner has said."""
    sheets = sorted((sheet for sheet in deck.sheets if sheet.rows), key=lambda sheet: -len(sheet.rows))
    if not sheets:
        raise DeckError(text.EMPTY.text())
    check_names(sheets, front, back)
    parts = [Part(sheet, find_roles(sheet, reader.tongues, front, back), None, []) for sheet in sheets]
    are_fields_guessed = not deck.is_anki and not front and not back
    if are_fields_guessed:
        parts = _lists_of_words(parts, deck, reader.tongues)
    _convert(parts, deck, reader, progress)

    largest = parts[0]
    entries = sorted((entry for part in parts for entry in part.entries), key=lambda entry: entry.place)
    doubts = [largest.doubt or doubt_about_language(largest.sheet, largest.roles, largest.entries, reader.tongues)]
    if not deck.is_anki:
        doubts.append(doubt_about_rows(len(entries), deck.skipped))
    return Reading(largest, entries, [doubt for doubt in doubts if doubt and entries])


def _lists_of_words(parts: list[Part], deck: Deck, tongues: Tongues) -> list[Part]:
    """Beside a sheet that is plainly a list of words, a doubtful one is something else: endings, instructions."""
    for part in parts:
        part.doubt = doubt_about_fields(part.sheet, part.roles, tongues)
    plain = [part for part in parts if part.doubt is None]
    if not any(part.roles.meaning is not None for part in plain):
        return parts
    for row in (row for part in parts if part.doubt for row in part.sheet.rows):
        deck.skipped.add(text.SKIP_OTHER_TABLE, markup.to_text(" · ".join(filter(None, row.cells[:3]))))
    return plain


def _convert(parts: list[Part], deck: Deck, reader: Reader, progress: Callable[[str], None]) -> None:
    total, done = sum(len(part.sheet.rows) for part in parts), 0
    for part in parts:
        converter = Converter(part.sheet, part.roles, reader.tongues, reader.today, deck.skipped)
        for row in part.sheet.rows:
            part.entries += converter.entries(row)
            done += 1
            if total >= LONG_IMPORT and done % (total // 4) == 0:
                progress(text.PROGRESS.text(done=done, total=total))

"""What every kind of file is read into: rows of named fields, each with what is known of its cards."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from hashlib import blake2s

from skill.errors import DeckError
from skill.store.files import Json
from skill.store.history import Log
from skill.store.records.learner import Card, Item
from skill.text import decks as text
from skill.text.catalogue import Phrase

MOST_ROWS = 100_000
MOST_COLUMNS = 100
EXAMPLES_KEPT = 10
MEGABYTE = 1_000_000
LARGEST_ARCHIVE = 4000 * MEGABYTE
"""Unpacked."""


@dataclass(slots=True)
class Template:
    """The fields on each side of a kind of card, by position."""

    question: list[int]
    answer: list[int]


@dataclass(slots=True)
class Studied:
    """A card as its deck has it."""

    number: int
    """Its template, or its cloze, from 0."""
    card: Card
    log: Log = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What another tutor says of a word."""

    is_mastered: bool | None
    errors: int


@dataclass(slots=True)
class Row:
    """A note, or a line of a list."""

    cells: list[str]
    source: str = ""
    """The same whenever this note or row is imported, whichever fields are picked."""
    place: int = 0
    deck: str = ""
    tags: list[str] = field(default_factory=list)
    cards: list[Studied] = field(default_factory=list)
    exported: Item | None = None
    """The item itself, in habla's own export."""
    verdict: Verdict | None = None


@dataclass
class Sheet:
    """Rows that have the same fields: a note type, a table, a page of a workbook."""

    name: str
    columns: list[str]
    """Empty names where there is no header."""
    rows: list[Row]
    templates: list[Template] = field(default_factory=list)
    is_html: bool = True
    media: Container[str] = ()
    """The names of the recordings and pictures that came with it."""


@dataclass
class Skipped:
    """How many rows were left out for each reason, with the first few of them."""

    counts: Counter[Phrase] = field(default_factory=Counter)
    examples: dict[Phrase, list[str]] = field(default_factory=dict)

    def add(self, reason: Phrase, what: str) -> None:
        """Count one more row."""
        self.counts[reason] += 1
        examples = self.examples.setdefault(reason, [])
        if what and what not in examples and len(examples) < EXAMPLES_KEPT:
            examples.append(what)


@dataclass
class Deck:
    """All that one file holds."""

    sheets: list[Sheet]
    is_anki: bool = False
    skipped: Skipped = field(default_factory=Skipped)
    media: Callable[[str], bytes | None] = lambda _: None
    """The content of a recording or a picture that the deck names."""
    grammar: Json = field(default_factory=dict)

    def add(self, sheet: Sheet) -> None:
        """Add a sheet whose words are studied after those of the others."""
        before = sum(len(each.rows) for each in self.sheets)
        check_rows(before + len(sheet.rows))
        for row in sheet.rows:
            row.place += before
        self.sheets.append(sheet)


def fingerprint(*parts: str) -> str:
    """A short id that is the same for the same parts."""
    return blake2s("\x1f".join(parts).encode(errors="replace"), digest_size=7).hexdigest()


def check_rows(count: int) -> None:
    """Refuse a file of too many words."""
    if count > MOST_ROWS:
        raise DeckError(text.TOO_MANY_ROWS.text(limit=MOST_ROWS))


def check_size(size: int, limit: int) -> None:
    """Refuse a file, or a part of one, of more than `limit` bytes."""
    if size > limit:
        raise DeckError(text.TOO_LARGE.text(limit=limit // MEGABYTE))

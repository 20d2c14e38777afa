"""Working out which field holds what: by its name where that says, and by what its cells hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from skill.decks.fields.affinity import Tongues
from skill.decks.fields.columns import OPEN_ROLES, Column, describe_columns, sampled_rows
from skill.decks.fields.names import column_called, language_named
from skill.decks.markup import CLOZE
from skill.decks.sheet import Sheet
from skill.errors import DeckError
from skill.text import decks as text

PLAINLY = 0.5
"""The affinity from which a column is plainly in one language."""

_NAMED_AS_WORD = {"word": 0.5, "meaning": -0.5}
_NAMED_AS_MEANING = {"meaning": 1.5, "back": 1.0, "front": 1.0}


@dataclass
class Roles:
    """The position of the field that holds each part of an entry."""

    word: int | None = None
    """None on a sheet of clozes."""
    meaning: int | None = None
    more_meanings: list[int] = field(default_factory=list)
    reading: int | None = None
    sentence: int | None = None
    sentence_meaning: int | None = None
    article: int | None = None
    plural: int | None = None
    also: int | None = None
    suspended: int | None = None
    tags: list[int] = field(default_factory=list)
    details: list[int] = field(default_factory=list)
    columns: dict[int, Column] = field(default_factory=dict)
    """What is known of each field, by position."""

    def column(self, position: int | None) -> Column | None:
        """What is known of the field at this position, if it holds any text."""
        return None if position is None else self.columns.get(position)


def find_roles(sheet: Sheet, tongues: Tongues, front: str = "", back: str = "") -> Roles:
    """`front` and `back` name the fields of the word and its meaning, where the learner has said."""
    roles = Roles(word=column_called(sheet, front), meaning=column_called(sheet, back))
    if roles.word is not None and roles.word == roles.meaning:
        raise DeckError(text.SAME_FIELD.text())
    roles.columns = {column.number: column for column in describe_columns(sheet, tongues)}
    free = _FreeColumns(sheet, tongues, roles)
    is_cloze = _is_of_clozes(sheet)

    if roles.word is None and not is_cloze:
        roles.word = free.take_word()
    if roles.meaning is None:
        roles.meaning = free.take_meaning(only_by_name=is_cloze)
    roles.more_meanings = free.take_more_meanings(roles.meaning)
    roles.reading = free.take_reading()
    roles.sentence, roles.sentence_meaning = free.take_example()
    roles.article = free.take(free.named("article"))
    roles.plural = free.take(free.named("plural"))
    roles.also = free.take(free.named("also"))
    roles.suspended = free.take(free.named("suspended"))
    roles.tags = [column.number for column in free.named("tags")]
    roles.details = free.details()
    return roles


def _is_of_clozes(sheet: Sheet) -> bool:
    rows = sampled_rows(sheet)
    return sum(any(map(CLOZE.search, row.cells)) for row in rows) * 2 > len(rows)


class _FreeColumns:
    """The columns that have no role yet. Each `take` gives one of them away."""

    def __init__(self, sheet: Sheet, tongues: Tongues, roles: Roles) -> None:
        self._sheet, self._tongues = sheet, tongues
        self._citations = tongues.learnt.citations
        self._columns = [each for each in roles.columns.values() if each.number not in (roles.word, roles.meaning)]

    def named(self, *roles: str) -> list[Column]:
        """Those that have one of these roles by name."""
        return [column for column in self._columns if column.role in roles]

    def take(self, candidates: Iterable[Column]) -> int | None:
        """The position of the first candidate."""
        column = next(iter(candidates), None)
        if column is None:
            return None
        self._columns.remove(column)
        return column.number

    def take_word(self) -> int | None:
        """The plainest column in the language being learnt."""
        candidates = self.named(*OPEN_ROLES) or self.named("sentence", "reading")
        ranked = sorted(candidates, key=self._fitness_as_word, reverse=True)
        left_empty = self._word_column_left_empty(ranked)
        if left_empty is not None:
            return left_empty
        if len(ranked) > 2 and self._is_phonetic(ranked[0]):
            # Beside the written form and the meaning, the column that spells each word out is the reading.
            ranked = [*filter(self._is_written_form, ranked), *ranked]
        return self.take(ranked)

    def take_meaning(self, *, only_by_name: bool) -> int | None:
        """The plainest column in the learner's own language."""
        if only_by_name:
            candidates = self.named("meaning")
        else:
            candidates = self.named(*OPEN_ROLES) or self.named("sentence meaning")
        candidates = [each for each in candidates if not each.is_example or each.role in _NAMED_AS_MEANING]
        ranked = sorted(candidates, key=self._fitness_as_meaning, reverse=True)
        return self.take(each for each in ranked if each.role or each.affinity < 0.8 or len(ranked) == 1)

    def take_more_meanings(self, meaning: int | None) -> list[int]:
        """The columns that are named like the meaning's but for a number: meaning1, meaning2."""
        if meaning is None:
            return []
        stems = [re.sub(r"[\W\d_]+$", "", name) for name in self._sheet.columns]
        more = [column for column in self.named("meaning") if stems[column.number] == stems[meaning]]
        self._columns = [column for column in self._columns if column not in more]
        return [column.number for column in more]

    def take_reading(self) -> int | None:
        """A phonetic script of the language's own comes before Latin letters."""
        unnamed = [column for column in self.named("") if column.variety > 0.5]
        candidates = [*self.named("reading"), *filter(self._is_phonetic, unnamed)]
        if self._tongues.learnt.has_readings:
            candidates += [column for column in unnamed if not column.is_prose and column.affinity > -PLAINLY]
        return self.take(sorted(candidates, key=lambda each: (self._hides_its_sound(each), each.cells[0].isascii())))

    def take_example(self) -> tuple[int | None, int | None]:
        """The example's column, and that of its translation."""
        prose = [column for column in self.named("", "word", "meaning") if column.is_prose]
        named = sorted(self.named("sentence"), key=self._is_own_language)
        sentence = self.take([*named, *(column for column in prose if column.affinity > 0)])
        translations = [
            *self.named("sentence meaning"),
            *filter(self._is_own_language, self.named("sentence")),
            *(column for column in prose if column.affinity < 0),
        ]
        return sentence, self.take(translations)

    def details(self) -> list[int]:
        """The columns of notes; or else the first that is left, if it has no name to say what else it is."""
        unnamed = [column for column in self.named("") if not self._sheet.columns[column.number]]
        return [column.number for column in self.named("details") or unnamed[:1]]

    def _plainness(self, column: Column) -> float:
        """A word or a gloss is always there, short, and different on each row; early fields are likelier."""
        is_prose_beside_others = column.is_prose and len(self._columns) > 2
        is_a_label = column.variety < 0.5 and not column.role
        return column.filled + column.variety / 2 - 0.7 * is_prose_beside_others - is_a_label - 0.03 * column.number

    def _fitness_as_word(self, column: Column) -> float:
        return 1.5 * column.affinity + self._plainness(column) + _NAMED_AS_WORD.get(column.role, 0) - column.is_example

    def _fitness_as_meaning(self, column: Column) -> float:
        """A column that is named only by its language may as well translate the examples."""
        has_examples = any(each.is_prose and each.affinity > 0 for each in self._columns)
        is_named_by_language = language_named(self._sheet.columns[column.number]) is not None
        by_name = _NAMED_AS_MEANING.get(column.role, 0)
        if column.is_prose and has_examples and is_named_by_language:
            by_name = 0
        return -column.affinity + self._plainness(column) + by_name

    def _word_column_left_empty(self, ranked: list[Column]) -> int | None:
        """In a list that is still to be filled in, the meanings are not the words."""
        if self.named("word") or any(column.affinity > 0 for column in ranked):
            return None
        for number, name in enumerate(self._sheet.columns):
            if language_named(name) == self._tongues.learnt.code:
                return number
        if len(ranked) != 1 or (ranked[0].affinity > -PLAINLY / 2 and ranked[0].role != "meaning"):
            return None
        rows = self._sheet.rows
        return next((n for n in range(len(self._sheet.columns)) if not any(row.cells[n] for row in rows)), None)

    def _is_phonetic(self, column: Column) -> bool:
        return all(map(self._citations.is_phonetic, column.cells))

    def _hides_its_sound(self, column: Column) -> bool:
        return any(map(self._citations.hides_its_sound, column.cells))

    def _is_written_form(self, column: Column) -> bool:
        return column.affinity >= 0 and not column.is_prose and self._hides_its_sound(column)

    def _is_own_language(self, column: Column) -> bool:
        return self._tongues.mean_affinity(column.cells) < -PLAINLY / 2

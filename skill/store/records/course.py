"""The records that a course's files hold; docs/courses.md describes them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self, get_args

import orjson
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from skill.store.records.on_demand import Bulk, OnDemand, Source

COURSE_FORMAT = 1
"""Course files are numbered apart from a learner's records, and no migration of those touches them."""

Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
LEVELS: tuple[Level, ...] = get_args(Level)

GAP = re.compile(r"\[([^\[\]]+)\]")
_WORDS = re.compile(r"\w+")

Localised = Annotated[dict[str, str], Field(min_length=1)]


def localise(text: dict[str, str], native: str) -> str:
    """The text in the learner's language, else in English, else in whatever there is."""
    return text.get(native) or text.get("en") or next(iter(text.values()), "")


def without_gap(text: str) -> str:
    """The sentence with its gap filled and its brackets gone."""
    return GAP.sub(r"\1", text)


def _at_most_one_gap(text: str) -> str:
    if set("[]") & set(GAP.sub("", text, count=1)):
        raise ValueError("a sentence may mark one [gap] at most")
    return text


Gapped = Annotated[str, Field(min_length=1), AfterValidator(_at_most_one_gap)]


class _Content(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _File(_Content):
    format: int = COURSE_FORMAT
    id: str


class Sentence(_Content):
    """A sentence in the language being learnt, with its meaning and other accepted wordings."""

    text: Gapped
    translation: Localised
    also: list[str] = []


class Exchange(_Content):
    """A line of the tutor's, what the learner is to say back, and how they may say it."""

    line: Sentence
    task: Localised
    answer: str
    also: list[str] = []


class Word(_Content):
    """A word or phrase that a lesson teaches."""

    id: str
    surface: str = Field(min_length=1)
    kind: Literal["word", "phrase"] = "word"
    reading: str = ""
    plural: str = ""
    gloss: Localised
    also: list[str] = []
    example: Sentence
    practice: list[Sentence] = []
    tip: dict[str, str] = {}


class Headword(NamedTuple):
    """As much of a word as stays in memory: enough to search the course without reading its files."""

    id: str
    surface: str
    reading: str
    gloss: dict[str, str]


class WordsOnDemand(OnDemand[Word]):
    """A bundled unit's words. Their headwords are at hand as a JSON list, which only a search has to parse."""

    __slots__ = ("_headwords",)

    def __init__(self, source: Source, ids: tuple[str, ...], headwords: str) -> None:
        super().__init__(source, "words", ids)
        self._headwords: list[Headword] | str = headwords

    @property
    def headwords(self) -> list[Headword]:
        """The words without their sentences."""
        headwords = self._headwords
        if isinstance(headwords, str):
            headwords = [Headword(key, *rest) for key, rest in zip(self.ids, orjson.loads(headwords), strict=True)]
            self._headwords = headwords
        return headwords


class Unit(_Content):
    """One lesson's words, with a short dialogue that uses them."""

    id: str
    level: Level
    title: Localised
    aliases: list[str] = []
    words: Bulk[Word]
    dialogue: Bulk[Exchange] = []

    @property
    def word_ids(self) -> tuple[str, ...]:
        """The ids of its words, which reads no file."""
        if isinstance(self.words, OnDemand):
            return self.words.ids
        return tuple(word.id for word in self.words)

    @property
    def headwords(self) -> list[Headword]:
        """Its words without their sentences, which reads no file."""
        if isinstance(self.words, WordsOnDemand):
            return self.words.headwords
        return [Headword(word.id, word.surface, word.reading, word.gloss) for word in self.words]


class Theme(_File):
    """A topic's units, easiest first."""

    title: Localised
    aliases: list[str] = []
    units: list[Unit]


class StoryQuestion(_Content):
    """A question on a text, in its language, with answers to pick from."""

    question: str
    answer: str
    wrong: list[str] = Field(min_length=1)
    shown_by: str = ""
    """The sentence that gives the answer."""


class Story(_File):
    """A short text to read, with a translation of each sentence."""

    id: str = Field(pattern=r"^[a-z0-9_-]{1,40}$")
    level: Level
    title: str
    credit: str
    paragraphs: list[Annotated[list[Sentence], Field(min_length=1)]] = Field(min_length=1)
    questions: list[StoryQuestion] = []


class Exercise(Sentence):
    """A sentence with a gap, tempting wrong answers, and why the right one is right."""

    id: str
    cue: str = ""
    wrong: list[str] = []
    why: Localised


class Part(_Content):
    """As much of a concept as one lesson teaches."""

    id: str
    title: Localised
    aliases: list[str] = []
    explanation: Localised
    rule: Localised
    examples: Bulk[Sentence] = []
    exercises: Bulk[Exercise] = Field(min_length=1)
    dialogue: Bulk[Exchange] = []


class Concept(_File):
    """A point of grammar, whose mastery is tracked as one."""

    level: Level
    title: Localised
    aliases: list[str] = []
    needs: list[str] = []
    """Off the ladder: the concepts that it builds on, and that the syllabus finishes first."""
    rule: Localised
    parts: list[Part] = Field(min_length=1)


class Scenario(_File):
    """A scene to play, with a script for when there is no model."""

    title: Localised
    aliases: list[str] = []
    role: str
    setting: Localised
    concepts: list[str] = []
    dialogue: Bulk[Exchange] = Field(min_length=1)
    closing: Sentence


class PlacementQuestion(_Content):
    """A question of the level test: a gap, or a question on a passage."""

    id: str
    skill: Literal["vocabulary", "grammar", "comprehension"]
    concept: str | None = None
    text: Gapped
    cue: str = ""
    translation: dict[str, str] = {}
    question: str = ""
    answer: str = ""
    also: list[str] = []
    wrong: list[str] = []
    why: Localised

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        if bool(GAP.search(self.text)) == bool(self.question and self.answer):
            raise ValueError("give either a [gap], or a question with its answer")
        return self


class PlacementLevel(_File):
    """The level test's questions for one level."""

    id: Level
    questions: Bulk[PlacementQuestion]


class LanguageFile(_Content):
    """language.json: which language a course is for, and the order of its content."""

    format: int = COURSE_FORMAT
    code: str
    name: str
    variety: str = ""
    aliases: list[str] = []
    """In a bundled variety: the words of a learner's `variety` that choose it."""
    ladder: list[str] = []
    side_concepts: list[str] = []
    """The order in which concepts off the ladder are taught."""
    themes: list[str] = []
    scenarios: list[str] = []
    travel_scenarios: list[str] = []
    """What a goal prepares for when it names a trip or a place."""
    fallback_concept: str | None = None
    """Where an error that fits no other concept is tracked."""


def surface_tag(surface: str) -> str:
    """The index entry of a spelling, whatever its case and punctuation."""
    return "surface:" + " ".join(_WORDS.findall(surface.casefold()))


class _Words(Mapping[str, Word]):
    """Words by some key. Only looking at one reads its unit."""

    def __init__(self, ids: dict[str, str], homes: dict[str, tuple[Theme, Unit]]) -> None:
        self._ids = ids
        self._homes = homes

    def __getitem__(self, key: str) -> Word:
        word_id = self._ids[key]
        _, unit = self._homes[word_id]
        return {word.id: word for word in unit.words}[word_id]

    def __contains__(self, key: object) -> bool:
        return key in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)


@dataclass(frozen=True)
class Course:
    """All of a language's content, by id and in teaching order.

    A bundled course's `Bulk` fields are read on demand, so a search of all its words goes through `headwords`.
    """

    language: LanguageFile
    themes: dict[str, Theme]
    concepts: dict[str, Concept]
    scenarios: dict[str, Scenario]
    placement: dict[str, PlacementLevel]

    @cached_property
    def units(self) -> list[Unit]:
        """Every unit, theme by theme."""
        return [unit for theme in self.themes.values() for unit in theme.units]

    @cached_property
    def headwords(self) -> dict[str, Headword]:
        """Every word without its sentences, by its id."""
        return {word.id: word for unit in self.units for word in unit.headwords}

    @cached_property
    def words(self) -> Mapping[str, Word]:
        """Every word, by its id."""
        return _Words({key: key for key in self.homes}, self.homes)

    @cached_property
    def by_surface(self) -> Mapping[str, Word]:
        """Every word, by the index entry of its spelling."""
        return _Words({surface_tag(word.surface): word.id for word in self.headwords.values()}, self.homes)

    @cached_property
    def homes(self) -> dict[str, tuple[Theme, Unit]]:
        """The theme and unit of each word."""
        homes = [(theme, unit) for theme in self.themes.values() for unit in theme.units]
        return {key: home for home in homes for key in home[1].word_ids}

    @cached_property
    def ladder(self) -> list[Concept]:
        """The concepts that are taught in order."""
        return [self.concepts[name] for name in self.language.ladder if name in self.concepts]

    @property
    def is_blank(self) -> bool:
        """Whether it has neither grammar nor a level test, as for a language that is not bundled."""
        return not (self.concepts or self.placement)

    def headword(self, key: str) -> Headword | None:
        """One word without its sentences; None where the course has no such word."""
        if key not in self.homes:
            return None
        _, unit = self.homes[key]
        return {word.id: word for word in unit.headwords}[key]

    def part(self, concept: str | None, part: str | None) -> Part | None:
        """A part of a concept; None where the course has no such part."""
        return next((each for each in self._parts(concept) if each.id == part), None)

    def exercise(self, concept: str, exercise: str) -> tuple[Part, Exercise] | None:
        """An exercise and the part that it is in; None where the course has no such exercise."""
        pairs = ((part, each) for part in self._parts(concept) for each in part.exercises if each.id == exercise)
        return next(pairs, None)

    def _parts(self, concept: str | None) -> list[Part]:
        return self.concepts[concept].parts if concept in self.concepts else []

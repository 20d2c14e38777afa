"""What can be observed of a learner. `ledger.record` takes any of these."""

from typing import NamedTuple

from skill.learning.recall import Use
from skill.store.records.course import Level
from skill.store.records.learner import Item, Mastery, Skill
from skill.store.records.session import Purpose


class Answer(NamedTuple):
    """A graded answer of any kind. It counts towards the session's and the day's totals."""

    skill: Skill
    asked: str
    text: str
    grade: int
    is_first_try: bool = True
    about: str = ""
    """What was asked, in words."""


class PlacementAnswer(NamedTuple):
    """An answer in the level test."""

    question: str
    text: str
    is_right: bool
    had_choices: bool


class WordRecall(NamedTuple):
    """One card of an item was asked, typed or as a flashcard. Only a test moves its schedule."""

    item: str
    card: str
    grade: int
    purpose: Purpose
    with_help: bool = False
    self_graded: bool = False
    attempt: str = ""
    """What they wrote for the word itself."""
    is_slip: bool = False


class WordUse(NamedTuple):
    """How an item came up: in which form, and what the learner did with it."""

    item: Item
    form: str
    use: Use


class Setting(NamedTuple):
    """Where words came up."""

    about: str = ""
    theme: str = ""
    sources: tuple[str, ...] = ()
    """Correct text in the language, from which a new item takes its sentence."""
    just_said: str = ""
    """What the tutor had put in front of the learner."""
    suggested: str = ""
    """A reply that they had been given as a hint."""
    is_fluent: bool = False
    """They were talking, and made no mistake."""


class WordsUsed(NamedTuple):
    """The words that came up in one message and its reply."""

    uses: list[WordUse]
    setting: Setting


class CorrectedSentence(NamedTuple):
    """A sentence of the learner's that was put right. It comes back in review, with the fix as its gap."""

    message: str
    corrected: str
    wrong: str
    right: str
    meaning: str
    """Of the whole message, or of the one sentence that holds `translated_fix`."""
    translated_fix: str
    setting: Setting


class PageRead(NamedTuple):
    """A page of a text was passed, with these words on it."""

    words: list[Item]
    source: str


class WordSaved(NamedTuple):
    """A word of a text was asked about, or picked for review."""

    item: Item
    form: str
    sentence: str
    place: int
    """Where in the sentence the form begins."""
    translation: str
    source: str


class WordKnown(NamedTuple):
    """The learner says that they know the word."""

    item: Item


class Fault(NamedTuple):
    """A mistake, with the concept or the item that it counts against."""

    problem: str
    concept: str | None = None
    part: str | None = None
    item: str | None = None
    wrote: str = ""
    """The words that it is in, and what they should have been."""
    correct: str = ""


class ConceptAttempt(NamedTuple):
    """A first attempt at an exercise on the concept."""

    concept: str
    is_right: bool


class FormAttempt(NamedTuple):
    """One form of one word was asked for. A missed one is asked again until it is right."""

    key: str
    is_right: bool


class ConceptUsed(NamedTuple):
    """The concept was used correctly in talk."""

    concept: str


class ConceptTaught(NamedTuple):
    """A part of the concept was explained."""

    concept: str
    part: str


class ConceptImported(NamedTuple):
    """Another program's record of the concept."""

    concept: str
    record: Mastery


class LevelFound(NamedTuple):
    """The learner's level, by a test or by their word, with the concepts that they missed on the way."""

    level: Level
    missed: frozenset[str] = frozenset()


Observation = (
    Answer
    | PlacementAnswer
    | WordRecall
    | WordsUsed
    | CorrectedSentence
    | WordKnown
    | PageRead
    | WordSaved
    | Fault
    | ConceptAttempt
    | FormAttempt
    | ConceptUsed
    | ConceptTaught
    | ConceptImported
    | LevelFound
)

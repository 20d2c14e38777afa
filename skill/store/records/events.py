"""The events that history.jsonl holds; docs/data.md says which of them are stable."""

from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from skill.messages import Mode


@dataclass_transform()
@dataclass(eq=False, repr=False)
class Event:
    """Something that happened in a turn. `type` is its stored name, and its fields are stored under theirs."""

    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        """Each kind is a dataclass, with only its constructor generated: a start pays for every method of forty."""
        dataclass(eq=False, repr=False)(cls)

    def as_json(self) -> dict[str, Any]:
        """The event as it is stored. An optional field that is not given is left out."""
        stored = {"type": self.type}
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                stored[field.name] = value
        return stored


class SessionBegan(Event):
    type = "session"
    mode: Mode
    drill: bool


class SessionEnded(Event):
    type = "leave"
    mode: Mode
    answers: int


class AnswerGiven(Event):
    type = "answer"
    mode: Mode
    asked: str
    answer: str
    grade: int


class QuestionSkipped(Event):
    type = "skip"
    asked: str


class CardIntroduced(Event):
    type = "introduced"
    item: str
    card: str
    day: str


class CardReviewed(Event):
    type = "review"
    item: str
    card: str
    grade: int
    day: str


class CardQueued(Event):
    type = "queued"
    item: str
    after: str


class WordMet(Event):
    type = "met"
    item: str
    use: str


class WordVouchedFor(Event):
    type = "vouched"
    item: str
    day: str


class MistakeMade(Event):
    type = "mistake"
    concept: str | None
    item: str | None
    wrote: str | None = None
    correct: str | None = None


class LevelSet(Event):
    type = "level"
    level: str


class TipGiven(Event):
    type = "tip"
    item: str
    text: str


class FileImported(Event):
    type = "import"
    file: str
    added: int


class ReviewsImported(Event):
    type = "imported"
    item: str
    card: str
    log: list[tuple[int, int]]


class BacklogSpread(Event):
    type = "spread"
    cards: int


class MemoryFitted(Event):
    type = "fit"
    kept: bool
    parameters: list[float]
    loss: float
    loss_before: float
    split: int


class ModelCalled(Event):
    type = "model call"
    purpose: str
    usage: Any

    def as_json(self) -> dict[str, Any]:
        """The purpose is stored as `for`, which cannot be a field's name."""
        return {"type": self.type, "for": self.purpose, "usage": self.usage}


class VoiceHeard(Event):
    type = "voice"
    heard: str


class ClockBelieved(Event):
    """With its fields, the days of earlier events from `since` on were `days_ahead` too late."""

    type = "clock"
    since: str | None = None
    days_ahead: int | None = None
    earliest: str | None = None


class TurnsLost(Event):
    """Stands for the turns since the history's line before it, of which there is no record."""

    type = "gap"


class TurnUndone(Event):
    type = "undo"
    sequence: int


class Move(Event):
    """Something the learner did while studying, besides answering. The model is told the last few."""

    _: KW_ONLY
    item: str | None = None


class ChatOpened(Move):
    type = "open"


class Guessed(Move):
    type = "guess"
    text: str


class Revealed(Move):
    type = "reveal"
    seconds: int


class SelfGraded(Move):
    type = "grade"
    rating: str
    seconds: int


class CardSkipped(Move):
    type = "skip"


class Replayed(Move):
    type = "replay"
    text: str | None = None


class Noted(Move):
    type = "note"
    text: str


class TipAskedFor(Move):
    type = "asked for a tip"


class QuestionAsked(Move):
    type = "question"
    text: str


class Suspended(Move):
    type = "suspend"


class Unsuspended(Move):
    type = "unsuspend"


class Rested(Move):
    type = "rest"
    until: str


class Searched(Move):
    type = "search"
    query: str
    found: int


class Browsed(Move):
    type = "browse"
    name: str
    start: int


class Filtered(Move):
    type = "filter"
    name: str
    start: int | None = None


class Muted(Move):
    type = "mute"


class Unmuted(Move):
    type = "unmute"

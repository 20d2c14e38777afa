"""The outcome of judging an answer, and what judging goes by."""

from dataclasses import dataclass, field
from typing import Self

from skill.languages import Language, Slip
from skill.learning import matching
from skill.learning.marking import FRAGMENT, changed_sentences, is_a_correction
from skill.learning.memory import GOOD, HARD
from skill.ledger.observations import Fault
from skill.lexicon.lookup import Lexicon, lexicon_for
from skill.lexicon.resolver import WordResolver
from skill.messages import Verdict, clip
from skill.model.schemas import Checked, Example
from skill.session.turn import Turn
from skill.store.draft import Rows
from skill.store.records.course import Course, localise
from skill.store.records.learner import Accents, ExerciseLog
from skill.store.records.session import Question

LONGEST_KEPT = 300


@dataclass
class Assessment:
    """A grade, and everything that explains it."""

    grade: int
    given: str = ""
    """The learner's answer and the correct one, as whole sentences where there is a sentence."""
    correct: str = ""
    slip: Slip | None = None
    faults: list[Fault] = field(default_factory=list)
    """The main one first."""
    slips: list[str] = field(default_factory=list)
    """The reasons for changes that are too small to count as faults."""
    rule: str = ""
    practice: Example | None = None
    is_partial: bool = False
    """Code has put right what it is sure of, so `correct` may still have errors."""
    reading: Checked | None = None
    """The model's, where it was the judge."""
    is_explained: bool = False
    """Its faults and slips are all that is known to be wrong. Any other difference from `correct` may be valid."""
    notes: list[str] = field(default_factory=list)
    """What to add to an answer that is right or almost right."""

    @property
    def verdict(self) -> Verdict:
        """The grade in a word."""
        if self.grade >= GOOD:
            return "right"
        return "almost" if self.grade == HARD else "wrong"

    def faults_in_their_sentences(self) -> list[Fault]:
        """Each fault with the learner's whole sentence and its correction, to be shown among their mistakes later."""
        pairs = changed_sentences(self.given, self.correct) or [("", "")]
        faults = []
        for fault in self.faults:
            wrote, correct = next((pair for pair in pairs if fault.wrote in pair[0]), pairs[0])
            if not is_a_correction(wrote, correct):
                wrote = correct = ""
            elif self.is_partial:
                correct = f"{FRAGMENT}{fault.correct}{FRAGMENT}"
            faults.append(fault._replace(wrote=clip(wrote, LONGEST_KEPT), correct=clip(correct, LONGEST_KEPT)))
        return faults


@dataclass(frozen=True)
class Grader:
    """All that judging may look at. It changes nothing and says nothing."""

    words: WordResolver
    exercises: Rows[ExerciseLog]
    accents: Accents
    is_spoken: bool
    has_model: bool

    @classmethod
    def of(cls, turn: Turn) -> Self:
        """The grader for this turn's answer."""
        return cls(turn.words, turn.data.exercises, turn.settings.accents, turn.is_spoken, turn.client is not None)

    @property
    def language(self) -> Language:
        """The language being learnt."""
        return self.words.language

    @property
    def course(self) -> Course:
        """Its course."""
        return self.words.course

    @property
    def lexicon(self) -> Lexicon:
        """Its dictionary."""
        return lexicon_for(self.course.language.code, self.course.language.variety)

    def local(self, text: dict[str, str]) -> str:
        """A course's text in the learner's own language."""
        return localise(text, self.words.native)

    def accepted_answers(self, question: Question) -> list[str]:
        """The reference, its listed variants, and what the learner has vouched for."""
        log = self.exercises.peek(question.key)
        vouched_for = log.accepted if log else []
        return [question.answer, *matching.expand(question.also), *vouched_for]

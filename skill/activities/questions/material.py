"""What the kinds of exercise build their questions from."""

import re
from collections.abc import Iterable
from hashlib import blake2s
from typing import NamedTuple

from skill.languages import WORD, Language
from skill.learning.matching import expand
from skill.ledger import queries
from skill.session import display
from skill.session.turn import Turn
from skill.store.records.course import GAP, Sentence, Word
from skill.store.records.learner import Item
from skill.store.records.session import Purpose, Question

CHOICES = 4
WORDS_TO_GO_UNAIDED = 20
_GAP_MARK = "0"


class WordToAsk(NamedTuple):
    """An item, and how the plan wants it asked."""

    item: Item
    in_course: Word | None
    card: str
    purpose: Purpose
    sentence: int
    as_choice: bool

    def course_sentence(self) -> tuple[int, Sentence]:
        """The one of the course word's sentences whose turn it is, with its number."""
        assert self.in_course
        sentences = [*self.in_course.practice, self.in_course.example]
        number = self.sentence % len(sentences)
        return number, sentences[number]


class ReviewSlot(NamedTuple):
    """A place in a review round, which the kinds of exercise bid for."""

    item: Item
    position: int
    is_beginner: bool
    is_problem: bool

    @property
    def reviews(self) -> int:
        """How often the card has been reviewed."""
        return self.item.card.reviews if self.item.card else 0

    @property
    def rotation(self) -> int:
        """0, 1 or 2. It moves on with each place in a round, and with each review of a word."""
        return (self.position + self.reviews) % 3


def text_key(*texts: str) -> str:
    """A short name for these texts that stays the same."""
    return blake2s("\n".join(texts).encode(), digest_size=6).hexdigest()


def shuffled(turn: Turn, entries: Iterable[str]) -> list[str]:
    """The entries in random order."""
    result = list(entries)
    turn.rng.shuffle(result)
    return result


def with_choices(turn: Turn, question: Question, wrong: list[str]) -> None:
    """Make the question a choice between its answer and these."""
    question.wrong = wrong
    question.choices = shuffled(turn, [question.answer, *wrong])


def neighbours(turn: Turn, item: Item, word: Word) -> list[Word]:
    """Wrong options from the word's own unit, those already shown first."""
    right = {item.surface, *expand(word.also)}
    _, unit = turn.course.homes[word.id]
    others = [each for each in unit.words if each.surface not in right]
    turn.rng.shuffle(others)
    others.sort(key=lambda each: not queries.is_met(turn, each))
    return others[: CHOICES - 1]


def word_bank(sentence: str, meaning: str, language: Language) -> list[str]:
    """The sentence's words in alphabetical order, without those in its gap."""
    if not language.has_spaces:
        chunks = language.chunks(GAP.sub("…", sentence))
        return sorted(chunks) if len(chunks) > 1 else []
    listed = []
    for part in re.split(r"[.?!]", GAP.sub(_GAP_MARK, sentence)):
        for position, word in enumerate(WORD.findall(part)):
            # A name keeps its capital; a word that merely opens the sentence would give its place away.
            is_noun = language.capitalises_nouns and language.lemma(word).istitle()
            keeps_its_case = position > 0 or is_noun or (len(word) > 2 and word in meaning)
            if word != _GAP_MARK:
                listed.append(word if keeps_its_case else word.lower())
    return sorted(listed, key=str.lower)


def support(turn: Turn, sentence: str, meaning: str) -> list[str]:
    """A word bank for beginners: always at first, later only where the sentence has words they have not met."""
    if not turn.is_beginner:
        return []
    bank = word_bank(sentence, meaning, turn.language)
    if turn.vocabulary.ever_known_count() < WORDS_TO_GO_UNAIDED:
        return bank
    content_words = (word for word in bank if len(word) > 3 and word.islower())
    has_met_all = all(turn.words.by_form(word, own_only=True, accents_matter=True) for word in content_words)
    return [] if has_met_all else bank


def latin_aid(turn: Turn, question: Question, text: str) -> str:
    """The text in Latin letters for a beginner, unless reading the script is what is being tested."""
    if question.purpose == "placement" or turn.language.is_script_drill(question.concept):
        return ""
    return display.in_latin(turn, text)

"""A learner's typical mistakes, read from their history."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple

from skill.learning import placement
from skill.learning.marking import FRAGMENT, is_a_correction
from skill.learning.mastery import DAYS_TO_MEND, is_mended
from skill.learning.memory import HARD
from skill.store.draft import Draft
from skill.store.files import Json
from skill.store.records.course import Course, localise, without_gap

WORDS = "words"
"""The kind of a mistake that is about a word, and no concept."""
HALF_LIFE_DAYS = 21
COMPARED_DAYS = 14
EXAMPLES_KEPT = 3
TELLING_LINES = (b'"mistake"', b'"undo"', b'"assess"')
"""A line of the history says nothing of mistakes unless it holds one of these."""

Trend = Literal["mended", "better", "same", "worse", "new"]


class Miss(NamedTuple):
    """One mistake. Either sentence is empty where the history does not hold it."""

    kind: str
    day: date
    wrote: str = ""
    correct: str = ""
    item: str | None = None

    @property
    def is_whole(self) -> bool:
        """Whether `correct` is the whole sentence, and not just the words that changed."""
        return not self.correct.startswith(FRAGMENT)


@dataclass
class MistakeKind:
    """The mistakes of one concept, oldest first."""

    id: str
    title: str
    rule: str
    trend: Trend = "new"
    misses: list[Miss] = field(default_factory=list)

    @property
    def examples(self) -> list[Miss]:
        """The latest that have both the learner's sentence and its correction."""
        whole = {miss.wrote: miss for miss in self.misses if miss.wrote and miss.correct and miss.wrote != miss.correct}
        return list(reversed(whole.values()))[:EXAMPLES_KEPT]


def mistake_kinds(turns: Iterable[Json], course: Course, data: Draft, today: date) -> list[MistakeKind]:
    """The most frequent and recent first; those that are mended last."""
    kinds: dict[str, MistakeKind] = {}
    native = data.settings.native
    for miss in _misses(turns, course):
        concept = course.concepts.get(miss.kind)
        if concept or miss.kind == WORDS:
            title, rule = (localise(concept.title, native), localise(concept.rule, native)) if concept else ("", "")
            kinds.setdefault(miss.kind, MistakeKind(miss.kind, title, rule)).misses.append(miss)
    for kind in kinds.values():
        kind.trend = "mended" if _is_mended(kind, data) else _trend(kind.misses, today)
    return sorted(kinds.values(), key=lambda kind: (kind.trend == "mended", -_weight(kind.misses, today)))


def _is_mended(kind: MistakeKind, data: Draft) -> bool:
    if kind.id == WORDS:
        items = filter(None, (data.vocab.peek(miss.item or "") for miss in kind.misses))
        return all(item.recall_days >= DAYS_TO_MEND for item in items)
    record = data.profile.grammar_mastery.get(kind.id)
    return record is not None and is_mended(record)


def _weight(misses: list[Miss], today: date) -> float:
    return float(sum(0.5 ** (max(0, (today - miss.day).days) / HALF_LIFE_DAYS) for miss in misses))


def _trend(misses: list[Miss], today: date) -> Trend:
    """The last two weeks beside the two before."""
    fortnights = [(today - miss.day).days // COMPARED_DAYS for miss in misses]
    lately, before = fortnights.count(0), fortnights.count(1)
    if lately == len(misses):
        return "new"
    if lately == before and lately:
        return "same"
    return "worse" if lately > before else "better"


def _misses(turns: Iterable[Json], course: Course) -> Iterator[Miss]:
    standing: dict[int, Json] = {}
    for turn in turns:
        standing[turn["sequence"]] = turn
        for event in turn["events"]:
            if event["type"] == "undo":
                standing.pop(event["sequence"], None)
    for turn in standing.values():
        yield from _misses_of(turn, course)


def _misses_of(turn: Json, course: Course) -> Iterator[Miss]:
    day = datetime.fromisoformat(turn["at"]).date()
    answer = next((event for event in turn["events"] if event["type"] == "answer"), None)
    if answer and answer["mode"] == "assess":
        yield from _missed_in_the_test(answer, day, course)
        return
    for event in (each for each in turn["events"] if each["type"] == "mistake"):
        wrote, correct = event.get("wrote"), event.get("correct")
        if correct is None:
            wrote, correct = _sentences_of_an_older_turn(turn, answer, event, course)
            if not is_a_correction(wrote, correct):
                wrote = correct = ""
        yield Miss(event["concept"] or WORDS, day, wrote or "", correct, event["item"])


def _missed_in_the_test(answer: Json, day: date, course: Course) -> Iterator[Miss]:
    _, question = placement.question_bank(course).get(answer["asked"], (None, None))
    if question and question.concept and answer["grade"] < HARD:
        yield Miss(question.concept, day, _filled(question.text, answer["answer"]), without_gap(question.text))


def _sentences_of_an_older_turn(turn: Json, answer: Json | None, event: Json, course: Course) -> tuple[str, str]:
    """Format 1 first stored only the answer. The correction is the exercise's key, or the card that was made of it."""
    if answer is None:
        return "", ""
    if found := course.exercise(event["concept"] or "", answer["asked"]):
        return _filled(found[1].text, answer["answer"]), without_gap(found[1].text)
    cards = (row["after"] for row in turn["vocab"] if row["after"] and row["after"].get("kind") == "pattern")
    return answer["answer"], next((card["surface"] for card in cards), "")


def _filled(gapped: str, answer: str) -> str:
    """The learner's answer in its sentence, unless they wrote out more than the gap."""
    before, bracket, rest = gapped.partition("[")
    if not (bracket and answer) or len(answer.split()) > len(rest.partition("]")[0].split()) + 1:
        return answer
    return before + answer + rest.partition("]")[2]

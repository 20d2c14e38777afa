"""Picking words from the ledger: those that are due, give trouble, wait, or fit a conversation."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice

from skill.learning import syllabus
from skill.learning.senses import same_sense
from skill.learning.streak import streak
from skill.session.turn import Turn
from skill.store.records.course import Unit, Word, surface_tag
from skill.store.records.learner import Item, Skill, Tally
from skill.store.vocabulary import Vocabulary

PROBLEM_WORDS_A_SESSION = 3
SESSIONS_RECALLED = 100
PROBLEM_WORDS_CONSIDERED = 500
RECENT_WORDS = 60
MOST_HANDED_OVER = 4
SKILL_DAYS = 30
LONG_AGO = datetime.min.replace(tzinfo=UTC)
Among = Container[str] | None
"""The ids to choose from; None for all."""


def longest_unasked_first(items: Iterable[Item]) -> list[Item]:
    """In the order in which they were last asked."""
    return sorted(items, key=lambda item: item.last_asked or LONG_AGO)


def within(keys: Iterable[str], among: Among) -> Iterator[str]:
    """The keys that may be chosen."""
    return (key for key in keys if among is None or key in among)


def due_words(vocabulary: Vocabulary, among: Among = None) -> Iterator[Item]:
    """Latest due first."""
    return vocabulary.items(within(vocabulary.due_keys(), among))


def problem_words(vocabulary: Vocabulary, among: Among = None) -> list[Item]:
    """The few to work on now: those asked longest ago. One that was answered right rests for the day."""
    keys = islice(within(vocabulary.problem_keys(), among), PROBLEM_WORDS_CONSIDERED)
    awake = (item for item in vocabulary.items(keys) if not item.is_resting(vocabulary.today))
    return longest_unasked_first(awake)[:PROBLEM_WORDS_A_SESSION]


def least_practised(vocabulary: Vocabulary, most: int) -> list[Item]:
    """Recently met words, for practice when none are due."""
    return longest_unasked_first(item for item in vocabulary.rows.latest(RECENT_WORDS) if item.card)[:most]


def waiting_words(vocabulary: Vocabulary, among: Among = None) -> Iterator[Item]:
    """Those with a card to introduce. An item's second card waits for a day on which its first is not asked."""
    today = vocabulary.today
    for item in vocabulary.items(within(vocabulary.waiting_keys(), among)):
        if item.due is None or (item.due > today and item.last_seen != today):
            yield item


def fitting_a_conversation(vocabulary: Vocabulary, wanted: list[str], theme: str) -> list[Item]:
    """What the learner asked to have worked in, then the theme's shaky and due items: a reference, never a script."""
    keys = list(wanted)
    in_theme = vocabulary.rows.tagged(f"theme:{theme}") if theme else []
    if in_theme:
        for pressing in (set(vocabulary.keys_with_status("shaky")), set(vocabulary.due_keys())):
            keys += [key for key in in_theme if key in pressing][: 2 * MOST_HANDED_OVER]
    items = vocabulary.items(dict.fromkeys(keys))
    return [item for item in items if item.id in wanted or not item.is_resting(vocabulary.today)][:MOST_HANDED_OVER]


def busiest_theme(vocabulary: Vocabulary) -> str | None:
    """The theme with the most due items."""
    due, rows = set(vocabulary.due_keys()), vocabulary.rows
    tags = sorted(rows.tags("theme:") - {"theme:"})
    counts = Counter({tag.removeprefix("theme:"): len(due.intersection(rows.tagged(tag))) for tag in tags})
    return next((theme for theme, count in counts.most_common(1) if count), None)


def has_sense(word: Word, gloss: str, native: str) -> bool:
    """Whether the course's word means that, in any of its languages. Other forms count in `native` and in English."""
    if gloss in word.gloss.values():  # as for nearly every item, and then no dictionary need be opened
        return True
    return any(same_sense(each, gloss, native) for each in word.gloss.values())


def is_forgotten(turn: Turn, surface: str) -> bool:
    """Whether the learner has asked never to meet the word again."""
    forgotten = set(map(surface_tag, turn.profile.forgotten))
    return bool(forgotten) and not forgotten.isdisjoint(turn.words.surface_tags(surface))


def is_met(turn: Turn, word: Word) -> bool:
    """Whether a lesson should pass the word over. Having merely seen it is no reason to."""
    own = turn.words.own_items(word.surface)
    if word.id in turn.course.words:  # what a model has just written may be the same sense in other words
        own = [item for item in own if has_sense(word, item.gloss, turn.settings.native)]
    items = filter(None, [turn.data.vocab.peek(word.id), *own])
    # One that was imported, or added by hand and so has no first_seen, is Review's to introduce.
    is_taken = any(item.cards or item.sources or item.status == "known" or not item.first_seen for item in items)
    return is_taken or is_forgotten(turn, word.surface)


def unmet_words(turn: Turn, units: list[Unit]) -> list[Word]:
    """A lesson's worth of these units' words that are not met yet."""
    # Far into the course most units are done, which the index can tell without reading them or their items.
    started = turn.vocabulary.started_keys()
    unfinished = [unit for unit in units if not all(key in started for key in unit.word_ids)]
    return syllabus.pick_words(unfinished, lambda word: is_met(turn, word))


def current_streak(turn: Turn) -> int:
    """Days in a row with at least one answer."""
    return streak(turn.today, lambda day: bool(turn.totals(day).skills))


def recent_skills(turn: Turn) -> dict[Skill, Tally]:
    """The answers of the last thirty days, by skill."""
    skills: dict[Skill, Tally] = {}
    today = turn.today
    for back in range(SKILL_DAYS):
        for skill, tally in turn.totals(today - timedelta(days=back)).skills.items():
            total = skills.setdefault(skill, Tally())
            total.answers += tally.answers
            total.right += tally.right
    return {skill: tally for skill, tally in skills.items() if tally.answers}


def recent_topics(turn: Turn) -> list[str]:
    """What the latest sessions were about, once for each session."""
    return [topic for session in turn.data.sessions.latest(SESSIONS_RECALLED) for topic in session.topics]

"""The learner's way through the course: its next words and grammar, the end of a level, and what follows the last."""

from collections.abc import Iterator
from itertools import islice

from skill.learning import mastery, syllabus
from skill.learning.syllabus import GrammarChoice
from skill.ledger import queries, words
from skill.session.turn import Turn
from skill.store.records.course import LEVELS, Level, Unit, Word
from skill.store.records.learner import Item

WORDS_OF_A_STUDIED_LEVEL = 100
"""Two weeks of lessons. With fewer, a lower level was only sampled before a test placed the learner above it."""
_RAREST_LEVEL: Level = "B2"
"""Above it the lexicon has too few words to go by level."""


def next_words(turn: Turn) -> list[Word]:
    """The syllabus's next lesson's worth of words that are not met yet."""
    ahead = syllabus.units_in_order(turn.profile, turn.course, turn.today)
    if syllabus.is_catch_up_day(turn.profile, turn.today):
        return queries.unmet_words(turn, _units_left_behind(turn)) or queries.unmet_words(turn, ahead)
    return queries.unmet_words(turn, ahead) or queries.unmet_words(turn, _units_left_behind(turn))


def _units_left_behind(turn: Turn) -> list[Unit]:
    """Those of the lower levels that the learner studied here, which a test or a grown course can leave unfinished."""
    started, units = turn.vocabulary.started_keys(), []
    for level in LEVELS[: mastery.rank(turn.profile.level)]:
        of_level = [unit for unit in turn.course.units if unit.level == level]
        if sum(key in started for unit in of_level for key in unit.word_ids) >= WORDS_OF_A_STUDIED_LEVEL:
            units += of_level
    return units


def next_grammar(turn: Turn) -> GrammarChoice | None:
    """What the syllabus has next."""
    return syllabus.pick_grammar(turn.profile, turn.course, turn.today)


def is_ahead_of_its_words(turn: Turn, grammar: GrammarChoice, new_words: list[Word]) -> bool:
    """Whether it had better wait. Grammar a level above the learner and their words comes only every other day."""
    levels = [turn.profile.level, *(turn.course.homes[word.id][1].level for word in new_words)]
    lead = mastery.rank(grammar.concept.level) - max(map(mastery.rank, levels))
    return not grammar.repair and lead > turn.today.toordinal() % 2


def level_reached(turn: Turn) -> Level | None:
    """The next level, once the course has taught all that it has at the learner's."""
    level = turn.profile.level
    units = [unit for unit in turn.course.units if unit.level == level]
    following = LEVELS[mastery.rank(level) + 1 :][:1]
    has_more = any(unit.level in following for unit in turn.course.units)
    if not (units and has_more) or queries.unmet_words(turn, units):
        return None
    return following[0] if syllabus.has_covered_the_level(turn.profile, turn.course) else None


def words_by_frequency(turn: Turn, most: int) -> list[str]:
    """Store the commonest words that no lesson teaches and the learner lacks, ready to be shown; return their ids."""
    return words.set_aside(turn, list(islice(_untaught_items(turn), most)))


def _untaught_items(turn: Turn) -> Iterator[Item]:
    lowest = min(mastery.rank(turn.profile.level), mastery.rank(_RAREST_LEVEL)) - 1
    for entry in turn.words.lexicon.untaught(lowest):
        item = turn.words.item_for_entry(entry)
        is_taken = item.cards or item.sources or item.status == "known"
        if not is_taken and not queries.is_forgotten(turn, item.surface):
            yield item

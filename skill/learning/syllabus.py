"""What to teach next."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from skill.learning.mastery import NEEDS_REPAIR, begun, current_rung, rank
from skill.store.records.course import LEVELS, Concept, Course, Part, Unit, Word
from skill.store.records.learner import Mastery, Profile

FEWEST_WORDS, MOST_WORDS = 6, 8
MOST_REPAIR_LESSONS = 2
CONCEPTS_BETWEEN_STEPS = 2
CATCH_UP_EVERY = 3
"""Days."""


class GrammarChoice(NamedTuple):
    """The concept for a lesson, and whether it is taught again because it is weak."""

    concept: Concept
    repair: bool = False
    parts: tuple[Part, ...] = ()
    """Those that were asked for, if not the concept as a whole."""


def goal_scenarios(profile: Profile, today: date) -> list[str]:
    """The scenarios and themes that the learner's goal puts first, until its date has passed."""
    goal = profile.goal
    return goal.scenarios if goal and (goal.by is None or goal.by >= today) else []


def is_catch_up_day(profile: Profile, today: date) -> bool:
    """Whether what is left below the learner's level comes first today. With a goal ahead, it never does."""
    return today.toordinal() % CATCH_UP_EVERY == 0 and not goal_scenarios(profile, today)


def units_in_order(profile: Profile, course: Course, today: date) -> list[Unit]:
    """The learner's level and up: the goal's themes first, then one unit of each theme in turn."""
    goal, level = goal_scenarios(profile, today), rank(profile.level)
    keyed = []
    for theme_place, theme in enumerate(course.themes.values()):
        for unit in theme.units:
            turn = [each.id for each in theme.units if each.level == unit.level].index(unit.id)
            is_very_first = theme_place == turn == rank(unit.level) == 0
            for_goal = theme.id in goal and rank(unit.level) <= level + 1
            place = goal.index(theme.id) if for_goal else theme_place
            if rank(unit.level) >= level:
                keyed.append(((not is_very_first, not for_goal, rank(unit.level), turn, place), unit))
    return [unit for _, unit in sorted(keyed, key=lambda pair: pair[0])]


def pick_words(units: list[Unit], is_met: Callable[[Word], bool]) -> list[Word]:
    """The first unit's unmet words, topped up from the next where there are too few."""
    words: list[Word] = []
    for unit in units:
        words += [word for word in unit.words if not is_met(word)]
        if len(words) >= FEWEST_WORDS:
            break
    return words[:MOST_WORDS]


def untaught_part(concept: Concept, profile: Profile) -> Part | None:
    """The first part of the concept that no lesson has explained."""
    taught = profile.grammar_mastery.get(concept.id, Mastery()).parts_taught
    return next((part for part in concept.parts if part.id not in taught), None)


def pick_grammar(profile: Profile, course: Course, today: date) -> GrammarChoice | None:
    """A repair of the weakest concept where it needs one, and otherwise something new."""
    started = begun(profile, course)
    if started and started[0][1].mastery < NEEDS_REPAIR and profile.repair_lessons < MOST_REPAIR_LESSONS:
        return GrammarChoice(started[0][0], repair=True)
    return next(map(GrammarChoice, _new_grammar(profile, course, today)), None)


def has_covered_the_level(profile: Profile, course: Course) -> bool:
    """Whether the ladder has left the learner's level behind, and its other concepts have all been taught."""
    rung = current_rung(profile, course)
    if rung and rank(rung.level) <= rank(profile.level):
        return False
    return not any(each.level == profile.level and has_more(each, profile) for each in course.concepts.values())


def _new_grammar(profile: Profile, course: Course, today: date) -> Iterator[Concept]:
    """Every concept that could be taught next, the most fitting first."""
    rung = current_rung(profile, course)
    if rung and not begun(profile, course):
        yield rung  # even a goal needs the first step of the ladder
    yield from _needed_for_the_goal(profile, course, today)
    yield from (each for each in course.ladder if _record(each, profile).solid_since and has_more(each, profile))

    beside = _beside_the_ladder(profile, course, rung, today)
    if rung and not _record(rung, profile).begun:
        # A level's other concepts are finished before the ladder goes on to the next level.
        yield from (each for each in beside if rank(profile.level) <= rank(each.level) < rank(rung.level))
        if _is_time_for_a_side_concept(profile, course):
            yield from (each for each in beside if not _record(each, profile).begun)
    if rung and has_more(rung, profile):
        yield rung
    yield from beside
    if rung:
        yield rung


def _record(concept: Concept, profile: Profile) -> Mastery:
    return profile.grammar_mastery.get(concept.id, Mastery())


def has_more(concept: Concept, profile: Profile) -> bool:
    """Whether a part is left to teach. None is, of a concept that the learner was placed above."""
    return _record(concept, profile).begun != "placed" and untaught_part(concept, profile) is not None


def _needed_for_the_goal(profile: Profile, course: Course, today: date) -> list[Concept]:
    """What the goal's scenarios call for and is not begun, up to one level above the learner's."""
    scenarios = (course.scenarios[name] for name in goal_scenarios(profile, today) if name in course.scenarios)
    needed = (course.concepts[name] for each in scenarios for name in each.concepts if name in course.concepts)
    highest = rank(profile.level) + 1
    return [each for each in needed if not _record(each, profile).begun and rank(each.level) <= highest]


def _beside_the_ladder(profile: Profile, course: Course, rung: Concept | None, today: date) -> list[Concept]:
    """The concepts off the ladder that have a part left to teach, and are within the learner's reach."""
    ladder, level = course.language.ladder, rank(profile.level)
    unfinished = [each for each in course.concepts.values() if each.id not in ladder and has_more(each, profile)]
    reach = max(level, rank(rung.level) - 1) if rung else len(LEVELS)
    within_reach = [each for each in unfinished if rank(each.level) <= reach and _is_ready(each, profile, course)]
    if is_catch_up_day(profile, today):
        return within_reach
    return sorted(within_reach, key=lambda each: rank(each.level) < level)


def _is_ready(concept: Concept, profile: Profile, course: Course) -> bool:
    """Whether all that it builds on has been taught."""
    return not any(has_more(course.concepts[name], profile) for name in concept.needs if name in course.concepts)


def _is_time_for_a_side_concept(profile: Profile, course: Course) -> bool:
    """Between two steps of the ladder come a few other concepts, but never so many that the climb stalls."""
    taught = [each for each in course.concepts.values() if _record(each, profile).begun == "taught"]
    steps = sum(each in course.ladder for each in taught)
    return len(taught) - steps < CONCEPTS_BETWEEN_STEPS * steps

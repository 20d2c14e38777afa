"""The learner's goal and level, as they set them."""

from skill import ledger
from skill.activities import drafting_plans
from skill.commands import settings
from skill.commands.registry import Command, HelpEntry, ModelUse
from skill.course import topics
from skill.learning.mastery import rank
from skill.ledger.observations import LevelFound
from skill.messages import clip
from skill.modes import tasks
from skill.parsing.keywords import fold
from skill.parsing.levels import stated_level
from skill.parsing.places import speaks_of_a_trip
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.course import LEVELS, Course, Level
from skill.store.records.learner import Goal
from skill.text import buttons, commands
from skill.text import setup as text
from skill.text.dates import day_name


@Command(
    "goal",
    "TEXT",
    is_stable=True,
    language="chosen",
    can_come_first=True,
    help=HelpEntry("any time", 30, commands.HELP_GOAL),
    for_the_model=ModelUse("TEXT"),
)
def set_goal(turn: Turn, message: str) -> None:
    """Set your goal, with its date if it has one."""
    if not message:
        turn.say(text.ASK_GOAL())
        return
    by, course = settings.future_date(turn, message), turn.course
    first = _scenarios_and_themes_for(message, course)
    goal = turn.profile.goal = Goal(text=clip(message, 200), by=by, scenarios=first)
    turn.say(text.GOAL_DATED(day=day_name(by), n=(by - turn.calendar_date).days) if by else text.GOAL_SET())
    if drafting_plans.names_a_purpose(message) or (by and turn.client):
        tasks.make_plan(turn, goal, message)
    elif first:
        titles = [turn.local((course.scenarios.get(name) or course.themes[name]).title) for name in first]
        turn.say(text.GOAL_FIRST(scenarios=", ".join(titles)))


@Command(
    "level",
    "A1 … C2",
    is_stable=True,
    language="named",
    can_come_first=True,
    help=HelpEntry("any time", 20, commands.HELP_LEVEL),
)
def set_level(turn: Turn, message: str) -> None:
    """Set your level without a test."""
    levels = {level.lower(): level for level in LEVELS}
    named = [levels[word] for word in fold(message).split() if word in levels]
    if named:
        _move_to(turn, levels.get((stated_level(message) or "").lower(), named[-1]))
        return
    turn.say(text.WHICH_LEVEL())
    for level in LEVELS:
        turn.offer(level, f"/level {level}")


@Command("harder", is_stable=True, help=HelpEntry("any time", 10, commands.HELP_HARDER), for_the_model=ModelUse())
def go_up(turn: Turn, _: str) -> None:
    """Go up a level."""
    _shift_level(turn, 1)


@Command("easier", is_stable=True, for_the_model=ModelUse())
def go_down(turn: Turn, _: str) -> None:
    """Go down a level."""
    _shift_level(turn, -1)


def heed_a_stated_level(turn: Turn, message: str) -> None:
    """Until a level has been set, one that the learner mentions is taken at their word."""
    stated = next((level for level in LEVELS if level == stated_level(message)), None)
    if stated and turn.settings.language and turn.profile.level_set is None:
        ledger.record(turn, LevelFound(stated))
        turn.say(text.LEVEL_SET(level=stated))


def _scenarios_and_themes_for(goal: str, course: Course) -> list[str]:
    scenarios = [each.id for each in topics.named_in(goal, course.scenarios.values())]
    themes = [each.id for each in topics.named_in(goal, course.themes.values()) if each.id not in scenarios]
    if "travel" in themes or speaks_of_a_trip(goal):
        scenarios += [name for name in course.language.travel_scenarios if name not in scenarios]
    return scenarios + themes


def _move_to(turn: Turn, level: Level) -> None:
    # A lesson or a test that was planned for another level is over; a conversation adapts as it goes.
    if turn.session and turn.session.mode in ("learn", "assess"):
        sessions.close(turn)
    turn.stop_undo_here()
    ledger.record(turn, LevelFound(level))
    turn.say(text.LEVEL_SET(level=level))
    if not turn.session:
        turn.offer(buttons.LEARN, "/learn more")
        turn.offer(buttons.ASSESS, "/assess")


def _shift_level(turn: Turn, by: int) -> None:
    before = turn.profile.level
    wanted = rank(before) + by
    if turn.session and turn.session.mode == "assess":
        turn.say(text.TEST_ADAPTS())
    elif wanted < 0:
        turn.say(text.LEVEL_LOWEST())
    elif wanted >= len(LEVELS):
        turn.say(text.LEVEL_HIGHEST())
    else:
        _move_to(turn, LEVELS[wanted])
        turn.offer(buttons.BACK_TO.text(level=before), f"/level {before}")

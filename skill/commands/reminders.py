"""When and how often drills come, as the learner asks in plain words."""

import re
from datetime import timedelta

from skill.commands import settings
from skill.commands.registry import Command, HelpEntry, ModelUse
from skill.errors import SettingError
from skill.parsing import phrasebook
from skill.parsing.dates import counts_in
from skill.parsing.keywords import fold
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.learner import Settings
from skill.text import commands
from skill.text import setup as text
from skill.text.dates import day_name

SNOOZE = timedelta(hours=2)
MORNING, EVENING = (8, 12), (18, 22)


@Command(
    "pause",
    "[until DATE]",
    is_stable=True,
    can_come_first=True,
    help=HelpEntry("any time", 50, commands.HELP_PAUSE),
    for_the_model=ModelUse("until DATE"),
)
def pause(turn: Turn, message: str) -> None:
    """Get no drills until tomorrow, or until a date."""
    day = settings.future_date(turn, message)
    if day is None and _has(message, "until") and not _has(message, "today"):
        turn.say(text.PAUSE_UNTIL_WHEN())
        return
    day = day or turn.calendar_date + timedelta(days=1)
    turn.settings.paused_until = settings.start_of(turn, day)
    _drop_drill(turn)
    turn.say(text.PAUSED(day=day_name(day)))


@Command("resume", is_stable=True)
def resume(turn: Turn, _: str) -> None:
    """Get drills again."""
    turn.settings.paused_until = None
    turn.settings.drills_per_day = turn.settings.drills_per_day or Settings().drills_per_day
    turn.say(text.RESUMED())


@Command("later", is_stable=True)
def not_now(turn: Turn, _: str) -> None:
    """Put this off, and get no drill for two hours."""
    paused = turn.settings.paused_until
    if paused is None or paused.replace(tzinfo=paused.tzinfo or turn.zone) < turn.now + SNOOZE:
        turn.settings.paused_until = turn.now + SNOOZE
    _drop_drill(turn)
    sessions.pause(turn)
    turn.say(text.LATER())


@Command(
    "drills",
    "COUNT",
    is_stable=True,
    can_come_first=True,
    help=HelpEntry("any time", 40, commands.HELP_DRILLS),
    for_the_model=ModelUse("N"),
)
def set_count(turn: Turn, message: str) -> None:
    """Set how many drills a day you get."""
    if counts := counts_in(message):
        count = counts[-1]
    elif _has(message, "fewer"):
        count = max(0, turn.settings.drills_per_day - 1)
    else:
        count = turn.settings.drills_per_day + 1
    settings.change(turn, "drills_per_day", str(count))
    turn.say(text.DRILLS_SET(n=count) if count else text.DRILLS_OFF())


@Command("window", "not before HOUR | not after HOUR", can_come_first=True)
def set_window(turn: Turn, message: str) -> None:
    """Set the hours in which drills may come."""
    start, end = _window_named(message, turn.settings)
    if end > 23:
        raise SettingError(text.NO_SUCH_HOUR.text())
    turn.settings.drills_from, turn.settings.drills_until = start, end
    turn.say(text.WINDOW_SET(start=start, end=end))


def _window_named(message: str, current: Settings) -> tuple[int, int]:
    before, after = phrasebook.pattern("before"), phrasebook.pattern("after")
    found = re.search(rf"(?:(?P<before>{before})|{after}) (?P<hour>\d\d?)(?: 00)? ?(?P<half>am|pm)?", fold(message))
    if found is None:
        return EVENING if re.search(phrasebook.pattern("evening"), fold(message)) else MORNING
    hour, is_before = int(found["hour"]), bool(found["before"])
    # "Not after 9" is in the evening.
    is_afternoon = found["half"] == "pm" or not (is_before or found["half"])
    if is_afternoon and hour < 12:
        hour += 12
    names_the_start = is_before != _has(message, "only")
    if names_the_start:
        return hour, max(hour, current.drills_until)
    return min(hour, current.drills_from), hour


def _has(message: str, kind_of_word: str) -> bool:
    return not phrasebook.words(kind_of_word).isdisjoint(fold(message).split())


def _drop_drill(turn: Turn) -> None:
    if turn.session and turn.session.drill:
        sessions.abandon(turn)

"""Settings, pauses, goals and levels, as the learner changes them."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from pydantic import ValidationError

from skill.errors import HablaError
from skill.learning.mastery import rank
from skill.model.context import clip
from skill.modes import assess, sessions, topics
from skill.modes.turn import Turn
from skill.spoken.dates import AmbiguousDateError, find_date, number
from skill.spoken.languages import find_language
from skill.spoken.places import find_zone, speaks_of_a_trip
from skill.spoken.words import fold
from skill.store.course import bundled_courses, load_course
from skill.store.course_schema import LEVELS
from skill.store.drill_state import DRILL_KINDS
from skill.store.records import Goal, Settings
from skill.text import buttons
from skill.text import setup as text
from skill.text.catalogue import day_name, language_name, speak

SNOOZE = timedelta(hours=2)
MORNING, EVENING = (8, 12), (18, 22)


class SettingError(HablaError):
    """Worded for the learner."""


def shown(settings: Settings) -> dict[str, str]:
    values = settings.model_dump(mode="json", include=set(text.SETTING_MEANINGS))
    return {
        name: ", ".join(v) if isinstance(v := values[name], list) else str(v).replace("None", "none")
        for name in text.SETTING_MEANINGS
    }


def known_name(name: str) -> str:
    key = "_".join(fold(name).split())
    if key not in text.SETTING_MEANINGS:
        raise SettingError(text.SETTING_UNKNOWN.text(name=clip(name, 40), names=", ".join(text.SETTING_MEANINGS)))
    return key


def change(turn: Turn, name: str, value: str) -> None:
    name = known_name(name)
    if name == "language":
        choose_language(turn, value)
        return
    try:
        turn.data.settings = Settings.model_validate(turn.settings.model_dump() | {name: _parsed(turn, name, value)})
    except (ValidationError, AmbiguousDateError) as error:
        meaning = text.SETTING_MEANINGS[name]()
        raise SettingError(text.SETTING_INVALID.text(name=name, value=clip(value, 40), meaning=meaning)) from error
    speak(turn.settings.native)


def _parsed(turn: Turn, name: str, value: str) -> Any:
    value = value.strip()
    match name:
        case "native":
            return find_language(value)
        case "timezone":
            return find_zone(value, turn.now)
        case "drill_kinds":
            return list(DRILL_KINDS) if fold(value) == "both" else [w for w in fold(value).split() if w != "and"]
        case "paused_until":
            day = find_date(value, turn.today)
            return None if fold(value) in ("none", "") else _morning_of(turn, day) if day else "no date"
        case "drills_from" | "drills_until":
            found = re.fullmatch(r"(\d\d?)(?: 00)? ?(am|pm|uhr|h)?", fold(value))
            return found and int(found[1]) + 12 * (found[2] == "pm" and found[1] != "12")
        case "accents" if fold(value) in ("off", "no", "egal"):
            return "ignore"
    return value.lower()


def _morning_of(turn: Turn, day: date) -> datetime:
    return datetime.combine(day, time(), turn.local_time.tzinfo)


def find_course(turn: Turn, name: str) -> str | None:
    own = {path.parent.name: load_course(path.parent).language for path in turn.folder.glob("*/language.json")}
    code = find_language(name)
    courses = bundled_courses() | own
    return next((folder for folder, course in courses.items() if fold(name) == folder or course.code == code), None)


def no_such_course() -> str:
    return text.NO_COURSE.text(courses=", ".join(language_name(each.code) for each in bundled_courses().values()))


def choose_language(turn: Turn, name: str) -> None:
    if (folder := find_course(turn, name)) is None:
        raise SettingError(no_such_course())
    if folder != turn.settings.language:
        while turn.data.active.sessions:
            sessions.close(turn)
        turn.kind, turn.settings.language = "other", folder
        turn.reload_course()
        turn.data.profile  # noqa: B018 - creates the profile, and with it the language's folder


def settings_command(turn: Turn, argument: str) -> None:
    if not (found := re.fullmatch(r"\s*(?:([^=:]+?)\s*=|(\w+)[\s:])\s*(.*)", argument, re.DOTALL)):
        turn.say(text.SETTINGS(), *(f"{name} = {value}" for name, value in shown(turn.settings).items()))
        turn.say(text.HOW_TO_SET())
        return
    name = known_name(found[1] or found[2])
    change(turn, name, found[3])
    turn.say(f"{name} = {shown(turn.settings)[name]}")


def set_timezone(turn: Turn, place: str) -> None:
    if (zone := find_zone(place, turn.now)) is None:
        raise SettingError(text.ZONE_UNKNOWN.text())
    turn.settings.timezone = zone
    turn.say(text.ZONE_SET(zone=zone_name(zone), time=f"{turn.local_time:%H:%M}"))


def zone_name(zone: str) -> str:
    """The database's Etc/GMT-2 is what everyone else calls UTC+2."""
    if zone.startswith("Etc/"):
        return zone.removeprefix("Etc/").replace("GMT", "UTC").translate(str.maketrans("+-", "-+"))
    return zone


def _future_date(turn: Turn, message: str) -> date | None:
    try:
        day = find_date(message, turn.today)
    except AmbiguousDateError as error:
        raise SettingError(text.DATE_AMBIGUOUS.text(date=str(error))) from error
    if day and day < turn.today:
        raise SettingError(text.DATE_PAST.text(day=day.isoformat()))
    return day


def set_goal(turn: Turn, message: str) -> None:
    by = _future_date(turn, message)
    course = turn.course
    scenarios = [each.id for each in topics.named_in(message, course.scenarios.values())]
    themes = [each.id for each in topics.named_in(message, course.themes.values()) if each.id not in scenarios]
    if "travel" in themes or speaks_of_a_trip(message):
        scenarios += [name for name in course.language.travel_scenarios if name not in scenarios]
    turn.profile.goal = Goal(text=clip(message, 200), by=by, scenarios=scenarios + themes)
    titles = [turn.local((course.scenarios.get(name) or course.themes[name]).title) for name in scenarios + themes]
    turn.say(
        text.GOAL_DATED(day=day_name(by), n=(by - turn.today).days) if by else text.GOAL_SET(),
        text.GOAL_FIRST(scenarios=", ".join(titles)) if titles else "",
    )


def pause(turn: Turn, message: str) -> None:
    words = fold(message).split()
    day = _future_date(turn, message)
    if (
        day is None
        and {"until", "till", "for", "bis", "fur", "hasta"} & set(words)
        and not {"today", "heute", "now"} & set(words)
    ):
        turn.say(text.PAUSE_UNTIL_WHEN())
        return
    day = day or turn.today + timedelta(days=1)
    turn.settings.paused_until = _morning_of(turn, day)
    _drop_drill(turn)
    turn.say(text.PAUSED(day=day_name(day)))


def resume_drills(turn: Turn) -> None:
    turn.settings.paused_until = None
    turn.settings.drills_per_day = turn.settings.drills_per_day or Settings().drills_per_day
    turn.say(text.RESUMED())


def not_now(turn: Turn) -> None:
    paused = turn.settings.paused_until
    if paused is None or paused.replace(tzinfo=paused.tzinfo or turn.local_time.tzinfo) < turn.now + SNOOZE:
        turn.settings.paused_until = turn.now + SNOOZE
    _drop_drill(turn)
    if turn.session:
        turn.session.paused = True
    turn.say(text.LATER())


def _drop_drill(turn: Turn) -> None:
    if turn.session and turn.session.drill:
        turn.kind = "other"
        sessions.close(turn)


def _counts(message: str) -> list[int]:
    # In "send me a drill twice a day", neither "a" is the count.
    return [count for word in fold(message).split() if word not in ("a", "an") and (count := number(word)) is not None]


def set_native(turn: Turn, message: str) -> None:
    change(turn, "native", message)
    turn.say(text.NATIVE_SET(language=language_name(turn.settings.native)))


def set_new_words(turn: Turn, message: str) -> None:
    settings_command(turn, f"new_per_day = {next(iter(_counts(message)), message)}")


def set_window(turn: Turn, message: str) -> None:
    words = fold(message)
    if found := re.search(r"(before|vor|after|nach|ab) (\d\d?)(?: 00)? ?(pm)?", words):
        hour, is_only = int(found[2]), bool(re.search(r"\b(only|nur)\b", words))
        is_start = (found[1] in ("before", "vor")) != is_only
        hour += 12 * (hour < 12 and bool(found[3] or found[1] in ("after", "nach")))  # "not after 9" is in the evening
        window = (
            (hour, max(hour, turn.settings.drills_until)) if is_start else (min(hour, turn.settings.drills_from), hour)
        )
    else:
        window = EVENING if re.search("evening|abend", words) else MORNING
    if window[1] > 23:
        raise SettingError(text.NO_SUCH_HOUR.text())
    turn.settings.drills_from, turn.settings.drills_until = window
    turn.say(text.WINDOW_SET(start=window[0], end=window[1]))


def set_drills(turn: Turn, message: str) -> None:
    words, counts = fold(message).split(), _counts(message)
    step = -1 if {"fewer", "less", "weniger"} & set(words) else 1
    change(turn, "drills_per_day", str(counts[-1] if counts else max(0, turn.settings.drills_per_day + step)))
    count = turn.settings.drills_per_day
    turn.say(text.DRILLS_SET(n=count) if count else text.DRILLS_OFF())


def set_level(turn: Turn, message: str) -> None:
    level = next((level for word in reversed(fold(message).split()) for level in LEVELS if level.lower() == word), None)
    if level is None:
        turn.say(text.WHICH_LEVEL())
        for each in LEVELS:
            turn.offer(each, f"/level {each}")
        return
    # A lesson or a test that was planned for another level is over; a conversation adapts as it goes.
    if turn.session and turn.session.mode in ("learn", "assess"):
        sessions.close(turn)
    turn.kind = "other"
    assess.set_level(turn, level)
    turn.say(text.LEVEL_SET(level=level))
    if not turn.session:
        turn.offer(buttons.LEARN, "/learn more")
        turn.offer(buttons.ASSESS, "/assess")


def shift_level(turn: Turn, by: int) -> None:
    wanted = rank(turn.profile.level) + by
    if turn.session and turn.session.mode == "assess":
        turn.say(text.TEST_ADAPTS())
    elif 0 <= wanted < len(LEVELS):
        before = turn.profile.level
        set_level(turn, LEVELS[wanted])
        turn.offer(buttons.BACK_TO.text(level=before), f"/level {before}")
    else:
        turn.say(text.LEVEL_LOWEST() if by < 0 else text.LEVEL_HIGHEST())

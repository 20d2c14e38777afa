"""When to send which drill."""

from datetime import datetime, timedelta
from random import Random

from skill.store.drill_state import DailyPractice, DrillKind, DrillSettings, Presence

SILENCE = timedelta(days=7)


def daily_target(settings: DrillSettings, presence: Presence, now: datetime) -> int:
    """After a week of silence, one a day."""
    is_silent = presence.last_heard is not None and now - presence.last_heard >= SILENCE
    return min(settings.drills_per_day, 1) if is_silent else settings.drills_per_day


def hours_left(settings: DrillSettings, local: datetime) -> int:
    """The hours of today's window that are still to come, this one included; 0 outside the window."""
    offset = local.utcoffset() or timedelta()
    # In a half-hour zone the hourly tick comes at half past, which in the last hour would be after the window.
    last = max(settings.drills_from, settings.drills_until - bool(offset % timedelta(hours=1)))
    return last - local.hour + 1 if settings.drills_from <= local.hour <= last else 0


def send_chance(sent_today: int, target: int, hours: int) -> float:
    """Spread the day's drills evenly; reaches 1 when every remaining hour is needed."""
    return min(1.0, max(0, target - sent_today) / hours)


def may_disturb(settings: DrillSettings, presence: Presence, now: datetime) -> bool:
    return all(until is None or now >= until for until in (settings.paused_until, presence.live_until))


def pick_kind(settings: DrillSettings, day: DailyPractice, rng: Random) -> DrillKind:
    """At random, but never three alike in a row."""
    last_two = [delivery.mode for delivery in day.deliveries[-2:]]
    return rng.choice([kind for kind in settings.drill_kinds if last_two != [kind, kind]] or settings.drill_kinds)

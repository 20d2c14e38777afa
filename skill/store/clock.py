"""Whether the machine's clock can be believed. A Raspberry Pi has no battery for it."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from skill.store.drill_state import Presence

EARLIEST = datetime(2020, 1, 1, tzinfo=UTC)
FURTHEST_BACK = timedelta(days=1)
FURTHEST_AHEAD = timedelta(days=5 * 365)
LONGEST_DELIVERY = timedelta(hours=25)
"""Telegram keeps a message for a day."""


class CheckedTime(NamedTuple):
    """The time that a turn goes by."""

    now: datetime
    wrong_clock: datetime | None = None
    """What the machine's clock says, where that is not believed."""
    is_witnessed: bool = False
    """`now` rests on the date of a message, so it is right whatever the machine and the records say."""

    def shows_to_be_ahead(self, moment: datetime | None) -> bool:
        """Whether a recorded moment is certainly in the future."""
        return self.is_witnessed and moment is not None and moment - self.now > FURTHEST_BACK


def is_believable(now: datetime, last: datetime | None) -> bool:
    """Whether it can be this time, given the time of the learner's last answer."""
    if now < EARLIEST:
        return False
    if last is None or last < EARLIEST:
        return True
    return -FURTHEST_BACK <= now - last <= FURTHEST_AHEAD


def check_time(
    clock: datetime,
    presence: Presence,
    *,
    last_studied: datetime | None,
    last_turn: datetime | None,
    sent: datetime | None = None,
) -> CheckedTime | None:
    """The time to go by; None where the clock is wrong and there is nothing to go by instead."""
    if sent and sent >= EARLIEST:
        if -FURTHEST_BACK <= clock - sent <= LONGEST_DELIVERY:
            return CheckedTime(max(clock, sent), is_witnessed=True)
        # A message that is older than the last answer shows nothing about the clock.
        if sent > clock or is_believable(sent, last_studied or last_turn):
            return CheckedTime(sent, clock, is_witnessed=True)
    corrected = corrected_time(clock, presence)
    if corrected:
        return CheckedTime(corrected, clock, is_witnessed=True)
    if is_believable(clock, last_studied):
        return CheckedTime(clock)
    for recorded in (last_turn, last_studied):
        if recorded and is_believable(recorded, last_studied):
            return CheckedTime(recorded, clock)
    return None


def corrected_time(clock: datetime, presence: Presence) -> datetime | None:
    """The true time, while the clock runs on from where a message's date showed it to be wrong."""
    if presence.wrong_clock is None or presence.last_heard is None:
        return None
    elapsed, error = clock - presence.wrong_clock, abs(presence.last_heard - presence.wrong_clock)
    # A clock that has been set since has moved by the whole error.
    if timedelta() <= elapsed < error / 2:
        return presence.last_heard + elapsed
    return None


def looks_wrong(clock: datetime, presence: Presence) -> bool:
    """Whether the clock is contradicted by the learner's last message."""
    return not is_believable(clock, presence.last_heard) or corrected_time(clock, presence) is not None

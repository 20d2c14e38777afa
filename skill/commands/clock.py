"""Believing a clock that the tutor had doubted."""

from skill.commands.registry import Command
from skill.ledger.wrong_dates import bring_back_from_the_future
from skill.session.turn import Turn
from skill.store.clock import EARLIEST
from skill.text import general as text
from skill.text.dates import WITH_YEAR, day_name


@Command("clock", is_stable=True)
def believe_clock(turn: Turn, _: str) -> None:
    """Say that the machine's clock is right."""
    claimed = turn.doubted_clock
    if claimed and turn.is_time_witnessed:
        bring_back_from_the_future(turn)
        turn.say(text.CLOCK_CONTRADICTED(claimed=day_name(claimed.date(), WITH_YEAR), used=_date_in_words(turn)))
    elif claimed and claimed < EARLIEST:
        turn.say(text.CLOCK_UNSET(claimed=day_name(claimed.date(), WITH_YEAR)))
    else:
        turn.now, turn.doubted_clock = claimed or turn.now, None
        bring_back_from_the_future(turn)
        turn.say(text.CLOCK_BELIEVED(day=_date_in_words(turn)))


def _date_in_words(turn: Turn) -> str:
    return day_name(turn.calendar_date, WITH_YEAR)

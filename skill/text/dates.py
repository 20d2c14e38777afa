"""Dates and large numbers, as the language being spoken writes them.

They come from the catalogue, because Babel's formats would keep 4 MB of its data in the bot.
"""

from datetime import date

from skill.text.catalogue import Phrase

WITH_WEEKDAY = Phrase("{weekday}, {month} {day}")
WITH_YEAR = Phrase("{month} {day}, {year}")
SHORT = Phrase("{month} {day}")
MONTH = Phrase("{month} {year}")

_MONTHS = Phrase("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
_WEEKDAYS = Phrase("Mon Tue Wed Thu Fri Sat Sun")
_A_THOUSAND = Phrase("1,000")


def weekday_name(day: date) -> str:
    """In short."""
    return _WEEKDAYS.text().split()[day.weekday()]


def day_name(day: date, style: Phrase = WITH_WEEKDAY) -> str:
    """With no full stop at its end, since it often ends a sentence."""
    month = _MONTHS.text().split()[day.month - 1]
    return style.text(weekday=weekday_name(day), day=day.day, month=month, year=day.year).removesuffix(".")


def number(count: int) -> str:
    """With its thousands marked."""
    separator = _A_THOUSAND.text().strip("01")
    return f"{count:,}".replace(",", separator)

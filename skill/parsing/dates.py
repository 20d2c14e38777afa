"""The next day that a phrase in English, German or Spanish points at."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

from skill import cldr
from skill.errors import HablaError
from skill.parsing import phrasebook
from skill.parsing.keywords import fold

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve",
    "null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf",
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "none once twice thrice",
    "keine einmal zweimal dreimal viermal funfmal",
)
NUMBERS = {word: value for row in _COUNTING for value, word in enumerate(row.split())} | dict.fromkeys(
    ("a", "an", "ein", "eine", "einen", "einem", "einer", "un", "una", "next", "nachste", "nachsten", "proxima"), 1
)
_LONGEST_DATE = 5
"""Words: "5 de marzo de 2028"."""
_UNITS = {"day|tag|dia": 1, "week|woche|semana": 7, "fortnight": 14, "month|monat|mes": 30, "year|jahr|ano": 365}


class AmbiguousDateError(HablaError):
    """Day and month could be either way round."""


def number(word: str) -> int | None:
    """The value of a number, in digits or as a word."""
    return int(word) if re.fullmatch(r"[0-9]{1,3}", word) else NUMBERS.get(word)


def counts_in(text: str) -> list[int]:
    """The numbers in the text. In "send me a drill twice a day", neither "a" is one."""
    counts = (number(word) for word in fold(text).split() if word not in ("a", "an"))
    return [count for count in counts if count is not None]


def minutes_in(text: str) -> int | None:
    """The minutes that "five minutes", "10min", "half an hour" or a bare number stands for."""
    words = fold(re.sub(r"(?<=\d)(?=[^\W\d])", " ", text))
    for name, minutes in (("half_an_hour", 30), ("quarter_of_an_hour", 15), ("twenty", 20), ("an_hour", 60)):
        if phrasebook.whole_words(name).search(words):
            return minutes
    return next(iter(counts_in(words)), None)


@cache
def _months() -> dict[str, int]:
    return {fold(name): int(month) for month, names in cldr.names("months").items() for name in names}


@cache
def _weekdays() -> dict[str, int]:
    return {fold(name): int(day) for day, names in cldr.names("weekdays").items() for name in names}


def find_date(text: str, today: date) -> date | None:
    """The day that the text names or counts to. Raises AmbiguousDateError."""
    words = fold(text)
    with suppress(ValueError, OverflowError):
        return _numeric(text, today) or _by_month(words, today) or _relative(words, today)
    return None


def without_date(text: str, today: date) -> str:
    """The text without the words that name its date: "Madrid in two months" is "Madrid"."""
    words = text.split()
    with suppress(AmbiguousDateError):
        start, end = _place_of_the_date(words, today)
        while start > 0 and fold(words[start - 1]) in phrasebook.words("before_a_date"):
            start -= 1
        if 0 < end < len(words) and re.fullmatch(r"\d{4}", fold(words[end])):
            end += 1
        del words[start:end]
    return " ".join(words).strip(" ,")


def _place_of_the_date(words: list[str], today: date) -> tuple[int, int]:
    """The start and end of the fewest words that name the same day as all of them; (0, 0) where there is no day."""
    day = find_date(" ".join(words), today)
    for length in range(1, _LONGEST_DATE + 1):
        for start in range(len(words) - length + 1):
            if day and find_date(" ".join(words[start : start + length]), today) == day:
                return start, start + length
    return 0, 0


def _upcoming(day: int, month: int, year: str | None, today: date) -> date:
    if year:
        return date(int(year) + (2000 if len(year) == 2 else 0), month, day)
    return date(today.year + ((month, day) < (today.month, today.day)), month, day)


def _numeric(text: str, today: date) -> date | None:
    if found := re.search(r"\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b", text):
        return date(*map(int, found.groups()))
    if not (found := re.search(r"\b(\d\d?)([./])(\d\d?)(?:\2(\d{4}|\d\d))?\b(?!\s*(?:week|month|year))", text)):
        return None
    first, second = int(found[1]), int(found[3])
    if found[2] == "/" and first != second and max(first, second) <= 12:
        raise AmbiguousDateError(found[0])
    day, month = (second, first) if second > 12 else (first, second)
    return _upcoming(day, month, found[4], today)


def _by_month(words: str, today: date) -> date | None:
    month = f"(?P<month>{'|'.join(_months())})"
    day, year = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?: (?:de )?(?P<year>\d{4}))?\b"
    for pattern in (rf"\b{day} (?:of |de )?{month}{year}", rf"\b{month} (?:the )?{day}{year}"):
        if found := re.search(pattern, words):
            return _upcoming(int(found["day"]), _months()[found["month"]], found["year"], today)
    lead = "in|im|en|by|until|till|bis|hasta|next|this|anfang|early|(?P<mid>mid|mitte)|(?P<end>end of|late|ende)"
    if found := re.search(rf"\b(?:{lead}) {month}{year}", words):
        wanted = _months()[found["month"]]
        if wanted == today.month and not found["year"]:
            return today.replace(day=calendar.monthrange(today.year, wanted)[1])
        return _upcoming(28 if found["end"] else 15 if found["mid"] else 1, wanted, found["year"], today)
    return None


def _relative(words: str, today: date) -> date | None:
    for word in words.split():
        if word in _weekdays():
            return today + timedelta(days=(_weekdays()[word] - today.weekday() - 1) % 7 + 1)
    for unit, days in _UNITS.items():
        for found in re.finditer(rf"(\w+ )?\b(\w+) (?:{unit})(?:s|e|en|n|es)?\b", words):
            # "Ten minutes a day" is a habit, not a deadline.
            is_habit = found[2] in ("a", "an") and found[1] not in (None, "in ", "for ", "within ", "about ", "pause ")
            if (count := number(found[2])) and not is_habit:
                return today + timedelta(days=count * days)
    if re.search(r"\b(ubermorgen|day after tomorrow|pasado manana)\b", words):
        return today + timedelta(days=2)
    if re.search(r"\b(tomorrow|morgen|manana)\b", words):
        return today + timedelta(days=1)
    return None

"""A time zone from a city, a country, an offset or the time on the learner's clock."""

import re
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from zoneinfo import ZoneInfo, available_timezones

from tzlocal import get_localzone_name

from skill import cldr
from skill.parsing.keywords import fold, mention_length

_TRIP_WORDS = (
    "trip", "holiday", "vacation", "flying", "going to", "visit", "urlaub", "reise", "fliege", "fahre",
    "mallorca", "ibiza", "tenerife", "teneriffa", "gran canaria", "andalusia", "andalusien", "malaga", "granada",
)  # fmt: skip

# Places and abbreviations that people name, and that the time zone database does not.
_ALSO_KNOWN_AS = {
    "America/New_York": "est, edt, eastern, boston, washington, miami, atlanta, philadelphia, nyc",
    "America/Chicago": "cst, cdt, central time, houston, dallas, austin",
    "America/Denver": "mst, mdt, mountain time",
    "America/Los_Angeles": "pst, pdt, pacific time, california, san francisco, seattle",
    "Europe/Berlin": "cet, cest, mez, mesz, germany, deutschland, munich, münchen, hamburg, köln, frankfurt",
    "Europe/London": "uk, bst, england, scotland, wales, manchester",
    "Europe/Madrid": "spain, spanien, españa, barcelona, valencia, sevilla",
    "Asia/Kolkata": "india, indien, delhi, mumbai, bangalore",
    "UTC": "utc, gmt",
}


def machine_zone() -> str:
    """This computer's time zone, or UTC."""
    try:
        return get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


def find_zone(text: str, now: datetime) -> str | None:
    """The time zone that the text names."""
    zones = {zone.lower(): zone for zone in available_timezones() if "/" in zone}
    for word in text.lower().split():
        if word.strip(".,!") in zones:
            return zones[word.strip(".,!")]
    if found := re.search(r"(?:utc|gmt|^)\s*([+-])\s*(\d\d?)(?::?(\d\d))?\b", text.lower()):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return _at_offset(offset if found[1] == "+" else -offset, now)
    lengths = {zone: mention_length(text[:100], names) for zone, names in _names().items()}
    best = max(lengths, key=lengths.__getitem__)
    return best if lengths[best] else _by_clock(text.lower(), now)


def speaks_of_a_trip(text: str) -> bool:
    """It names a place, or a way of going to one."""
    countries = chain.from_iterable(cldr.names("countries").values())
    cities = (name for zone, names in _names().items() if zone != "UTC" for name in names if len(name) > 3)
    return mention_length(text[:100], chain(_TRIP_WORDS, countries, cities)) > 0


def _by_clock(text: str, now: datetime) -> str | None:
    if not (found := re.search(r"\b(\d\d?)[:.](\d\d)\s*([ap]m)?", text)):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    utc = now.utctimetuple()
    quarters = round((hour * 60 + int(found[2]) - utc.tm_hour * 60 - utc.tm_min) / 15)
    return _at_offset(timedelta(minutes=(quarters * 15 + 660) % 1440 - 660), now) if hour < 24 else None


def _at_offset(offset: timedelta, now: datetime) -> str | None:
    """A bare offset says nothing of summer time, so the machine's own zone is the best guess where it fits."""
    fixed = sorted(zone for zone in available_timezones() if zone.startswith("Etc/GMT"))
    candidates = (machine_zone(), *fixed, *_names())
    return next((zone for zone in candidates if now.astimezone(ZoneInfo(zone)).utcoffset() == offset), None)


@cache
def _names() -> dict[str, list[str]]:
    names = {zone: aliases.split(", ") for zone, aliases in _ALSO_KNOWN_AS.items()}
    available = available_timezones()
    for zone, known in cldr.names("zones").items():
        if zone in available:
            names.setdefault(zone, []).extend(sorted(set(map(fold, [zone.rpartition("/")[2], *known]))))
    return names

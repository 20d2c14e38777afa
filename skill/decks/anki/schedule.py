"""Anki's cards and review log as FSRS state."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta, timezone
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import orjson

from skill.decks.sheet import MOST_ROWS, Studied
from skill.errors import DeckError
from skill.learning.fitting import replay
from skill.learning.memory import LONGEST_INTERVAL, from_sm2
from skill.store.files import Json
from skill.store.history import Log
from skill.store.records.learner import Card
from skill.text import decks as text

MOST_CARDS = 4 * MOST_ROWS
MOST_REVIEWS = 3_000_000

_NEW, _SUSPENDED = 0, -1
_LEARNING, _RELEARNING, _FILTERED, _MANUAL = 0, 2, 3, 4
_A_TIMESTAMP = 1_000_000_000
"""A due value is a day's number, or from here on a moment."""
_QUARTER_HOUR = 900


class _CardRow(NamedTuple):
    id: int
    note: int
    deck: int
    template: int
    kind: int
    queue: int
    due: int
    interval: int
    ease: int
    reviews: int
    lapses: int
    data: str


_CARDS = """select id, nid, case when odid then odid else did end, ord, type, queue,
    case when odid and odue then odue else due end, ivl, factor, reps, lapses, data from cards order by ord"""


def read_cards(
    database: sqlite3.Connection, config: Json, zone: ZoneInfo, parameters: Sequence[float]
) -> dict[int, tuple[int, int, list[Studied]]]:
    """By note: its place in the order of study, its deck, and its cards."""
    _check_counts(database)

    @cache
    def day_of(quarter_hour: int) -> int:
        return datetime.fromtimestamp(quarter_hour * _QUARTER_HOUR, zone).toordinal()

    first_day = _first_day(database, config, zone)
    logs, counts = _logs(database, day_of, has_four_buttons=config.get("schedVer", 1) > 1)
    notes: dict[int, tuple[int, int, list[Studied]]] = {}
    to_replay: list[Studied] = []
    for row in map(_CardRow._make, database.execute(_CARDS)):
        extra = orjson.loads(row.data) if row.data.startswith('{"') else {}
        state: Json = {"suspended": row.queue == _SUSPENDED, "reviews": counts.get(row.id, row.reviews)}
        place, log = int(row.due), []
        if row.kind != _NEW:
            place, log = extra.get("pos", 0), logs.get(row.id, [])
            state |= _dates(row, extra, log, first_day, day_of) | _memory(row, extra, log)
        studied = Studied(row.template, Card(**state, lapses=row.lapses), log)
        if log and "stability" not in state:
            to_replay.append(studied)
        notes.setdefault(row.note, (place, row.deck, []))[2].append(studied)

    for studied, memory in zip(to_replay, replay((each.log for each in to_replay), parameters), strict=True):
        studied.card.stability, studied.card.difficulty = memory
    return notes


def _check_counts(database: sqlite3.Connection) -> None:
    for table, limit in (("cards", MOST_CARDS), ("revlog", MOST_REVIEWS)):
        if database.execute(f"select count(*) from {table}").fetchone()[0] > limit:
            raise DeckError(text.TOO_MANY_CARDS.text(cards=MOST_CARDS, reviews=MOST_REVIEWS))


def _first_day(database: sqlite3.Connection, config: Json, zone: ZoneInfo) -> int:
    """The day from which the collection counts its due days, where it was created."""
    created = database.execute("select crt from col").fetchone()[0]
    offset = config.get("creationOffset")
    return datetime.fromtimestamp(created, zone if offset is None else timezone(-timedelta(minutes=offset))).toordinal()


def _dates(row: _CardRow, extra: Json, log: Log, first_day: int, day_of: Callable[[int], int]) -> Json:
    """When a studied card is due, and when it was last reviewed."""
    due = day_of(int(row.due) // _QUARTER_HOUR) if row.due > _A_TIMESTAMP else first_day + int(row.due)
    due = min(max(due, 1 + LONGEST_INTERVAL), first_day + LONGEST_INTERVAL)
    if log:
        last = log[-1][0]
    elif "lrt" in extra:
        last = day_of(extra["lrt"] // _QUARTER_HOUR)
    else:
        last = due - min(max(row.interval, 0), LONGEST_INTERVAL)
    return {"due": date.fromordinal(due), "last_review": date.fromordinal(last)}


def _memory(row: _CardRow, extra: Json, log: Log) -> Json:
    """A studied card's stability and difficulty. Empty where they are better replayed from its log."""
    if extra.get("s", 0) > 0 and "d" in extra:
        return {"stability": extra["s"], "difficulty": min(max(extra["d"], 1), 10)}
    lacks_most_of_its_log = len(log) < max(1, row.reviews / 2)
    if row.interval > 0 and lacks_most_of_its_log:
        stability, difficulty = from_sm2(row.interval, (row.ease or 2500) / 1000)
        return {"stability": stability, "difficulty": difficulty}
    return {}


def _logs(
    database: sqlite3.Connection, day_of: Callable[[int], int], *, has_four_buttons: bool
) -> tuple[dict[int, Log], Counter[int]]:
    """By card: the grades since it was last reset, and how often it has been answered at all."""
    logs: defaultdict[int, Log] = defaultdict(list)
    for card, quarter_hour, rating, kind, ease in database.execute(
        f"select cid, id / {1000 * _QUARTER_HOUR}, ease, type, factor from revlog order by id"
    ):
        if kind < _MANUAL and 1 <= rating <= 4 and (ease or kind != _FILTERED):  # cramming moves no schedule
            if not has_four_buttons and kind in (_LEARNING, _RELEARNING) and rating in (2, 3):
                rating += 1  # the first scheduler had no Hard while learning
            logs[card].append((day_of(quarter_hour), rating))
        elif kind == _MANUAL and not ease:
            logs[card].clear()
    answered = f"select cid, count(*) from revlog where type < {_MANUAL} and ease > 0 group by cid"
    return logs, Counter(dict(database.execute(answered)))

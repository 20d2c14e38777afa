"""All that a tick reads before it has something to send: plain dataclasses, because pydantic is slow to import."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from datetime import date, datetime
from pathlib import Path
from typing import Literal, get_args
from zoneinfo import ZoneInfo

from skill.errors import DataError
from skill.store.files import read_json, write_json

DrillKind = Literal["translation", "conversation"]
DRILL_KINDS: tuple[DrillKind, ...] = get_args(DrillKind)


@dataclass(frozen=True)
class DrillSettings:
    """The part of settings.json that decides when drills go out."""

    language: str | None = None
    timezone: str = "UTC"
    drills_per_day: int = 3
    drills_from: int = 9
    drills_until: int = 22
    drill_kinds: tuple[DrillKind, ...] = DRILL_KINDS
    paused_until: datetime | None = None
    telegram_chat: int | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


@dataclass(frozen=True)
class Presence:
    last_heard: datetime | None = None
    live_until: datetime | None = None


@dataclass(frozen=True)
class Delivery:
    hour: str
    mode: DrillKind


@dataclass
class DailyPractice:
    date: date
    deliveries: list[Delivery] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    """Hours whose draw said no."""
    owed: str | None = None
    """The hour whose draw said yes, while its drill has not gone out."""


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, OSError) as error:
        raise DataError(f"{path} holds a value that cannot be used: {error}") from error


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def read_drill_settings(folder: Path) -> DrillSettings:
    path = folder / "settings.json"
    saved = read_json(path) or {}
    with _reading(path):
        values = {each.name: saved.get(each.name, each.default) for each in fields(DrillSettings)}
        zone, pause = ZoneInfo(values["timezone"]), _moment(values["paused_until"])
        values["paused_until"] = pause and pause.replace(tzinfo=pause.tzinfo or zone)
        values |= {name: int(values[name]) for name in ("drills_per_day", "drills_from", "drills_until")}
        values["drill_kinds"] = kinds = tuple(values["drill_kinds"])
        if not kinds or not set(kinds) <= set(DRILL_KINDS):
            raise ValueError(f"drill_kinds must list one or both of {', '.join(DRILL_KINDS)}")
        return DrillSettings(**values)


def read_presence(folder: Path) -> Presence:
    try:
        saved = read_json(folder / "presence.json") or {}
        return Presence(_moment(saved.get("last_heard")), _moment(saved.get("live_until")))
    except (DataError, TypeError, ValueError):
        # It is written without a sync, so a power cut can empty it. The next turn writes it again.
        return Presence()


def write_presence(folder: Path, presence: Presence) -> None:
    moments = {name: moment and moment.isoformat() for name, moment in asdict(presence).items()}
    write_json(folder / "presence.json", moments, durable=False)


def read_daily_practice(folder: Path, today: date) -> DailyPractice:
    path = folder / "daily_practice.json"
    saved = read_json(path)
    if saved is None or saved.get("date") != today.isoformat():
        return DailyPractice(today)
    with _reading(path):
        deliveries = [Delivery(each["hour"], each["mode"]) for each in saved.get("deliveries", [])]
        return DailyPractice(today, deliveries, list(saved.get("passed", [])), saved.get("owed"))


def write_daily_practice(folder: Path, day: DailyPractice) -> None:
    document = {**asdict(day), "date": day.date.isoformat(), "total_deliveries": len(day.deliveries)}
    write_json(folder / "daily_practice.json", document)

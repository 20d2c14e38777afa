"""Moving dates that a clock which ran far ahead has written back to where they belong."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel

from skill.store.files import Json
from skill.store.records.events import ClockBelieved

_NEVER_MOVED = ("due", "by")
"""A card may truly be due years away, and a goal's date is the learner's."""


class Redating(NamedTuple):
    """Every day from `since` on was `days_ahead` too late, and truly no earlier than `earliest`."""

    since: date
    days_ahead: int
    earliest: date

    @classmethod
    def of_event(cls, event: Json) -> "Redating | None":
        """The redating that a stored event records, if it is one that does."""
        if event["type"] != ClockBelieved.type or "since" not in event:
            return None
        return cls(date.fromisoformat(event["since"]), event["days_ahead"], date.fromisoformat(event["earliest"]))

    def as_event(self) -> ClockBelieved:
        """The event that tells later readers of the history how to take the days before it."""
        return ClockBelieved(self.since.isoformat(), self.days_ahead, self.earliest.isoformat())

    def moved(self, day: date) -> date:
        """The true day."""
        if day < self.since:
            return day
        return max(day - timedelta(days=self.days_ahead), self.earliest)

    def move_within(self, value: object, now: datetime) -> None:
        """Correct the dates and times in a record, and in the records that it holds. No time is left after `now`."""
        if isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, list):
            for each in value:
                self.move_within(each, now)
        if not isinstance(value, BaseModel):
            return
        for name, field in value:
            if isinstance(field, datetime):
                if field.date() >= self.since:
                    setattr(value, name, min(field - timedelta(days=self.days_ahead), now, key=datetime.timestamp))
            elif isinstance(field, date):
                if name not in _NEVER_MOVED:
                    setattr(value, name, self.moved(field))
            else:
                self.move_within(field, now)

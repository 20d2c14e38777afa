"""The write-ahead journal: one synced line a turn."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import orjson
from pydantic import AwareDatetime, BaseModel, ValidationError, field_validator

from skill.errors import DataError
from skill.messages import Reply
from skill.store.changes import Change
from skill.store.files import FORMAT, Json, append, check_format, replace, stamp

KEPT_AFTER_CHECKPOINT = 30
"""Applied entries stay a while, because undo and repeated message ids look them up."""
BULKY = 200
"""An entry with more changes than this, such as an import, is kept only for its reply."""


class Answered(BaseModel):
    """What "I was right" needs in order to grade an answer again."""

    question: int
    text: str
    disputable: bool = False
    talk: Json | None = None


class Entry(BaseModel):
    sequence: int
    at: AwareDatetime
    kind: Literal["answer", "aside", "other"]
    """Undo takes back an answer, reaches past asides, and stops at anything else."""
    message: str | None = None
    language: str | None = None
    answered: Answered | None = None
    undid: int | None = None
    changes: list[Change] = []
    events: list[Json] = []
    reply: Reply | None = None

    @field_validator("reply", mode="before")
    @classmethod
    def _jobs_may_be_names(cls, reply: object) -> object:
        if isinstance(reply, dict):
            return reply | {"jobs": [{"kind": job} if isinstance(job, str) else job for job in reply.get("jobs", [])]}
        return reply

    @property
    def is_bulky(self) -> bool:
        return len(self.changes) > BULKY


class _Head(BaseModel):
    format: int = FORMAT
    checkpoint: int = 0
    files: dict[str, int] = {}
    """The sequence at which each file was last written: an older one on disk is a stale copy."""


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.head = _Head()
        self.entries: list[Entry] = []
        if path.exists():
            self._read()
        self.stamp = stamp(path)

    def _read(self) -> None:
        content = self.path.read_bytes()
        *whole, torn = content.split(b"\n")
        for number, line in enumerate(whole, start=1):
            try:
                if number == 1:
                    self.head = _Head.model_validate_json(line)
                    check_format(self.path, {"format": self.head.format})
                else:
                    self.entries.append(Entry.model_validate_json(line))
            except ValidationError as error:
                raise DataError(f"{self.path}, line {number}: the journal is damaged") from error
        if torn:
            # The turn that was being written was never acknowledged.
            os.truncate(self.path, len(content) - len(torn))

    @property
    def pending(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.sequence > self.head.checkpoint]

    @property
    def last_sequence(self) -> int:
        return self.entries[-1].sequence if self.entries else self.head.checkpoint

    def add(self, entry: Entry) -> None:
        is_empty = self.stamp is None or self.stamp[1] == 0
        append(self.path, (_line(self.head) if is_empty else b"") + _line(entry))
        self.entries.append(entry)
        self.stamp = stamp(self.path)

    def trim(self, written: dict[str, int]) -> None:
        head = _Head(checkpoint=self.last_sequence, files=self.head.files | written)
        emptied = {"changes": [], "events": [], "kind": "other"}
        kept = [
            each.model_copy(update=emptied) if each.is_bulky else each for each in self.entries[-KEPT_AFTER_CHECKPOINT:]
        ]
        replace(self.path, b"".join(_line(record) for record in (head, *kept)))
        self.head, self.entries, self.stamp = head, kept, stamp(self.path)


def _line(record: BaseModel) -> bytes:
    if isinstance(record, Entry) and record.is_bulky:  # its changes are JSON already, some of them serialised
        changes = [
            {"file": each.file, "row": each.row, "before": each.before, "after": each.after} for each in record.changes
        ]
        line = record.model_dump(mode="json", exclude={"changes"}) | {"changes": changes}
        return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
    return record.__pydantic_serializer__.to_json(record) + b"\n"


def readable_lines(lines: list[bytes]) -> Iterator[bytes]:
    """What can be saved of a damaged journal."""
    for number, line in enumerate(lines):
        try:
            (Entry if number else _Head).model_validate_json(line)
            yield line
        except ValidationError:
            if number == 0:
                yield _line(_Head()).rstrip()

"""history.jsonl: one line for each turn that did something, with its events and its changes to the vocabulary."""

import mmap
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson

from skill.errors import DataError
from skill.store.changes import Change
from skill.store.files import FORMAT, Json, append, check_format
from skill.store.journal import Entry


def extend_history(path: Path, entries: Iterable[Entry], vocab_file: str) -> None:
    """Append the entries that the file does not hold yet."""
    written = _last_sequence(path)
    lines = []
    for entry in entries:
        vocab = [
            {"id": change.row, "before": change.before, "after": change.after}
            for change in entry.changes
            if change.file == vocab_file
        ]
        if entry.sequence > written and (entry.events or vocab):
            line = {"format": FORMAT, "sequence": entry.sequence, "at": entry.at.isoformat()}
            lines.append(orjson.dumps({**line, "events": entry.events, "vocab": vocab}) + b"\n")
    if lines:
        append(path, b"".join(lines))


def vocab_changes(path: Path, vocab_file: str, after: int, through: int) -> Iterator[Change]:
    if not path.exists():
        return
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if line.endswith(b"\n") and after < (turn := _parse(path, line, f"line {number}"))["sequence"] <= through:
                yield from (Change(vocab_file, row["id"], row["before"], row["after"]) for row in turn["vocab"])


def _last_sequence(path: Path) -> int:
    """Also cuts a torn last line, whose turn is still in the journal."""
    if not path.exists() or not path.stat().st_size:
        return 0
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = content.rfind(b"\n") + 1
        last = content[content.rfind(b"\n", 0, max(end - 1, 0)) + 1 : end]
        torn = end < len(content)
    if torn:
        os.truncate(path, end)
    return int(_parse(path, last, "last line")["sequence"]) if last else 0


def _parse(path: Path, line: bytes, place: str) -> Json:
    try:
        turn = orjson.loads(line)
    except orjson.JSONDecodeError:
        turn = None
    if not isinstance(turn, dict) or not isinstance(turn.get("sequence"), int):
        raise DataError(f"{path}, {place}: the history is damaged")
    check_format(path, turn)
    return turn

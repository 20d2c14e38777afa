"""A compressed copy of each data file for each of the last days on which it changed."""

import gzip
from datetime import date
from pathlib import Path

from skill.store.files import replace

DAYS_KEPT = 7


def backups_of(folder: Path, file: str) -> list[Path]:
    """Newest first."""
    path = folder / "backups" / file
    return sorted(path.parent.glob(f"{path.name}.????-??-??.gz"), key=lambda each: each.name, reverse=True)


def back_up(folder: Path, file: str, content: bytes, day: date, *, once_a_day: bool, durable: bool) -> None:
    """The content has just been validated and written, so a broken file never pushes out a good copy."""
    path = folder / "backups" / f"{file}.{day}.gz"
    if not (once_a_day and path.exists()):
        replace(path, gzip.compress(content, compresslevel=1), durable=durable)
        others = [each for each in backups_of(folder, file) if each != path]
        # One from a clock that ran ahead would be taken for the newest.
        for old in [each for each in others if each.name > path.name] + others[DAYS_KEPT - 1 :]:
            old.unlink(missing_ok=True)

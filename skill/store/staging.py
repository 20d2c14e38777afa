"""Files that a turn writes besides its records: course files, recordings, and the list that was last imported.

They wait in a folder named after the turn. The turn's line in the journal decides whether they are moved into place or
thrown away, so they too happen whole or not at all.
"""

import os
import shutil
from pathlib import Path

from skill.store.files import make_folder, sync
from skill.store.journal import Journal

_PREFIX = ".turn-"
_MOST_SYNCED_SINGLY = 50
"""A deck may bring thousands of small files, and one flush of the whole disk is then much quicker."""


class Staging:
    """The files of the turn under way."""

    def __init__(self, learner_folder: Path, sequence: int) -> None:
        self._learner_folder = learner_folder
        self._sequence = sequence
        self.is_used = False

    @property
    def _folder(self) -> Path:
        return self._learner_folder / f"{_PREFIX}{self._sequence}"

    def shadow_of(self, path: Path) -> Path:
        """Where this turn's version of a file or a folder is, if it has one."""
        return self._folder / path.relative_to(self._learner_folder)

    def path_for(self, path: Path) -> Path:
        """Where to write a file that is to be at `path` once the turn is committed."""
        shadow = self.shadow_of(path)
        make_folder(shadow.parent)
        self.is_used = True
        return shadow

    def current(self, path: Path) -> Path:
        """Where to read a file as this turn sees it."""
        shadow = self.shadow_of(path)
        return shadow if shadow.exists() else path

    def discard(self, folder: Path) -> None:
        """Throw away what this turn has written for a folder."""
        shutil.rmtree(self.shadow_of(folder), ignore_errors=True)

    def seal(self) -> None:
        """Make the files durable, before the journal promises them."""
        paths = list(self._folder.rglob("*"))
        if len(paths) > _MOST_SYNCED_SINGLY:
            os.sync()
            return
        for path in (*paths, self._folder):
            sync(path)


def has_staged_files(learner_folder: Path) -> bool:
    """Whether any turn's files are waiting."""
    return any(path.name.startswith(_PREFIX) for path in learner_folder.iterdir())


def settle(learner_folder: Path, journal: Journal) -> None:
    """Move the files of committed turns into place, and throw away any others. It is safe to stop anywhere."""
    committed = {f"{_PREFIX}{entry.sequence}" for entry in journal.entries}
    for folder in list(learner_folder.glob(f"{_PREFIX}*")):
        if folder.name in committed:
            _move_into_place(folder, learner_folder)
        shutil.rmtree(folder)
        # Or a power cut could bring the folder back, to be taken for that of a later turn with the same number.
        sync(learner_folder)


def _move_into_place(folder: Path, learner_folder: Path) -> None:
    for staged_folder in [folder, *(path for path in folder.rglob("*") if path.is_dir())]:
        target = learner_folder / staged_folder.relative_to(folder)
        for path in list(staged_folder.iterdir()):
            if path.is_file():
                make_folder(target)
                path.replace(target / path.name)
        if target.exists():
            sync(target)

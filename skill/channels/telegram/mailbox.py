"""What the channel keeps on disk: messages not yet answered, and which questions were delivered when."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from skill.errors import DataError
from skill.store.files import make_folder, read_json, replace, write_json
from skill.store.records.learner import invalid

QUESTIONS_KEPT = 40
ROOM_FOR_A_TURN = 500_000
"""Bytes."""


class Enclosure(BaseModel):
    """A file that came with a message, and is still on Telegram's server."""

    id: str
    name: str
    seconds: float | None = None
    """Only a recording has them. They are 0 where Telegram does not say."""
    suffix: str = ".ogg"
    """A recording's format."""
    size: int = 0

    @property
    def is_recording(self) -> bool:
        """Whether it is to be heard, and not imported."""
        return self.seconds is not None


class Letter(BaseModel):
    """A learner's message, tap or edit."""

    update: int
    chat: int
    text: str | None
    """None for a sticker, a photo and the like."""
    file: Enclosure | None = None
    locale: str | None = None
    sent: float = 0
    """By Telegram's clock."""
    received: float = 0
    """By this machine's clock."""
    quotes: int | None = None
    tapped: int | None = None
    """The message whose button this was."""
    is_edit: bool = False

    @cached_property
    def file_name(self) -> str:
        """Made once: pathlib interns each new string, and Python's table of those is costly to renew."""
        return f"update-{self.update:012}.json"


class Delivered(BaseModel):
    """The message that asked a question, and when it went out."""

    question: int
    message: int
    sent: float
    """By Telegram's clock."""
    dispatched: float
    """By this machine's clock."""


class Mailbox:
    """A learner's `telegram` folder."""

    def __init__(self, learner_folder: Path) -> None:
        self._folder = learner_folder / "telegram"
        self._log = self._folder / "delivered.json"

    def _path(self, letter: Letter) -> Path:
        return self._folder / letter.file_name

    def keep(self, letter: Letter) -> bool:
        """Store the letter durably. False if it is waiting already."""
        if self._path(letter).exists():
            return False
        write_json(self._path(letter), letter.model_dump())
        return True

    def has_room(self) -> bool:
        """Whether the disk takes a write now. Only trying tells, since quotas and limits are not in its free space."""
        probe = self._folder / ".room"
        try:
            replace(probe, bytes(ROOM_FOR_A_TURN), durable=False)
            probe.unlink()
        except OSError:
            return False
        return True

    def waiting(self) -> list[Letter]:
        """The letters that have not been answered, oldest first."""
        letters = []
        for path in sorted(self._folder.glob("update-*.json")):
            try:
                letters.append(Letter.model_validate(read_json(path)))
            except ValidationError as error:
                raise invalid(path, error) from error
        return letters

    def done(self, letter: Letter) -> None:
        """Forget a letter that has been answered."""
        self._path(letter).unlink(missing_ok=True)

    def download_path(self, letter: Letter) -> Path:
        """Where the letter's file is kept while it is being read."""
        if letter.file and letter.file.is_recording:
            return self._path(letter).with_suffix(letter.file.suffix)
        return self._path(letter).with_suffix(".file")

    def crashes(self, letter: Letter) -> int:
        """How often the process has died while it was answering the letter."""
        marks = self._path(letter).with_suffix(".tries")
        return marks.stat().st_size if marks.exists() else 0

    @contextmanager
    def attempting(self, letter: Letter) -> Iterator[None]:
        """Leave a mark that stays only if the process dies within the block."""
        marks = self._path(letter).with_suffix(".tries")
        try:
            with marks.open("ab") as file:
                file.write(b".")
            yield
        finally:
            marks.unlink(missing_ok=True)

    def set_aside(self, letter: Letter) -> Path:
        """Keep the letter where it is not tried again, and say where."""
        kept = self._path(letter).replace(self._folder / f"set-aside-{letter.update:012}.json")
        self._path(letter).with_suffix(".tries").unlink()
        return kept

    def note_delivery(self, delivered: Delivered) -> None:
        """Remember when a question went out."""
        with suppress(OSError, DataError):  # the question has gone out, whatever the disk says
            make_folder(self._folder)
            with FileLock(self._folder / ".lock"):
                kept = [*self._deliveries(), delivered][-QUESTIONS_KEPT:]
                write_json(self._log, {"questions": [each.model_dump() for each in kept]}, durable=False)

    def _deliveries(self) -> list[Delivered]:
        try:
            return [Delivered.model_validate(each) for each in (read_json(self._log) or {}).get("questions", [])]
        except (DataError, ValidationError):
            return []  # written without a sync; without it, an answer goes to the open question

    def question_for(self, letter: Letter) -> int | None:
        """The question that a message quotes, else the last one delivered before it was sent."""
        deliveries = self._deliveries()
        quoted = [each for each in deliveries if each.message == letter.quotes]
        # Telegram's clock counts whole seconds, and ours stands still while the bot is down, so it takes both.
        earlier = [each for each in deliveries if each.sent <= letter.sent and each.dispatched <= letter.received]
        candidates = quoted or earlier
        if not candidates:
            return None
        return candidates[-1].question

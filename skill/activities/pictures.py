"""Showing the pictures that came with a card's deck."""

from functools import partial
from pathlib import Path

from skill.messages import Attachment, Job
from skill.session.slow_work import SlowWork
from skill.session.turn import Turn
from skill.store.media import picture_files
from skill.store.records.learner import Item


def show_with_question(turn: Turn, item: Item, card: str, question: int) -> None:
    """Send the pictures that the card asks with."""
    _send(turn, _asked_with(item, card), question)


def show_with_answer(turn: Turn, item: Item, card: str, question: int) -> None:
    """Send the item's other pictures."""
    _send(turn, [name for name in item.pictures if name not in _asked_with(item, card)], question)


def prepare(turn: Turn, job: Job) -> SlowWork | None:
    """The job that attaches the pictures, unless the learner has moved on to another card."""
    if turn.pending is None or turn.pending.id != job.question:
        return None
    files = picture_files(job.subject.split(), turn.language_folder / "media")
    return lambda: partial(_attach, files)


def _asked_with(item: Item, card: str) -> list[str]:
    return item.cards[card].pictures if card in item.cards else []


def _send(turn: Turn, names: list[str], question: int) -> None:
    if names:
        turn.reply.jobs.append(Job("illustration", " ".join(names), question))


def _attach(files: list[Path], turn: Turn) -> None:
    turn.reply.files += [Attachment(path.name, path.read_bytes(), path) for path in files]

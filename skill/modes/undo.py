"""Taking back an answer, and overturning its grade."""

from skill.model.schemas import Talk
from skill.modes import answering, roleplay
from skill.modes.turn import Turn
from skill.store.journal import Entry
from skill.store.session import Question, Roleplay
from skill.store.table import ACTIVE
from skill.text import exercise, general


def _back_to_last_answer(turn: Turn) -> list[Entry]:
    """The asides since the last answer that still stands, newest first, and then that answer."""
    entries = []
    undone_from = turn.sequence
    for entry in reversed(turn.past):
        if entry.sequence >= undone_from:
            continue
        if entry.kind == "other":
            break
        entries.append(entry)
        if entry.kind == "answer":
            return entries
        if entry.undid:
            entries.pop()
            undone_from = entry.undid
    return []


def _revert(turn: Turn, entries: list[Entry]) -> None:
    answer = entries[-1]
    # The session goes back through every turn since, undos included; settings changed meanwhile stay.
    for entry in reversed(turn.past):
        for change in entry.changes:
            if entry is answer or (entry.sequence > answer.sequence and change.file == ACTIVE.name):
                turn.data.apply(change.inverse())
    turn.undid = answer.sequence
    turn.events.append({"type": "undo", "sequence": answer.sequence})


def undo(turn: Turn) -> None:
    if not (entries := _back_to_last_answer(turn)):
        turn.say(general.NOTHING_TO_UNDO())
        return
    _revert(turn, entries)
    if pending := turn.pending:
        pending.id = turn.sequence
        if isinstance(pending, Question):
            pending.unjudged, pending.revealed = None, False
    turn.say(general.UNDONE())


def overturn(turn: Turn, question: int | None) -> None:
    """ "I was right": undo, then grade the same answer as right."""
    entries = _back_to_last_answer(turn)
    answered = entries[-1].answered if entries else None
    if answered is None or not answered.disputable or question not in (None, answered.question):
        turn.say(general.NOTHING_TO_DISPUTE() if question is None else general.STALE_BUTTON())
        return
    _revert(turn, entries)
    pending = turn.pending
    if isinstance(pending, Question):
        answering.vouch(turn, pending, answered.text)
    elif isinstance(pending, Roleplay) and answered.talk:
        turn.say(exercise.WITHDRAWN())
        roleplay.play_on(turn, pending, answered.text, Talk.model_validate(answered.talk | {"mistakes": []}))

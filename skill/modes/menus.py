"""The buttons that say what can come next."""

from skill.modes import words
from skill.modes.turn import Turn
from skill.text import buttons


def main(turn: Turn) -> None:
    offer_continue(turn)
    turn.offer(buttons.LEARN, "/learn")
    turn.offer(buttons.REVIEW, "/review")
    turn.offer(buttons.CONVERSE, "/converse")
    turn.offer(buttons.TRACK, "/track")


def again(turn: Turn) -> None:
    """What was on offer before a message that led nowhere."""
    offered = [button for button in turn.data.active.buttons if button.question is None]
    if len(offered) < 2:
        main(turn)
        return
    for button in offered:
        turn.offer(button.label, button.command)


def after_session(turn: Turn) -> None:
    if words.due_count(turn) and words.reviews_left(turn):
        turn.offer(buttons.REVIEW, "/review")
    if not turn.totals(turn.today).new_words:
        turn.offer(buttons.LEARN, "/learn")
    turn.offer(buttons.CONVERSE, "/converse")
    turn.offer(buttons.TRACK, "/track")


def offer_continue(turn: Turn) -> None:
    if any(session.paused for session in turn.data.active.sessions):
        turn.offer(buttons.CONTINUE, "/continue")


def offer_later(turn: Turn, command: str) -> None:
    """For a request that needs the model when this turn has had its call."""
    turn.data.active.offer = command
    turn.offer(buttons.GO, "/go")

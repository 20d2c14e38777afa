"""What the learner can do with a card at any point: add a note, get a tip, suspend it or rest it."""

from datetime import timedelta

from skill.activities import tips
from skill.commands.registry import Command, HelpEntry
from skill.ledger import moves
from skill.lexicon.resolver import spelt
from skill.messages import clip
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.events import Noted, Rested, Suspended, Unsuspended
from skill.store.records.learner import PRODUCE, Card, Item
from skill.store.records.session import Flashcard
from skill.text import study as text
from skill.text.dates import day_name

LONGEST_NOTE = 500
NOTES_OF_A_SESSION = 3
A_REST = timedelta(days=30)


@Command("note", "[WORD:] TEXT", is_stable=True, help=HelpEntry("at a question", 70))
def add_note(turn: Turn, argument: str) -> None:
    """Add a note to the card in view, or to a word."""
    name, _, rest = argument.partition(":")
    named = _own_item(turn, name) if rest.strip() else None
    item = named or _item_in_view(turn)
    note = (rest if named else argument).strip()
    if item is None:
        turn.say(text.NOTE_ON_WHAT())
    elif not note:
        turn.data.active.awaiting, turn.reply.stays_put = "note", True
        turn.say(text.WRITE_THE_NOTE())
    else:
        _keep_note(turn, item, note)


@Command("tip", "[WORD]", is_stable=True)
def ask_for_a_tip(turn: Turn, name: str) -> None:
    """Get a tip on the card in view, or on a word."""
    if item := _own_item(turn, name) or _item_in_view(turn):
        tips.on_request(turn, item)
    else:
        turn.say(text.NO_CARD())


@Command("suspend", "[WORD]", is_stable=True, can_be_undone=True)
def suspend(turn: Turn, name: str) -> None:
    """Take a word out of review until you bring it back."""
    if item := _item_meant(turn, name):
        _set_suspended(item, True)
        moves.log(turn, Suspended(), item)
        sessions.stop_asking(turn, [item])
        turn.say_apart(text.SUSPENDED(word=item.surface))


@Command("unsuspend", "[WORD]", is_stable=True)
def unsuspend(turn: Turn, name: str) -> None:
    """Bring a suspended word back."""
    if item := _item_meant(turn, name):
        _set_suspended(item, False)
        moves.log(turn, Unsuspended(), item)
        turn.say_apart(text.UNSUSPENDED(word=item.surface))


@Command("rest", "[WORD]", is_stable=True, can_be_undone=True)
def rest(turn: Turn, name: str) -> None:
    """Take a word out of review for a month."""
    item = turn.data.vocab.get(name) or _item_meant(turn, name)
    if item is None:
        return
    item.rests_until = until = turn.today + A_REST
    for card in item.cards.values():
        if card.due:
            card.due = max(card.due, until)
    moves.log(turn, Rested(until.isoformat()), item)
    sessions.stop_asking(turn, [item])
    turn.say_apart(text.RESTING(word=item.surface, day=day_name(until)))


def _own_item(turn: Turn, name: str) -> Item | None:
    """The learner's item by any of its forms, for changing."""
    found = turn.words.resolve(name, own_only=True)
    return turn.data.vocab.get(found[0].id) if found else None


def _item_in_view(turn: Turn) -> Item | None:
    """The flashcard on show; else the word just answered, since the one being asked is still a secret."""
    asked = turn.data.vocab.get(turn.pending_item) if turn.pending_item else None
    if isinstance(turn.pending, Flashcard):
        return asked
    return moves.last_touched(turn) or asked


def _item_meant(turn: Turn, name: str) -> Item | None:
    """The named item, or with no name the one in view. Where there is none, the learner has been told."""
    item = _own_item(turn, name) if name else _item_in_view(turn)
    if item is None:
        turn.say(text.NO_MATCH(query=clip(name, 60)) if name else text.NO_CARD())
    return item


def _keep_note(turn: Turn, item: Item, note: str) -> None:
    together = f"{item.note}\n{note}".lstrip("\n")
    if len(together) > LONGEST_NOTE:
        turn.say(text.NOTE_TOO_LONG(limit=LONGEST_NOTE))
        return
    item.note = together
    if session := turn.session:
        session.own_notes = [*session.own_notes, clip(f"{item.surface}: {note}", 80)][-NOTES_OF_A_SESSION:]
    moves.log(turn, Noted(note), item)
    turn.say_apart(text.NOTED() if turn.is_secret(item) else text.NOTED_ON(word=spelt(item)))
    if turn.client and turn.session and turn.settings.tips != "never":
        tips.order(turn, item)


def _set_suspended(item: Item, suspended: bool) -> None:
    item.cards = item.cards or {PRODUCE: Card()}
    for card in item.cards.values():
        card.suspended = suspended

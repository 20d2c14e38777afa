"""Spreading a pile of overdue cards over the days ahead."""

from datetime import timedelta
from math import ceil

from skill.commands.registry import Command
from skill.session.turn import Turn
from skill.store.records.events import BacklogSpread
from skill.text import buttons
from skill.text import decks as text
from skill.text.dates import day_name

FEWEST_A_DAY = 10


@Command("spread", is_stable=True, language="chosen", can_be_undone=True)
def spread(turn: Turn, _: str) -> None:
    """Spread the cards that are due over the coming days."""
    today = turn.today
    items = filter(None, map(turn.data.vocab.get, list(turn.vocabulary.due_keys())))
    cards = [card for item in items for card in item.cards.values() if card.due and card.due <= today]
    cards = [card for card in cards if not card.suspended]
    if len(cards) <= FEWEST_A_DAY:
        turn.say(text.NO_BACKLOG())
        return
    # The cards that are likeliest to be remembered still come first, since waiting costs those the most.
    cards.sort(key=lambda card: (today - (card.last_review or today)).days / (card.stability or 1))
    # Half of the daily limit is left for the reviews that come due meanwhile.
    a_day = max(FEWEST_A_DAY, min(turn.settings.reviews_per_day // 2, ceil(len(cards) / 7)))
    for place, card in enumerate(cards):
        card.due = today + timedelta(days=place // a_day)
    turn.events.append(BacklogSpread(len(cards)))
    turn.say(text.SPREAD(count=a_day, day=day_name(today + timedelta(days=(len(cards) - 1) // a_day))))
    if not turn.session:
        turn.offer(buttons.REVIEW, "/review")

"""Searching and leafing through the learner's words."""

from skill.commands.registry import Command
from skill.ledger import filters, moves
from skill.messages import Rich, clip, join, rich
from skill.parsing.keywords import fold
from skill.session import display
from skill.session.turn import Turn
from skill.store.records.events import Browsed, Filtered, Searched
from skill.store.records.learner import Item
from skill.store.records.session import Question
from skill.text import buttons, ledger
from skill.text import study as text
from skill.text.dates import SHORT, day_name

PAGE = 10
LONGEST_QUERY = 100


@Command("search", "TEXT", is_stable=True)
def search(turn: Turn, query: str) -> None:
    """Search your words, their meanings, notes and tags."""
    query = query[:LONGEST_QUERY]
    if not fold(query):
        turn.data.active.awaiting, turn.reply.stays_put = "search", True
        turn.say(text.SEARCH_FOR_WHAT())
        return
    named = [item.id for item in turn.words.by_form(query, own_only=True)]
    keys = list(dict.fromkeys([*named, *turn.words.search(query)]))
    moves.log(turn, Searched(clip(query, LONGEST_QUERY), len(keys)))
    shown = clip(query, 60)
    _list(turn, text.FOUND(n=len(keys), query=shown) if keys else text.NO_MATCH(query=shown), keys[:PAGE])
    turn.end_message()


@Command("browse", "[STATUS | TAG | DECK]", is_stable=True, language="chosen")
def browse(turn: Turn, argument: str) -> None:
    """List your words, ten at a time."""
    name, _, number = argument.partition(" @")
    keys = filters.keys_named(turn.vocabulary, name)
    if keys is None:
        turn.say_apart(filters.no_such_filter(turn.vocabulary, name))
        return
    start = 0
    if number.isdecimal() and len(number) < 8:
        start = min(int(number), max(len(keys) - 1, 0))
    is_filtered = name not in ("", "all")
    moves.log(turn, Filtered(clip(name, 40), start) if is_filtered else Browsed(name, start))

    page = keys[start : start + PAGE]
    counted = text.PAGE(first=start + 1, last=start + len(page), total=len(keys)) if page else text.NONE_THERE()
    _list(turn, join(" · ", (name if is_filtered else "", counted)), page)
    if start + PAGE < len(keys):
        turn.offer(buttons.MORE, f"/browse {name or 'all'} @{start + PAGE}")
    turn.end_message()


def _list(turn: Turn, heading: Rich, keys: list[str]) -> None:
    if isinstance(turn.pending, Question) and turn.pending.item in keys:
        turn.pending.hints += 1
    items = list(turn.vocabulary.items(keys))
    turn.end_message()
    turn.say(heading, *(_line(turn, item) for item in items))
    if len(items) == 1:
        turn.say(text.YOUR_NOTE(note=items[0].note) if items[0].note else "", items[0].details)


def _line(turn: Turn, item: Item) -> Rich:
    facts = [ledger.STATUS_NAMES[item.status_on(turn.today)].text().lower()]
    if item.is_suspended:
        facts.append("⏸")
    elif item.due:
        facts.append(day_name(max(item.due, turn.today), SHORT))
    return rich("• ", display.entry(turn, item, length=60), f" ({', '.join(facts)})")

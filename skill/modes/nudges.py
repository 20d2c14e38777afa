"""What the learner tells the tutor to remember or forget, about words and about themselves."""

from rapidfuzz import fuzz

from skill.learning import recall
from skill.model.context import clip
from skill.modes import noticing, words
from skill.modes.turn import Turn
from skill.spoken.words import fold, mentions
from skill.store.records import Item
from skill.store.session import Question
from skill.text import ledger as text

MOST_FACTS = 30
MOST_WANTED = 3
SAME_FACT = 75
LONGEST_NAME = 60

_THIS = ("", "this", "this one", "that", "that one", "it", "this word", "das", "das wort", "es")
_FILLER = frozenset(fold("that i im am a an the my about is have dass ich bin ein eine mein meine meinen").split())
_EVERYTHING = ("everything", "everything about me", "all", "me", "alles", "alles uber mich", "mich")


def _named(turn: Turn, name: str) -> list[Item]:
    """The ledger's items by any of their forms or by their meaning, else the course's word."""
    pending = turn.pending
    if fold(name) in _THIS:
        item = turn.data.vocab.peek(pending.item) if isinstance(pending, Question) and pending.item else None
        return [item] if item else []
    lemmas = " ".join(lemma for _, lemma in turn.language.lemmas(name))
    if items := words.find_items(turn, name) or words.find_items(turn, lemmas):
        return items
    word = words.find_word(turn, name) or words.find_word(turn, lemmas)
    return [turn.data.vocab.peek(word.id) or words.from_course(turn, word)] if word else []


def _each_named(turn: Turn, names: str) -> list[Item]:
    """A word that nobody has a meaning for yet is kept all the same, if it is a word."""
    if items := _named(turn, names):
        return items
    for name in (each.strip(" \"'“”„«»") for each in names.replace(" and ", ",").replace(" und ", ",").split(",")[:20]):
        tokens = turn.language.tokens(name)
        is_word = 0 < len(name) <= LONGEST_NAME and bool(tokens) and all(map(turn.language.could_be_word, tokens))
        items += _named(turn, name) or ([noticing.new_item(name, "")] if is_word and fold(name) not in _THIS else [])
    return items


def _listed(items: list[Item]) -> str:
    return " · ".join(dict.fromkeys(item.surface for item in items))


def _stop_asking(turn: Turn, items: list[Item]) -> None:
    keys = {item.id for item in items}
    turn.profile.wanted = [key for key in turn.profile.wanted if key not in keys]
    for session in turn.data.active.sessions:
        session.stack = [each for each in session.stack if getattr(each, "item", None) not in keys]
        session.plan = [step for step in session.plan if getattr(step, "item", None) not in keys]
    turn.kind = "answer"  # so that /undo takes it back


def already_know(turn: Turn, names: str) -> None:
    if not (items := _each_named(turn, names)):
        turn.say(text.WHICH_WORD())
        return
    for item in items:
        item.first_seen = item.first_seen or turn.today
        turn.data.vocab.put(item.id, recall.vouched_for(item, turn.today))
        turn.events.append({"type": "vouched", "item": item.id, "day": turn.today.isoformat()})
    _stop_asking(turn, items)
    turn.say(text.MARKED_KNOWN(words=_listed(items)))


def work_in(turn: Turn, names: str) -> None:
    if not (items := _each_named(turn, names)):
        turn.say(text.WHICH_WORD())
        return
    for item in items:
        item.first_seen = item.first_seen or turn.today
        turn.data.vocab.put(item.id, item)
    turn.profile.wanted = list(dict.fromkeys([*(item.id for item in items), *turn.profile.wanted]))[:MOST_WANTED]
    turn.say((text.WILL_WORK_IN if turn.client else text.WORK_IN_NEEDS_MODEL)(words=_listed(items)))


def forget(turn: Turn, name: str) -> None:
    profile = turn.profile
    keywords = [word for word in fold(name).split() if word not in _FILLER]
    facts = [
        fact for fact in profile.facts if keywords and any(mentions(fact, word) for word in keywords if len(word) > 2)
    ]
    if fold(name) in _EVERYTHING:
        profile.facts, profile.summary = [], ""
        turn.say(text.FORGOT_YOU())
    elif name.isdecimal() and 0 < int(name[:3]) <= len(profile.facts):
        _forget_facts(turn, [profile.facts[int(name) - 1]])
    elif items := _named(turn, name) or ([] if facts else [each for each in _each_named(turn, name) if each.gloss]):
        for item in items:
            turn.data.vocab.remove(item.id)
        profile.forgotten = list(dict.fromkeys([*profile.forgotten, *(item.surface for item in items)]))
        _stop_asking(turn, items)
        turn.say(text.FORGOT_WORDS(words=_listed(items)))
    elif facts:
        _forget_facts(turn, facts)
    else:
        turn.say(text.NOTHING_TO_FORGET(name=clip(name, LONGEST_NAME)))
        if profile.facts:
            show_facts(turn)


def _forget_facts(turn: Turn, facts: list[str]) -> None:
    """The summary goes too, since it may tell the same thing in other words."""
    turn.profile.facts, turn.profile.summary = [fact for fact in turn.profile.facts if fact not in facts], ""
    turn.say(text.FORGOT_FACTS(facts="; ".join(facts)))


def show_facts(turn: Turn) -> None:
    profile = turn.profile
    if not profile.facts and not profile.summary:
        turn.say(text.NO_FACTS())
        return
    turn.say(text.FACTS(), *(f"{number}. {fact}" for number, fact in enumerate(profile.facts, start=1)))
    turn.say(profile.summary)
    turn.say(text.HOW_TO_FORGET())


def remember(turn: Turn, facts: list[str], summary: str = "") -> None:
    """A fact much like an old one takes its place."""
    profile = turn.profile
    for fact in filter(None, (clip(each, 100) for each in facts[:3])):
        kept = [old for old in profile.facts if fuzz.ratio(fold(old), fold(fact)) < SAME_FACT]
        profile.facts = [*kept, fact][-MOST_FACTS:]
    profile.summary = clip(summary, 300) or profile.summary

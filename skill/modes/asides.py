"""Questions to the teacher, which are answered and never graded."""

import re

from skill.messages import italic, rich
from skill.model.schemas import Aside
from skill.modes import capture, noticing, topics, words
from skill.modes.capture import Setting
from skill.modes.noticing import Sighting
from skill.modes.turn import Turn
from skill.spoken.words import fold
from skill.store.course_schema import Word, without_gap
from skill.store.session import Question, Roleplay
from skill.text import exercise, ledger
from skill.text import general as text

_LOOKUP = re.compile(
    r"(?:what does|whats|what is|was heisst|was bedeutet|que significa|how do (?:i|you) say|wie sagt man|como se dice)"
    r" (.+?)(?: mean| in spanish| auf spanisch| en espanol)?"
)


_LEADING = re.compile(r"^(?:the|to|an?|der|die|das|sich|el|la|los|las) ")


def answer_with(turn: Turn, reading: Aside, message: str) -> None:
    turn.say(reading.reply)
    sightings = noticing.by_model(turn, reading.words, message, reading.reply)
    # A question about a word shows no recall of it, however well it is spelt.
    _keep(turn, [each for each in sightings if each.use in ("asked", "native", "seen")])


def _keep(turn: Turn, sightings: list[Sighting]) -> None:
    pending = turn.pending
    if isinstance(pending, Question) and any(each.item.id == pending.item for each in sightings):
        pending.hints += 1  # the open question will grade it
        sightings = [each for each in sightings if each.item.id != pending.item]
    fresh = [each.item.surface for each in sightings if each.use != "seen" and not turn.data.vocab.peek(each.item.id)]
    scene = pending if isinstance(pending, Roleplay) else None
    capture.record(turn, sightings, Setting(scene.about, scene.theme) if scene else Setting(ledger.YOU_ASKED.text()))
    if fresh:
        turn.say(ledger.NOTED(words=" · ".join(fresh)))


def answer_without_model(turn: Turn, message: str) -> None:
    """From the course: a word's meaning, a concept's rule, or the rule in play."""
    pending = turn.pending if isinstance(turn.pending, Question) else None
    concepts = topics.named_in(message, turn.course.concepts.values())
    in_play = (turn.data.active.last_rule or pending.rule) if pending else ""
    lookup = _LOOKUP.fullmatch(fold(message))
    if lookup and (word := _look_up(turn, lookup[1], message)):
        example = word.example
        turn.say(
            text.MEANS(surface=word.surface, gloss=turn.local(word.gloss)),
            rich(without_gap(example.text), " ", italic(turn.local(example.translation))),
            exercise.HINT(hint=turn.local(word.tip)) if word.tip else "",
        )
        item = turn.data.vocab.peek(word.id) or words.from_course(turn, word)
        _keep(turn, [Sighting(item, "", "asked")])
    elif concepts and (not in_play or re.search("differen|unterschied", fold(message))):
        turn.say(text.RULE_INSTEAD(), exercise.RULE(rule=turn.local(concepts[0].rule)))
        if not pending:
            turn.offer(turn.local(concepts[0].title), f"/learn {concepts[0].id}")
    elif lookup and pending and pending.form == "exchange" and lookup[1] in fold(pending.text):
        turn.say(rich(pending.text, " ", italic(pending.text_meaning)))
    elif lookup and len(lookup[1].split()) <= 2 and not fold(message).startswith(("whats", "what is")):
        turn.say(text.NOT_IN_COURSE(word=lookup[1]))
    elif in_play:
        turn.say(text.RULE_INSTEAD(), exercise.RULE(rule=in_play))
    else:
        turn.say(text.CANNOT_EXPLAIN())


def _look_up(turn: Turn, wanted: str, message: str) -> Word | None:
    bare = _LEADING.sub("", wanted)
    for word in turn.course.words.values():
        names = (word.surface, *turn.local(word.gloss).partition(" (")[0].split(", "))
        if any(_LEADING.sub("", fold(name)) == bare for name in names):
            return word
    typed = next((token for token in turn.language.tokens(message) if fold(token) == wanted), wanted)
    return words.find_word(turn, turn.language.lemma(typed))

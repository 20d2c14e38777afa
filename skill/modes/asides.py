"""Questions to the teacher, which are answered and never graded."""

import re

from skill.messages import italic
from skill.modes import words
from skill.modes.turn import Turn
from skill.spoken.words import fold
from skill.store.course_schema import Word, without_gap
from skill.store.session import Question
from skill.text import exercise
from skill.text import general as text

_LOOKUP = re.compile(
    r"(?:what does|whats|what is|was heisst|was bedeutet|que significa|how do (?:i|you) say|wie sagt man|como se dice)"
    r" (.+?)(?: mean| in spanish| auf spanisch| en espanol)?"
)


def answer_without_model(turn: Turn, message: str) -> None:
    """From the course: a word's meaning, or the rule in play."""
    pending = turn.pending if isinstance(turn.pending, Question) else None
    if word := _word_asked_about(turn, message):
        example = word.example
        turn.say(
            text.MEANS(surface=word.surface, gloss=turn.local(word.gloss)),
            without_gap(example.text),
            italic(turn.local(example.translation)),
        )
        if pending and pending.item == word.id:
            pending.hints += 1
    elif rule := (turn.data.active.last_rule or (pending.rule if pending else "")):
        turn.say(text.RULE_INSTEAD(), exercise.RULE(rule=rule))
    else:
        turn.say(text.CANNOT_EXPLAIN())


def _word_asked_about(turn: Turn, message: str) -> Word | None:
    if not (found := _LOOKUP.fullmatch(fold(message))):
        return None
    wanted = found[1]
    for word in turn.course.words.values():
        names = (word.surface, turn.local(word.gloss).partition(" (")[0])
        if any(wanted in (name, name.partition(" ")[2]) for name in map(fold, names)):
            return word
    typed = next((token for token in turn.language.tokens(message) if fold(token) == wanted), wanted)
    return words.find_word(turn, turn.language.lemma(typed))

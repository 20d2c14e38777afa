"""Telling a request from an answer."""

import re

from skill import intents
from skill.intents import Intent
from skill.learning import matching
from skill.modes import asking, findings, preferences, sessions
from skill.modes.turn import Turn
from skill.spoken.words import fold, mentions, ordinal
from skill.store.session import Activity, Question

LOOKS_LIKE_THE_ANSWER = 70

# The dictionary knows many English words as Spanish ones, but no Spanish answer opens like this.
_OPENS_AS_A_REMARK = re.compile(r"(i|im|ich|you|du) \w+ \w")
_CLEARLY_ABOUT_STUDYING = ("assess", "learn", "review", "track")


def explicit(turn: Turn, message: str) -> Intent | None:
    """A command, a setting, or a button that was typed by its label or number."""
    if command := intents.command(message):
        return command
    if "=" in message and preferences.find_setting(message.partition("=")[0]):
        return Intent("settings", message)
    offered = turn.data.active.buttons
    if re.fullmatch(r"\[?[0-9]{1,2}[.)\]]?", message) and 0 < (number := int(message.strip("[].)"))) <= len(offered):
        return intents.command(offered[number - 1].tap)
    # A choice typed out is judged as typed: options may differ in nothing but an accent.
    typed = (
        button for button in offered if fold(button.label) == fold(message) and not button.command.startswith("/pick")
    )
    if button := next(typed, None):
        return intents.command(button.tap)
    # Part of a label will do where nothing is waiting for an answer: "restaurant" for "At the restaurant".
    named = [each for each in offered if len(message) > 3 and mentions(each.label, message)]
    is_pick = len(named) == 1 and not turn.pending and not intents.route(message, slack=0)
    return intents.command(named[0].tap) if is_pick else None


def request_while_asked(turn: Turn, pending: Activity, message: str) -> Intent | None:
    """With a question open, only a message that is a request and nothing else counts as one."""
    if _resembles_an_answer(turn, pending, message):
        return None
    if isinstance(pending, Question) and (number := _choice_named(turn, pending, message)):
        return Intent("pick", str(number))
    intent = intents.route(message, slack=0, is_real_word=turn.language.could_be_word)
    if intent is None and intents.is_addressed_to_the_tutor(message):
        intent = intents.understand(message)
    if intent is None:
        if _is_side_question(turn, pending, message):
            return Intent("ask", message)
        is_remark = isinstance(pending, Question) and intents.is_remark(message)
        is_foreign = is_remark and (
            _OPENS_AS_A_REMARK.match(fold(message)) or not matching.is_in_language(message, turn.language)
        )
        return Intent("remark", message) if is_foreign else None
    if intent.name in ("yes", "no") and isinstance(pending, Question) and pending.revealed:
        return intent
    if intent.language != turn.course.language.code:
        return intent
    # Words in the language being learnt are an answer unless they can hardly be one.
    if not isinstance(pending, Question):
        return None  # the model reads it, and says if it is a request
    if pending.form == "exchange":
        is_about_studying = intent.name in _CLEARLY_ABOUT_STUDYING and intent.argument in ("", "more")
        is_request = " " in message and (is_about_studying or intent.name == "hint")
    else:
        is_request = " " in message or (intent.name == "hello" and not sessions.is_live(turn))
    return intent if is_request else None


def _choice_named(turn: Turn, question: Question, message: str) -> int | None:
    """ "The second one", or an option with words of the learner's own around it: "Carmen, I think"."""
    if not question.choices or "?" in message or intents.side_question_language(message):
        return None
    if (place := ordinal(message)) and place <= len(question.choices):
        return place
    words = f" {' '.join(turn.language.tokens(message))} "
    named = [n for n, each in enumerate(question.choices, 1) if f" {' '.join(turn.language.tokens(each))} " in words]
    return (
        named[0] if len(named) == 1 and re.search(r"\b(think|guess|maybe|glaube|denke|vielleicht)\b", words) else None
    )


def _resembles_an_answer(turn: Turn, pending: Activity, message: str) -> bool:
    if not isinstance(pending, Question):
        return False
    answers = (*findings.accepted_answers(turn, pending), *pending.choices, asking.whole_answer(pending))
    likeness = max(matching.likeness(message, answer, turn.language) for answer in answers)
    return likeness == 100 or (likeness >= LOOKS_LIKE_THE_ANSWER and matching.is_in_language(message, turn.language))


def _is_side_question(turn: Turn, pending: Activity, message: str) -> bool:
    language = intents.side_question_language(message)
    if not isinstance(pending, Question):
        return False  # in a roleplay the model reads every message anyway
    if language == turn.course.language.code:
        return not (pending.open and turn.client)
    # Nobody fills a gap with a question of several words.
    is_odd_filler = pending.form == "gap" and "?" in message and "?" not in pending.text and len(message.split()) > 2
    return language is not None or is_odd_filler

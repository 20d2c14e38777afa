"""First contact: four questions, or none if the learner already knows what they want."""

import re
from dataclasses import replace
from functools import partial

from skill.commands import goals, navigation, settings
from skill.commands.help import help_text
from skill.commands.performing import perform
from skill.commands.registry import command_named
from skill.course.files import DEFAULT_COURSE, bundled_courses
from skill.dispatch import router
from skill.dispatch.naming import request_naming_a_language
from skill.errors import SettingError
from skill.parsing import phrasebook, requests
from skill.parsing.keywords import fold
from skill.parsing.language_names import english_name, find_language, language_named
from skill.parsing.requests import Intent
from skill.session import switching
from skill.session.turn import Turn
from skill.store.records.learner import Settings
from skill.text import buttons
from skill.text import setup as text
from skill.text.catalogue import language_name, menu_languages, own_name, speak

_KEEP_THE_DEFAULT = ("skip", "dunno", "yes", "later")
_LONGEST_REQUEST_FOR_A_GOAL = 3


def respond(turn: Turn, message: str, locale: str | None) -> None:
    """Take a message from a learner who is not set up yet."""
    step = next(iter(turn.data.active.setup), None)
    understand = partial(requests.route, slack=0) if step else requests.understand
    in_words = request_naming_a_language(turn, message, understand) or understand(message)
    intent = router.explicit(turn, message) or in_words or Intent("")
    if step in (None, "native"):
        _guess_native(turn, requests.language_of(message), locale)

    is_their_goal = step == "goal" and intent is in_words and _is_a_goal(intent, message)
    if command_named(intent.name).can_come_first and not is_their_goal:
        _use_defaults(turn, intent.studying)
        if intent.name not in ("level", "assess"):
            goals.heed_a_stated_level(turn, message)
        perform(turn, replace(intent, studying=None))
    elif step is None:
        turn.data.active.setup = ["native", "language", "goal", "timezone"]
        turn.say(text.WELCOME())
        _choose_the_course_named(turn, message)
        turn.say(help_text() if intent.name == "help" else "")
    else:
        _answer(turn, step, intent, message)
    if turn.data.active.setup:
        goals.heed_a_stated_level(turn, message)


def ask_next(turn: Turn) -> None:
    """Ask the first of the questions that are still open."""
    step = turn.data.active.setup[0]
    match step:
        case "native":
            turn.say(text.ASK_NATIVE())
            for code in menu_languages():
                turn.offer(own_name(code), f"/setup {step} {english_name(code)}")
        case "language":
            turn.say(text.ASK_LANGUAGE())
            for name, course in bundled_courses().items():
                if course.code != turn.settings.native or name == DEFAULT_COURSE:
                    turn.offer(language_name(course.code), f"/setup {step} {name}")
        case "goal":
            turn.say(text.ASK_GOAL())
            turn.offer(buttons.SKIP, f"/setup {step}")
        case "timezone":
            turn.say(text.ASK_TIMEZONE())
            turn.offer(f"{settings.zone_name(turn.settings.timezone)} ({turn.local_time:%H:%M})", f"/setup {step}")


def _guess_native(turn: Turn, *guesses: str | None) -> None:
    """From the language that they wrote in, or their device's, while their own is still the default."""
    default = Settings().native
    codes = [guess[:2] for guess in guesses if guess]
    others = [code for code in codes if code in menu_languages() and code != default]
    if others and turn.settings.native == default:
        turn.settings.native = others[0]
        speak(others[0])


def _is_a_goal(intent: Intent, message: str) -> bool:
    """Asked for a goal, "to talk to my in-laws" is one, and no request for a conversation."""
    return intent.name in ("converse", "chat", "goal") or len(message.split()) > _LONGEST_REQUEST_FOR_A_GOAL


def _default_language(turn: Turn) -> str:
    return next(iter(switching.started(turn)), DEFAULT_COURSE)


def _use_defaults(turn: Turn, language: str | None = None) -> None:
    switching.choose(turn, language or _default_language(turn))
    turn.data.active.setup = []
    turn.say_apart(text.DEFAULTS(language=turn.language_name, zone=settings.zone_name(turn.settings.timezone)))


def _choose_the_course_named(turn: Turn, message: str) -> bool:
    """True where the message names the language to learn, which settles that question."""
    words = fold(message)
    wants_to_learn = re.search(phrasebook.pattern("wants_to_learn"), words)
    speaks_it = re.search(phrasebook.pattern("speaks_it"), words)
    if len(words.split()) <= 2 or (speaks_it and not wants_to_learn):
        return False
    course = language_named(message[:300], switching.started(turn))
    if course is None:
        return False
    switching.choose(turn, course)
    turn.say(text.COURSE_NOTED(language=turn.language_name))
    turn.data.active.setup = [step for step in turn.data.active.setup if step != "language"]
    return True


def _answer(turn: Turn, step: str, intent: Intent, message: str) -> None:
    if intent.name == "setup":
        asked, _, choice = intent.argument.partition(" ")
        if asked == step:
            _take(turn, choice)
    elif intent.name in _KEEP_THE_DEFAULT or (intent.name, step) == ("no", "goal"):
        _take(turn, "")
    elif intent.name == "stop":
        _use_defaults(turn)
    elif intent.name == "help":
        turn.say_apart(help_text())
    elif intent.name == "native" and step != "native":
        perform(turn, intent)
    elif message and not message.startswith("/") and intent.name != "hello":
        _take(turn, intent.argument if intent.name == "goal" else message)


def _take(turn: Turn, answer: str) -> None:
    """The answer to the open question. An empty one keeps the default."""
    setup = turn.data.active.setup
    # "I don't speak any Spanish yet" names the language to learn, whatever was asked.
    if setup[0] == "native" and _choose_the_course_named(turn, answer):
        return
    try:
        match setup[0]:
            case "native" if answer:
                _set_native(turn, answer)
            case "language" if _is_no_language_code(answer):
                return
            case "language":
                switching.choose(turn, answer or _default_language(turn))
            case "goal" if answer:
                goals.set_goal(turn, answer)
            case "timezone":
                settings.set_timezone(turn, answer or turn.settings.timezone)
    except SettingError as error:
        turn.say(str(error))
        return
    setup.pop(0)
    if not setup:
        navigation.offer_a_start(turn, text.READY())


def _is_no_language_code(answer: str) -> bool:
    """In a reply, "hi" and "no" are words, not Hindi and Norwegian."""
    return fold(answer) in phrasebook.words("like_a_language_code")


def _set_native(turn: Turn, answer: str) -> None:
    code = find_language(answer)
    if code is None or _is_no_language_code(answer):
        raise SettingError(text.NATIVE_UNKNOWN.text())
    settings.change(turn, "native", english_name(code))
    if code not in menu_languages():
        turn.say(text.ENGLISH_MENUS(language=language_name(code)))

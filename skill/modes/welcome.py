"""First contact: four questions, or none if the learner already knows what they want."""

from skill.modes import goals, preferences
from skill.modes.preferences import SettingError
from skill.modes.turn import Turn
from skill.spoken.languages import english_name, find_language
from skill.store.course import bundled_courses
from skill.text import buttons
from skill.text import setup as text
from skill.text.catalogue import language_name, menu_languages, own_name, speak


def guess_native(turn: Turn, *guesses: str | None) -> None:
    """From the language that they wrote in, or their device's."""
    code = next((guess[:2] for guess in guesses if guess and guess[:2] in menu_languages() and guess[:2] != "en"), None)
    if code and turn.settings.native == "en":
        turn.settings.native = code
        speak(code)


def begin(turn: Turn, message: str) -> None:
    turn.data.active.setup = ["native", "language", "goal", "timezone"]
    turn.say(text.WELCOME())
    _names_the_course(turn, message)


def _names_the_course(turn: Turn, message: str) -> bool:
    """If so, that question is settled."""
    course = preferences.find_course(turn, message) if len(message.split()) > 2 else None
    if course:
        preferences.choose_language(turn, course)
        turn.data.active.setup = [step for step in turn.data.active.setup if step != "language"]
    return course is not None


def use_defaults(turn: Turn) -> None:
    turn.data.active.setup = []
    if turn.settings.language is None:
        preferences.choose_language(turn, next(iter(bundled_courses())))
    turn.say_apart(text.DEFAULTS(language=turn.language_name, zone=preferences.zone_name(turn.settings.timezone)))


def take(turn: Turn, message: str) -> None:
    """The answer to the open question. An empty one keeps the default."""
    setup = turn.data.active.setup
    # "I don't speak any Spanish yet" names the language to learn, whatever was asked.
    if setup[0] == "native" and _names_the_course(turn, message):
        return
    try:
        match setup[0]:
            case "native" if message:
                _set_native(turn, message)
            case "language":
                preferences.choose_language(turn, message or next(iter(bundled_courses())))
            case "goal" if message:
                goals.set_goal(turn, message)
            case "timezone":
                preferences.set_timezone(turn, message or turn.settings.timezone)
    except SettingError as error:
        turn.say(str(error))
        return
    setup.pop(0)
    if not setup:
        turn.say(text.READY())
        offer_start(turn)


def offer_start(turn: Turn) -> None:
    turn.offer(buttons.ASSESS, "/assess")
    turn.offer(buttons.FROM_ZERO, "/zero")


def _set_native(turn: Turn, message: str) -> None:
    if (code := find_language(message)) is None:
        raise SettingError(text.NATIVE_UNKNOWN.text())
    preferences.change(turn, "native", english_name(code))
    if code not in menu_languages():
        turn.say(text.ENGLISH_MENUS(language=language_name(code)))


def ask(turn: Turn) -> None:
    step = turn.data.active.setup[0]
    match step:
        case "native":
            turn.say(text.ASK_NATIVE())
            for code in menu_languages():
                turn.offer(own_name(code), f"/setup {step} {english_name(code)}")
        case "language":
            turn.say(text.ASK_LANGUAGE())
            for name, course in bundled_courses().items():
                turn.offer(language_name(course.code), f"/setup {step} {name}")
        case "goal":
            turn.say(text.ASK_GOAL())
            turn.offer(buttons.SKIP, f"/setup {step}")
        case "timezone":
            turn.say(text.ASK_TIMEZONE())
            turn.offer(f"{preferences.zone_name(turn.settings.timezone)} ({turn.local_time:%H:%M})", f"/setup {step}")

"""From an incoming message to the reply."""

from skill.activities.exercises.kind import kind_named
from skill.activities.judging.assessment import Grader
from skill.activities.opening import opened
from skill.commands import goals, reading, teacher
from skill.commands.imports import import_upload
from skill.commands.performing import perform
from skill.commands.registry import command_named, guide_for_the_model
from skill.dispatch import first_contact, flow, pasting, returning, router, voice
from skill.learning.matching import is_in_language
from skill.messages import Incoming, Upload
from skill.parsing import requests
from skill.parsing.requests import Intent
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.session import Activity, Flashcard, Question, Roleplay, Writing
from skill.store.records.texts import Reading
from skill.text import general as text
from skill.text.dates import WITH_YEAR, day_name

LONGEST_MESSAGE = 4096


def respond(turn: Turn, incoming: Incoming) -> None:
    """Do what the message asks or answers, and then show whatever waits for the learner."""
    _warn_of_the_clock(turn, incoming.text)
    _tell_of_a_spent_limit(turn)
    message = (voice.transcribe(turn, incoming.voice) if incoming.voice else incoming.text).strip()
    if len(message) > LONGEST_MESSAGE:
        turn.say(text.TOO_LONG(limit=LONGEST_MESSAGE))
        message = ""
    if incoming.voice and not message:
        turn.reply.stays_put = True
        return

    turn.message, turn.commands_for_the_model = message, guide_for_the_model()
    if incoming.upload:
        _take_file(turn, incoming.upload)
    elif turn.settings.language is None or turn.data.active.setup:
        first_contact.respond(turn, message, incoming.locale)
    elif message:
        _take_message(turn, message, incoming.question)
    elif not incoming.text.strip():
        perform(turn, Intent("hello"))

    if turn.data.active.setup:
        first_contact.ask_next(turn)
        return
    session = turn.session
    flow.advance(turn)
    if session:
        session.last_active = turn.now


def _warn_of_the_clock(turn: Turn, message: str) -> None:
    if turn.doubted_clock is None:
        return
    intent = requests.command(message) or requests.route(message, slack=0)
    if intent is None or intent.name != "clock":
        claimed, used = turn.doubted_clock.date(), turn.calendar_date
        warning = text.CLOCK_CONTRADICTED if turn.is_time_witnessed else text.CLOCK_JUMPED
        turn.say_apart(warning(claimed=day_name(claimed, WITH_YEAR), used=day_name(used, WITH_YEAR)))


def _tell_of_a_spent_limit(turn: Turn) -> None:
    meter = turn.meter
    if meter is None or not meter.is_news():
        return
    if meter.reached == "month":
        turn.say_apart(text.BUDGET_SPENT(budget=f"{meter.budget:.2f}"))
    else:
        turn.say_apart(text.CALLS_SPENT(calls=meter.daily_calls))


def _take_file(turn: Turn, upload: Upload) -> None:
    if not reading.read_upload(turn, upload):
        import_upload(turn, upload)


def _take_message(turn: Turn, message: str, looking_at: int | None) -> None:
    returning.note_the_opening(turn)
    intent = _awaited(turn, message) or router.explicit(turn, message) or pasting.request_in(turn, message)
    _return_to_question(turn, intent.question if intent else looking_at)
    if intent is None:
        _pass_over_practice(turn, message)
    intent = intent or router.request(turn, message)
    if returning.welcome_back(turn, message, intent):
        return
    if not turn.pending and _may_state_a_level(intent):
        goals.heed_a_stated_level(turn, message)
    pending = turn.pending
    is_an_answer = intent is None or command_named(intent.name).answers_the_question
    if pending and is_an_answer and _was_meant_for_another(pending, looking_at):
        turn.say(text.STALE_ANSWER())
    elif intent:
        perform(turn, intent)
    elif pending is None:
        teacher.ask(turn, message)
    else:
        _take_answer(turn, pending, message)


def _may_state_a_level(intent: Intent | None) -> bool:
    return intent is None or not (intent.name in ("level", "assess") or command_named(intent.name).takes_text)


def _awaited(turn: Turn, message: str) -> Intent | None:
    """The command that asked for its argument in the last turn."""
    awaited, turn.data.active.awaiting = turn.data.active.awaiting, ""
    if awaited and command_named(awaited).takes_text and requests.route(message, slack=0):
        return None  # "never mind" is no text
    return Intent(awaited, message) if awaited and not message.startswith("/") else None


def _return_to_question(turn: Turn, question: int | None) -> None:
    """An answer to the question under a drill goes back to that session."""
    for session in turn.data.active.sessions:
        if session.paused and session.stack and session.stack[-1].id == question:
            sessions.resume(turn)
            return


def _pass_over_practice(turn: Turn, message: str) -> None:
    """A learner who answers the partner's line, and not the exercise under it, goes on with the scene."""
    stack = turn.session.stack if turn.session else []
    if len(stack) < 2 or not isinstance(stack[-1], Question):
        return
    practice, language = stack[-1], turn.language
    is_a_sentence = len(language.tokens(message)) > len(language.tokens(practice.answer)) + 1
    is_an_attempt = kind_named(practice.form).resembles_an_answer(Grader.of(turn), practice, message)
    is_for_the_teacher = requests.side_question_language(message) is not None
    if is_a_sentence and not (is_an_attempt or is_for_the_teacher) and is_in_language(message, language):
        stack.pop()


def _was_meant_for_another(pending: Activity, looking_at: int | None) -> bool:
    """Two lines in a row are fine in a conversation, once it has begun."""
    is_under_way = isinstance(pending, Writing | Reading) or (isinstance(pending, Roleplay) and pending.exchanges > 0)
    return not is_under_way and looking_at not in (None, pending.id)


def _take_answer(turn: Turn, pending: Activity, message: str) -> None:
    activity = opened(turn, pending)
    if activity.is_gone:
        return
    if not any(map(str.isalnum, message)) and message not in activity.plain_answers():
        turn.say(text.NO_WORDS_IN_IT())
    elif isinstance(pending, Flashcard) and pending.revealed and turn.client and " " in message:
        teacher.ask(turn, message)
    elif reading := activity.hear(message):
        teacher.follow(turn, reading, message)

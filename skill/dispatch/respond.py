"""From an incoming message to the reply."""

from skill import intents
from skill.dispatch import actions, reading
from skill.intents import Intent
from skill.messages import Incoming
from skill.modes import answering, flow, roleplay, sessions, welcome
from skill.modes.turn import Turn
from skill.store.session import Question
from skill.text import general as text

LONGEST_MESSAGE = 4096

_SERVED_AT_FIRST_CONTACT = {
    "assess",
    "learn",
    "review",
    "converse",
    "chat",
    "track",
    "zero",
    "level",
    "mylevel",
    "words",
}
_NEED_A_LANGUAGE = {"goal", "pause", "drills", "timezone", "settings", "know", "workin"}


def respond(turn: Turn, incoming: Incoming) -> None:
    message = incoming.text.strip()
    if len(message) > LONGEST_MESSAGE:
        turn.say(text.TOO_LONG(limit=LONGEST_MESSAGE))
        message = ""
    if turn.settings.language is None or turn.data.active.setup:
        _first_contact(turn, message, incoming.locale)
    elif message:
        _message(turn, message, incoming.question)
    elif not turn.reply.messages:
        actions.perform(turn, Intent("hello"))

    if turn.data.active.setup:
        welcome.ask(turn)
        return
    session = turn.session
    flow.advance(turn)
    if session:
        session.last_active = turn.now


def _first_contact(turn: Turn, message: str, locale: str | None) -> None:
    setup = turn.data.active.setup
    intent = reading.explicit(turn, message) or (
        intents.route(message, slack=0) if setup else intents.understand(message)
    )
    if setup[:1] in ([], ["native"]):
        welcome.guess_native(turn, intents.language_of(message), locale)
    # "To talk to my in-laws" is a goal, not a request for a conversation.
    is_goal = setup[:1] == ["goal"] and intent is not None and intent.language is not None
    is_goal = (
        is_goal and intent is not None and (intent.name in ("converse", "chat", "goal") or len(message.split()) > 3)
    )
    if intent and intent.name == "native" and setup[:1] != ["native"] and setup:
        actions.perform(turn, intent)
    elif intent and not is_goal and intent.name in _SERVED_AT_FIRST_CONTACT | _NEED_A_LANGUAGE:
        welcome.use_defaults(turn)
        actions.perform(turn, intent)
    elif not setup:
        welcome.begin(turn, message)
        if intent and intent.name == "help":
            turn.say(text.HELP())
    elif intent and intent.name == "setup":
        step, _, choice = intent.argument.partition(" ")
        if step == setup[0]:
            welcome.take(turn, choice)
    elif intent and (intent.name in ("skip", "dunno", "yes", "later") or (intent.name, setup[0]) == ("no", "goal")):
        welcome.take(turn, "")
    elif intent and intent.name == "stop":
        welcome.use_defaults(turn)
    elif intent and intent.name == "help":
        turn.say_apart(text.HELP())
    elif message and not message.startswith("/"):
        welcome.take(turn, intent.argument if intent and intent.name == "goal" else message)


def _message(turn: Turn, message: str, looking_at: int | None) -> None:
    intent = reading.explicit(turn, message)
    _return_to_question(turn, intent.question if intent else looking_at)
    pending = turn.pending
    if intent is None:
        intent = reading.request_while_asked(turn, pending, message) if pending else intents.understand(message)

    is_stale = isinstance(pending, Question) and looking_at not in (None, pending.id)
    if is_stale and (intent is None or intent.name in ("pick", "dunno", "yes", "no")):
        turn.say(text.STALE_ANSWER())
    elif intent:
        actions.perform(turn, intent)
    elif pending is None:
        actions.ask_teacher(turn, message)
    else:
        aside = (
            answering.answer(turn, pending, message)
            if isinstance(pending, Question)
            else roleplay.hear(turn, pending, message)
        )
        if aside:
            actions.follow(turn, aside, message)


def _return_to_question(turn: Turn, question: int | None) -> None:
    """An answer to the question under a drill goes back to that session."""
    for session in turn.data.active.sessions:
        if session.paused and session.stack and session.stack[-1].id == question:
            sessions.resume(turn)
            return

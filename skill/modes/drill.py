"""The short exercises that the tutor sends unasked."""

from collections import Counter
from contextlib import suppress
from itertools import islice

from skill.learning import mastery, syllabus
from skill.messages import join
from skill.model.client import ModelError
from skill.modes import learn, menus, questions, roleplay, sessions, words
from skill.modes.turn import Turn
from skill.store.course_schema import Unit, localise
from skill.store.drill_state import DrillKind
from skill.store.records import Item
from skill.store.session import AskExchange, AskWord, Session, ShowWords, Step
from skill.text import buttons
from skill.text import modes as text

DUE_WORDS_CONSIDERED = 40
RESTING_DAYS = 5


def start(turn: Turn, kind: DrillKind) -> None:
    is_translation = kind == "translation"
    session = sessions.begin(turn, "review" if is_translation else "converse", drill=True)
    session.topics = [kind]
    turn.say((text.DRILL_TRANSLATION if is_translation else text.DRILL_CONVERSATION)())
    session.plan = _translation(turn) if is_translation else _conversation(turn)


def _wanted_words(turn: Turn) -> list[Item]:
    """Problem and due words, those asked longest ago first, so that an ignored drill is not simply sent again."""
    due = islice(words.due_words(turn), DUE_WORDS_CONSIDERED)
    return sorted([*words.problem_words(turn), *due], key=lambda item: item.last_asked or words.LONG_AGO)


def _translation(turn: Turn) -> list[Step]:
    wanted = _wanted_words(turn)
    weak = mastery.weakest(turn.profile, turn.course)
    grammar = questions.one_exercise(turn, turn.rng.choice(weak), gaps=False) if weak else []
    if grammar and turn.rng.random() < (0.3 if wanted else 0.6):
        return [*grammar]
    if items := wanted or words.least_practised(turn, 1):
        return [AskWord(item=items[0].id, style="sentence")]
    if grammar:
        return [*grammar]
    # Someone who has had no lesson yet gets a first word.
    first = [word.id for word in learn.next_words(turn)[: min(1, words.new_words_left(turn))]]
    return [step for key in first for step in (ShowWords(items=[key]), AskWord(item=key, style="gap"))]


def _conversation(turn: Turn) -> list[Step]:
    items = _wanted_words(turn) or words.least_practised(turn, DUE_WORDS_CONSIDERED)
    unit = _unit_for(turn, items)
    script = [AskExchange(exchange=exchange) for exchange in (unit.dialogue if unit else [])]
    weak = mastery.weakest(turn.profile, turn.course)
    if weak:
        concept = turn.rng.choice(weak)
        part = questions.familiar_parts(turn, concept)[0]
        script += [AskExchange(exchange=exchange, concept=concept.id, part=part.id) for exchange in part.dialogue]
    if not script or not turn.client:
        return [*script] or _translation(turn)

    at_home = [item for item in items if unit and any(word.id == item.id for word in unit.words)]
    surfaces = ", ".join(dict.fromkeys(item.surface for item in (at_home or items)[:5]))
    brief = f"A quick everyday exchange{' about: ' + localise(unit.title, 'en') if unit else ''}."
    brief += f" Give them openings for these words: {surfaces}." if surfaces else ""
    brief += f" And for this grammar: {', '.join(localise(each.title, 'en') for each in weak)}." if weak else ""
    scene = roleplay.short_roleplay(turn, script, brief)
    # The scripted opening serves if the model does not: a drill is no time for an apology.
    with suppress(ModelError):
        roleplay.open_scene(turn, scene)
    return [scene]


def _unit_for(turn: Turn, items: list[Item]) -> Unit | None:
    """The unit with the most of these words, passing over those whose dialogue came up lately."""
    units = [turn.course.homes[item.id][1] for item in items if item.id in turn.course.homes]
    counts = Counter(unit.id for unit in units)
    units = units or syllabus.units_in_order(turn.profile, turn.course, turn.today)[:3]

    def staleness(unit: Unit) -> tuple[int, int]:
        log = turn.data.exercises.peek(questions.exchange_key(unit.dialogue[0]))
        days = (turn.now - log.last_asked).days if log and log.last_asked else RESTING_DAYS
        return min(days, RESTING_DAYS), counts[unit.id]

    return max((unit for unit in units if unit.dialogue), key=staleness, default=None)


def finish(turn: Turn, session: Session) -> None:
    days = sessions.current_streak(turn)
    is_days_first = sum(tally.answers for tally in turn.totals(turn.today).skills.values()) == session.tally.answers
    turn.say(join(" ", (text.DRILL_DONE(), text.STREAK(n=days) if days > 1 and is_days_first else "")))
    menus.offer_continue(turn)
    if words.due_count(turn) and words.reviews_left(turn):
        turn.offer(buttons.REVIEW, "/review")
    elif not turn.totals(turn.today).new_words:
        turn.offer(buttons.LEARN, "/learn")

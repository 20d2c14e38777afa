"""The short exercises that the tutor sends unasked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from skill.activities import roleplay
from skill.activities.questions import building, choosing
from skill.activities.roleplay import OpenRoleplay
from skill.learning import mastery, syllabus
from skill.ledger import progress, queries
from skill.messages import join
from skill.model.client import ModelError
from skill.modes import menus
from skill.session import sessions, switching
from skill.session.turn import Turn
from skill.store.drill_state import DrillKind
from skill.store.records.course import Exchange, Unit
from skill.store.records.learner import Item
from skill.store.records.session import AskExchange, AskWord, Roleplay, Session, ShowWords, Step
from skill.text import buttons
from skill.text import modes as text

DUE_WORDS_CONSIDERED = 40
WORDS_SUGGESTED = 4
RESTING_DAYS = 3
EXCHANGES = 3
GRAMMAR_SHARE, GRAMMAR_SHARE_WITH_NOTHING_DUE = 0.3, 0.6


class _Scene(NamedTuple):
    theme: str
    title: str
    setting: str
    script: list[AskExchange]
    items: list[Item]


def start(turn: Turn, kind: DrillKind) -> None:
    """Plan a drill in the language that has waited longest for one. The plan stays empty if none has anything."""
    if kind == "translation":
        session, heading, plan = sessions.begin(turn, "review", drill=True), text.DRILL_TRANSLATION, _translation
    else:
        session, heading, plan = sessions.begin(turn, "converse", drill=True), text.DRILL_CONVERSATION, _conversation
    session.topics = [kind]
    folders = switching.drill_order(turn)
    for folder in folders:
        switching.borrow(turn, folder)
        names_the_language = len(folders) > 1 or turn.data.active.borrowed
        turn.reply.messages = []
        turn.say(join(" · ", (heading(), turn.language_name if names_the_language else "")))
        session.plan = plan(turn)
        if session.plan:
            return


def finish(turn: Turn, session: Session) -> None:
    """A short goodbye, with the streak if this was the day's first practice, and one way to go on."""
    days = queries.current_streak(turn)
    answers_today = sum(tally.answers for tally in turn.totals(turn.today).skills.values())
    extends_a_streak = days > 1 and answers_today == session.tally.answers
    turn.say(join(" ", (text.DRILL_DONE(), text.STREAK(n=days) if extends_a_streak else "")))
    menus.offer_continue(turn)
    if borrowed := turn.data.active.borrowed:
        turn.offer(buttons.SWITCH_TO.text(language=turn.language_name), f"/switch {borrowed}")
    else:
        menus.offer_daily_steps(turn, most=1)


def _wanted_words(turn: Turn) -> list[Item]:
    """Problem and due words, those asked longest ago first, so that an ignored drill is not simply sent again."""
    due = islice(queries.due_words(turn.vocabulary), DUE_WORDS_CONSIDERED)
    return queries.longest_unasked_first([*queries.problem_words(turn.vocabulary), *due])


def _translation(turn: Turn) -> list[Step]:
    wanted = _wanted_words(turn)
    weak = mastery.weakest(turn.profile, turn.course)
    grammar = choosing.one_exercise(turn, turn.rng.choice(weak), gaps=False) if weak else []
    share = GRAMMAR_SHARE if wanted else GRAMMAR_SHARE_WITH_NOTHING_DUE
    if grammar and turn.rng.random() < share:
        return [*grammar]
    if items := wanted or queries.least_practised(turn.vocabulary, 1):
        return [AskWord(item=items[0].id, style="sentence", sentence=turn.rng.randrange(2))]
    return [*grammar] or _first_word(turn)


def _first_word(turn: Turn) -> list[Step]:
    """For someone who has had no lesson yet."""
    waiting = (item.id for item in queries.waiting_words(turn.vocabulary) if item.card is None)
    key = next(chain((word.id for word in progress.next_words(turn)), waiting), None)
    if key is None or not turn.allowance.new_words:
        return []
    return [ShowWords(items=[key]), AskWord(item=key, style="gap")]


def _conversation(turn: Turn) -> list[Step]:
    items = _wanted_words(turn) or queries.least_practised(turn.vocabulary, DUE_WORDS_CONSIDERED)
    theme = queries.busiest_theme(turn.vocabulary)
    if theme:
        items = [*roleplay.words_to_draw_on(turn, theme), *items]

    def appeal(scene: _Scene) -> tuple[bool, int, bool, int]:
        """A model makes the busiest theme fresh each time; a script has to rest between showings."""
        is_busiest = scene.theme == theme
        return is_busiest and bool(turn.client), _rest(turn, scene.script[0].exchange), is_busiest, len(scene.items)

    scene = max(_scenes(turn, items), key=appeal, default=None)
    if scene is None:
        return _unscripted(turn, items) or _translation(turn)
    on_grammar = _exchanges_on_weak_grammar(turn)
    script = scene.script if scene.setting else [*scene.script, *on_grammar[:1]]
    if turn.client:
        return [_played_by_the_model(turn, scene, script, theme or scene.theme, items)]
    turn.say(scene.setting)
    return [*script]


def _exchanges_on_weak_grammar(turn: Turn) -> list[AskExchange]:
    return [
        AskExchange(exchange=exchange, concept=concept.id, part=part.id)
        for concept in mastery.weakest(turn.profile, turn.course)
        for part in choosing.familiar_parts(turn, concept)
        for exchange in part.dialogue
        if _rest(turn, exchange) == RESTING_DAYS
    ]


def _played_by_the_model(
    turn: Turn, scene: _Scene, script: list[AskExchange], theme: str, items: list[Item]
) -> Roleplay:
    # Words picked up in talk may have a theme that the course has no dialogue for.
    about = scene.title if theme == scene.theme else theme
    brief = f"A quick everyday exchange about: {about}.{roleplay.grammar_aims(turn)}"
    if items and not roleplay.words_to_draw_on(turn, theme):
        brief += f" {_suggesting(scene.items or items)}"
    played = roleplay.short_roleplay(turn, script, brief, about, theme)
    # The scripted opening serves if the model does not: a drill is no time for an apology.
    with suppress(ModelError):
        OpenRoleplay(turn, played).open()
    return played


def _unscripted(turn: Turn, items: list[Item]) -> list[Step]:
    """For a course that has no dialogues."""
    if not (turn.client and items):
        return []
    brief = f"A quick everyday exchange. {_suggesting(items)}{roleplay.grammar_aims(turn)}"
    played = Roleplay(brief=brief, shortest=2, longest=EXCHANGES)
    try:
        OpenRoleplay(turn, played).open()
    except ModelError:
        return []
    return [played]


def _suggesting(items: list[Item]) -> str:
    return f"Words they could use: {', '.join(item.surface for item in items[:WORDS_SUGGESTED])}."


def _scenes(turn: Turn, items: list[Item]) -> Iterator[_Scene]:
    """The dialogues of these words' units; then, for variety, the openings of the guided dialogues."""
    course = turn.course
    for unit, members in _units_of(turn, items):
        if unit.dialogue and unit.words:
            theme, _ = course.homes[unit.words[0].id]
            script = [AskExchange(exchange=each) for each in unit.dialogue]
            yield _Scene(theme.id, turn.local(unit.title), "", script, members)
    goal = syllabus.goal_scenarios(turn.profile, turn.today)
    for scenario in sorted(course.scenarios.values(), key=lambda each: each.id not in goal):
        opening = choosing.guided_steps(turn, scenario.dialogue, EXCHANGES)
        yield _Scene(scenario.id, turn.local(scenario.title), turn.local(scenario.setting), opening, [])


def _units_of(turn: Turn, items: list[Item]) -> list[tuple[Unit, list[Item]]]:
    """The items by their unit; or the next unit of the syllabus, if none of them is the course's."""
    by_unit: dict[str, tuple[Unit, list[Item]]] = {}
    for item in items:
        if item.id in turn.course.homes:
            _, unit = turn.course.homes[item.id]
            by_unit.setdefault(unit.id, (unit, []))[1].append(item)
    if by_unit:
        return list(by_unit.values())
    return [(unit, []) for unit in syllabus.units_in_order(turn.profile, turn.course, turn.today)[:1]]


def _rest(turn: Turn, exchange: Exchange) -> int:
    """Days since the exchange last came up, as far as that matters."""
    log = turn.data.exercises.peek(building.exchange_key(exchange))
    if log is None or log.last_asked is None:
        return RESTING_DAYS
    return min((turn.now - log.last_asked).days, RESTING_DAYS)

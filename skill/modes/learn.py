"""Deciding what a lesson is about."""

from itertools import islice

from skill.activities import writing_courses
from skill.course import topics
from skill.learning import mastery, syllabus
from skill.learning.allowance import WORDS_IN_A_LESSON
from skill.learning.syllabus import GrammarChoice
from skill.ledger import progress
from skill.ledger.progress import next_grammar
from skill.ledger.queries import unmet_words
from skill.model.client import ModelError
from skill.modes import lesson, menus, reading, tasks
from skill.parsing import phrasebook
from skill.parsing.keywords import fold
from skill.session.turn import Turn
from skill.store.records.course import Unit, Word
from skill.text import buttons
from skill.text import modes as text

TOPICS_SUGGESTED = 5


def start(turn: Turn, topic: str = "") -> None:
    """The next lesson, or one on a topic. The topic "more" goes past the daily limit."""
    if writing_courses.draft_first(turn, f"/learn {topic}"):
        return
    if tasks.start_task_named(turn, topic):
        return
    if topic and fold(topic) in phrasebook.phrases("any_grammar"):
        _next_lesson(turn, most_words=0)
    elif topic == "more":
        _next_lesson(turn, most_words=syllabus.MOST_WORDS)
    elif topic:
        _lesson_on(turn, topic)
    elif turn.allowance.fills_a_lesson:
        _next_lesson(turn, most_words=turn.allowance.new_words)
    else:
        _offer_alternatives(turn)


def _offer_alternatives(turn: Turn) -> None:
    turn.data.active.last_mode = "learn"
    turn.say(text.ENOUGH_WORDS(met=turn.totals(turn.today).new_words, limit=turn.settings.new_per_day))
    turn.offer(buttons.WORDS_ANYWAY, "/learn more")
    turn.offer(buttons.GRAMMAR_ONLY, "/learn grammar")
    turn.offer(buttons.CONVERSE, "/converse")


def _next_lesson(turn: Turn, *, most_words: int) -> None:
    new_words, grammar = progress.next_words(turn)[:most_words], next_grammar(turn)
    if tasks.teach_for_the_plan(turn, most_words, grammar):
        return
    if new_words and grammar and progress.is_ahead_of_its_words(turn, grammar, new_words):
        lesson.plan(turn, new_words, None)
        return
    lacks_words = most_words > 0 and not new_words
    is_written = bool(turn.client) and (lacks_words or grammar is None)
    # Words that the course still has stay in the lesson; the model supplies what has run out.
    if is_written and _written_lesson(turn, "", grammar, new_words, most_words):
        return
    if lacks_words and _lesson_past_the_end(turn, most_words, grammar):
        return

    if not (new_words or grammar):
        turn.say("" if is_written else text.COURSE_OVER())
        menus.main(turn)
        return
    if lacks_words and not is_written:
        turn.say(text.WORDS_OVER())
    lesson.plan(turn, new_words, grammar)


def _lesson_past_the_end(turn: Turn, most_words: int, grammar: GrammarChoice | None) -> bool:
    """The commonest words that no unit has, and a page to read. False where the lexicon has none."""
    keys = progress.words_by_frequency(turn, min(most_words, WORDS_IN_A_LESSON))
    if keys:
        turn.say(text.PAST_THE_END())
        lesson.plan_for_items(turn, text.COMMON_WORDS.text(), keys, grammar)
        reading.read_a_little(turn)
    return bool(keys)


def _lesson_on(turn: Turn, topic: str) -> None:
    course = turn.course
    if new_words := unmet_words(turn, [unit for unit in course.units if unit.id == topic]):
        lesson.plan(turn, new_words, next_grammar(turn), asked_for=True)
        return
    concept = topics.meant_by(topic, course.concepts.values())
    units = [] if concept else _units_on(turn, topic)
    if not (concept or units):
        concept = topics.concept_with_a_part_on(topic, course.concepts.values())
    if not (concept or units):
        concept, topic = topics.concept_within(topic, course.concepts.values()) or (None, topic)
    if concept:
        lesson.plan(turn, [], GrammarChoice(concept, parts=topics.parts_meant(topic, concept)), asked_for=True)
        return

    if new_words := unmet_words(turn, units):
        lesson.plan(turn, new_words, next_grammar(turn), asked_for=True)
    elif not turn.client:
        apology = text.TOPIC_KNOWN if units else text.TOPIC_MISSING
        turn.say(apology(topic=topic[:100]))
        _suggest_topics(turn, "" if units else topic)
    elif not _written_lesson(turn, topic, next_grammar(turn), [], syllabus.MOST_WORDS):
        menus.main(turn)


def _units_on(turn: Turn, topic: str) -> list[Unit]:
    """Those at the learner's level first, then harder ones, then easier ones."""
    units = topics.units_about(topic, turn.course)
    level = mastery.rank(turn.profile.level)
    return sorted(units, key=lambda unit: (mastery.rank(unit.level) < level, abs(mastery.rank(unit.level) - level)))


def _suggest_topics(turn: Turn, topic: str) -> None:
    """What touches on the topic; failing that, what comes next."""
    course = turn.course
    related = topics.touching_on(topic, course)
    units = syllabus.units_in_order(turn.profile, course, turn.today)
    for each in islice(related or (unit for unit in units if unmet_words(turn, [unit])), TOPICS_SUGGESTED):
        turn.offer(turn.local(each.title), f"/learn {each.id}")
    turn.offer(buttons.GRAMMAR_ONLY, "/learn grammar")


def _written_lesson(
    turn: Turn, topic: str, grammar: GrammarChoice | None, bundled: list[Word], most_words: int
) -> bool:
    """False where the model gave nothing to teach; the learner has been told why."""
    if turn.teacher is None:
        turn.say(text.LESSON_READY())
        menus.offer_later(turn, f"/learn {topic}")
        return True
    needed_grammar = grammar is None
    try:
        written_words, concept = writing_courses.write_lesson(turn, topic, needs_grammar=needed_grammar)
    except ModelError as error:
        turn.report(error)
        return False
    if not (written_words or concept):
        turn.say(text.ALL_KNOWN())
        return False
    if concept and (topic or grammar is None):
        grammar = GrammarChoice(concept)
    turn.say(text.MODEL_WRITTEN())
    if concept and topic and not needed_grammar:
        written_words = []  # the topic is a point of grammar, and a bundled lesson on one has no new words either
    lesson.plan(turn, (bundled or written_words[: syllabus.FEWEST_WORDS])[:most_words], grammar, asked_for=bool(topic))
    return True

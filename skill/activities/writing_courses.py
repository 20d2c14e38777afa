"""What the model writes where the course has nothing: a lesson, or a whole ladder and level test."""

from collections.abc import Callable

from skill.course.files import save_content, save_language
from skill.learning.syllabus import MOST_WORDS
from skill.ledger import queries
from skill.messages import Job
from skill.model import requests
from skill.model.client import ModelError
from skill.model.course_writing import CourseWriter
from skill.model.schemas import NewLadder, NewLesson, NewPlacement
from skill.session.slow_work import Delivery, SlowWork
from skill.session.turn import Turn
from skill.store.records.course import Concept, Theme, Unit, Word
from skill.store.records.events import ModelCalled
from skill.text import setup as text


def write_lesson(turn: Turn, topic: str, *, needs_grammar: bool) -> tuple[list[Word], Concept | None]:
    """Have a lesson written, and save it as course files of the learner's. Raises ModelError."""
    assert turn.teacher
    lesson = turn.teacher.write_lesson(topic, needs_grammar=needs_grammar)
    writer, level = _writer(turn), turn.profile.level
    name, title = f"model-{turn.today}-{turn.sequence}", writer.localised(lesson.title)
    words = _unmet_words(turn, name, lesson)
    if words:
        dialogue = [writer.exchange(each) for each in lesson.dialogue]
        unit = Unit(id=name, level=level, title=title, words=words, dialogue=dialogue)
        theme = Theme(id=name, title=title, aliases=[topic] if topic else [], units=[unit])
        save_content(turn.language_folder, turn.data.staging, theme)
    concept = writer.concept(name, level, lesson.grammar) if lesson.grammar else None
    if concept:
        save_content(turn.language_folder, turn.data.staging, concept)
    turn.reload_course()
    return words, concept


def draft_first(turn: Turn, then: str) -> bool:
    """True where the command `then` has to wait for a course, and the learner has been told."""
    if not turn.course.is_blank:
        return False
    if turn.client:
        turn.say(text.DRAFTING(language=turn.language_name))
        turn.reply.jobs.append(Job("course", then, turn.sequence))
    else:
        turn.say(text.COURSE_NEEDS_MODEL(language=turn.language_name))
    return True


def prepare_draft(turn: Turn, job: Job, carry_on: Callable[[Turn, str], None]) -> SlowWork | None:
    """The job that drafts a course. Its subject is the command that was waiting for it."""
    client, teacher, language = turn.client, turn.teacher, turn.data.language
    if client is None or teacher is None or not turn.course.is_blank:
        return None
    for_ladder, for_placement = requests.ladder(teacher), requests.placement(teacher)

    def work() -> Delivery:
        drafts: tuple[NewLadder, NewPlacement] | ModelError
        try:
            ladder = client.complete(for_ladder)
            steps = "; ".join(f"{number}. {step.title}" for number, step in enumerate(ladder.steps, 1))
            for_placement.context += f"\nLadder: {steps}"
            drafts = ladder, client.complete(for_placement)
        except ModelError as error:
            drafts = error

        def deliver(later: Turn) -> None:
            later.events += [ModelCalled("course", each.usage) for each in (for_ladder, for_placement)]
            if isinstance(drafts, ModelError):
                later.report(drafts, text.DRAFT_FAILED())
            elif later.data.language == language and later.course.is_blank:
                _save_draft(later, *drafts)
                if not later.session:
                    carry_on(later, job.subject)

        return deliver

    return work


def _writer(turn: Turn) -> CourseWriter:
    return CourseWriter(turn.language, turn.settings.native)


def _unmet_words(turn: Turn, lesson_id: str, lesson: NewLesson) -> list[Word]:
    """A word that the course has keeps its id and its proofread entry, unless this is another sense of it."""
    unmet: dict[str, Word] = {}
    for new in lesson.words:
        word = turn.words.nearest_course_word(new.surface)
        if word is None or not queries.has_sense(word, new.gloss, turn.settings.native):
            word = _writer(turn).word(lesson_id, new)
        if not queries.is_met(turn, word):
            unmet.setdefault(word.id, word)
    return list(unmet.values())[:MOST_WORDS]


def _save_draft(turn: Turn, ladder: NewLadder, placement: NewPlacement) -> None:
    writer, folder, staging = _writer(turn), turn.language_folder, turn.data.staging
    concepts = writer.ladder(ladder)
    save_language(folder, staging, ladder=[concept.id for concept in concepts])
    for concept in concepts:
        save_content(folder, staging, concept)
    for level in writer.placement(placement, concepts):
        save_content(folder, staging, level)
    turn.reload_course()
    turn.say_apart(text.DRAFTED(language=turn.language_name, folder=folder.name))

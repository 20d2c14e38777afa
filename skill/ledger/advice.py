"""What to do next. Menus, greetings and the progress report all ask `next_steps`."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from skill.learning import mastery, syllabus
from skill.ledger import plans, queries
from skill.messages import Rich
from skill.session.turn import Turn
from skill.store.records.course import Course
from skill.store.records.learner import Profile, Skill, Tally
from skill.text import buttons, own_life
from skill.text import progress as text

RETEST_AFTER = timedelta(weeks=8)
RETEST_NOT_BEFORE = timedelta(weeks=3)


class NextStep(NamedTuple):
    """Something worth doing: why, and the button that does it."""

    reason: Rich
    label: str
    command: str
    is_daily: bool = False
    """It is part of every day's work, and so worth offering after any session."""


def next_steps(turn: Turn) -> Iterator[NextStep]:
    """The most pressing first. None of them would be refused."""
    profile, allowance = turn.profile, turn.allowance
    due = min(turn.vocabulary.due_count(), allowance.reviews)
    if due:
        yield NextStep(text.DO_REVIEW(n=due), buttons.REVIEW.text(), "/review", is_daily=True)

    task = plans.next_task(turn)
    if task and task.next_stage and (task.next_stage != "words" or allowance.fills_a_lesson):
        label = own_life.NEXT_STEP[task.next_stage].text(task=task.title)
        yield NextStep(own_life.DO_TASK(task=task.title), label, "/step", is_daily=True)

    if can_teach(turn):
        if profile.level_set is None:
            yield NextStep(text.DO_FIRST_TEST(), buttons.ASSESS.text(), "/assess")
        elif is_retest_due(profile, turn.course, turn.today):
            yield NextStep(text.DO_RETEST(level=profile.level), buttons.ASSESS.text(), "/assess")

    for concept, record in mastery.begun(profile, turn.course)[:1]:
        if record.mastery < mastery.WHEN_TAUGHT:
            title = turn.local(concept.title)
            yield NextStep(text.DO_WEAK(concept=title), title, f"/learn {concept.id}")

    skills = queries.recent_skills(turn)
    if has_room_for_a_lesson(turn) and not _is_struggling_with_words(turn, skills):
        yield NextStep(text.DO_LESSON(), buttons.LEARN.text(), "/learn", is_daily=True)

    yield from _scene_to_play(turn, skills)
    if turn.data.vocab.latest(1) and not due:
        yield NextStep(text.DO_EXTRA(), buttons.REVIEW_ANYWAY.text(), "/review more")


def can_teach(turn: Turn) -> bool:
    """Whether there is a course, or a model to draft one."""
    return bool(turn.client) or not turn.course.is_blank


def has_room_for_a_lesson(turn: Turn) -> bool:
    """Whether asking for a lesson now would begin one."""
    return can_teach(turn) and turn.allowance.fills_a_lesson


def is_retest_due(profile: Profile, course: Course, today: date) -> bool:
    """After eight weeks, or sooner once the ladder has left the level behind."""
    if profile.level_set is None:
        return False
    rung = mastery.current_rung(profile, course)
    has_outgrown = rung is not None and mastery.rank(rung.level) > mastery.rank(profile.level)
    return today - profile.level_set >= (RETEST_NOT_BEFORE if has_outgrown else RETEST_AFTER)


def _is_struggling_with_words(turn: Turn, skills: dict[Skill, Tally]) -> bool:
    """Misses in a level test are no sign of that, so there have to be words in review."""
    recall = skills.get("vocabulary", Tally())
    return 2 * recall.right < recall.answers and bool(turn.vocabulary.due_counts())


def _scene_to_play(turn: Turn, skills: dict[Skill, Tally]) -> Iterator[NextStep]:
    """The least played of the goal's scenarios, or of all."""
    scenarios = turn.course.scenarios
    if not scenarios:
        return
    played = queries.recent_topics(turn)
    for_goal = [name for name in syllabus.goal_scenarios(turn.profile, turn.today) if name in scenarios]
    name = min(for_goal or scenarios, key=played.count)
    talked = skills.get("conversation", Tally()).answers
    if for_goal:
        reason = text.DO_GOAL_SCENE
    elif 5 * talked < sum(each.answers for each in skills.values()):
        reason = text.DO_TALK
    else:
        reason = text.DO_SCENE
    title = turn.local(scenarios[name].title)
    yield NextStep(reason(scene=title), title, f"/converse {name}")

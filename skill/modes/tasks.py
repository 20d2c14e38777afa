"""A plan's tasks, each in three stages: its words and grammar, its scene, and something to write."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from skill.activities import drafting_plans
from skill.learning import planning
from skill.learning.syllabus import MOST_WORDS, GrammarChoice
from skill.ledger import plans, queries
from skill.messages import Text
from skill.modes import converse, lesson, menus
from skill.parsing.keywords import fold
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.learner import Goal
from skill.store.records.session import Writing
from skill.store.records.tasks import Task
from skill.text import own_life as text
from skill.text.dates import SHORT, day_name

ALIKE_TITLES = 85


def make_plan(turn: Turn, goal: Goal, wish: str) -> None:
    """Make or change the goal's plan, and show it. Where the model has had this turn's call, a button does that."""
    if turn.client and turn.teacher is None:
        turn.say(text.PLAN_IS_READY())
        menus.offer_later(turn, f"/plan {wish}")
        return
    drafting_plans.make(turn, goal, wish)
    show_plan(turn, goal)


def show_plan(turn: Turn, goal: Goal) -> None:
    """The dated list, and the button for its next step."""
    if not goal.tasks:
        turn.say(text.NO_PLAN())
        return
    turn.say(text.PLAN(), *(_line(task) for task in goal.tasks))
    turn.say(*standing(turn), text.HOW_TO_CHANGE())
    task = plans.next_task(turn)
    if task and not turn.data.active.setup:
        turn.offer(text.START_TASK.text(task=task.title), "/step")


def standing(turn: Turn) -> Iterator[Text]:
    """How many tasks are carried out, and whether that is on course."""
    goal = plans.current_goal(turn)
    if goal is None:
        return
    done = [task.title for task in goal.tasks if not task.next_stage]
    late = planning.overdue(goal, turn.today)
    course = text.BEHIND(n=len(late)) if late else text.ON_COURSE()
    yield text.PLAN_STANDING(done=len(done), total=len(goal.tasks), course=course)
    if done:
        yield text.CARRIED_OUT(tasks=" · ".join(done))


def start_next_step(turn: Turn) -> None:
    """The next stage of the next task. One that cannot be played here is passed over."""
    plans.replan_after_a_gap(turn)
    while (task := plans.next_task(turn)) and (stage := task.next_stage):
        earlier = turn.session
        if {"words": _words, "scene": _scene, "writing": _writing}[stage](turn, task):
            if turn.session and turn.session is not earlier:
                turn.session.task_stage = f"{task.id}:{stage}"
            return
        task.done.append(stage)
    turn.say(text.PLAN_IS_DONE() if plans.current_goal(turn) else text.NO_PLAN())
    menus.main_if_idle(turn)


def start_task_named(turn: Turn, topic: str) -> bool:
    """Bring the open task with about this title to the front, and take its next step. False where there is none."""
    goal = plans.current_goal(turn)
    if goal is None:
        return False
    named = [each for each in planning.open_tasks(goal) if fuzz.ratio(fold(each.title), fold(topic)) >= ALIKE_TITLES]
    if named:
        goal.tasks.sort(key=lambda each: each not in named)
        planning.spread(goal, turn.today)
        start_next_step(turn)
    return bool(named)


def teach_for_the_plan(turn: Turn, most_words: int, grammar: GrammarChoice | None) -> bool:
    """Begin a lesson on the next task's words. False where there is none, or the course has a theme for it."""
    task = plans.task_to_teach(turn)
    if task is None or not most_words:
        return False
    theme = turn.course.themes.get(task.scenario)
    if theme and queries.unmet_words(turn, theme.units):
        return False
    lesson.plan_for_items(turn, task.title, plans.words_to_meet(turn, task, min(most_words, MOST_WORDS)), grammar)
    return True


def start_writing(turn: Turn, task: str = "") -> Writing:
    """A session in which the learner sends a text of their own."""
    session = sessions.begin(turn, "converse")
    session.topics = ["writing"]
    writing = Writing(task=task)
    session.stack.append(writing)
    return writing


def _line(task: Task) -> Text:
    if not task.next_stage:
        return text.TASK_LINE_DONE(task=task.title)
    return text.TASK_LINE(day=day_name(task.due, SHORT) if task.due else "", task=task.title)


def _words(turn: Turn, task: Task) -> bool:
    concept = turn.course.concepts.get(task.concept)
    record = turn.mastery(task.concept)
    if record.solid_since or record.begun == "placed":
        concept = None
    keys = plans.words_to_meet(turn, task, MOST_WORDS)
    if keys or concept:
        lesson.plan_for_items(turn, task.title, keys, GrammarChoice(concept) if concept else None)
    return bool(keys or concept)


def _scene(turn: Turn, task: Task) -> bool:
    if not (turn.client or task.scenario):
        turn.say_apart(text.SCENE_PASSED_OVER(task=task.title))
        return False
    converse.play_a_task(turn, task)
    return True


def _writing(turn: Turn, task: Task) -> bool:
    if task.write:
        start_writing(turn, task.write)
    return bool(task.write)

"""The progress report. It is computed from the records alone."""

from collections.abc import Iterator
from itertools import islice

from skill.activities import audio
from skill.learning import mastery
from skill.ledger import advice, plans, queries
from skill.messages import Job, Text, rich
from skill.modes import tasks
from skill.session.display import bar
from skill.session.turn import Turn
from skill.store.records.learner import Skill, Tally
from skill.text import modes
from skill.text import progress as text
from skill.text.dates import day_name, number

STEPS_ADVISED = 3
CONCEPTS_SHOWN = 6
PROBLEM_WORDS_SHOWN = 6


def report(turn: Turn) -> None:
    """Where the learner stands, their words, skills and grammar, and what to do next."""
    plans.replan_after_a_gap(turn)
    turn.say(*_standing(turn))
    turn.say(*_words(turn))
    turn.say(*_skill_balance(queries.recent_skills(turn)))
    turn.say(*_grammar(turn))
    turn.say(_model_use(turn))
    if steps := list(islice(advice.next_steps(turn), STEPS_ADVISED)):
        turn.say(text.NEXT(), *(rich("• ", step.reason) for step in steps))
    for step in steps:
        turn.offer(step.label, step.command)
    turn.reply.mode = "track"
    turn.reply.jobs.append(Job("picture"))


def _standing(turn: Turn) -> Iterator[Text]:
    profile, days = turn.profile, queries.current_streak(turn)
    yield text.LEVEL(language=turn.language_name, level=profile.level)
    yield modes.STREAK(n=days) if days else text.NO_STREAK()
    goal = profile.goal
    if goal and goal.by and goal.by >= turn.calendar_date:
        yield text.GOAL_DAYS(goal=goal.text, n=(goal.by - turn.calendar_date).days)
    elif goal:
        yield text.GOAL(goal=goal.text)
    yield from tasks.standing(turn)
    if profile.level_set and not advice.is_retest_due(profile, turn.course, turn.today):
        yield text.RETEST_ON(day=day_name(profile.level_set + advice.RETEST_AFTER))


def _words(turn: Turn) -> Iterator[Text]:
    vocabulary = turn.vocabulary
    yield text.WORDS(**{str(status): count for status, count in vocabulary.status_counts().items()})
    ahead = [((day - vocabulary.today).days, count) for day, count in vocabulary.due_counts().items()]
    yield text.DUE(
        today=sum(count for days, count in ahead if days <= 0),
        tomorrow=sum(count for days, count in ahead if days == 1),
        week=sum(count for days, count in ahead if 1 < days <= 7),
    )
    keys = vocabulary.problem_keys()
    problems = sorted(vocabulary.items(keys[: queries.PROBLEM_WORDS_CONSIDERED]), key=lambda item: -item.error_count)
    if problems:
        worst = " · ".join(item.surface for item in problems[:PROBLEM_WORDS_SHOWN])
        yield text.PROBLEM_WORDS(words=f"{worst} …" if len(keys) > PROBLEM_WORDS_SHOWN else worst)


def _skill_balance(skills: dict[Skill, Tally]) -> Iterator[Text]:
    if skills:
        yield text.SKILLS()
    for skill, tally in sorted(skills.items(), key=lambda pair: -pair[1].answers):
        name = text.SKILL_NAMES[skill]()
        yield text.SKILL(bar=bar(tally.right / tally.answers), skill=name, right=tally.right, answers=tally.answers)


def _grammar(turn: Turn) -> Iterator[Text]:
    ladder, rung = turn.course.ladder, mastery.current_rung(turn.profile, turn.course)
    if turn.course.concepts:
        yield text.GRAMMAR()
    if rung:
        yield text.RUNG(number=ladder.index(rung) + 1, steps=len(ladder), concept=turn.local(rung.title))
    elif ladder:
        yield text.LADDER_DONE()
    begun = mastery.begun(turn.profile, turn.course)
    for concept, record in begun[:CONCEPTS_SHOWN]:
        percent = round(record.mastery * 100)
        yield text.CONCEPT(bar=bar(record.mastery), percent=percent, concept=turn.local(concept.title))
    if rest := begun[CONCEPTS_SHOWN:]:
        _, weakest = rest[0]
        yield text.MORE_CONCEPTS(count=len(rest), percent=round(weakest.mastery * 100))


def _model_use(turn: Turn) -> Text:
    speech = audio.speech_of(turn)
    meter = speech.allowance if speech and not turn.meter else turn.meter
    if meter is None or not meter.month.calls:
        return ""
    month = meter.month
    used = text.MODEL_USE(n=month.calls, tokens=number(month.prompt_tokens + month.completion_tokens))
    cost = text.MODEL_COST(cost=f"{month.cost:.2f}", budget=f"{meter.budget:.2f}")
    return rich(used, " · ", cost if month.cost else text.NO_COST())

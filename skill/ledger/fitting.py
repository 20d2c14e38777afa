"""Fitting the memory model to the learner's own reviews, about once a month."""

from datetime import timedelta
from functools import partial
from pathlib import Path

from skill.learning.memory import FEWEST_REVIEWS_TO_FIT, Trial
from skill.messages import Job
from skill.processes import run_in_subprocess
from skill.session.slow_work import SlowWork
from skill.session.turn import Turn
from skill.store.history import review_logs
from skill.store.records.events import MemoryFitted
from skill.store.records.learner import Fit
from skill.text import decks as text

REFIT_AFTER = timedelta(days=30)


def order_if_due(turn: Turn) -> None:
    """Ask for a fit once there are enough reviews, and again when the last try is a month old."""
    if fit := turn.profile.fit:
        is_due = not fit.tried <= turn.today < fit.tried + REFIT_AFTER
    else:
        is_due = sum(day.reviews for day in turn.data.progress.latest(366)) >= FEWEST_REVIEWS_TO_FIT
    if is_due:
        turn.reply.jobs.append(Job("fit"))


def prepare(turn: Turn, _: Job) -> SlowWork:
    """The job that tries a fit, in a process of its own, and keeps it if it predicts better."""
    language, history = turn.data.language, turn.language_folder / "history.jsonl"
    current = turn.profile.fit.parameters if turn.profile.fit else []

    def keep(trial: Trial | None, later: Turn) -> None:
        if later.data.language != language:
            return
        later.profile.fit = Fit(tried=later.today, parameters=current)
        if trial is None:
            return
        later.events.append(MemoryFitted(trial.is_better, **trial._asdict()))
        if trial.is_better:
            later.profile.fit.parameters = trial.parameters
            later.say(text.FITTED())

    return lambda: partial(keep, run_in_subprocess(_try_fit, history, current))


def _try_fit(history: Path, current: list[float]) -> Trial | None:
    from skill.learning import fitting  # only the subprocess carries its libraries

    return fitting.try_fit(review_logs(history).values(), current)

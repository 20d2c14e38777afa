"""FSRS scheduling in whole days of the learner's calendar."""

from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from math import exp
from random import Random
from typing import NamedTuple

import fsrs

from skill.store.records.learner import Card

FORGOT, WRONG, HARD, GOOD, EASY = 0, 1, 3, 4, 5

FUZZ = 0.1
LONGEST_INTERVAL = 36_500
VOUCHED_STABILITY = 30.0
FEWEST_REVIEWS_TO_FIT = 400

DEFAULT_PARAMETERS: tuple[float, ...] = fsrs.scheduler.DEFAULT_PARAMETERS


class Trial(NamedTuple):
    """Fitted parameters, with their log loss and that of the old ones over reviews that the fitting did not see."""

    parameters: list[float]
    loss: float
    loss_before: float
    split: int
    """The first of the later days."""

    @property
    def is_better(self) -> bool:
        """Whether the fitted parameters predicted better than the old ones."""
        return self.loss < self.loss_before


@lru_cache(maxsize=32)
def scheduler(parameters: tuple[float, ...] = (), retention: float = 0.9) -> fsrs.Scheduler:
    """The FSRS scheduler for these parameters. Raises ValueError for any that are out of bounds."""
    # Short-term steps are the session's job: a miss returns a few cards later.
    return fsrs.Scheduler(
        parameters or DEFAULT_PARAMETERS, retention, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )


def rating(grade: int) -> fsrs.Rating:
    """The FSRS rating that a grade stands for."""
    return {HARD: fsrs.Rating.Hard, GOOD: fsrs.Rating.Good, EASY: fsrs.Rating.Easy}.get(grade, fsrs.Rating.Again)


def review(
    card: Card, grade: int, today: date, seed: str, model: fsrs.Scheduler | None = None, *, just_met: bool = True
) -> Card:
    """The card after a graded answer. The same history and seed always give the same card."""
    state = fsrs.Card(card_id=0, due=_midnight(today))
    if card.stability and card.difficulty and card.last_review:
        state.state, state.step = fsrs.State.Review, None
        state.stability, state.difficulty = card.stability, card.difficulty
        state.last_review = _midnight(card.last_review)
    state, _ = (model or scheduler()).review_card(state, rating(grade), _midnight(today))

    # A word met minutes ago, or just forgotten, has to survive a night before it earns a longer gap.
    sleep_on_it = (just_met and card.stability is None) or grade < HARD
    interval = 1 if sleep_on_it else _fuzzed((state.due.date() - today).days, f"{seed}:{today}")
    return card.model_copy(
        update={
            "due": today + timedelta(days=interval),
            "stability": state.stability,
            "difficulty": state.difficulty,
            "last_review": today,
            "reviews": card.reviews + 1,
            "lapses": card.lapses + (grade < HARD and card.reviews > 0),
        }
    )


def vouched_for(card: Card, today: date) -> Card:
    """The card of a word that the learner says they know: due in a month, or later if it has earned that."""
    stability = max(card.stability or 0, VOUCHED_STABILITY)
    state = {"stability": stability, "difficulty": card.difficulty or 5.0, "last_review": today}
    return card.model_copy(update=state | {"due": today + timedelta(days=round(stability))})


def from_sm2(interval: float, ease: float) -> tuple[float, float]:
    """The stability and difficulty at which FSRS would grow the interval as SM-2 does."""
    stability = min(max(interval, 0.001), LONGEST_INTERVAL)
    difficulty = 11 - (ease - 1) / _growth(stability)
    return stability, min(max(difficulty, 1), 10)


def ease_for(stability: float, difficulty: float) -> float:
    """The inverse of `from_sm2`, within the range that SM-2 programs expect."""
    ease = 1 + (11 - difficulty) * _growth(stability)
    return min(max(ease, 1.3), 3.5)


def _growth(stability: float) -> float:
    """The share by which a review at 90% recall raises this stability, for each point of difficulty below 11."""
    w = DEFAULT_PARAMETERS
    return float(exp(w[8]) * stability ** -w[9] * (exp(0.1 * w[10]) - 1))


def _midnight(day: date) -> datetime:
    # FSRS floors elapsed time to 24-hour blocks; putting every review at midnight makes those calendar days.
    return datetime.combine(day, time(), UTC)


def _fuzzed(days: int, seed: str) -> int:
    """Keeps words learnt together from coming due together for ever."""
    spread = 0 if days < 3 else max(1, round(days * FUZZ))
    return days + Random(seed).randint(-spread, spread)

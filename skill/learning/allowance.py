"""How many new words and reviews a day still has room for."""

from datetime import date, timedelta
from typing import NamedTuple

from skill.learning.syllabus import FEWEST_WORDS
from skill.store.records.learner import Day, Settings

WORDS_IN_A_LESSON = 7
LESSON_HABIT = timedelta(weeks=1)


class Allowance(NamedTuple):
    """What is left of the daily limits."""

    reviews: int
    new_words: int
    fills_a_lesson: bool
    """There is room for a lesson's worth of new words, or for all that the limit ever allows."""
    new_words_in_talk: int
    """Talk never uses up the new words that today's lesson needs."""
    new_words_in_review: int
    """Nor does review, for someone who takes lessons."""


def daily_allowance(settings: Settings, totals: Day, last_lesson: date | None, today: date) -> Allowance:
    """The allowance that is left after today's `totals`."""
    new_words = max(0, settings.new_per_day - totals.new_words)
    beside_a_lesson = new_words
    if last_lesson != today:
        beside_a_lesson = max(0, new_words - WORDS_IN_A_LESSON)
    takes_lessons = last_lesson is not None and today - last_lesson <= LESSON_HABIT
    return Allowance(
        reviews=max(0, settings.reviews_per_day - totals.reviews),
        new_words=new_words,
        fills_a_lesson=new_words > 0 and new_words >= min(FEWEST_WORDS, settings.new_per_day),
        new_words_in_talk=beside_a_lesson,
        new_words_in_review=beside_a_lesson if takes_lessons else new_words,
    )

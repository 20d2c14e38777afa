"""What an answer does to a word: its status, its counts and its schedule."""

from datetime import date

from skill.learning import memory
from skill.store.records import Card, Item

DAYS_TO_KNOW = 2


def is_first_review_today(item: Item, today: date) -> bool:
    return item.card is None or item.card.last_review is None or item.card.last_review < today


def after_test(item: Item, grade: int, today: date) -> Item:
    """Only the day's first graded answer moves the schedule, and only a later day than the first shows recall."""
    counts = is_first_review_today(item, today)
    item = after_practice(item, grade, today)
    if grade >= memory.HARD:
        item.last_right = today
    else:
        item.recall_days = 0
        item.status = "shaky" if item.status == "known" else item.status
    if counts:
        item.cards["produce"] = memory.review(item.card or Card(due=today), grade, today, item.id)
        item.recall_days += grade >= memory.GOOD and item.first_seen != today
        if item.recall_days >= DAYS_TO_KNOW:
            item.status = "known"
    return item


def after_practice(item: Item, grade: int, today: date) -> Item:
    """An answer given with support, or a moment after seeing the word."""
    return item.model_copy(
        deep=True,
        update={
            "encounters": item.encounters + 1,
            "last_seen": today,
            "error_count": item.error_count + (grade < memory.HARD),
            "status": "learning" if item.status == "new" else item.status,
        },
    )

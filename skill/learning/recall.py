"""What the learner showed of a word, and what that does to its status, its counts and its schedule."""

from datetime import date
from typing import Literal

from skill.learning import memory
from skill.store.records import Card, Item

DAYS_TO_KNOW = 2

Use = Literal["unaided", "helped", "near_miss", "native", "asked", "seen"]

GRADES: dict[Use, int] = {
    "unaided": memory.GOOD,
    "helped": memory.HARD,
    "near_miss": memory.HARD,
    "native": memory.WRONG,
    "asked": memory.FORGOT,
}


def is_first_review_today(item: Item, today: date) -> bool:
    return item.card is None or item.card.last_review is None or item.card.last_review < today


def after_test(item: Item, grade: int, today: date, *, with_help: bool = False, just_shown: bool = False) -> Item:
    """Only the day's first graded use moves the schedule, and only an item with a card has one."""
    counts = is_first_review_today(item, today) and item.last_recalled != today
    if item.status_on(today) != item.status or (with_help and item.status == "known"):
        item = item.model_copy(update={"status": "shaky", "recall_days": 0})
    item = after_practice(item, grade, today)
    if grade >= memory.HARD:
        item.last_right = today
    else:
        item.recall_days = 0
        item.status = "shaky" if item.status == "known" else item.status
    if counts and item.card:
        item.cards["produce"] = memory.review(item.card, grade, today, item.id)
    if counts and grade >= memory.GOOD and not just_shown:
        item.recall_days, item.last_recalled = item.recall_days + 1, today
        item.status = "known" if item.recall_days >= DAYS_TO_KNOW else item.status
    return item


def after_practice(item: Item, grade: int, today: date) -> Item:
    """Produced with support, or a moment after seeing it."""
    item = after_encounter(item, today)
    item.error_count += grade < memory.HARD
    item.status = "learning" if item.status == "new" else item.status
    return item


def after_encounter(item: Item, today: date) -> Item:
    seen = {"encounters": item.encounters + 1, "first_seen": item.first_seen or today, "last_seen": today}
    return item.model_copy(deep=True, update=seen)


def vouched_for(item: Item, today: date) -> Item:
    """The learner says that they know it. It is checked once, some weeks on."""
    known = item.model_copy(deep=True, update={"status": "known", "recall_days": DAYS_TO_KNOW})
    card = item.card or Card(due=today)
    if item.gloss:
        known.cards["produce"] = memory.vouched_for(card, today)
    return known

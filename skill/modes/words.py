"""Finding and admitting the learner's words."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import chain

from skill.learning.languages import without_accents
from skill.modes.turn import Turn
from skill.store.course_schema import Word
from skill.store.records import Card, Item, surface_tag

PROBLEM_WORDS_A_SESSION = 3

LONG_AGO = datetime.min.replace(tzinfo=UTC)


def due_counts(turn: Turn) -> dict[date, int]:
    vocab = turn.data.vocab
    return {date.fromisoformat(tag.removeprefix("due:")): vocab.count(tag) for tag in vocab.tags("due:")}


def due_count(turn: Turn) -> int:
    return sum(count for day, count in due_counts(turn).items() if day <= turn.today)


def due_words(turn: Turn) -> Iterator[Item]:
    """Latest due first: in a backlog, the words that are still remembered are the ones to save."""
    vocab = turn.data.vocab
    for tag in sorted((tag for tag in vocab.tags("due:") if tag <= f"due:{turn.today}"), reverse=True):
        yield from filter(None, map(vocab.peek, vocab.tagged(tag)))


def problem_words(turn: Turn, most: int = PROBLEM_WORDS_A_SESSION) -> list[Item]:
    """Those asked longest ago. One that was answered right rests for the day."""
    vocab = turn.data.vocab
    items = (item for key in vocab.tagged("problem") if (item := vocab.peek(key)) and item.last_right != turn.today)
    return sorted(items, key=lambda item: item.last_asked or LONG_AGO)[:most]


def least_practised(turn: Turn, most: int) -> list[Item]:
    """Recently met words, for practice when none are due."""
    items = (item for item in turn.data.vocab.latest(60) if item.card)
    return sorted(items, key=lambda item: item.last_asked or LONG_AGO)[:most]


def reviews_left(turn: Turn) -> int:
    return max(0, turn.settings.reviews_per_day - turn.totals(turn.today).reviews)


def new_words_left(turn: Turn) -> int:
    return max(0, turn.settings.new_per_day - turn.totals(turn.today).new_words)


def is_met(turn: Turn, word: Word) -> bool:
    return turn.data.vocab.peek(word.id) is not None or find_item(turn, word.surface) is not None


def _surface_tags(turn: Turn, surface: str) -> list[str]:
    """The surface as it is, and with any article or none."""
    noun = turn.language.split_article(surface)[1]
    articles = sorted(article for group in turn.language.articles for article in group)
    return [surface_tag(spelling) for spelling in (surface, noun, *(f"{article} {noun}" for article in articles))]


def find_item(turn: Turn, surface: str) -> str | None:
    return next((key for tag in _surface_tags(turn, surface) for key in turn.data.vocab.tagged(tag)), None)


def find_word(turn: Turn, surface: str) -> Word | None:
    """The course's word, even if typed without its accents."""
    tags, known = _surface_tags(turn, surface), turn.course.by_surface
    exact = (known[tag] for tag in tags if tag in known)
    loose = (word for tag, word in known.items() if not tag.isascii() and without_accents(tag) in tags)
    return next(chain(exact, loose), None)


def gloss(turn: Turn, item: Item) -> str:
    """In the learner's language of today, unless they have written their own."""
    word = turn.course.words.get(item.id)
    return turn.local(word.gloss) if word and item.gloss in word.gloss.values() else item.gloss


def admit(turn: Turn, key: str) -> Item | None:
    """Schedule a course word, or one that the learner added by hand. It counts against today's new words."""
    item = turn.data.vocab.get(key)
    if item is None and (word := turn.course.words.get(key)):
        theme, unit = turn.course.homes[key]
        item = Item(id=key, surface=word.surface, gloss=turn.local(word.gloss), kind=word.kind, theme=theme.id)
        item.context = turn.local(unit.title)
        turn.data.vocab.put(key, item)
    if item and item.card is None:
        item.cards["produce"] = Card(due=turn.today + timedelta(days=1))
        item.first_seen = item.last_seen = turn.today
        item.encounters += 1
        turn.day.new_words += 1
        turn.current.new_words.append(key)
        turn.events.append({"type": "introduced", "item": key, "day": turn.today.isoformat()})
    return item

"""Vocabulary files in JSON: those of tutors that schedule with SM-2, and habla's own."""

import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

import orjson

from skill.decks.sheet import MEGABYTE, Deck, Row, Sheet, Studied, Verdict, check_rows, check_size, fingerprint
from skill.errors import DeckError
from skill.learning.memory import from_sm2
from skill.parsing.dates import AmbiguousDateError, find_date
from skill.store.files import Json
from skill.store.records.learner import Card, Item, Mastery
from skill.text import decks as text

MASTERED = 0.8
MOST_FIELDS = 30
LARGEST_PROFILE = 5 * MEGABYTE

_SPELLINGS = {
    "interval": ("interval", "intervaldays"),
    "repetitions": ("repetitions", "repetition", "reps"),
    "easiness": ("easiness", "ease", "easefactor", "easinessfactor", "efactor", "ef"),
    "next_review": ("nextreview", "nextreviewdate", "due", "duedate"),
}
_NOT_FIELDS = {"mastery", "status", "added", "lastseen", "firstseen", "lastreview", "lastreviewed", "errorcount"}.union(
    *_SPELLINGS.values()
)


def read_json_deck(content: str, file_name: str, profile: Path | None, today: date) -> Deck:
    """The words of the file, and the grammar of the `profile` if there is such a file."""
    name, entries = Path(file_name).stem, _entries(_parsed(content, file_name))
    check_rows(len(entries))
    if not entries:
        raise DeckError(text.NO_WORDS_IN_JSON.text())
    keys = dict.fromkeys(key for entry in entries for key, value in entry.items() if _is_field(key, value))
    columns = list(keys)[:MOST_FIELDS]
    rows = [_row(entry, columns, place, name, today) for place, entry in enumerate(entries)]
    deck = Deck([Sheet(name, columns, rows, is_html=False)])
    if profile and profile.is_file():
        check_size(profile.stat().st_size, LARGEST_PROFILE)
        deck.grammar = _grammar(_parsed(profile.read_text(encoding="utf-8-sig", errors="replace"), profile.name))
    return deck


def _row(entry: Json, columns: list[str], place: int, deck: str, today: date) -> Row:
    cells = [_cell(entry.get(column)) for column in columns]
    row = Row(cells, fingerprint(*sorted(filter(None, cells))), place, deck)
    try:
        if "surface" in entry and "cards" in entry:
            row.exported = _exported_item(entry)
        else:
            row.cards = _cards(entry, today)
            row.verdict = Verdict(_is_mastered(entry), errors=max(0, int(entry.get("error_count") or 0)))
    except AmbiguousDateError as error:
        raise DeckError(text.AMBIGUOUS_DATE.text(number=place + 1, date=str(error))) from None
    except (ValueError, TypeError, OverflowError, AttributeError, OSError):
        raise DeckError(text.BAD_SCHEDULE.text(number=place + 1, word=next(filter(None, cells), "")[:40])) from None
    return row


def _exported_item(entry: Json) -> Item:
    """Without its recordings and pictures, which JSON only names."""
    item = Item.model_validate({key: value for key, value in entry.items() if key in Item.model_fields})
    item.audio, item.pictures = [], []
    for card in item.cards.values():
        card.pictures = []
    return item


def _parsed(content: str, name: str) -> Any:
    try:
        return orjson.loads(content)
    except orjson.JSONDecodeError as error:
        raise DeckError(text.BAD_JSON.text(name=name, line=error.lineno, column=error.colno)) from None


def _entries(document: Any, depth: int = 0) -> list[Json]:
    """The words may be a list or keyed by themselves, at the top or under a key or two."""
    if isinstance(document, list):
        return [each for each in document if isinstance(each, dict)]
    if not isinstance(document, dict) or depth > 3:
        return []
    if any(isinstance(each, dict) and {"sm2", "translation", "meaning"} & set(each) for each in document.values()):
        return [{"word": key} | each for key, each in document.items() if isinstance(each, dict)]
    for key in ("words", "items", "vocabulary", "vocab", "cards"):
        if key in document:
            return _entries(document[key], depth + 1)
    return [entry for value in document.values() for entry in _entries(value, depth + 1)]


def _is_field(key: str, value: object) -> bool:
    is_text = isinstance(value, str) or (isinstance(value, list) and all(isinstance(each, str) for each in value))
    return is_text and _plain(key) not in _NOT_FIELDS


def _plain(key: str) -> str:
    return key.lower().replace("_", "")


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(str, value))
    return value if isinstance(value, str) else ""


def _schedule(entry: Json) -> Json:
    """Under "sm2" or beside the word, in snake or camel case."""
    given = {_plain(key): value for key, value in (entry | (entry.get("sm2") or {})).items()}
    return {name: next(filter(None, map(given.get, spellings)), None) for name, spellings in _SPELLINGS.items()}


def _number(value: str | float | None) -> float:
    if isinstance(value, str):
        return float(value.replace(",", ".").rstrip("% "))
    return float(value or 0)


def _day(value: str | float, today: date) -> date:
    if not isinstance(value, str):  # seconds or milliseconds since 1970
        seconds = value / 1000 if value > 1e11 else value
        return datetime.fromtimestamp(seconds, UTC).date()
    day = find_date(re.sub(r"(?<=\d)T.*", "", value[:40]), today)
    if day is None:
        raise ValueError(value)
    return day


def _cards(entry: Json, today: date) -> list[Studied]:
    sm2 = _schedule(entry)
    interval, repetitions = _number(sm2["interval"]), max(0, int(_number(sm2["repetitions"])))
    if interval <= 0:  # never studied, which would convert to the hardest card there is
        return []
    due = _day(sm2["next_review"], today) if sm2["next_review"] else today
    stability, difficulty = from_sm2(interval, _number(sm2["easiness"]) or 2.5)
    last = min(due - timedelta(days=round(stability)), today)
    return [
        Studied(0, Card(due=due, stability=stability, difficulty=difficulty, last_review=last, reviews=repetitions))
    ]


def _is_mastered(entry: Json) -> bool | None:
    if "mastery" not in entry:
        return None
    mastery = entry["mastery"] or 0
    if isinstance(mastery, str) and not mastery[0].isdigit():
        return mastery.lower() in ("mastered", "known")
    return _share(_number(mastery)) >= MASTERED


def _share(mastery: float) -> float:
    """Some tutors count to 1, some to 5, and some to 100."""
    scale = next((top for top in (1, 5) if mastery <= top), 100)
    return max(0.0, min(1.0, mastery / scale))


def _grammar(profile: Any) -> Json:
    listed = profile.get("grammar_mastery") if isinstance(profile, dict) else None
    if not isinstance(listed, dict):
        return {}
    found = {}
    for name, value in listed.items():
        record = value if isinstance(value, dict) else {"mastery": value}
        try:
            found[name] = Mastery(
                mastery=_share(_number(record.get("mastery", 0.5))),
                total_errors=record.get("total_errors") or 0,
                last_error=(record.get("last_error") or "")[:10] or None,
                begun="taught",
            )
        except (ValueError, TypeError):
            raise DeckError(text.BAD_GRAMMAR.text(name=name[:40])) from None
    return found

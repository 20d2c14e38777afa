"""The rows of the vocabulary page: what each shows, and what it is found by."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from skill.languages import language_for, needs_readings
from skill.languages.readings import annotated
from skill.learning.search import search_terms
from skill.reports.overview import Overview
from skill.reports.thumbnails import as_data_url, thumbnail
from skill.store.records.learner import CLOZE, Item
from skill.text import ledger as text
from skill.text.dates import MONTH, SHORT, day_name

DAYS_UNTIL_THE_YEAR_IS_SHOWN = 300
MOST_PICTURES = 100
"""Those of the words seen last. Each has to be made anew, and travels within the page."""
PICTURE_SIZE = (128, 96)


@dataclass(frozen=True, slots=True)
class Row:
    """One item, in the words that the page shows."""

    word: str
    other_forms: list[str]
    """Its plural, its synonyms, and a reading that could not be put into the word."""
    picture: str
    """A data URL, or empty."""
    kind: str
    gloss: str
    why_no_gloss: str
    context: str
    near_miss: str
    next_review: str
    is_due: bool
    search_terms: str
    """Its forms, a semicolon, then its meanings; commas divide each. Folding leaves neither sign in a term."""


def rows_by_status(overview: Overview) -> dict[str, list[Row]]:
    """Each status with its rows, the word seen last first. Call it while `speaking` the learner's language."""
    writer = _RowWriter(overview)
    groups: dict[str, list[Row]] = {status: [] for status in text.STATUS_NAMES}
    for item in sorted(overview.items, key=lambda each: each.last_seen or date.min, reverse=True):
        groups[item.status_on(overview.today)].append(writer.row(item))
    return groups


class _RowWriter:
    def __init__(self, overview: Overview) -> None:
        self._today = overview.today
        self._native = overview.native
        self._language = language_for(overview.language)
        self._readings = {item.surface: item.reading for item in overview.items if item.reading}
        self._media = overview.media
        self._pictures_made = 0
        self._day_name = cache(self._name_day)

    def row(self, item: Item) -> Row:
        spelt = annotated(item.surface, item.reading)
        word = self._readable(spelt)
        terms = search_terms(self._language, [word, item.plural, *item.also], item.reading, [item.gloss])
        other_forms = [self._readable(form) for form in (item.plural, *_synonyms(item)) if form]
        if item.reading and spelt == item.surface:
            other_forms.append(item.reading)
        kind = text.KIND_NAMES.get(item.kind)
        due = item.due
        return Row(
            word=word,
            other_forms=other_forms,
            picture=self._picture(item),
            kind=kind.text() if kind else "",
            gloss=self._readable(item.gloss),
            why_no_gloss=_why_no_gloss(item),
            context=self._readable(item.context),
            near_miss=self._readable(item.near_miss),
            next_review=text.SUSPENDED.text() if item.is_suspended else self._day_name(due),
            is_due=due is not None and due <= self._today,
            search_terms=f"{','.join(terms.forms)};{','.join(terms.meanings)}",
        )

    def _picture(self, item: Item) -> str:
        if not item.pictures or self._media is None or self._pictures_made >= MOST_PICTURES:
            return ""
        self._pictures_made += 1
        small = thumbnail(self._media / Path(item.pictures[0]).name, PICTURE_SIZE)
        return as_data_url(small) if small else ""

    def _readable(self, words: str) -> str:
        if not needs_readings(words, self._native):
            return words
        return self._language.with_readings(words, lambda word: self._readings.get(word, ""))

    def _name_day(self, due: date | None) -> str:
        if due is None:
            return text.NOT_SCHEDULED.text()
        if due <= self._today:
            return text.TODAY.text()
        if (due - self._today).days < DAYS_UNTIL_THE_YEAR_IS_SHOWN:
            return day_name(due, SHORT)
        return day_name(due, MONTH)


def _synonyms(item: Item) -> list[str]:
    """The accepted answers that are worth showing: other words, not the same one as its list wrote it."""
    if item.kind != "word":
        return []
    return [form for form in item.also if item.surface not in form]


def _why_no_gloss(item: Item) -> str:
    if item.gloss:
        return ""
    if CLOZE in item.cards:
        return text.NO_GLOSS_IN_A_GAP.text()
    if any(card.front for card in item.cards.values()):
        return text.NO_GLOSS_ON_A_CARD.text()
    if item.sources:
        return text.NO_GLOSS_IN_THE_LIST.text()
    return text.NO_GLOSS_YET.text()

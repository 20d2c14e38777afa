"""The vocabulary as an Anki package, with each card's schedule, reviews, recordings and pictures."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from html import escape
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import genanki

from skill.learning.marking import split_gap
from skill.learning.memory import ease_for
from skill.store.history import Log
from skill.store.media import media_files, picture_files, sound_files
from skill.store.records.course import without_gap
from skill.store.records.learner import CLOZE, LOOK, PRODUCE, RECOGNISE, Card, Item

_FIRST_DAY = date(2020, 1, 1)
_NOON = time(12, tzinfo=UTC)
_ANSWER = "{{FrontSide}}<hr id=answer>"
_REST = "<p>{{Example}}<br><i>{{Example translation}}</i></p><p>{{Notes}}</p>{{Audio}}"
_STYLE = ".card { font: 22px sans-serif; text-align: center; } p { font-size: 16px; }"


def _model(number: int, name: str, fields: str, templates: dict[str, tuple[str, str]], kind: int = 0) -> genanki.Model:
    sides = [{"name": name, "qfmt": front, "afmt": back} for name, (front, back) in templates.items()]
    named = [{"name": each} for each in fields.split(",")]
    return genanki.Model(1_760_000_000_000 + number, f"habla {name}", named, sides, _STYLE, model_type=kind)


_WORD = _model(
    1,
    "word",
    "Word,Meaning,Reading,Plural,Example,Example translation,Notes,Audio,Also,Is produced,Is recognised",
    {
        "Produce": ("{{#Is produced}}{{Meaning}}{{/Is produced}}", _ANSWER + "{{Word}} {{Reading}} {{Plural}}" + _REST),
        "Recognise": ("{{#Is recognised}}{{Word}}{{/Is recognised}}", _ANSWER + "{{Reading}} {{Meaning}}" + _REST),
    },
)
_CLOZE = _model(
    2,
    "cloze",
    "Text,Example translation,Notes,Audio",
    {"Cloze": ("{{cloze:Text}}", "{{cloze:Text}}<p>{{Example translation}}</p><p>{{Notes}}</p>{{Audio}}")},
    kind=1,
)
_OTHER = _model(3, "card", "Front,Back,Audio", {"Card": ("{{Front}}", _ANSWER + "{{Back}}{{Audio}}")})


def _html(words: str) -> str:
    """Anki's own marks, too, stay text."""
    inert = re.sub(r"\{(?=\{)|\}|:(?=:)|\[(?=sound|anki|latex|\$)", lambda mark: f"&#{ord(mark[0])};", escape(words))
    return inert.replace("\n", "<br>").replace("\x1f", " ")


class _Note(NamedTuple):
    model: genanki.Model
    fields: list[str]
    cards: dict[int, str]
    """The name of the item's card behind each of its templates."""


class _Notes:
    """The notes that one item becomes. Pictures go into the fields that there are, on the side where they belong."""

    def __init__(self, item: Item, media: Path) -> None:
        self._item, self._media = item, media
        self._audio = "".join(f"[sound:{path.name}]" for path in sound_files(item, media))
        asked = {name for card in item.cards.values() for name in card.pictures}
        self._shown_with_the_answer = self._pictures([name for name in item.pictures if name not in asked])
        self._remarks = _html("\n".join(filter(None, (item.note, item.details)))) + self._shown_with_the_answer

    def __iter__(self) -> Iterator[_Note]:
        cards = self._item.cards or {PRODUCE: Card()}
        plain = {name: card for name, card in cards.items() if not card.front}
        if PRODUCE in plain or RECOGNISE in plain:
            yield self._word(plain)
        if CLOZE in plain:
            yield self._cloze(plain[CLOZE])
        for name, card in cards.items():
            if card.front:
                yield self._two_sided(name, card)

    def _pictures(self, names: list[str]) -> str:
        return "".join(f'<img src="{escape(path.name)}">' for path in picture_files(names, self._media))

    def _word(self, cards: dict[str, Card]) -> _Note:
        item = self._item
        names = {n: name for n, name in enumerate((PRODUCE, RECOGNISE)) if name in cards}
        asked = {name: self._pictures(card.pictures) for name, card in cards.items()}
        sides = [_html(item.surface) + asked.get(RECOGNISE, ""), _html(item.gloss) + asked.get(PRODUCE, "")]
        texts = map(_html, (item.reading, item.plural, without_gap(item.sentence or ""), item.sentence_meaning))
        switches = ["y" * (n in names) for n in range(2)]
        return _Note(_WORD, [*sides, *texts, self._remarks, self._audio, _html("; ".join(item.also)), *switches], names)

    def _cloze(self, card: Card) -> _Note:
        item = self._item
        before, filler, after = map(_html, split_gap(item.sentence or f"[{item.surface}]"))
        hint = f"::{_html(item.gloss)}" if item.gloss else ""
        cloze = before + "{{c1::" + filler + hint + "}}" + after + self._pictures(card.pictures)
        return _Note(_CLOZE, [cloze, _html(item.sentence_meaning), self._remarks, self._audio], {0: CLOZE})

    def _two_sided(self, name: str, card: Card) -> _Note:
        front = _with_pictures(card.front, self._pictures(card.pictures))
        back = _with_pictures(card.back, self._shown_with_the_answer)
        return _Note(_OTHER, [front, back, self._audio], {0: name})


def _with_pictures(side: str, pictures: str) -> str:
    return pictures if pictures and side == LOOK else _html(side) + pictures


class _Collection:
    """An Anki collection of one deck, in a database that is being written."""

    def __init__(self, database: sqlite3.Connection, title: str, now: datetime) -> None:
        self._database, self._title = database, title
        self._deck = genanki.Deck(1_760_000_000_000 + sum(map(ord, title)), title)
        self._ids, self._stamp = count(int(now.timestamp() * 1000)), int(now.timestamp())
        self._moments = count()
        for model in (_WORD, _CLOZE, _OTHER):
            self._deck.add_model(model)
        genanki.Package(self._deck).write_to_db(database.cursor(), self._stamp, self._ids)
        created = int(datetime.combine(_FIRST_DAY, _NOON).timestamp())
        database.execute(
            "update col set crt = ?, conf = json_set(conf, '$.schedVer', 2, '$.creationOffset', 0)", [created]
        )

    def add_note(self, note: _Note, item: Item) -> int:
        """Returns its id. Its guid is the same in every export, so that Anki updates it."""
        key = next(self._ids)
        guid = genanki.guid_for(self._title, item.id, note.cards[0] if note.model is _OTHER else note.model.name)
        tags = " ".join("_".join(tag.split()) for tag in item.tags)
        row = (key, guid, note.model.model_id, self._stamp, f" {tags} ", "\x1f".join(note.fields), note.fields[0])
        self._database.execute("insert into notes values (?, ?, ?, ?, -1, ?, ?, ?, 0, 0, '')", row)
        return key

    def add_card(self, note: int, template: int, state: tuple[int | str, ...], log: Log) -> None:
        """Add a card with its reviews."""
        key = next(self._ids)
        row = (key, note, self._deck.deck_id, template, self._stamp, *state)
        self._database.execute("insert into cards values (?,?,?,?,?, -1, ?,?,?,?,?,?,?, 0,0,0,0, ?)", row)
        # A review's id is its time, and has to be unique. Only its day is on record.
        reviews = (
            (_milliseconds(day) + next(self._moments), key, rating, int(n > 0)) for n, (day, rating) in enumerate(log)
        )
        self._database.executemany("insert into revlog values (?, ?, -1, ?, 1, 1, 2500, 0, ?)", reviews)


def as_apkg(items: list[Item], logs: dict[tuple[str, str], Log], media: Path, title: str, now: datetime) -> bytes:
    """The package. `logs` are by item and card, and `media` is the folder of the recordings and pictures."""
    with closing(sqlite3.connect(":memory:")) as database:
        collection = _Collection(database, title, now)
        for place, item in enumerate(items):
            for note in _Notes(item, media):
                key = collection.add_note(note, item)
                for template, name in note.cards.items():
                    state = _state(item.cards.get(name), place)
                    collection.add_card(key, template, state, logs.get((item.id, name), []))
        database.commit()
        return _packaged(database.serialize(), [path for item in items for path in media_files(item, media)])


def _packaged(collection: bytes, files: list[Path]) -> bytes:
    package, numbered = BytesIO(), dict(enumerate(dict.fromkeys(files)))
    with ZipFile(package, "w", ZIP_DEFLATED) as archive:
        archive.writestr("collection.anki2", collection)
        archive.writestr("media", json.dumps({str(n): path.name for n, path in numbered.items()}))
        for n, path in numbered.items():
            archive.write(path, str(n))
    return package.getvalue()


def _milliseconds(day: int) -> int:
    return int(datetime.combine(date.fromordinal(day), _NOON).timestamp() * 1000)


def _state(card: Card | None, place: int) -> tuple[int | str, ...]:
    """Type, queue, due, interval, ease, reviews, lapses and FSRS data."""
    card = card or Card()
    if not (card.due and card.last_review and card.stability and card.difficulty):
        return 0, -card.suspended, place, 0, 0, card.reviews, card.lapses, "{}"
    due, interval = (card.due - _FIRST_DAY).days, max(card.due - card.last_review, timedelta(days=1)).days
    data = {"s": card.stability, "d": card.difficulty, "lrt": _milliseconds(card.last_review.toordinal()) // 1000}
    ease = round(1000 * ease_for(card.stability, card.difficulty))
    return 2, -1 if card.suspended else 2, due, interval, ease, card.reviews, card.lapses, json.dumps(data)

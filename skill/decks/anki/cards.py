"""What each card of a note asks for, going by the fields that its template shows."""

from collections.abc import Iterable

from skill.decks import markup
from skill.decks.fields.roles import Roles
from skill.decks.sheet import Row, Sheet, Skipped, Studied, Template
from skill.languages.citations import with_bracketed_readings
from skill.store.media import is_picture
from skill.store.records.learner import LISTEN, LOOK, PRODUCE, RECOGNISE
from skill.text import decks as text

LONGEST_SIDE = 1200
MOST_PICTURES = 3


class CardReader:
    """Names the cards, and finds the recordings and pictures, of one sheet's notes."""

    def __init__(self, sheet: Sheet, roles: Roles, skipped: Skipped) -> None:
        self._sheet, self._roles, self._skipped = sheet, roles, skipped

    def cards(self, row: Row) -> dict[str, Studied]:
        """By name. A card that asks for neither the word nor its meaning is given its own two sides."""
        if not self._sheet.templates:
            return {PRODUCE: row.cards[0]} if row.cards else {}
        cards: dict[str, Studied] = {}
        for studied in row.cards:
            template = self._template(studied)
            shown = self.pictures(row, template.question)
            if shown:
                studied.card.pictures = shown
            direction = self._direction(row, template, has_picture=bool(shown))
            if direction and direction not in cards:
                cards[direction] = studied
            elif self._give_sides(row, template, studied):
                cards[f"card {studied.number + 1}"] = studied
            else:
                self._skip(row, template)
        return cards

    def pictures(self, row: Row, columns: Iterable[int] | None = None) -> list[str]:
        """Those in the given fields, or in any, that came with the deck."""
        if not self._sheet.media:
            return []
        cells = row.cells if columns is None else [row.cells[n] for n in columns]
        names = dict.fromkeys(name for cell in cells for name in markup.pictures_in(cell))
        return [name for name in names if name in self._sheet.media and is_picture(name)][:MOST_PICTURES]

    def sounds(self, row: Row) -> list[str]:
        """The word's own first, and none that speaks the meaning."""
        if "[sound:" not in "".join(row.cells):
            return []
        roles, names = self._roles, self._sheet.columns
        columns = [n for n, cell in enumerate(row.cells) if "[sound:" in cell]
        if len(columns) > 1:
            meaning = names[roles.meaning] if roles.meaning is not None else ""
            columns = [n for n in columns if not (meaning and meaning in names[n])]
            columns.sort(key=lambda n: n == roles.sentence or "sentence" in names[n].lower())
        return [name for n in columns for name in markup.SOUND.findall(row.cells[n])][:3]

    def is_asked_by_picture(self, row: Row) -> bool:
        """Whether any card of the note shows a picture with its question."""
        return any(self.pictures(row, self._template(studied).question) for studied in row.cards)

    def _skip(self, row: Row, template: Template) -> None:
        names_a_picture = any(markup.pictures_in(row.cells[n]) for n in (*template.question, *template.answer))
        reason = text.SKIP_NO_PICTURE if names_a_picture else text.SKIP_EMPTY_SIDE
        self._skipped.add(reason, self._text(row, range(len(row.cells))).partition("\n")[0])

    def _template(self, studied: Studied) -> Template:
        if 0 <= studied.number < len(self._sheet.templates):
            return self._sheet.templates[studied.number]
        return Template([], [])

    def _direction(self, row: Row, template: Template, *, has_picture: bool) -> str | None:
        """None for a card that needs sides of its own."""
        roles = self._roles
        asked = template.question
        if has_picture:
            asked = [n for n in asked if self._text(row, [n])]
            if not self._text(row, [n for n in (roles.meaning,) if n is not None]):
                return None
        is_the_only_card = len(self._sheet.templates) == 1
        if roles.word in asked:
            return RECOGNISE if is_the_only_card or roles.meaning in template.answer else None
        if roles.meaning in asked:
            return PRODUCE
        if has_picture:
            return None
        return RECOGNISE if is_the_only_card or len(row.cards) == 1 else None

    def _give_sides(self, row: Row, template: Template, studied: Studied) -> bool:
        """False where a side would be empty."""
        card = studied.card
        answer = [column for column in template.answer if column not in template.question]
        card.front, card.back = self._text(row, template.question), self._text(row, answer)
        if not card.front and card.pictures:
            card.front = LOOK
        elif not card.front and any("[sound:" in row.cells[column] for column in template.question):
            card.front = LISTEN
        if not card.back and self.pictures(row, answer):
            card.back = LOOK
        return bool(card.front and card.back)

    def _text(self, row: Row, columns: Iterable[int]) -> str:
        fields = (with_bracketed_readings(markup.to_text(row.cells[n], is_html=self._sheet.is_html)) for n in columns)
        return markup.shortened("\n".join(filter(None, fields)), LONGEST_SIDE)

"""What a looked-up word can be: the learner's own items first, then the lexicon's entries."""

from typing import Literal, NamedTuple

from skill.lexicon.entries import Entry
from skill.lexicon.lookup import Match
from skill.lexicon.resolver import WordResolver
from skill.store.records.learner import Item

Direction = Literal["meaning of", "word for", "either"]


class Sense(NamedTuple):
    """One answer to a lookup."""

    item: Item
    """The learner's, or a fresh one."""
    is_own: bool
    match: Match | None = None

    @property
    def entry(self) -> Entry | None:
        """None for a word that only the learner or their course has."""
        return self.match.entry if self.match else None

    @property
    def is_inflected(self) -> bool:
        """Whether it was found by a form other than the dictionary's."""
        return self.match is not None and self.match.is_inflected

    @property
    def urgency(self) -> tuple[bool, bool, int]:
        """The lower, the likelier it is meant: a headword, then what a lesson teaches, then the lowest level."""
        if self.entry is None:
            return False, False, 0
        return self.is_inflected, not self.entry.is_taught, self.entry.level_number


def senses_of(query: str, direction: Direction, words: WordResolver) -> list[Sense]:
    """The best first. Asked for its meaning, a word of the language hides any meaning that is spelt alike."""
    as_word = [] if direction == "word for" else _as_word(query, words)
    if as_word and direction == "meaning of":
        return as_word
    as_meaning = _as_meaning(query, words)
    is_real = all(map(words.language.is_word, words.language.tokens(query)))
    return _distinct([*as_word, *as_meaning] if is_real else [*as_meaning, *as_word])


def _as_word(query: str, words: WordResolver) -> list[Sense]:
    matches = words.lexicon.look_up(query, words.native)
    # "Como" is a word in its own right, not "cómo" without its accent.
    is_real = all(map(words.language.is_word, words.language.tokens(query)))
    if any(match.entry.source == "bundled" for match in matches):
        items = words.own_items(query)
    else:
        items = words.by_form(query, accents_matter=is_real)
    return _merged(items, matches, words)


def _as_meaning(query: str, words: WordResolver) -> list[Sense]:
    entries = words.lexicon.by_gloss(query, words.native)
    if " " in query.strip():  # "to work" is not "the work"
        entries = [entry for entry in entries if entry.part == entries[0].part]
    matches = [Match(entry) for entry in entries]
    return _merged(words.by_meaning(query), matches, words)


def _merged(items: list[Item], matches: list[Match], words: WordResolver) -> list[Sense]:
    found = [(words.item_for_entry(match.entry), match) for match in matches]
    in_lexicon = {item.id for item, _ in found}
    others = [(item, None) for item in items if item.gloss and item.id not in in_lexicon]
    return _distinct([Sense(item, words.vocab.peek(item.id) is not None, match) for item, match in [*others, *found]])


def _distinct(senses: list[Sense]) -> list[Sense]:
    first: dict[str, Sense] = {}
    for sense in senses:
        first.setdefault(sense.item.id, sense)
    return list(first.values())

"""The one way from what someone typed to the learner's item, or to the course's word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import blake2s

from skill.languages import Language, without_accents
from skill.languages.readings import annotated, is_kana
from skill.learning.search import SearchTerms, best_matches, search_terms
from skill.learning.senses import same_sense
from skill.lexicon.entries import Entry
from skill.lexicon.lookup import Lexicon, lexicon_for
from skill.messages import clip
from skill.parsing.keywords import fold
from skill.store.draft import Rows
from skill.store.files import Json
from skill.store.records.course import Course, Headword, Word, localise, surface_tag
from skill.store.records.learner import Item, Kind

LONGEST_NAME = 100
_LEADING = re.compile(r"^(?:the|to|an?|der|die|das|sich) ")


def spelt(word: Item | Word | Headword) -> str:
    """The word as it is shown: with its reading, where it has one."""
    return annotated(word.surface, word.reading)


def new_item(surface: str, gloss: str, kind: Kind = "word", reading: str = "") -> Item:
    """An item for a word outside the course. Its id names the sense, so that bank and bench can both be el banco."""
    sense = blake2s(f"{surface}\n{gloss}".casefold().encode(), digest_size=3).hexdigest()
    key = f"{'-'.join(surface.lower().split())[:40]}-{sense}"
    return Item(id=key, surface=surface, gloss=clip(gloss, 100), kind=kind, reading=clip(reading, 60))


@dataclass(frozen=True)
class WordResolver:
    """The items that it returns are for reading. One for a course word that is not met yet is not stored."""

    vocab: Rows[Item]
    course: Course
    language: Language
    native: str

    @property
    def lexicon(self) -> Lexicon:
        """The dictionary of the course's language and variety."""
        return lexicon_for(self.language.code, self.course.language.variety)

    def resolve(self, name: str, *, own_only: bool = False) -> list[Item]:
        """The word that a learner names, by any form or by a meaning that only it has: one item for each sense."""
        if found := self.by_form(name, own_only=own_only):
            return found
        meant = self.by_meaning(name, own_only=own_only)
        return meant if len(meant) == 1 else []

    def by_form(self, typed: str, *, own_only: bool = False, accents_matter: bool = False) -> list[Item]:
        """By the first that finds anything: as typed, as a lemma, with accents, as a reading, in the lexicon."""
        if not self.language.tokens(typed) or len(typed) > LONGEST_NAME:
            return []
        for surface in self._surfaces_for(typed, accents_matter=accents_matter):
            if own := self.own_items(surface):
                return own
            word = self.course_word(surface)
            if word and not own_only:
                return [self.item_for(word)]
        matches = self.lexicon.look_up(typed, self.native) if self.lexicon.is_bundled else []
        items = [self.item_for_entry(match.entry) for match in matches if match.form == typed or not accents_matter]
        own = [item for item in items if self.vocab.peek(item.id)]
        return own if own or own_only else items[:1]

    def by_meaning(self, meaning: str, *, own_only: bool = False) -> list[Item]:
        """The words with this gloss, whatever it adds in brackets; the learner's own first."""
        wanted = fold(meaning[:LONGEST_NAME])
        if not wanted:
            return []
        keys = [row["id"] for row in self.vocab.scan() if _lists_meaning(row["gloss"], wanted)]
        found = {item.id: item for item in filter(None, map(self.vocab.peek, keys))}
        for word in self.course.headwords.values():
            is_wanted = _lists_meaning(localise(word.gloss, self.native), wanted)
            if is_wanted and (not own_only or self.vocab.peek(word.id)):
                found.setdefault(word.id, self.item_for(self.course.words[word.id]))
        return list(found.values())

    def search(self, query: str) -> list[str]:
        """The ids of the learner's items that have the query in a form, a meaning, a note or a tag; the best first."""
        language = self.language

        def terms(row: Json) -> SearchTerms:
            meanings = (row["gloss"], row.get("note", ""), *row.get("tags", ()))
            forms = (row["surface"], row.get("plural", ""), *row.get("also", ()))
            return search_terms(language, forms, row["reading"], meanings)

        return best_matches(query, ((row["id"], terms(row)) for row in self.vocab.scan()), language)

    def own_items(self, surface: str) -> list[Item]:
        """The learner's items that are spelt so, with any article or none: one for each sense."""
        keys = dict.fromkeys(key for tag in self.surface_tags(surface) for key in self.vocab.tagged(tag))
        return list(filter(None, map(self.vocab.peek, keys)))

    def course_word(self, surface: str) -> Word | None:
        """The course's word that is spelt so, with any article or none."""
        known = self.course.by_surface
        return next((known[tag] for tag in self.surface_tags(surface) if tag in known), None)

    def nearest_course_word(self, typed: str) -> Word | None:
        """The course's word, even if typed without its accents or by its reading. An inflected form is not it."""
        if word := self.course_word(typed):
            return word
        for surface in self._with_accents(typed, set(self.course.by_surface)):
            return self.course_word(surface)
        for surface in self._read_as(typed, list(self.course.headwords.values())):
            return self.course_word(surface)
        return None

    def surface_tags(self, surface: str) -> list[str]:
        """The index entries of the surface as it is, and with any article or none."""
        noun = self.language.split_article(surface)[1]
        articles = sorted(article for group in self.language.articles for article in group)
        spellings = (surface, noun, *(f"{article} {noun}" for article in articles))
        return [surface_tag(spelling) for spelling in spellings]

    def item_for(self, word: Word) -> Item:
        """The learner's item for a course word, or a fresh one."""
        return self.vocab.peek(word.id) or self.fresh_item(word)

    def fresh_item(self, word: Word) -> Item:
        """An item for a course word, with no history."""
        theme, unit = self.course.homes[word.id]
        return Item(
            **word.model_dump(include={"id", "surface", "kind", "reading", "plural"}),
            gloss=localise(word.gloss, self.native),
            theme=theme.id,
            context=localise(unit.title, self.native),
        )

    def item_for_entry(self, entry: Entry) -> Item:
        """The learner's item for this sense, or a fresh one."""
        if entry.word_id and entry.word_id in self.course.words:
            return self.vocab.peek(entry.word_id) or self.fresh_item(self.course.words[entry.word_id])
        lexeme, gloss, inflection = entry.lexeme, entry.gloss(self.native), self.language.inflection
        # A noun of either gender is asked with one article, and may be answered with the other.
        surface, *also = (inflection.citation(replace(lexeme, gender=each)) for each in lexeme.gender or [""])
        for item in self.own_items(surface):
            if item.entry == entry.id or (not item.entry and item.gloss and same_sense(item.gloss, gloss, self.native)):
                return item
        item = new_item(surface, gloss, "phrase" if entry.part == "phrase" else "word", lexeme.reading)
        item.also, item.entry = also, entry.id
        item.plural = self.language.paradigms.plural_to_learn(lexeme)
        return self.vocab.peek(item.id) or item

    def entry_of(self, item: Item) -> Entry | None:
        """The bundled entry that the item is, in its sense where that can be told."""
        lexicon = self.lexicon
        if known := lexicon.entry_of_word(item.id) or lexicon.entry(item.entry):
            return known
        lemma = self.language.split_article(item.surface)[1]
        entries = [entry for lexeme in lexicon.find(lemma) if lexeme.lemma == lemma for entry in lexicon.senses(lexeme)]
        return next((each for each in entries if same_sense(each.gloss(self.native), item.gloss, self.native)), None)

    def conjugated_entry(self, name: str) -> Entry | None:
        """The verb that is named by a form or a meaning; or any other word that has tenses, as some adjectives do."""
        entries = [match.entry for match in self.lexicon.search(name, self.native) if match.entry.source == "bundled"]
        forms = self.language.inflection.forms
        return next((each for each in entries if any(form.features.tense for form in forms(each.lexeme))), None)

    def gloss(self, item: Item) -> str:
        """In the learner's language of today, unless they have written their own."""
        word = self.course.headword(item.id)
        if word and item.gloss in word.gloss.values():
            return localise(word.gloss, self.native)
        return item.gloss

    def reading_of(self, surface: str) -> str:
        """The reading on record for exactly this spelling."""
        tag = surface_tag(surface)
        known = (*map(self.vocab.peek, self.vocab.tagged(tag)), self.course.by_surface.get(tag))
        return next((each.reading for each in known if each and each.reading), "")

    def knows_reading(self, kanji: str, reading: str) -> bool:
        """Whether the learner knows a word that is these kanji, read so, with nothing but kana after them."""
        tags = self.vocab.tags(surface_tag(kanji))
        items = filter(None, (self.vocab.peek(key) for tag in tags for key in self.vocab.tagged(tag)))
        written = (spelt(item) for item in items if item.status == "known")
        return any(is_kana(each.replace(f"{kanji}（{reading}）", reading, 1)) for each in written)

    def _surfaces_for(self, typed: str, *, accents_matter: bool) -> Iterator[str]:
        yield typed
        noun = self.language.split_article(typed)[1]
        yield from self.language.headwords(self.language.dictionary_form(noun))
        if not accents_matter:
            yield from self._with_accents(typed, self.vocab.tags("surface:").union(self.course.by_surface))
        if self.language.script_concept:
            own = [item for item in self.vocab.frozen() if item.reading]
            yield from self._read_as(typed, [*own, *self.course.headwords.values()])

    def _with_accents(self, typed: str, known_tags: set[str]) -> list[str]:
        wanted = set(self.surface_tags(typed))
        accented = (tag for tag in known_tags if not tag.isascii() and without_accents(tag) in wanted)
        return sorted(tag.removeprefix("surface:") for tag in accented)

    def _read_as(self, typed: str, words: list[Item | Headword]) -> Iterator[str]:
        if not self.language.script_concept:
            return
        surfaces = {spelt(word): word.surface for word in words}
        found = self.language.respelling(typed, list(surfaces))
        if found and found[1] is None:
            yield surfaces[found[0]]


def _lists_meaning(gloss: str, wanted: str) -> bool:
    listed = gloss.partition(" (")[0]
    is_verb = wanted.startswith("to ")  # "to work" is not "the work"
    if is_verb and not listed.startswith("to ") and f" {wanted}" not in listed:
        return False
    return _LEADING.sub("", wanted) in (_LEADING.sub("", fold(each)) for each in listed.split(", "))

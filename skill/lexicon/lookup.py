"""From a form, a lemma, a reading or a gloss to the entries of a language."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from skill.course.files import DEFAULT_COURSE, bundled_courses
from skill.languages import WORD, language_for, normal
from skill.languages.inflection import LONGEST_WORD
from skill.languages.lexemes import Analysis, Lexeme
from skill.lexicon import freedict, glosses
from skill.lexicon.bundled import Bundle, bundle_for
from skill.lexicon.entries import Entry
from skill.lexicon.index import Index, Progress

MOST_SUGGESTIONS = 3
_AROUND_A_WORD = " .,;:!?¡¿\"'“”„‘’«»()「」『』。、"
_UNRANKED = 1_000_000
_SPELLINGS_KEPT = 256

# How many levels sooner or later a learner is taken to mean a word, when several fit what they typed.
_IS_HEADWORD = -1.5
_OTHER_CAPITALS = 2
_IS_TAUGHT = -0.5
_LATER_SENSE = 0.6
_HAS_A_WARNING = 2


class Match(NamedTuple):
    """An entry that was found, and how."""

    entry: Entry
    form: str = ""
    """The form that was found, with any accents that the query lacked. Empty if the query was a gloss."""
    analyses: tuple[Analysis, ...] = ()
    """Each thing that the form can be, as in "third person singular, preterite"."""

    @property
    def is_inflected(self) -> bool:
        """Whether it was found by a form other than the dictionary's."""
        lexeme = self.entry.lexeme
        return bool(self.analyses) and self.form.lower() not in (lexeme.lemma.lower(), lexeme.reading)


class Lexicon:
    """The dictionary of one language. It calls no model and stores nothing of the learner's. See `lexicon_for`."""

    def __init__(self, code: str, bundle: Bundle | None) -> None:
        self.language = language_for(code)
        self._index = Index(bundle) if bundle else None
        self._with_spelling = lru_cache(maxsize=_SPELLINGS_KEPT)(self._query_spelling)

    @property
    def is_bundled(self) -> bool:
        """Whether habla has entries of its own for the language."""
        return self._index is not None

    def prepare(self, progress: Progress | None = None) -> None:
        """Build the index now, if it is missing. Otherwise the first query does, without progress."""
        if self._index:
            self._index.open(progress)

    def warm_up(self) -> None:
        """The same for a process that stays up, and should not keep the memory that building takes."""
        if self._index:
            self._index.build_apart()
            self._index.open()

    def search(self, text: str, native: str = "en") -> list[Match]:
        """What a dictionary's search box finds: the text as a word of the language, and then as a meaning."""
        as_word = self._as_spelt(text)
        as_meaning = [Match(entry) for entry in self.bundled_by_gloss(text, native)]
        matches = [*as_word, *as_meaning]
        if not as_word:
            matches += self._as_typed(text)
        if not matches:
            matches = self.look_up(text, native) or [Match(entry) for entry in self.by_gloss(text, native)]
        return _distinct(matches)

    def look_up(self, text: str, native: str = "en") -> list[Match]:
        """The entries for a word or phrase in any form, best first. Accents, an article and the script are forgiven."""
        matches = self._as_spelt(text) or self._as_typed(text)
        word = self.language.split_article(_cleaned(text))[1]
        if word and all(_is_compound(match) for match in matches):
            # A compound's own meaning is better than that of its last part.
            installed = freedict.look_up(word, self.language, native, familiarity)
            matches = [*(Match(entry, word) for entry in installed), *matches]
        return matches

    def by_gloss(self, text: str, native: str = "en") -> list[Entry]:
        """The entries that mean this, best first. The text may be in the learner's own language or in English."""
        if not _cleaned(text):
            return []
        return self.bundled_by_gloss(text, native) or freedict.translate(_cleaned(text), self.language, native)

    def bundled_by_gloss(self, text: str, native: str = "en") -> list[Entry]:
        """The same, without asking an installed dictionary."""
        cleaned = _cleaned(text)
        if self._index is None or not cleaned:
            return []
        exact, bare, loose = glosses.keys(cleaned)
        is_cited = glosses.exact_key(cleaned) != bare  # "to book" asks for the verb; "book" for either
        for keys in ([exact, bare] if is_cited else [bare], [loose]):
            for code in dict.fromkeys([native, "en"]):
                found = [each for key in keys for each in sorted(self._index.with_gloss(code, key), key=_fit)]
                if found:
                    return list(dict.fromkeys(entry for entry, _ in found))
        return []

    def readings(self, form: str) -> list[Analysis]:
        """Every way to read a form as one of a bundled entry. It must be spelt right, capitals aside."""
        return self.language.inflection.analyses(_storable(form), self.find)

    def find(self, spelling: str) -> list[Lexeme]:
        """The lexemes that have a spelling, commonest first: the `find` that `Inflection` asks for."""
        entries = sorted(self._with_spelling(spelling.lower()), key=_rank)
        return list(dict.fromkeys(entry.lexeme for entry in entries))

    def senses(self, lexeme: Lexeme) -> list[Entry]:
        """A lexeme's entries, the one that a learner needs first."""
        return [entry for entry in self._with_spelling(lexeme.lemma.lower()) if entry.lexeme == lexeme]

    def entry(self, entry_id: str) -> Entry | None:
        """The bundled entry with this id."""
        return self._index.with_id(entry_id) if self._index else None

    def entry_of_word(self, word_id: str) -> Entry | None:
        """The entry of a bundled course's word."""
        return self._index.with_word_id(word_id) if self._index else None

    def untaught(self, lowest_level: int) -> Iterable[Entry]:
        """The words that no bundled lesson teaches, from this `level_number` up, commonest first."""
        return self._index.untaught(lowest_level) if self._index else ()

    def words(self, text: str) -> list[str]:
        """Running text cut into the words to look up. Japanese needs no analyser for it."""
        return self.language.inflection.words(_storable(text), self.find)

    def forms(self, entry: Entry) -> list[str]:
        """Every simple form of the entry, once each, as it is written alone."""
        if entry.source != "bundled":  # nothing is known of how it inflects
            return []
        return list(dict.fromkeys(form.text for form in self.language.inflection.forms(entry.lexeme)))

    def near(self, text: str) -> list[str]:
        """Known spellings that an unknown word may be a slip for, likeliest first."""
        word = self.language.in_script(self.language.split_article(_cleaned(text))[1]).lower()
        if self._index is None or len(word) < 3:
            return []
        slips = 1 if len(word) < 7 or not self.language.has_spaces else 2
        candidates = set(self._index.spellings_like(word, slips)) - {word}
        close = process.extract(word, sorted(candidates), scorer=OSA.distance, score_cutoff=slips, limit=20)
        sound = self.language.sound(word) if word.isascii() else None

        def likelihood(found: tuple[str, float, int]) -> tuple[bool, float, int]:
            spelling, distance, _ = found
            sounds_alike = sound is not None and self.language.sound(spelling) == sound
            return not sounds_alike, distance, min(map(_rank, self._with_spelling(spelling)))

        best = sorted(close, key=likelihood)[:MOST_SUGGESTIONS]
        return [self._with_capitals(spelling, self.find(spelling)[0]) for spelling, _, _ in best]

    def _query_spelling(self, spelling: str) -> list[Entry]:
        return self._index.with_spelling(spelling) if self._index else []

    def _with_capitals(self, spelling: str, lexeme: Lexeme) -> str:
        """A spelling in lower case, as the lexeme writes it."""
        forms = self.language.inflection.forms(lexeme)
        return next((form.text for form in forms if form.text.lower() == spelling), spelling)

    def _as_spelt(self, text: str) -> list[Match]:
        cleaned = _cleaned(text)
        article, noun = self.language.split_article(cleaned)
        matches = self._matches([cleaned])
        if article and all(match.is_inflected for match in matches):  # "las luces" is also "you show them"
            matches = self._matches([noun], article) or matches
        return matches or self._inflected_phrase(cleaned)

    def _as_typed(self, text: str) -> list[Match]:
        """What the text is without accents or punctuation, with its umlauts spelt out, or in Latin letters."""
        cleaned = _cleaned(text)
        if self._index is None or not cleaned:
            return []
        article, noun = self.language.split_article(cleaned)
        for typed in dict.fromkeys([cleaned, noun]):
            spellings = []
            for key in dict.fromkeys(map(self.language.search_key, (typed, self.language.in_script(typed)))):
                spellings += [key, *self._index.respellings(key)]
            matches = self._matches(spellings, article)
            if matches:
                return matches
        return []

    def _inflected_phrase(self, text: str) -> list[Match]:
        """A phrase that begins with a verb, in any of its forms: "tengo que", "me di cuenta"."""
        words = text.split()
        for length in range(1, min(len(words), 4)):
            verbs = (each for each in self.readings(" ".join(words[:length])) if each.lexeme.part == "verb")
            for analysis in verbs:
                phrases = (" ".join([verb, *words[length:]]) for verb in self.language.headwords(analysis.lexeme.lemma))
                entries = [entry for phrase in phrases for entry in self._with_spelling(phrase.lower())]
                if entries:
                    return [Match(entry, text, (analysis._replace(lexeme=entry.lexeme),)) for entry in entries]
        return []

    def _matches(self, spellings: Iterable[str], article: str = "") -> list[Match]:
        matches = []
        for spelling in dict.fromkeys(spellings):
            analyses = self.readings(spelling)
            for lexeme in dict.fromkeys(analysis.lexeme for analysis in analyses):
                own = tuple(analysis for analysis in analyses if analysis.lexeme == lexeme)
                matches += [Match(entry, spelling, own) for entry in self.senses(lexeme)]

        # A lemma is as likely as its likeliest sense, and its senses stay in the order in which they were written.
        likeliest: dict[str, tuple[bool, float, int]] = {}
        for match in sorted(matches, key=self._likelihood):
            likeliest.setdefault(match.entry.lemma, self._likelihood(match))

        def order(match: Match) -> tuple[int, tuple[bool, float, int], str, int]:
            entry = match.entry
            place = self._with_spelling(entry.lemma.lower()).index(entry)
            return self._misfit(article, entry), likeliest[entry.lemma], entry.lemma, place

        ordered = sorted(matches, key=order)
        return [
            Match(each.entry, self._with_capitals(each.form.lower(), each.entry.lexeme), each.analyses)
            for each in ordered
        ]

    def _likelihood(self, match: Match) -> tuple[bool, float, int]:
        entry, form = match.entry, match.form
        level: float = entry.level_number
        if not match.is_inflected:
            level += _IS_HEADWORD
        if self.language.capitalises_nouns and form[0].isupper() != entry.lemma[0].isupper():
            level += _OTHER_CAPITALS
        is_derived = all(analysis.derivation for analysis in match.analyses)
        return is_derived, level, _rank(entry)

    def _misfit(self, article: str, entry: Entry) -> int:
        """After an article, nouns come first, and of those the one that is cited with it: die Leiter, der Leiter."""
        if not article or self.language.inflection.citation(entry.lexeme) == f"{article} {entry.lemma}":
            return 0
        return 1 if entry.part == "noun" else 2


def lexicon_for(code: str, variety: str = "") -> Lexicon:
    """The lexicon for a course's `language.code` and `language.variety`. Learners and threads share it."""
    return _shared(code, bundle_for(code, variety))


_shared = cache(Lexicon)


def _storable(text: str) -> str:
    """Without the half characters that stand for undecodable bytes, which SQLite refuses."""
    return text.encode(errors="replace").decode()


def _cleaned(text: str) -> str:
    """The query without the punctuation around it. Empty if it cannot be a word or a phrase."""
    cleaned = " ".join(normal(_storable(text[: 10 * LONGEST_WORD])).split()).strip(_AROUND_A_WORD)
    return cleaned if WORD.search(cleaned) and len(cleaned) <= LONGEST_WORD else ""


def _rank(entry: Entry) -> int:
    return entry.rank or _UNRANKED


def _fit(found: tuple[Entry, int]) -> tuple[float, int]:
    """An easy word is meant before a hard one, and above all if this is its first meaning."""
    entry, place = found
    level: float = entry.level_number + min(place, 1)
    if entry.is_taught:
        level += _IS_TAUGHT
    elif not entry.id.endswith(":1"):
        level += _LATER_SENSE
    if glosses.has_a_warning(entry.gloss("en")):
        level += _HAS_A_WARNING
    return level, _rank(entry)


def _is_compound(match: Match) -> bool:
    return bool(match.analyses) and all(analysis.derivation == "compound" for analysis in match.analyses)


def _distinct(matches: list[Match]) -> list[Match]:
    first: dict[str, Match] = {}
    for match in matches:
        first.setdefault(match.entry.id, match)
    return list(first.values())


def familiarity(gloss: str, native: str) -> int | None:
    """How plain a word of the learner's language is: the lowest level at which a bundled entry means it."""
    entries = lexicon_for(bundled_courses()[DEFAULT_COURSE].code).bundled_by_gloss(gloss, native)
    return min((entry.level_number for entry in entries), default=None)

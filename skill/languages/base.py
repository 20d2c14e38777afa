"""What the tutor needs to know about a language's words, behind one small interface."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal

from skill import cldr
from skill.languages import dictionary, others, spelling
from skill.languages.articles import ARTICLES, INFINITIVE_MARKERS, ArticleGroup
from skill.languages.citations import Citations
from skill.languages.grammar import Grammar
from skill.languages.inflection import Inflection
from skill.languages.paradigms import Paradigms
from skill.languages.spelling import WORD, normal, without_accents

__all__ = ["WORD", "Language", "Respelling", "Slip", "normal", "without_accents"]

Slip = Literal["accent", "spacing", "typo", "capital", "umlaut", "long vowel"]
Respelling = tuple[str, Slip | None]
"""The text that an answer is another spelling of, and the slip in that spelling if it is one."""

_SCRIPTS = {
    "Latn": ("LATIN",),
    "Jpan": ("CJK", "HIRAGANA", "KATAKANA"),
    "Hans": ("CJK",),
    "Hant": ("CJK",),
    "Kore": ("HANGUL",),
}
_WITHOUT_SPACES = ("Jpan", "Hans", "Hant", "Thai", "Laoo", "Khmr", "Mymr")
_HALF_SPACE = "\u200c"
_ARTICLE_AND_NOUN = re.compile(r"(\w+['’ʼ´`]|\w+(?=\s))\s*(\S.*)", re.DOTALL)


class Language:
    """Serves any language; subclasses add what is particular to one."""

    code = ""
    """ISO 639."""

    articles: tuple[frozenset[str], ...] = ()
    """Articles that can stand for each other in front of the same noun."""

    inflection = Inflection()
    """How its words change."""
    paradigms = Paradigms(inflection)
    """How its forms are tabled and drilled."""
    citation_style = Citations
    """How word lists write them."""

    function_words: frozenset[str] = frozenset()
    short_forms: Mapping[str, str] = {}
    """Clipped and informal words, each with the word that it stands for."""
    capitals_mark_names = True
    shared_forms: tuple[set[str], ...] = ()
    """Pairs of words with forms in common that look like neither, so that the lemmatiser can only guess."""

    script = ""
    """An ISO 15924 code; by default the one that the language is usually written in."""
    capitalises_nouns = False
    script_concept: str | None = None
    """The concept that teaches the script. Until it is solid, beginners are shown Latin letters too."""
    voice = ""
    """The Piper voice that speaks it."""
    voice_needs = ""
    """A module that the voice needs, which comes with Piper's extra for the language."""
    code_page = ""
    """How Windows saves its text, where that is not as Western European."""
    spelt_out: Mapping[str, str] = {}
    """Letters of its alphabet, and the customary way to write them without their key."""
    spelt_out_slip: Slip = "accent"

    def __init__(self, code: str) -> None:
        self.code = code
        self._script = self.script or cldr.usual_script(code)
        self._article_groups = tuple(map(ArticleGroup, self.articles)) or ARTICLES.get(code, ())
        self.articles = tuple(group.articles for group in self._article_groups)
        self._all_articles = frozenset().union(*self.articles)
        self.citations = self.citation_style(self)
        self.has_readings = self._script != "Latn"
        self.is_right_to_left = self._script in ("Arab", "Hebr", "Thaa", "Syrc", "Nkoo")
        self.has_spaces = self._script not in _WITHOUT_SPACES
        self.is_written_in_hanzi = self._script in ("Hans", "Hant")
        self.voice = self.voice or others.VOICES.get(code, "")
        self.whisper_code = others.WHISPER_CODES.get(code, code)
        self.code_page = self.code_page or others.CODE_PAGES.get(code, "")
        self.spelt_out = self.spelt_out or others.SPELT_OUT.get(code, {})
        self._to_spelt_out = str.maketrans(dict(self.spelt_out))
        self._to_stand_ins = str.maketrans(others.STAND_INS.get(code, {}))

    @cached_property
    def grammar(self) -> Grammar:
        """What can be wrong with a sentence."""
        return Grammar()

    @cached_property
    def _letter_names(self) -> tuple[str, ...]:
        return _SCRIPTS.get(self._script) or (cldr.script_name(self._script).upper(),)

    def could_own(self, word: str) -> bool:
        """For telling languages apart: the word is in this script and, if that is Latin, in this dictionary."""
        in_script = unicodedata.name(word[0], "").startswith(self._letter_names)
        return in_script and (self.has_readings or self.is_word(word.lower()))

    def as_typed(self, token: str) -> str:
        """A token with stand-ins for the letters that keyboards make hard: coeur for cœur, елка for ёлка."""
        return spelling.with_stand_ins(token).translate(self._to_stand_ins)

    def keyboard_spellings(self, text: str) -> set[str]:
        """Two texts that share one of these differ only in what a keyboard makes hard."""
        gap = " " * self.has_spaces
        # Persian's half space is typed as a space, or left out.
        spacings = {text, text.replace(_HALF_SPACE, "")}
        return {self.as_typed(gap.join(self.tokens(each))) for each in spacings}

    def spell_out(self, text: str) -> str:
        """The text's words as they are written without the alphabet's own letters: schoen for schön."""
        return " ".join(self.tokens(text)).translate(self._to_spelt_out)

    def respelling(self, answer: str, candidates: list[str]) -> Respelling | None:
        """The candidate that the answer is another spelling of, and the slip in that spelling if it is one."""
        typed = self.keyboard_spellings(answer)
        for candidate in candidates:
            if typed & self.keyboard_spellings(candidate):
                return candidate, None
        if self.spelt_out:
            spelt_out = self.spell_out(answer)
            for candidate in candidates:
                if self.spell_out(candidate) == spelt_out:
                    return candidate, self.spelt_out_slip
        return None

    def search_key(self, text: str) -> str:
        """The text as search compares it, whatever its case, accents, ligatures, apostrophes, kana and vowel marks."""
        return spelling.search_key(text)

    def search_spellings(self, text: str) -> list[str]:
        """The text, and the other ways in which someone who looks for it may write it."""
        if self.spelt_out:
            return [text, self.spell_out(text)]
        return [text]

    def sound(self, text: str) -> str:
        """A key that is the same for spellings that a listener could not tell apart."""
        return without_accents(self.as_typed("".join(self.tokens(text))))

    def in_script(self, answer: str) -> str:
        """An answer that was typed in Latin letters, in the language's own."""
        return answer

    def comparable(self, answer: str, expected: str) -> tuple[str, str]:
        """The two texts in one script, so that their letters can be compared."""
        return answer, expected

    def is_script_drill(self, concept: str | None) -> bool:
        """Whether an exercise on this concept practises reading the script."""
        return concept is not None and concept == self.script_concept

    def is_transliteration(self, text: str) -> bool:
        """Whether the text is in Latin letters, in a language that has a script to learn."""
        return self.script_concept is not None and normal(text).isascii()

    def romanised(self, text: str) -> str:
        """The text in Latin letters; empty where the language needs none, or code cannot tell."""
        return ""

    def with_readings(self, text: str, reading_of: Callable[[str], str]) -> str:
        """The text with any reading that it lacks. `reading_of` gives those of the words on record."""
        return text

    def chunks(self, sentence: str) -> list[str]:
        """The pieces for a word bank."""
        return WORD.findall(sentence)

    def tokens(self, text: str) -> list[str]:
        """The text's words, in lower case."""
        return WORD.findall(spelling.lower(normal(text)))

    def lemma(self, token: str) -> str:
        """The token's dictionary form, or the token itself if it is unknown."""
        return dictionary.lemma(token, self.code)

    def lemmas(self, text: str) -> list[tuple[str, str]]:
        """Each word as written, with its dictionary form."""
        words = WORD.findall(normal(text))
        if self.capitals_mark_names:
            return [(word, self.lemma(spelling.lower(word))) for word in words]
        return [(word, self.lemma(word)) for word in words]

    def headwords(self, lemma: str) -> list[str]:
        """The ways in which a word list may cite a lemma."""
        return [lemma]

    def dictionary_form(self, text: str) -> str:
        """The text with each word in its dictionary form."""
        return " ".join(lemma for _, lemma in self.lemmas(text))

    def contains(self, text: str, words: str) -> bool:
        """Whether the words stand together in the text, whatever their case and accents."""
        gap = " " * self.has_spaces
        whole, part = (gap.join(self.tokens(without_accents(each))) for each in (text, words))
        return bool(part) and f"{gap}{part}{gap}" in f"{gap}{whole}{gap}"

    def is_word(self, token: str) -> bool:
        """Whether the dictionary has the token, in any form."""
        return dictionary.is_word(token, self.code)

    def could_be_word(self, token: str) -> bool:
        """Whether it is a word, or would be with its accents."""
        return self.is_word(token)

    def accent_changes_form(self, typed: str, expected: str) -> bool:
        """Whether two tokens that differ only in accents are different forms, not one form misspelt."""
        return False

    def error_class(self, given: str, wanted: str) -> str | None:
        """The concept that writing one word for another plainly belongs to."""
        return None

    def has_wrong_article(self, answer: str, expected: str) -> bool:
        """Whether the answer has an article that its noun cannot take, going by the expected sentence."""
        return False

    def without_subject(self, answer: str, verbs: list[str]) -> str:
        """For a gap that asks for one of these verb forms, where a learner may well add the subject pronoun."""
        return answer

    def split_article(self, text: str) -> tuple[str, str]:
        """The leading article, in lower case and empty if there is none, and the rest: l' and eau for L’eau."""
        found = _ARTICLE_AND_NOUN.fullmatch(text.strip())
        if found is None:
            return "", text
        article = re.sub("[’ʼ´`]", "'", found[1].lower())
        if article not in self._all_articles:
            return "", text
        return article, found[2]

    def with_any_article(self, noun: str) -> list[str]:
        """The noun with each article that could stand in front of it, whatever its gender."""
        articles = {article for group in self._article_groups if group.fits(noun) for article in group.articles}
        return [_with_article(article, noun) for article in sorted(articles)]

    def citation_forms(self, surface: str) -> list[str]:
        """Other ways to name a word on its own: without its article or its "to", or with an equivalent article."""
        article, noun = self.split_article(surface)
        if article:
            groups = self._groups_of(article, noun) or [frozenset()]
            equivalents = frozenset.intersection(*groups) - {article}
            return [noun, *(_with_article(other, noun) for other in sorted(equivalents))]
        words = surface.split()
        if len(words) == 2 and words[0].lower() == INFINITIVE_MARKERS.get(self.code):
            return [words[1]]
        return []

    def article_may_be_right(self, answer: str, expected: str) -> bool:
        """Whether the answer is the expected noun, with an article that the expected one does not rule out.

        L'arbre does not show its gender, so code cannot judge un arbre.
        """
        given_article, given_noun = self.split_article(answer)
        article, noun = self.split_article(expected)
        if self.keyboard_spellings(given_noun).isdisjoint(self.keyboard_spellings(noun)):
            return False
        return any(given_article in group for group in self._groups_of(article, noun))

    def _groups_of(self, article: str, noun: str) -> list[frozenset[str]]:
        return [group.articles for group in self._article_groups if article in group.articles and group.fits(noun)]


def _with_article(article: str, noun: str) -> str:
    if article.endswith("'"):
        return article + noun
    return f"{article} {noun}"

"""Entries from the FreeDict dictionaries that Debian installs, for rarer words and for other languages."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from skill import cldr
from skill.languages import Language
from skill.languages.lexemes import Lexeme, Part
from skill.languages.readings import KANJI, is_kana
from skill.lexicon import dictd, glosses
from skill.lexicon.entries import Entry

FOLDER = Path("/usr/share/dictd")
MOST_SENSES = 4
MOST_EQUIVALENTS = 3

Familiarity = Callable[[str, str], int | None]
"""For a word of the learner's language, and that language: 0 for a beginner's word, up to 5; None for a rare one."""

_PACKAGED = {
    "eng": "afr ara ces cym dan deu ell epo fin fra gle hrv hun isl ita jpn kha kur lat lit nld pol por slk slv spa srp"
    " swe swh tur",
    "deu": "afr eng fin fra gla ita jpn kha kur lat nld pol por san spa swe tur",
}
"""The languages that Debian 12 has a dictionary from, into English and into German."""
_PARTS: dict[str, Part] = {
    "pn": "name",
    "n": "noun",
    "noun": "noun",
    "v": "verb",
    "vt": "verb",
    "vi": "verb",
    "verb": "verb",
    "adj": "adjective",
    "adjective": "adjective",
    "adv": "adverb",
    "adverb": "adverb",
    "prep": "preposition",
    "conj": "conjunction",
    "pron": "pronoun",
    "num": "numeral",
    "int": "interjection",
}
_GENDERS = {"m": "m", "masc": "m", "f": "f", "fem": "f", "neut": "n"}
_NUMBER = re.compile(r"^\d+\.", re.MULTILINE)
_REMARK = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\{[^{}]*\}|\((?:[^()]|\([^()]*\))*\)")
_PRONUNCIATION = re.compile(r"(?<= )/[^/]*/")
_ASIDE = re.compile(r"\s{2,}(?:Note:|Synonyms?:|\")|\s*see:")
_KANA_NOTE = re.compile(r"\s*Note: word usually written using kana alone")
"""The Japanese dictionaries run this note into the gloss."""
_PLACEHOLDER = re.compile(r"\b(?:sb|sth|jdn|jdm|jds|etw)\.(?:'s)?/?")
_NOT_FOR_BEGINNERS = re.compile(r"\[(?:vulg|slang|obs|dated|archaic|ugs|coll|pej|veraltet|humor)")

# A sense's cost, in levels of familiarity. The cheapest comes first.
_RARE = 5
_EACH_LATER_SENSE = 1.5
_EACH_LATER_EQUIVALENT = 1.5
_MARKED = 2
_OTHER_WORD = 6
_EACH_EXAMPLE = -0.5
_MOST_EXAMPLES = 6


class Sense(NamedTuple):
    """A sense as the dictionary gives it."""

    lexeme: Lexeme
    equivalents: tuple[str, ...]
    place: int
    """Among the numbered senses of its article."""
    examples: int
    is_marked: bool
    """As slang, dated or the like."""


def installed(source: str, target: str) -> Path | None:
    """The index of the dictionary from one language to another, by their ISO 639 codes."""
    for path in sorted(FOLDER.glob("freedict-???-???.index")):
        if [cldr.short_code(code) for code in path.stem.split("-")[1:]] == [source, target]:
            return path
    return None


def package_for(code: str, native: str) -> str | None:
    """The Debian package that glosses a language in the learner's own, else in English."""
    for wanted in (native, "en"):
        for target, sources in _PACKAGED.items():
            for source in sources.split():
                if (cldr.short_code(source), cldr.short_code(target)) == (code, wanted):
                    return f"dict-freedict-{source}-{target}"
    return None


def look_up(word: str, language: Language, native: str, familiarity: Familiarity) -> list[Entry]:
    """The senses of a word in any form, the one that a learner needs first."""
    for target in dict.fromkeys([native, "en"]):
        index = installed(language.code, target)
        if index is None:
            continue
        for headword in _headwords(word, language):
            ranked = sorted(senses(index, headword), key=lambda sense: _cost(sense, headword, target, familiarity))
            if ranked:
                return _entries(ranked, target, familiarity)
    return []


def translate(meaning: str, language: Language, native: str) -> list[Entry]:
    """The words for a meaning, from a dictionary that leads out of the learner's language or English."""
    for source in dict.fromkeys([native, "en"]):
        index = installed(source, language.code)
        found = senses(index, glosses.bare_key(meaning)) if index else []
        found.sort(key=lambda sense: (sense.lexeme.part == "name", sense.is_marked, -sense.examples))
        firsts = {sense.equivalents[0]: sense for sense in reversed(found)}
        words = list(dict.fromkeys(sense.equivalents[0] for sense in found))[:MOST_SENSES]
        if words:
            return [_entry(Lexeme(word, firsts[word].lexeme.part), 1, {source: meaning}) for word in words]
    return []


def senses(index: Path, headword: str) -> list[Sense]:
    """A headword's senses in the dictionary's own order."""
    return [sense for article in dictd.articles(index, headword) for sense in _senses_in(article, headword)]


def _headwords(word: str, language: Language) -> Iterator[str]:
    yield word
    if language.has_spaces and " " not in word:
        yield language.lemma(word)


def _senses_in(article: str, headword: str) -> Iterator[Sense]:
    heading, _, body = article.partition("\n")
    lexeme = _lexeme(heading, body, headword)
    blocks = _NUMBER.split(body)[1:] or [body]
    for place, block in enumerate(blocks):
        lines = [line for line in _KANA_NOTE.sub("\n", block).splitlines() if not _ASIDE.match(line)]
        # The first line with words outside brackets has the translations; any later one defines the headword.
        line = next((line for line in lines if _equivalents(line)), None)
        if line:
            examples = block.count('"  - ')
            is_marked = bool(_NOT_FOR_BEGINNERS.match(line.strip()))
            yield Sense(lexeme, _equivalents(line), place, examples, is_marked)


def _lexeme(heading: str, body: str, headword: str) -> Lexeme:
    names = [name.strip() for name in _REMARK.sub("", _PRONUNCIATION.sub("", heading)).split(",")]
    lemma = next((name for name in names if name.lower() == headword.lower()), names[0])
    reading = next(filter(is_kana, names), "") if KANJI.search(lemma) else ""
    grammar = re.search("<(.*?)>", heading) or re.match(r"(?:1\. )?\((.*)", body)
    tags = re.findall(r"\w+", grammar[1].lower()) if grammar else []
    part: Part = next((_PARTS[tag] for tag in tags if tag in _PARTS), "phrase")
    gender = next((_GENDERS[tag] for tag in tags if tag in _GENDERS), "")
    return Lexeme(lemma, part, gender if part == "noun" else "", reading, "inv")


def _equivalents(line: str) -> tuple[str, ...]:
    bare = _PLACEHOLDER.sub("", _REMARK.sub("", _PRONUNCIATION.sub("", line)))
    words = (" ".join(each.split()) for each in re.split("[,;]", re.sub(r" \d+\.$", "", bare)))
    return tuple(dict.fromkeys(word for word in words if any(map(str.isalpha, word))))


def _word_costs(sense: Sense, native: str, familiarity: Familiarity) -> dict[str, float]:
    costs = {}
    for place, word in enumerate(sense.equivalents[: 2 * MOST_EQUIVALENTS]):
        level = familiarity(word, native)
        costs[word] = (_RARE if level is None else level) + place * _EACH_LATER_EQUIVALENT
    return costs


def _cost(sense: Sense, headword: str, native: str, familiarity: Familiarity) -> float:
    """A dictionary's order is unfit to teach by: one begins Hund with "mine car"."""
    cost = min(_word_costs(sense, native, familiarity).values())
    cost += sense.place * _EACH_LATER_SENSE + min(sense.examples, _MOST_EXAMPLES) * _EACH_EXAMPLE
    if sense.is_marked:
        cost += _MARKED
    if sense.lexeme.lemma != headword or sense.lexeme.part == "name":
        cost += _OTHER_WORD
    return cost


def _entries(ranked: list[Sense], native: str, familiarity: Familiarity) -> list[Entry]:
    entries: list[Entry] = []
    given: set[tuple[Part, str]] = set()
    for sense in ranked:
        costs = _word_costs(sense, native, familiarity)
        words = sorted(costs, key=costs.__getitem__)[:MOST_EQUIVALENTS]
        if (sense.lexeme.part, words[0]) in given:
            continue
        given.update((sense.lexeme.part, word) for word in words)
        if native == "en" and sense.lexeme.part == "verb":
            words = [f"to {word.removeprefix('to ')}" for word in words]
        entries.append(_entry(sense.lexeme, len(entries) + 1, {native: ", ".join(words)}))
        if len(entries) == MOST_SENSES:
            break
    return entries


def _entry(lexeme: Lexeme, number: int, meanings: dict[str, str]) -> Entry:
    return Entry(f"freedict:{lexeme.lemma}:{number}", lexeme, meanings, source="freedict")

"""A language's code from its name."""

import re
from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from skill import cldr
from skill.parsing.keywords import fold, mention_length

_ALSO_CALLED = {
    "de": "deutscher deutsche deutschland germany",
    "en": "american british england anglais inglese inglês engels angielski английский 英語 英语 영어",
    "es": "castellano",
    "fa": "farsi",
    "fil": "Filipino tagalog",
    "fr": "français",
    "it": "italiano",
    "ja": "日本語 nihongo",
    "nl": "nederlands",
    "pl": "polski",
    "pt": "português",
    "ru": "русский",
    "tr": "türkçe",
    "uk": "українська",
    "yue": "Cantonese kantonesisch cantonés",
    "zh": "中文 mandarin",
}
_VARIETIES = {
    "Mexican": "mexican|mexikanisch\\w*|mexicano",
    "Latin American": "latin american|lateinamerikanisch\\w*|latinoamericano",
    "European": "european|europaisch\\w*|europeo|castilian|peninsular",
    "Argentinian": "argentin\\w+|rioplatense",
    "Colombian": "colombian|kolumbianisch\\w*|colombiano",
    "Brazilian": "brazilian|brasilianisch\\w*|brasileno",
    "Canadian": "canadian|kanadisch\\w*|quebec",
    "Austrian": "austrian|osterreichisch\\w*",
    "Swiss": "swiss|schweizer",
    "Egyptian": "egyptian|agyptisch\\w*",
    "American": "american|amerikanisch\\w*",
    "British": "british|britisch\\w*",
}
_HOMELANDS = {
    "Mexican": "mexico|mexiko",
    "Latin American": "latin america|south america|lateinamerika|sudamerika|latinoamerica|america latina",
    "European": "spain|spanien|espana|portugal|europe|europa",
    "Argentinian": "argentina|argentinien",
    "Colombian": "colombia|kolumbien",
    "Brazilian": "brazil|brasilien|brasil",
    "Canadian": "canada|kanada|quebec",
    "Austrian": "austria|osterreich",
    "Swiss": "switzerland|der schweiz",
    "Egyptian": "egypt|agypten",
    "American": "america|amerika|the usa?|den usa",
    "British": "britain|england|the uk",
}
_FROM = "from|of|(?:as )?spoken in|as in|aus|wie in|de"
_LONGEST_VARIETY = 5
"""Words after a language's name: "as spoken in Latin America"."""
_NO_NAMES_IN_A_REQUEST = ("american", "british", "england", "germany", "deutschland", "ido")
_SHORTEST_WITH_A_TYPO = 7


@cache
def _names() -> dict[str, list[str]]:
    names = cldr.names("languages")
    for code, others in _ALSO_CALLED.items():
        names.setdefault(code, []).extend(others.split())
    return names


@cache
def _codes() -> dict[str, str]:
    return {fold(name): code for code, names in _names().items() for name in names}


def find_language(text: str) -> str | None:
    """The code of the language that the text names."""
    if fold(text) in _names():
        return fold(text)
    if code := _codes().get(fold(language_named(text[:100], (), with_variety=False) or "")):
        return code
    lengths = {code: mention_length(text[:100], names) for code, names in _names().items()}
    best = max(lengths, key=lengths.__getitem__)
    return best if lengths[best] else None


def english_name(code: str) -> str:
    """The language's name in English, or its code."""
    return _names().get(code, [code])[0]


def variety_in(text: str) -> str | None:
    """The variety that the text names, such as Mexican Spanish or Spanish from Mexico."""
    return next((name for name in _VARIETIES if re.search(rf"\b(?:{_wordings(name)})\b", fold(text))), None)


def _wordings(variety: str) -> str:
    return f"{_VARIETIES[variety]}|(?:{_FROM}) (?:{_HOMELANDS[variety]})"


def language_named(message: str, others: Iterable[str], *, with_variety: bool = True) -> str | None:
    """The last words of the message that name a language, or one of the `others`, exactly as they were typed."""
    words = list(re.finditer(r"\w+", message))
    names = (_codes().keys() - _NO_NAMES_IN_A_REQUEST) | set(map(fold, others))

    def run(first: int, last: int) -> str:
        return message[words[first].start() : words[last].end()] if 0 <= first <= last < len(words) else ""

    def is_name(typed: str) -> bool:
        is_long = len(typed) >= _SHORTEST_WITH_A_TYPO
        near = process.extractOne(typed, names, scorer=OSA.distance, score_cutoff=int(is_long))
        return near is not None and (near[1] == 0 or len(near[0]) >= _SHORTEST_WITH_A_TYPO)

    def is_variety(typed: str) -> bool:
        return with_variety and any(re.fullmatch(_wordings(name), fold(typed)) for name in _VARIETIES)

    for last in reversed(range(len(words))):
        for first in (last - 1, last):
            if run(first, last) and is_name(fold(run(first, last))):
                start = next((n for n in (first - 2, first - 1) if is_variety(run(n, first - 1))), first)
                ends = range(last + _LONGEST_VARIETY, last, -1)
                end = next((n for n in ends if is_variety(run(last + 1, n))), last)
                return run(start, end)
    return None

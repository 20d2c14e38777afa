"""Requests about the page in view: "translate the last sentence", "explain se lo dijo", "sentence 3"."""

import re
from typing import NamedTuple

from skill.parsing import phrasebook
from skill.parsing.keywords import fold

LONGEST_REQUEST = 800
_STEPS = {"previous_one": -1, "this_one": 0, "next_one": 1}


class PassageRequest(NamedTuple):
    """With no place, step or quotation, it is about the whole page."""

    explains: bool
    """Otherwise it asks for a translation."""
    names_a_sentence: bool = False
    place: int | None = None
    """From 1, or from -1 for the last."""
    step: int | None = None
    """From the sentence that was last asked about."""
    quoted: str = ""


def passage_request(message: str) -> PassageRequest | None:
    """None where the message asks for neither a translation nor an explanation, and names no sentence."""
    typed = [word for word in message[:LONGEST_REQUEST].split() if fold(word)]
    folded = [fold(word).replace(" ", "") for word in typed]
    opening = _opening(folded)
    said = " ".join(opening)
    explains = _has("explain", said)
    names_a_sentence = _has("sentence", said)
    quoted = " ".join(typed[len(opening) :])
    asks = explains or _has("translate", said)
    if not (asks or names_a_sentence or (_has("asks_the_meaning", said) and not quoted)):
        return None
    if quoted and not asks and not _has("holding", said):
        return None
    if quoted:
        return PassageRequest(explains, names_a_sentence, quoted=_quotation(typed, len(opening)))
    step = next((step for name, step in _STEPS.items() if _has(name, said)), None)
    return PassageRequest(explains, names_a_sentence, _place(opening), None if _has("whole_page", said) else step)


def _opening(words: list[str]) -> list[str]:
    """The words that can be part of such a request, up to the first that cannot."""
    names = ("explain", "translate", "asks_the_meaning", "sentence", "holding", "whole_page", "last_one", *_STEPS)
    for place, word in enumerate(words):
        is_part_of_it = _number(word) or word in phrasebook.words("around_a_passage")
        if not (is_part_of_it or _has("last_but_one", word) or any(_has(name, word) for name in names)):
            return words[:place]
    return words


def _quotation(typed: list[str], start: int) -> str:
    """What is in quotation marks, where there are any; else the rest of the message."""
    marked = re.search(r"""[“"„«»「]([^“”"„«»」]+)""", " ".join(typed))
    if marked:
        return marked[1].strip()
    rest = typed[start:]
    while len(rest) > 1 and fold(rest[-1]) in phrasebook.words("after_a_passage"):
        rest.pop()
    return " ".join(rest)


def _place(words: list[str]) -> int | None:
    said = " ".join(words)
    number = next(filter(None, map(_number, words)), None)
    if _has("last_but_one", said):
        return -2
    if _has("last_one", said):
        return -(number or 1)
    return number


def _number(word: str) -> int | None:
    digits = re.fullmatch(r"([0-9]{1,3})(?:st|nd|rd|th)?", word)
    if digits:
        return int(digits[1])
    for language in phrasebook.languages():
        for place, pattern in enumerate(phrasebook.listed("ordinals", language), start=1):
            if re.fullmatch(pattern, word):
                return place
    return None


def _has(name: str, words: str) -> bool:
    return phrasebook.whole_words(name).search(words) is not None

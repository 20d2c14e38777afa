"""Questions about one word: "how do you say dog in Italian?", "what does tuvo mean?"."""

import re
from typing import NamedTuple

from skill.parsing import phrasebook
from skill.parsing.keywords import fold
from skill.parsing.language_names import language_named

LONGEST_LOOKUP = 300


class Lookup(NamedTuple):
    """The word that a question is about."""

    word: str
    """As typed."""
    asks_how_to_say: bool
    """The word is in the learner's own language."""
    is_all_that_is_asked: bool
    """The message opens with the question."""
    is_surely_about_a_word: bool
    """A question such as "what is the subjunctive?" has the shape of a lookup, and is none."""


def lookup_in(message: str) -> Lookup | None:
    """None where the message is no such question."""
    typed = [word for word in message[:LONGEST_LOOKUP].split() if fold(word)]
    folded = " ".join(fold(word).replace(" ", "") for word in typed)
    say, means, what_is = map(phrasebook.pattern, ("how_to_say", "what_it_means", "what_it_is"))
    opening = re.search(f"(?:(?P<say>{say})|{means}|(?P<vague>{what_is})) (?=.)", folded)
    if opening is None:
        return None
    words = _without_the_ending(typed[len(folded[: opening.end()].split()) :])
    return Lookup(
        word=re.sub(r"^\W+|\W+$", "", " ".join(words)),
        asks_how_to_say=bool(opening["say"]),
        is_all_that_is_asked=len(folded[: opening.start()].split()) <= 1,
        is_surely_about_a_word=len(words) <= 2 and not opening["vague"],
    )


def _without_the_ending(words: list[str]) -> list[str]:
    """Such as "in Italian" and "mean"."""
    language = language_named(" ".join(words[1:]), ())
    if language and fold(" ".join(words)).endswith(fold(language)):
        *before, preposition = ["", *words[: -len(language.split())]]
        if any(before) and re.fullmatch(phrasebook.pattern("in_language"), fold(preposition)):
            words = before[1:]
    if len(words) > 1 and re.fullmatch(phrasebook.pattern("after_a_lookup"), fold(words[-1])):
        return words[:-1]
    return words

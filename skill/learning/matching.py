"""Comparing a typed answer with the accepted ones."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from skill.languages import SENTENCE_BREAK, WORD, Language, Slip, normal, without_accents
from skill.languages.readings import as_read
from skill.store.records.learner import Accents

MOST_EXPANSIONS = 2000
SHORTEST_WORD_WITH_A_TYPO = 3
WORDS_PER_TYPO = 4
_NEAREST = 12
_CHOICES = re.compile(r"\{([^{}]*)\}")


class Match(NamedTuple):
    """How a typed answer compares with the accepted ones."""

    verdict: Literal["right", "almost", "wrong", "unlisted"]
    expected: str
    """The accepted answer nearest to the one given."""
    slip: Slip | None = None


def expand(patterns: Iterable[str]) -> Iterator[str]:
    """Every answer that the patterns stand for: `{Yo|} vivo {aquí|acá}` stands for four."""
    for pattern in patterns:
        parts = [part.split("|") if index % 2 else [part] for index, part in enumerate(_CHOICES.split(pattern))]
        for choice in islice(product(*parts), MOST_EXPANSIONS):
            yield re.sub(r" (?=[,.?!])|(?<=[¿¡]) ", "", " ".join("".join(choice).split())).strip(", ")


def match(answer: str, accepted: list[str], wrong: list[str], language: Language, accents: Accents) -> Match:
    """Judge an answer by the accepted ones, of which the first is the reference.

    `wrong` holds known mistakes, which are never slips.
    """
    typed = language.tokens(answer)
    spelled = " ".join(typed)
    candidates: dict[str, str] = {}
    for candidate in accepted:
        candidates.setdefault(" ".join(language.tokens(candidate)), candidate)

    if spelled in candidates:
        expected = candidates[spelled]
        if _has_capital_slip(answer, expected, accepted, language):
            return Match("almost", expected, "capital")
        return Match("right", expected)

    nearest = [key for key, _, _ in process.extract(spelled, list(candidates), scorer=_likeness, limit=_NEAREST)]
    if spelled in {" ".join(language.tokens(mistake)) for mistake in wrong}:
        return Match("wrong", candidates[nearest[0]])
    respelt = language.respelling(answer, [*accepted, *wrong])
    if respelt:
        expected, slip = respelt
        if expected not in accepted:
            return Match("wrong", accepted[0])
        return _slipped(expected, slip, accents)
    for key in nearest:
        slip = _slip(typed, key.split(), language)
        if slip:
            return _slipped(candidates[key], slip, accents)
    return Match("unlisted", candidates[nearest[0]])


def _slipped(expected: str, slip: Slip | None, accents: Accents) -> Match:
    if slip is None:
        return Match("right", expected)
    is_accent = slip in ("accent", "umlaut")
    if is_accent and accents == "ignore":
        return Match("right", expected, slip)
    if is_accent and accents == "strict":
        return Match("wrong", expected, slip)
    return Match("almost", expected, slip)


def _likeness(typed: str, candidate: str, **_options: object) -> float:
    return fuzz.ratio(without_accents(typed), without_accents(candidate))


def likeness(answer: str, expected: str, language: Language) -> float:
    """How alike the two are, from 0 to 100, ignoring case, accents and punctuation."""
    if language.respelling(answer, [expected]):
        return 100
    answer, expected = language.comparable(answer, expected)
    return _likeness(" ".join(language.tokens(answer)), " ".join(language.tokens(expected)))


def _slip(typed: list[str], expected: list[str], language: Language) -> Slip | None:
    """The slip that would explain the typed words. None if they differ by more than a slip."""
    typed_letters = [_letters(token, language) for token in typed]
    expected_letters = [_letters(token, language) for token in expected]
    if typed_letters != expected_letters and "".join(typed_letters) == "".join(expected_letters):
        return "spacing"
    if len(typed) != len(expected):
        return None
    typos = 0
    for given, wanted in zip(typed, expected, strict=True):
        if language.as_typed(given) == language.as_typed(wanted):
            continue
        if _letters(given, language) == _letters(wanted, language):
            if language.accent_changes_form(given, wanted):
                return None
        elif _is_typo(given, wanted, language):
            typos += 1
        else:
            return None
    if typos > 1 + len(expected) // WORDS_PER_TYPO:
        return None
    return "typo" if typos else "accent"


def _letters(token: str, language: Language) -> str:
    return without_accents(language.as_typed(token))


def _is_typo(given: str, wanted: str, language: Language) -> bool:
    return (
        len(wanted) >= SHORTEST_WORD_WITH_A_TYPO
        and OSA.distance(_letters(given, language), _letters(wanted, language)) == 1
        and not language.could_be_word(given)
    )


def _has_capital_slip(answer: str, expected: str, accepted: list[str], language: Language) -> bool:
    if language.capitalises_nouns:
        typed = language.tokens(answer)
        spelt_the_same = [each for each in accepted if language.tokens(each) == typed]
        return all(_lacks_a_capital(answer, each, language) for each in spelt_the_same)
    # Variants are written without capitals, so only the reference can tell.
    return expected == accepted[0] and _capitals_differ(answer, expected)


def _capitals_differ(answer: str, expected: str) -> bool:
    """Apart from the start of a sentence, which depends on punctuation, and so never matters."""
    if answer.isupper():
        return False
    pairs = zip(_cased_words(answer), _cased_words(expected), strict=False)
    return any(given and wanted and given[0].isupper() != wanted[0].isupper() for given, wanted in pairs)


def _lacks_a_capital(answer: str, expected: str, language: Language) -> bool:
    """Where nouns have capitals, even a first word's matters if it is a noun on its own."""
    given, wanted = WORD.findall(answer), WORD.findall(expected)
    if any(not word[1:].islower() and word[1:].isalpha() and word not in wanted for word in given):
        return True
    if len(given) == len(wanted) == 1:
        return (
            given[0].islower()
            and wanted[0].istitle()
            and language.lemma(wanted[0]).istitle()
            and expected[-1].isalpha()
        )
    return _capitals_differ(answer, expected)


def _cased_words(text: str) -> Iterator[str | None]:
    for sentence in SENTENCE_BREAK.split(normal(text)):
        for position, word in enumerate(WORD.findall(sentence)):
            yield word if position else None


def in_context(fillers: list[str], before: str, after: str, length: int, language: Language) -> dict[str, str]:
    """Each filler with the neighbouring words that an answer of this length may have repeated, mapped to the filler."""
    found = {filler: filler for filler in fillers}
    if not language.has_spaces:
        found |= {f"{before}{filler}{after}": filler for filler in fillers}
        lefts = ("", before.rpartition(" ")[2])
        rights = ("", after.partition(" ")[0], after)
        return found | {f"{head}{filler}{tail}": filler for filler, head, tail in product(fillers, lefts, rights)}
    left, right = WORD.findall(normal(before)), WORD.findall(normal(after))
    for filler, ahead, behind in product(fillers, range(len(left) + 1), range(len(right) + 1)):
        if abs(ahead + len(language.tokens(filler)) + behind - length) <= 1:
            found.setdefault(" ".join([*left[len(left) - ahead :], filler, *right[:behind]]), filler)
    return found


def without_context(answer: str, before: str, after: str, language: Language) -> str:
    """What an answer puts in the gap, where it repeats words from either side of it."""
    if not language.has_spaces:
        typed_out = "".join(language.tokens(language.in_script(answer)))
        for spell in (normal, as_read):
            head, tail = ("".join(language.tokens(spell(each))) for each in (before, after))
            typed_out = typed_out.removeprefix(head).removesuffix(tail) or typed_out
        return typed_out or answer
    words = WORD.findall(normal(answer))
    typed, left, right = (
        [language.as_typed(token) for token in language.tokens(each)] for each in (answer, before, after)
    )
    # At least one word is left for the gap.
    start = _overlap(left, typed[:-1])
    end = _overlap(typed[start + 1 :], right)
    return " ".join(words[start : len(words) - end]) or answer


def _overlap(first: list[str], second: list[str]) -> int:
    """How many words both end `first` and begin `second`."""
    counts = range(min(len(first), len(second)) + 1)
    return max(count for count in counts if first[len(first) - count :] == second[:count])


def same_words(one: str, other: str, language: Language) -> bool:
    """Whether the two differ only in case, punctuation, script or what a keyboard makes hard."""
    respelt = language.respelling(one, [other])
    return language.tokens(one) == language.tokens(other) or (respelt is not None and respelt[1] is None)


def is_other_form(answer: str, expected: str, language: Language) -> bool:
    """Whether they are the same words, inflected differently: hablo for habló."""
    given, wanted = language.tokens(answer), language.tokens(expected)
    return len(given) == len(wanted) and all(
        language.lemma(one) == language.lemma(other) or _letters(one, language) == _letters(other, language)
        for one, other in zip(given, wanted, strict=True)
    )


def is_in_language(text: str, language: Language) -> bool:
    """Whether at least half of it could be words of the language; a sample is enough to tell."""
    sample = language.tokens(text)[:30]
    return bool(sample) and 2 * sum(token.isdigit() or language.could_be_word(token) for token in sample) >= len(sample)

"""Grading a sentence against its reference, as far as code can be sure."""

from dataclasses import replace
from typing import Literal, NamedTuple

from skill.grading.differences import Difference, differences
from skill.grading.proofreading import LONGEST_SENTENCE, Correction, mend
from skill.grading.reading import Reader
from skill.languages import normal
from skill.languages.grammar import SLIPS, Error
from skill.lexicon.lookup import Lexicon

_PAST = ("preterite", "imperfect", "past")
_DECIDED_WITHIN_A_CLAUSE = ("case", "gender", "ending", "capital", "umlaut")


class Grading(NamedTuple):
    """What code makes of an answer."""

    verdict: Literal["right", "almost", "wrong", "unsure"]
    corrected: str
    """The answer with its errors mended; the reference if it is wrong and more of it is in doubt."""
    errors: tuple[Error, ...] = ()
    """What is sure to be wrong, the gravest first. An answer that is unsure may still have slips."""
    synonyms: tuple[tuple[str, str], ...] = ()
    """Each word that stands for one of the reference, with that word."""
    doubt: float = 0
    """The differences that could not be judged, as a share of the reference's words."""


def grade(answer: str, reference: str, lexicon: Lexicon, prompt: str = "", concept: str | None = None) -> Grading:
    """Grade an answer. `prompt` is what was to be said, and `concept` what the exercise practises."""
    reader = Reader(lexicon)
    answer, plain_reference = normal(answer), normal(reference)
    lengths = [len(lexicon.language.tokens(each)) for each in (answer, plain_reference)]
    if not lexicon.language.grammar.rules or not all(0 < length <= LONGEST_SENTENCE for length in lengths):
        return Grading("unsure", answer, doubt=1)

    mended, found = _compared(answer, plain_reference, reader, prompt)
    found = [_weighed_for(each, concept, reader) for each in found]
    doubts = [each for each in found if each.weight in ("likely", "unknown")]
    faults = [each.error for each in found if each.error and _is_an_error(each, doubts)]
    errors = tuple(sorted((*mended.errors, *faults), key=lambda error: error.kind in SLIPS))
    if not errors:  # then nothing else settles what is open
        doubts += [each for each in found if each.weight == "open"]
    doubt = len(doubts) / lengths[1]
    is_wrong = any(error.kind not in SLIPS for error in errors)
    synonyms = tuple((each.given.text, each.wanted.text) for each in found if each.weight == "synonym")

    corrected = _mended(mended.text, faults)
    has_a_new_start = any(error.kind in ("missing", "stray") and error.start == 0 for error in faults)
    if is_wrong:
        return Grading("wrong", reference if doubts or has_a_new_start else corrected, errors, synonyms, doubt)
    if doubts:
        return Grading("unsure", corrected, errors, synonyms, doubt)
    return Grading("almost" if errors else "right", corrected, errors, synonyms)


def _compared(answer: str, reference: str, reader: Reader, prompt: str) -> tuple[Correction, list[Difference]]:
    """The answer as the rules mend it, and how that still differs from the reference."""
    wanted = reader.tokens(reference)
    mended = mend(answer, reader, reference)
    found = differences(reader.tokens(mended.text), wanted, reader, prompt)
    misspelt = [each.error for each in found if each.error and each.weight == "misspelt"]
    if not misspelt:
        return mended, found
    # The rules can see more once they know every word.
    again = mend(_mended(mended.text, misspelt), reader, reference)
    spelling = [replace(error, concept=reader.language.grammar.concept(error)) for error in misspelt]
    mended = Correction(again.text, (*mended.errors, *spelling, *again.errors))
    return mended, differences(reader.tokens(mended.text), wanted, reader, prompt)


def _mended(text: str, errors: list[Error]) -> str:
    """The errors are in the order of the text, so mending from the end keeps their places."""
    for error in reversed(errors):
        text = error.mend(text)
    return text


def _is_an_error(difference: Difference, doubts: list[Difference]) -> bool:
    """Another verb or preposition may bring another case or person with it. Another tense cannot."""
    if difference.weight != "sure":
        return difference.weight == "misspelt"
    causes = [each for each in doubts if each.error is None or each.error.kind != "tense"]
    if difference.error and difference.error.kind in _DECIDED_WITHIN_A_CLAUSE:
        clauses = (*difference.given.clause, *difference.wanted.clause)
        causes = [each for each in causes if each.given in clauses or each.wanted in clauses]
    return not causes


def _weighed_for(difference: Difference, practised: str | None, reader: Reader) -> Difference:
    """The difference with its concept. One that could be valid is an error if it misses the exercise's very point."""
    if difference.error is None:
        return difference
    error = replace(difference.error, concept=reader.language.grammar.concept(difference.error))
    weight = difference.weight
    if weight == "likely" and error.concept and error.concept == practised and _is_a_plain_choice(error):
        weight = "sure"
    return replace(difference, weight=weight, error=replace(error, is_sure=weight != "likely"))


def _is_a_plain_choice(error: Error) -> bool:
    """The present for a past, or ser for estar; not one past for another, nor the present for a future."""
    if error.kind == "tense":
        is_present = (error.given_features.mood, error.given_features.tense) == ("indicative", "present")
        return is_present and error.wanted_features.tense in _PAST
    return error.kind in ("ser", "estar")

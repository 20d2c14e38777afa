"""Finding and mending the errors that a language's rules can see."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import OSA, Levenshtein

from skill.grading.reading import Reader
from skill.languages import normal, without_accents
from skill.languages.grammar import Error, change
from skill.languages.tokens import Token
from skill.lexicon.lookup import Lexicon

LONGEST_SENTENCE = 60
"""In words. A longer one is passed over, since some rules look through a whole clause for each word."""
_MOST_ERRORS = 6
_SHORTEST_WORD_TO_RESPELL = 3
_SHORTEST_WORD_TO_GUESS = 6


class Correction(NamedTuple):
    """A text with its errors mended, and those errors in the order in which they were found."""

    text: str
    errors: tuple[Error, ...] = ()


def proofread(text: str, lexicon: Lexicon) -> Correction:
    """Mend only what is sure to be wrong, whatever the text was meant to say."""
    if not lexicon.language.grammar.rules:
        return Correction(text)
    reader = Reader(lexicon)
    text = normal(text)
    pieces: list[str] = []
    errors: list[Error] = []
    done = 0
    for sentence in reader.sentences(text):
        end = min(len(text), sentence[-1].end + 1)
        mended = mend(text[done:end], reader)
        pieces.append(mended.text)
        errors += mended.errors
        done = end
    return Correction("".join(pieces) + text[done:], tuple(errors))


def mend(text: str, reader: Reader, reference: str = "") -> Correction:
    """Mend one error after another. A reference confirms what the rules only suspect, and chooses among mendings."""
    errors: list[Error] = []
    seen = {text}
    while len(errors) < _MOST_ERRORS:
        found = (error for error in _candidates(text, reader) if error.mend(text) not in seen)
        error = _confirmed(found, text, reference, reader) if reference else next((e for e in found if e.is_sure), None)
        if error is None:
            break
        text = error.mend(text)
        seen.add(text)
        errors.append(replace(error, is_sure=True, concept=reader.language.grammar.concept(error)))
    return Correction(text, tuple(errors))


def _candidates(text: str, reader: Reader) -> Iterator[Error]:
    for sentence in reader.sentences(text):
        if len(sentence) <= LONGEST_SENTENCE:
            misspellings = (error for token in sentence for error in _misspellings(token, reader))
            yield from chain(misspellings, reader.language.grammar.errors(sentence))


def _confirmed(errors: Iterator[Error], text: str, reference: str, reader: Reader) -> Error | None:
    """The mending that comes nearest to the reference; else a sure one that at least does not lead away from it."""
    tokens = reader.language.tokens
    wanted = tokens(reference)
    before = Levenshtein.distance(tokens(text), wanted)
    best, best_gain = None, -1
    for error in errors:
        gain = before - Levenshtein.distance(tokens(error.mend(text)), wanted)
        is_in_reference = reader.language.contains(reference, error.wanted)
        is_confirmed = gain > 0 and is_in_reference and _holds_for_reference(error, reference, reader)
        if (error.is_sure or is_confirmed) and gain > best_gain:
            best, best_gain = error, gain
    return best


def _holds_for_reference(error: Error, reference: str, reader: Reader) -> bool:
    """A noun that causes the change must be in the reference too, or its agreement there shows nothing."""
    nouns = [token for token in reader.tokens(error.cause) if token.read_as("noun") and not token.read_as("pronoun")]
    return all(reader.language.contains(reference, noun.text) for noun in nouns[-1:])


def _misspellings(token: Token, reader: Reader) -> Iterator[Error]:
    """What a word that is not in the lexicon stands for. One with a capital may be a name."""
    if (
        token.analyses
        or not token.text.isalpha()
        or token.text.isupper()
        or len(token.text) < _SHORTEST_WORD_TO_RESPELL
    ):
        return
    language, lexicon = reader.language, reader.lexicon
    is_no_word = not token.is_capitalised and not reader.is_a_word(token)
    respelt = [word for word in dict.fromkeys(language.grammar.respellings(token.key)) if lexicon.readings(word)]
    for word in respelt:
        # The larger word list has some common misspellings, such as dias, under the lemma of the right one.
        is_the_same = language.lemma(token.key) == language.lemma(word) and token.text.isascii()
        is_the_same = is_the_same and token.text.islower() and not language.accent_changes_form(token.key, word)
        written = word.capitalize() if token.is_capitalised else word
        is_sure = len(respelt) == 1 and (is_no_word or is_the_same) and (token.text.islower() or token.next)
        # Technologielastig is a word, though only technologie-lästig can be put together from the lexicon.
        is_put_together = all(each.derivation == "compound" for each in lexicon.readings(word))
        yield change(language.grammar.marks, token, written).sure_if(is_sure and not is_put_together)
    if not respelt and is_no_word and not language.could_be_word(token.key):
        yield from _guesses(token, reader)


def _guesses(token: Token, reader: Reader) -> Iterator[Error]:
    """For a word that is in no dictionary: an irregular verb made regular, or a slip of the finger."""
    lexicon = reader.lexicon
    for word, reading in reader.language.grammar.regularised(token.key, lexicon.find):
        yield change("irregular", token, word, reading.lexeme.lemma, reading.features).sure_if(token.text.islower())
    if token.text.islower() and len(token.text) >= _SHORTEST_WORD_TO_GUESS:
        near = [word for word in lexicon.near(token.text) if _is_one_slip_apart(token.text, word)]
        if len(near) == 1:
            yield change("typo", token, near[0]).sure_if(_is_a_common_slip(token.text, near[0]))


def _is_one_slip_apart(typed: str, word: str) -> bool:
    return OSA.distance(without_accents(typed), without_accents(word.lower())) == 1


def _is_a_common_slip(typed: str, word: str) -> bool:
    """Two letters swapped, or one doubled or left single. Any other slip could as well be a rare word."""
    typed, word = without_accents(typed), without_accents(word.lower())
    return sorted(typed) == sorted(word) or _undoubled(typed) == _undoubled(word)


def _undoubled(word: str) -> str:
    return "".join(letter for letter, following in zip(word, f"{word[1:]} ", strict=True) if letter != following)

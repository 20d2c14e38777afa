"""The words of a text, as the lexicon finds them. What it cannot tell is left for the model to name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from skill.languages import SENTENCE_BREAK, Language
from skill.lexicon.lookup import Lexicon, Match
from skill.lexicon.resolver import WordResolver
from skill.store.records.learner import Item

WORDS_LOOKED_UP = 120
MOST_UNSURE = 4
_CONTENT = ("noun", "verb", "adjective", "adverb", "phrase")
_CLAUSE_BREAK = re.compile(f"{SENTENCE_BREAK.pattern}|[,;]")


class Found(NamedTuple):
    """A word of the text, and the item that it is."""

    form: str
    item: Item
    level: str


@dataclass
class Spotted:
    """What the lexicon makes of a text."""

    found: list[Found] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)
    """Unknown words, and those that can be several of the learner's items or of the lexicon's words."""


def spot(text: str, words: WordResolver) -> Spotted:
    """The content words of the text. Names and function words are left out."""
    spotted = Spotted()
    for form, matches in matches_in(text, words.lexicon, words.native):
        if any(match.entry.part not in _CONTENT for match in matches[:1]):
            continue
        candidates = _candidates(form, matches, words)
        if len(candidates) == 1:
            spotted.found += candidates
        elif form not in spotted.unsure and len(spotted.unsure) < MOST_UNSURE and not _is_a_name(form, text, words):
            spotted.unsure.append(form)
    return spotted


def matches_in(text: str, lexicon: Lexicon, native: str) -> Iterator[tuple[str, list[Match]]]:
    """Each word but for numbers and function words, with the entries that it can be there."""
    language = lexicon.language
    looked_up = 0
    for clause in _CLAUSE_BREAK.split(text):
        tokens = lexicon.words(clause)[: WORDS_LOOKED_UP - looked_up]
        looked_up += len(tokens)
        particle_taken = False
        for place, token in enumerate(tokens):
            is_last = place == len(tokens) - 1
            if token.lower() in language.function_words or token.isdigit() or (is_last and particle_taken):
                continue
            # A separable verb has its particle at the end of the clause.
            separable = [] if is_last else _exactly(f"{token} {tokens[-1]}", lexicon, native)
            separable = [match for match in separable if " " not in match.entry.lemma and match.entry.part == "verb"]
            separable = [match for match in separable if match.entry.lemma.startswith(tokens[-1])]
            particle_taken = particle_taken or bool(separable)
            matches = separable or _exactly(token, lexicon, native)
            yield token, _fitting_after(tokens[place - 1], token, matches, language) if place else matches


def _fitting_after(previous: str, token: str, matches: list[Match], language: Language) -> list[Match]:
    """A noun after an article, and a reflexive verb after its pronoun, where the word can be one."""
    if language.split_article(f"{previous} {token}")[0]:
        return [match for match in matches if match.entry.part == "noun"] or matches
    if previous.lower() in language.grammar.reflexive_pronouns:
        return sorted(matches, key=lambda match: not language.grammar.is_reflexive(match.entry.lexeme))
    return matches


def _exactly(form: str, lexicon: Lexicon, native: str) -> list[Match]:
    """Spelt right, and more than a compound that merely ends in a known word."""
    if not any(each.derivation != "compound" for each in lexicon.readings(form)):
        return []
    return [match for match in lexicon.look_up(form, native) if match.entry.source == "bundled"]


def _candidates(form: str, matches: list[Match], words: WordResolver) -> list[Found]:
    """The learner's own items among them; failing that, the first sense of each word that the form can be."""
    found = [Found(form, words.item_for_entry(match.entry), match.entry.level or "") for match in matches]
    own = {each.item.id: each for each in found if words.vocab.peek(each.item.id)}
    if own:
        return list(own.values())
    if spelt_so := [Found(form, item, "") for item in words.by_form(form, own_only=True, accents_matter=True)]:
        return spelt_so
    if not matches:
        return []
    # A word that is far rarer than the likeliest is no serious rival to it.
    first_senses = {match.entry.lemma: each for match, each in reversed(list(zip(matches, found, strict=True)))}
    likeliest = matches[0].entry
    rivals = {match.entry.lemma for match in matches if match.entry.level_number <= likeliest.level_number}
    return [each for lemma, each in first_senses.items() if lemma in rivals]


def _is_a_name(form: str, text: str, words: WordResolver) -> bool:
    return words.language.capitals_mark_names and form.istitle() and not text.lstrip("¿¡").startswith(form)

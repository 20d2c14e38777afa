"""From the learner's words to what they want, with no model call. The wording is in phrasings.toml."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from skill.spoken.words import fold, typos_allowed

LONGEST_REQUEST = 40
"""In words. Anything longer is not a mere request."""

_LANGUAGES = ("en", "de", "es")


@dataclass(frozen=True)
class Intent:
    name: str
    argument: str = ""
    question: int | None = None
    """The question that a tapped button belongs to."""
    language: str | None = None
    """The language that the request was made in."""
    unknown: tuple[str, ...] = ()
    """Words of the message that the request does not account for."""


@dataclass(frozen=True)
class _Rule:
    intent: str
    language: str
    pattern: re.Pattern[str]
    argument: str
    extra_words: int


@dataclass(frozen=True)
class _Phrasings:
    rules: list[_Rule]
    vocabulary: dict[str, set[str]]
    words: list[str]
    no_topic: set[str]
    side_question: dict[str, re.Pattern[str]]
    refusal: re.Pattern[str]


def _compile(pattern: str) -> re.Pattern[str]:
    one_line = re.sub(r"\n *", "", pattern)
    return re.compile(rf"\b(?:{one_line})\b")


@cache
def _phrasings() -> _Phrasings:
    source = tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text(encoding="utf-8"))
    rules = [
        _Rule(rule["intent"], language, _compile(rule[language]), rule.get("argument", ""), rule.get("extra_words", 0))
        for rule in source["rule"]
        for language in _LANGUAGES
        if language in rule
    ]
    vocabulary = {language: set(source["filler"][language].split()) for language in _LANGUAGES}
    for rule in rules:
        vocabulary[rule.language].update(
            re.findall(r"[a-z][a-z0-9]*", re.sub(r"\\\w|\?P<\w+>", " ", rule.pattern.pattern))
        )
    return _Phrasings(
        rules,
        vocabulary,
        sorted(set().union(*vocabulary.values())),
        set(source["no_topic"].split()),
        {language: _compile(pattern) for language, pattern in source["side_question"].items()},
        _compile(source["refusal"]),
    )


def command(text: str) -> Intent | None:
    """A slash command, such as `/learn numbers`, `/review@my_bot` or `/pick 2 #17`."""
    if not (found := re.fullmatch(r"/([a-zA-Z]+)(?:@\w+)?(\s.*)?", text.strip(), re.DOTALL)):
        return None
    argument = (found[2] or "").strip()
    if tied := re.search(r"#([0-9]{1,12})$", argument):
        return Intent(found[1].lower(), argument[: tied.start()].strip(), int(tied[1]))
    return Intent(found[1].lower(), argument)


def side_question_language(text: str) -> str | None:
    """The language of a question about the language ("why estar here?"); None for anything else."""
    words = fold(text) + (" questionmark" if text.rstrip().endswith("?") else "")
    return next((language for language, pattern in _phrasings().side_question.items() if pattern.search(words)), None)


def route(text: str, *, slack: int, is_real_word: Callable[[str], bool] = lambda _: False) -> Intent | None:
    """`slack` is how many words may be left unaccounted for. Real words are never taken for typos."""
    typed = text.split()
    if len(typed) > LONGEST_REQUEST:
        return None
    phrasings = _phrasings()
    tokens = [(token, place) for place, word in enumerate(typed) for token in fold(word).split()]
    words = [_respelled(token, is_real_word) for token, _ in tokens]
    sentence = " ".join(words)
    found = ((rule, hit) for rule in phrasings.rules if (hit := rule.pattern.search(sentence)))
    for rule, hit in found:
        has_topic = "topic" in rule.pattern.groupindex and hit["topic"] is not None
        end = len(sentence[: hit.start("topic")].split()) if has_topic else len(words)
        unknown = tuple(word for word in words[:end] if word not in phrasings.words and not word.isdigit())
        if len(unknown) > slack + rule.extra_words:
            continue
        if rule.intent in ("assess", "learn", "review", "converse") and phrasings.refusal.search(
            sentence[: hit.start()]
        ):
            return None
        argument = text.strip() if rule.argument == "*" else rule.argument
        if has_topic and not phrasings.no_topic.issuperset(words[end:]):
            argument = " ".join(typed[tokens[end][1] :]).strip(" .,!?¿¡")
        language = max(
            (rule.language, *_LANGUAGES), key=lambda each: len(phrasings.vocabulary[each] & set(words[:end]))
        )
        return Intent(rule.intent, argument, language=language, unknown=unknown)
    return None


def _respelled(token: str, is_real_word: Callable[[str], bool]) -> str:
    known = _phrasings().words
    if token in known or len(token) < 3:
        return token
    near = process.extract(token, known, scorer=OSA.distance, score_cutoff=2, limit=None)
    for word, distance, _ in sorted(near, key=lambda each: (each[1], sorted(each[0]) != sorted(token), -len(each[0]))):
        swapped = sorted(word) == sorted(token)
        # In a short word, one changed letter is more likely another word than a typo: walk, talk.
        another_word = len(word) <= 4 and len(word) == len(token) and not swapped
        if distance <= max(typos_allowed(word), swapped) and not another_word and (swapped or word[0] == token[0]):
            return token if is_real_word(token) else word
    return token

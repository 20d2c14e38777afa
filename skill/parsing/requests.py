"""From the learner's words to what they want, with no model call. The wordings are in phrasings/."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from skill.parsing import phrasebook
from skill.parsing.keywords import fold, typos_allowed
from skill.parsing.phrasebook import Rule

LONGEST_REQUEST = 40
"""In words. Anything longer is not a mere request."""
NEAR_SLACK = 2
VOTES_NEEDED = 2


@dataclass(frozen=True)
class Intent:
    """A request for a command."""

    name: str
    argument: str = ""
    question: int | None = None
    """The question that a tapped button belongs to."""
    language: str | None = None
    """The language that the request was made in."""
    studying: str | None = None
    """The language that the request names."""


class _Token(NamedTuple):
    folded: str
    respelt: str
    place: int
    """Of the typed word that it comes from."""


def place_in_a_list(argument: str) -> int:
    """Where a button for more of a list says to go on. Anything else is its start."""
    return int(argument) if re.fullmatch("[0-9]{1,6}", argument) else 0


def command(text: str) -> Intent | None:
    """A slash command, such as `/learn numbers`, `/review@my_bot` or `/pick 2 #17`."""
    found = re.fullmatch(r"/([a-zA-Z]+)(?:@\w+)?(\s.*)?", text.strip(), re.DOTALL)
    if found is None:
        return None
    name, argument = found[1].lower(), (found[2] or "").strip()
    if tied := re.search(r"#([0-9]{1,12})$", argument):
        return Intent(name, argument[: tied.start()].strip(), int(tied[1]))
    return Intent(name, argument)


def side_question_language(text: str) -> str | None:
    """The language of a question about the language ("why estar here?"); None for anything else."""
    words = fold(text) + (" questionmark" if text.rstrip().endswith("?") else "")
    for language in phrasebook.languages():
        if phrasebook.whole_words("side_question", language).search(words):
            return language
    return None


def is_addressed_to_the_tutor(text: str) -> bool:
    """Whether it opens as a request does: "can we ...", "lass uns ..."."""
    return phrasebook.whole_words("asking").search(fold(text)) is not None


def is_remark(text: str) -> bool:
    """Whether it reads like someone talking to the tutor: "hang on", "ich versteh das nicht"."""
    return phrasebook.whole_words("remark").search(fold(text)) is not None or (text.endswith("?") and " " in text)


def language_of(text: str) -> str:
    """Of those that requests come in, by a count of everyday words."""
    return _language_of(fold(text).split())


def route(text: str, *, slack: int, is_real_word: Callable[[str], bool] = lambda _: False) -> Intent | None:
    """By the first rule that fits. `slack` is how many words it may leave unaccounted for.

    Real words are never taken for typos.
    """
    typed = text.split()
    if len(typed) > LONGEST_REQUEST:
        return None
    tokens = [
        _Token(token, _respelt(token, is_real_word), place)
        for place, word in enumerate(typed)
        for token in fold(word).split()
    ]
    words = [token.respelt for token in tokens]
    sentence = " ".join(words)
    for rule in phrasebook.rules():
        if not (rule.has_a_slot or _accounts_for(rule, words, slack)):
            continue
        hit = rule.regex.search(sentence)
        if hit is None:
            continue
        slot = next((name for name, value in hit.groupdict().items() if value is not None), None)
        end = len(sentence[: hit.start(slot)].split()) if slot else len(words)
        if rule.has_a_slot and not _accounts_for(rule, words[:end], slack):
            continue
        if rule.can_be_refused and phrasebook.whole_words("refusal").search(sentence[: hit.start()]):
            return None
        argument = text.strip() if rule.argument == "*" else rule.argument
        if slot == "word" or (slot and not _is_no_topic(tokens[end:])):
            argument = _without_what_trails(" ".join(typed[tokens[end].place :]))
        return Intent(rule.command, argument, language=_language_of(words[:end], rule.language))
    return None


def understand(text: str) -> Intent | None:
    """For when no question is open, so that a message may hold more than the request."""
    if intent := route(text, slack=0):
        return intent
    words = fold(text).split()
    if len(words) > LONGEST_REQUEST or phrasebook.whole_words("about_language").search(" ".join(words)):
        return None
    near = None if side_question_language(text) else route(text, slack=NEAR_SLACK)
    voted = _by_cues(words)
    if near is None or (voted and voted.name == "assess" and near.name in ("level", "zero")):
        return voted  # "Am I B1? Test me" names a level without setting it
    # A topic or an argument is worth more than a vote; short of one, the whole message has the say.
    if near.argument or near.name not in phrasebook.cues():
        return near
    return voted or near


def _accounts_for(rule: Rule, words: list[str], slack: int) -> bool:
    own, filler = _words_by_command()[rule.command], phrasebook.words("filler")
    others = [word for word in words if not (word in own or word in filler or word.isdigit())]
    return len(others) <= slack + rule.extra_words


def _is_no_topic(tokens: list[_Token]) -> bool:
    no_topic = phrasebook.words("no_topic")
    if all(token.folded in no_topic or token.respelt in no_topic for token in tokens):
        return True
    left_open = rf"(?:{phrasebook.pattern('open_topic')})(?!.* (?:{phrasebook.pattern('topic_follows')}) )\b"
    return re.match(left_open, " ".join(token.respelt for token in tokens)) is not None


def _without_what_trails(topic: str) -> str:
    return re.sub(
        rf"(?:[ ,]+(?:{phrasebook.pattern('after_topic')}))+$", "", topic.strip(" .,!?¿¡"), flags=re.IGNORECASE
    )


def _by_cues(words: list[str]) -> Intent | None:
    spellings = {" ".join(words), " ".join(_respelt(word, lambda _: False) for word in words)}

    def votes(cue: re.Pattern[str]) -> int:
        return max(sum(not _is_refused(text[: hit.start()]) for hit in cue.finditer(text)) for text in spellings)

    tally = sorted(
        (2 * votes(cues.strong) + min(votes(cues.weak), 2), mode) for mode, cues in phrasebook.cues().items()
    )
    (runner_up, _), (most, mode) = tally[-2:]
    if most < VOTES_NEEDED or most == runner_up:
        return None
    return Intent(mode, language=_language_of(words))


def _is_refused(before: str) -> bool:
    return phrasebook.whole_words("refusal").search(" ".join(before.split()[-3:])) is not None


def _language_of(words: list[str], favourite: str = "en") -> str:
    vocabulary = _words_by_language()
    return max((favourite, *vocabulary), key=lambda language: len(vocabulary[language].intersection(words)))


def _respelt(token: str, is_real_word: Callable[[str], bool]) -> str:
    known = _known_words()
    if token in known or len(token) < 3:
        return token
    near = process.extract(token, known, scorer=OSA.distance, score_cutoff=2, limit=None)
    for word, distance, _ in sorted(near, key=lambda each: (each[1], sorted(each[0]) != sorted(token), -len(each[0]))):
        if _is_a_typo_of(token, word, distance):
            return token if is_real_word(token) else word
    return token


def _is_a_typo_of(token: str, word: str, distance: float) -> bool:
    if sorted(word) == sorted(token):
        return distance <= max(typos_allowed(word), 1)
    # In a short word, one changed letter is more likely another word than a typo: walk, talk.
    is_another_word = len(word) <= 4 and len(word) == len(token)
    return distance <= typos_allowed(word) and not is_another_word and word[0] == token[0]


@cache
def _words_by_command() -> dict[str, set[str]]:
    words: dict[str, set[str]] = defaultdict(set)
    for rule in phrasebook.rules():
        words[rule.command] |= rule.own_words
    return words


@cache
def _words_by_language() -> dict[str, set[str]]:
    words = {language: set(phrasebook.words("filler", language)) for language in phrasebook.languages()}
    for rule in phrasebook.rules():
        words[rule.language] |= rule.own_words
    return words


@cache
def _known_words() -> list[str]:
    return sorted(set().union(*_words_by_language().values()))

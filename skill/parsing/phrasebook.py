"""The wordings in phrasings/, one file a language, read together."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from skill.derived import read_toml

ANY_LANGUAGE = "spanish"
"""What the rules write for the name of whichever language a request names."""
_FOLDER = Path(__file__).with_name("phrasings")
_LEADING = "en"
"""The language whose file orders the rules and says what each asks for."""


@dataclass(frozen=True)
class Rule:
    """One language's wording of a request."""

    language: str
    pattern: str
    command: str
    argument: str = ""
    extra_words: int = 0
    can_be_refused: bool = False

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Compiled at first use: compiling every rule takes far longer than a turn."""
        return _between_words(self.pattern)

    @property
    def has_a_slot(self) -> bool:
        """Whether it may hand over the rest of the message."""
        return "(?P<" in self.pattern

    @property
    def own_words(self) -> set[str]:
        """The words that its pattern spells out."""
        return set(re.findall(r"[a-z][a-z0-9]*", re.sub(r"\\\w|\?P<\w+>", " ", self.pattern)))


class Cues(NamedTuple):
    """The beginnings of words that speak for a mode."""

    strong: re.Pattern[str]
    weak: re.Pattern[str]


@cache
def languages() -> tuple[str, ...]:
    """Those in which requests, dates and names are understood."""
    return _LEADING, *sorted(path.stem for path in _FOLDER.glob("*.toml") if path.stem != _LEADING)


@cache
def rules() -> list[Rule]:
    """In the order in which they are tried."""
    found = []
    for name, leading in _entries(_LEADING, "rules").items():
        for language in languages():
            wording = _entries(language, "rules").get(name)
            if wording:
                fields = {"command": name} | leading | {"pattern": _alternatives([wording["pattern"]])}
                found.append(Rule(language=language, **fields))
    return found


@cache
def pattern(name: str) -> str:
    """The named pattern of every language, as alternatives."""
    return _alternatives([_entries(language, "patterns").get(name, "") for language in languages()])


@cache
def whole_words(name: str, language: str | None = None) -> re.Pattern[str]:
    """The named pattern, of one language or of all, matching whole words only."""
    if language is None:
        return _between_words(pattern(name))
    return _between_words(_alternatives([_entries(language, "patterns").get(name, "")]))


@cache
def words(name: str, language: str | None = None) -> frozenset[str]:
    """The named list of words, of one language or of all."""
    codes = [language] if language else languages()
    return frozenset(word for code in codes for word in _entries(code, "words").get(name, "").split())


@cache
def phrases(name: str) -> frozenset[str]:
    """The named list of phrases, of every language."""
    return frozenset(phrase for code in languages() for phrase in _entries(code, "phrases").get(name, []))


def listed(name: str, language: str) -> list[str]:
    """One language's named list of phrases, in its order."""
    return list(_entries(language, "phrases").get(name, []))


@cache
def openings() -> dict[str, re.Pattern[str]]:
    """By command: the requests that stand before a text."""

    def compiled(command: str) -> re.Pattern[str]:
        wordings = [each for code in languages() for each in _entries(code, "openings").get(command, [])]
        return re.compile(_alternatives(wordings))

    return {command: compiled(command) for command in _entries(_LEADING, "openings")}


@cache
def cues() -> dict[str, Cues]:
    """By mode."""

    def compiled(mode: str, strength: str) -> re.Pattern[str]:
        each = [_entries(code, "cues").get(mode, {}).get(strength, "") for code in languages()]
        return re.compile(rf"\b(?:{_alternatives(each)})")

    return {mode: Cues(compiled(mode, "strong"), compiled(mode, "weak")) for mode in _entries(_LEADING, "cues")}


@cache
def _file(language: str) -> dict[str, Any]:
    return read_toml(_FOLDER / f"{language}.toml")


def _entries(language: str, table: str) -> dict[str, Any]:
    entries: dict[str, Any] = _file(language).get(table, {})
    return entries


def _alternatives(patterns: list[str]) -> str:
    """With none, a pattern that never matches."""
    return "|".join(filter(None, patterns)).replace("\n", "") or "(?!)"


def _between_words(source: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{_alternatives([source])})\b")

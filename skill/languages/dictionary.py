"""Lemmas and known words, from simplemma's dictionaries.

The library is imported at the first look-up, which many turns never make.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from sqlite3 import OperationalError
from threading import Lock
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from skill.languages import dictionary_file
from skill.processes import STAYS_UP, run_in_subprocess

if TYPE_CHECKING:
    from simplemma import Lemmatizer
    from simplemma.strategies import DictionaryLookupStrategy

_LEMMAS_KEPT = 512

_may_build: ContextVar[bool] = ContextVar("may build", default=True)


@contextmanager
def for_a_few_words() -> Iterator[None]:
    """Within this, a dictionary file that is missing is not worth the wait.

    It always is in a process that stays up, which would keep the packed one: 20 MB for German.
    """
    token = _may_build.set(False)
    try:
        yield
    finally:
        _may_build.reset(token)


def _open(code: str) -> Mapping[str, str]:
    import simplemma

    path = user_cache_path("habla") / f"simplemma-{simplemma.__version__}" / f"{code}.sqlite"
    if not path.exists() and (_may_build.get() or STAYS_UP.is_set()):
        # RuntimeError is how a killed process is reported, and OperationalError a full disk.
        with suppress(OSError, MemoryError, RuntimeError, OperationalError):
            run_in_subprocess(dictionary_file.build, code, path)
    try:
        return dictionary_file.DictionaryFile(code, path)
    except OperationalError:
        return dictionary_file.packed(code)


class _Dictionaries:
    def __init__(self) -> None:
        self._open: dict[str, Mapping[str, str]] = {}
        self._locks: dict[str, Lock] = {}

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        """The language's forms and their lemmas, opened on first use."""
        with self._locks.setdefault(lang, Lock()):
            if lang not in self._open:
                self._open[lang] = _open(lang)
            return self._open[lang]


_DICTIONARIES = _Dictionaries()


@cache
def _lookup() -> "DictionaryLookupStrategy":
    import simplemma

    return simplemma.strategies.DictionaryLookupStrategy(_DICTIONARIES)


@cache
def _lemmatizer() -> "Lemmatizer":
    import simplemma

    strategy = simplemma.strategies.DefaultStrategy(dictionary_factory=_DICTIONARIES)
    return simplemma.Lemmatizer(_LEMMAS_KEPT, lemmatization_strategy=strategy)


@cache
def exists(code: str) -> bool:
    """Whether there is a dictionary of the language with this code."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return code in SUPPORTED_LANGUAGES


def lemma(token: str, code: str) -> str:
    """The token's dictionary form in the language with this code, or the token itself."""
    return _lemmatizer().lemmatize(token, code) if token and exists(code) else token


def is_word(token: str, code: str) -> bool:
    """Whether the dictionary has the token. With no dictionary anything may be a word, so nothing passes as a slip."""
    return not token or not exists(code) or _lookup().get_lemma(token, code) is not None

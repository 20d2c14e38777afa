"""Fixed text for the learner, translated with gettext into the language of the turn."""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from skill import cldr
from skill.derived import derived, version_of
from skill.messages import Rich, Text, plain, rich, styled

CATALOGUES = Path(__file__).with_name("locale")

_language: ContextVar[str] = ContextVar("language", default="en")


@cache
def menu_languages() -> tuple[str, ...]:
    """The codes of the languages that the tutor can write its own lines in."""
    return ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    source = CATALOGUES / f"{language}.po"
    compiled = derived(f"{language}.mo", version_of([source]), lambda: _compile(source))
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _compile(source: Path) -> bytes:
    """Compiled at first use, so that a catalogue is one .po file and there is no build step."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    return compiled.getvalue()


def speak(language: str) -> None:
    """Switch language for the rest of the enclosing `speaking` block."""
    _language.set(language if language in menu_languages() else "en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within the block, phrases come out in this language."""
    before = _language.get()
    speak(language)
    try:
        yield
    finally:
        _language.set(before)


def menu_language() -> str:
    """The code of the language being spoken."""
    return _language.get()


def language_name(code: str, otherwise: str = "") -> str:
    """A language's name in the language being spoken."""
    return cldr.language_name(code, _language.get()) or otherwise or code


def own_name(code: str) -> str:
    """A language's name for itself."""
    return cldr.language_name(code, code).capitalize()


class Phrase:
    """A template with {fields} and *bold*. Only the template is markup: what fills a field stays text."""

    def __init__(self, template: str) -> None:
        self._template = template

    def _translated(self, values: dict[str, Text | int]) -> str:
        return _translations(_language.get()).gettext(self._template)

    def __call__(self, **values: Text | int) -> Rich:
        """The phrase, translated and filled in."""
        parts: list[Text] = []
        for index, run in enumerate(self._translated(values).split("*")):
            for position, piece in enumerate(re.split(r"\{(\w+)\}", run)):
                value = values[piece] if position % 2 else piece
                parts.append(
                    value if isinstance(value, tuple) else styled(str(value), "bold" if index % 2 else "plain")
                )
        return rich(*parts)

    def text(self, **values: Text | int) -> str:
        """The same, with no styles."""
        return plain(self(**values))


class Plural(Phrase):
    """A phrase whose wording depends on its field `n`."""

    def __init__(self, one: str, many: str) -> None:
        super().__init__(one)
        self._many = many

    def _translated(self, values: dict[str, Text | int]) -> str:
        count = values["n"]
        assert isinstance(count, int)
        return _translations(_language.get()).ngettext(self._template, self._many, count)

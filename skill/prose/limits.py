"""How long a text may be, and which files can hold one."""

from skill.errors import HablaError
from skill.text import reading as text
from skill.text.dates import number

MEGABYTE = 1_000_000
LONGEST_TEXT = 3_000_000
"""Characters. Don Quijote has about two million."""
LARGEST_MARKUP = 10 * MEGABYTE
"""A text file, or the chapters of a book once they are unpacked."""
LARGEST_BOOK = 50 * MEGABYTE
"""With its pictures, which are never unpacked."""

ONLY_FOR_READING = (".epub", ".srt")
TEXT_OR_LIST = (".txt", ".md", ".markdown", ".html", ".htm", ".xhtml")


class ProseError(HablaError):
    """Why a text cannot be read, worded for the learner."""


def check_size(size: int, largest: int) -> None:
    """Raises ProseError for too many bytes."""
    if size > largest:
        raise ProseError(text.TOO_LARGE.text(limit=largest // MEGABYTE))


def check_length(length: int) -> None:
    """Raises ProseError for too many characters."""
    if length > LONGEST_TEXT:
        raise ProseError(text.TOO_LONG.text(limit=number(LONGEST_TEXT)))

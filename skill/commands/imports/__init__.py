"""Importing a deck or a word list. The readers load only when needed: they are a lot for a bot to carry."""

from collections.abc import Iterator
from contextlib import contextmanager

from skill.commands.registry import Command, HelpEntry
from skill.errors import DeckError
from skill.messages import Upload
from skill.session import switching
from skill.session.turn import Turn
from skill.text import commands, decks, setup


@Command(
    "import",
    "[LIST]",
    is_stable=True,
    language="named",
    takes_text=True,
    can_be_undone=True,
    help=HelpEntry("modes", 70, commands.HELP_IMPORT),
)
def import_pasted(turn: Turn, pasted: str) -> None:
    """Add the words of a pasted list."""
    from skill.commands.imports import importing

    with _saying_what_failed(turn):
        importing.bring_pasted(turn, pasted)


@Command(
    "fields",
    "[WORD [MEANING]]",
    language="chosen",
    can_be_undone=True,
    tied_to=lambda turn: turn.data.active.imported_at,
)
def choose_fields(turn: Turn, numbers: str) -> None:
    """Read the last file again, with the word and its meaning in the fields of these numbers."""
    from skill.commands.imports import importing

    with _saying_what_failed(turn):
        importing.choose_fields(turn, numbers)


@Command("anyway", "yes|no", language="chosen", can_be_undone=True, tied_to=lambda turn: turn.data.active.imported_at)
def add_anyway(turn: Turn, answer: str) -> None:
    """Add the words of the file that the tutor had doubts about, or leave them."""
    from skill.commands.imports import importing

    with _saying_what_failed(turn):
        importing.confirm(turn, is_wanted=answer.strip() != "no")


def import_upload(turn: Turn, upload: Upload) -> None:
    """Add the words of a file. For one that did not come by chat, a failure is raised as DeckError."""
    from skill.commands.imports import importing

    with _saying_what_failed(turn, raises=not upload.is_from_chat):
        if turn.settings.language is None:
            raise DeckError(setup.LANGUAGE_FIRST.text())
        switching.hand_back(turn)
        importing.bring(turn, upload)
        turn.data.active.setup = []
        turn.is_undoable_request = True


@contextmanager
def _saying_what_failed(turn: Turn, *, raises: bool = False) -> Iterator[None]:
    try:
        yield
    except DeckError as error:
        if raises:
            raise DeckError(decks.NOTHING_IMPORTED.text(problem=str(error))) from error
        turn.say(decks.NOTHING_IMPORTED(problem=str(error)))

"""The record of a command: its name, its properties and its handler."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from skill.messages import Mode
from skill.plugins import import_submodules
from skill.session.turn import Turn
from skill.text.catalogue import Phrase

Handler = Callable[[Turn, str], None]
"""Takes the turn and the command's argument. It may raise SettingError, whose message the learner is told."""


def open_question(turn: Turn) -> int | None:
    """The id of what is waiting for the learner."""
    return turn.pending.id if turn.pending else None


class MenuEntry(NamedTuple):
    """A command's line in the chat app's menu. The lowest place comes first."""

    place: int
    meaning: Phrase


class HelpEntry(NamedTuple):
    """A command's mention in the help, which is its slash name unless it has a `wording`."""

    section: Literal["modes", "at a question", "any time"]
    place: int
    wording: Phrase | None = None


class ModelUse(NamedTuple):
    """What the model is told of a command, and how far its word goes."""

    argument: str = ""
    trust: Literal["run", "run if named", "confirm"] = "run"
    """With "run if named", the learner's own message has to hold the argument. With "confirm", they get a button."""


@dataclass(frozen=True)
class Command:
    """Decorates its handler, whose docstring is the command's line in the manual."""

    name: str
    argument: str = ""
    """How the manual names what follows the command."""
    is_stable: bool = False
    """Programs may rely on it. The others are what buttons and phrasings happen to send."""
    mode: Mode | None = None
    """The mode of a reply that begins no session."""
    language: Literal["in front", "chosen", "named", "looked at"] = "in front"
    """Whose words it is about: those of whatever is in front, a drill in another language included; those of the
    chosen language; or those of a language that the request may name, as in "review German". One that is only looked at
    is not switched to: the handler gets its name as the argument."""
    can_be_undone: bool = False
    can_come_first: bool = False
    """As a first message it is carried out, and the questions of first contact take their defaults."""
    takes_text: bool = False
    """Its argument is the learner's own text, in which no request, level or name of a language is looked for."""
    answers_the_question: bool = False
    """It is dropped if the learner was looking at an earlier question."""
    for_the_model: ModelUse | None = None
    """How the model may name it, for a request that no phrasing caught."""
    tied_to: Callable[[Turn], int | None] = open_question
    """The id that one of its buttons has to carry in order not to be stale."""
    menu: MenuEntry | None = None
    help: HelpEntry | None = None

    def __call__(self, handler: Handler) -> Handler:
        """Register the command with its handler."""
        if self.name in _COMMANDS:
            raise ValueError(f"There are two commands called {self.name}.")
        _COMMANDS[self.name] = self, handler
        return handler

    @property
    def handler(self) -> Handler:
        """The function that carries it out."""
        return _COMMANDS[self.name][1]


_COMMANDS: dict[str, tuple[Command, Handler]] = {}


def all_commands() -> dict[str, Command]:
    """Every command, by name."""
    import_submodules("skill.commands")
    return {name: command for name, (command, _) in _COMMANDS.items()}


def command_named(name: str) -> Command:
    """The command's record. An unknown name gets one with the default properties, and no handler."""
    return all_commands().get(name) or Command(name)


def guide_for_the_model() -> str:
    """The commands that the model may name."""
    uses = {name: command.for_the_model for name, command in sorted(all_commands().items())}
    return ", ".join(f"/{name} {use.argument}".strip() for name, use in uses.items() if use)


def menu() -> dict[str, Phrase]:
    """The commands for a chat app's menu, in order, each with its meaning."""
    entries = [(command.menu, name) for name, command in all_commands().items() if command.menu]
    return {name: entry.meaning for entry, name in sorted(entries, key=lambda pair: pair[0].place)}

"""The bundled tasks, from which a plan is assembled where no model drafts one."""

from functools import cache

from pydantic import BaseModel, ConfigDict

from skill.derived import read_toml
from skill.parsing.keywords import fold, mention_length
from skill.store.environment import TEMPLATES
from skill.store.records.course import Level, Localised


class BundledTask(BaseModel):
    """Something that people have to do in a language, whichever it is."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: str
    level: Level
    title: Localised
    aliases: list[str]
    mission: Localised
    role: str
    write: Localised
    scenario: str = ""
    """Of the bundled course, where that has one by this id."""
    words: dict[str, str]
    """By language: lemmas between commas. A slash and a word of its English gloss pick one of a lemma's senses."""
    concepts: list[str]
    """Of any language, easiest first."""


class Purpose(BaseModel):
    """Why people learn a language, and the tasks that it brings."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    aliases: list[str]
    tasks: list[str]


class _File(BaseModel):
    purposes: dict[str, Purpose]
    tasks: list[BundledTask]


@cache
def _file() -> _File:
    return _File.model_validate(read_toml(TEMPLATES / "tasks.toml"))


def bundled_tasks() -> dict[str, BundledTask]:
    """By id."""
    return {task.id: task for task in _file().tasks}


def purposes() -> dict[str, Purpose]:
    """By name, the one that outweighs the others first: someone who moves also travels."""
    return _file().purposes


def tasks_named(text: str) -> list[str]:
    """The ids of the tasks that the text mentions, in its order."""
    words = f" {fold(text)} "

    def place(task: BundledTask) -> int:
        places = [words.find(f" {fold(alias)}") for alias in task.aliases]
        return min((each for each in places if each >= 0), default=len(words))

    named = (task for task in _file().tasks if mention_length(text, [*task.aliases, *task.title.values()]))
    return [task.id for task in sorted(named, key=place)]


def purposes_named(text: str) -> list[str]:
    """The purposes that the text mentions, the weightiest first."""
    return [name for name, purpose in purposes().items() if mention_length(text, purpose.aliases)]

"""The recordings and pictures in a language's media folder."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from skill.store.records.learner import Item

AUDIO = (".mp3", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".wav", ".flac", ".webm", ".spx")
PICTURES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".bmp", ".svg")


def is_picture(name: str) -> bool:
    """Whether a file of this name is a picture that can be shown."""
    return suffix_of(name) in PICTURES


def sound_files(item: Item, folder: Path) -> list[Path]:
    """The item's recordings that are in the folder."""
    return _files(item.audio, folder, AUDIO)


def picture_files(names: Iterable[str], folder: Path) -> list[Path]:
    """Those of the pictures that are in the folder."""
    return _files(names, folder, PICTURES)


def media_files(item: Item, folder: Path) -> list[Path]:
    """All of the item's recordings and pictures that are in the folder."""
    return [*sound_files(item, folder), *picture_files(picture_names(item), folder)]


def picture_names(item: Item) -> list[str]:
    """Those of the item and of its cards."""
    return [*item.pictures, *(name for card in item.cards.values() for name in card.pictures)]


def _files(names: Iterable[str], folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """A name that was edited by hand cannot point elsewhere either."""
    paths = (folder / Path(name).name for name in names)
    return [path for path in paths if suffix_of(path.name) in suffixes and path.is_file()]


def suffix_of(name: str) -> str:
    """In lower case, with its dot."""
    return PurePosixPath(name).suffix.lower()

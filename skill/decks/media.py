"""A deck's recordings and pictures, kept under names made from their content, so that no name can point elsewhere."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2s
from pathlib import Path

from skill.decks.sheet import LARGEST_ARCHIVE, check_size
from skill.store.media import AUDIO, picture_names, suffix_of
from skill.store.records.learner import Item
from skill.store.staging import Staging


@dataclass(frozen=True)
class KeptMedia:
    """How many files came along."""

    sounds: int = 0
    missing_sounds: int = 0
    """The deck names them, but lacks them."""
    pictures: int = 0


def keep_media(
    items: Iterable[Item], content_of: Callable[[str], bytes | None], folder: Path, staging: Staging
) -> KeptMedia:
    """Copy the items' files into the folder once the turn is committed, and point the items at the copies."""
    with_media = [item for item in items if item.audio or item.pictures]
    if not with_media:
        return KeptMedia()
    sounds = {name for item in with_media for name in item.audio}
    pictures = {name for item in with_media for name in picture_names(item)}
    kept = _copy([*(name for name in sounds if suffix_of(name) in AUDIO), *pictures], content_of, folder, staging)

    def renamed(names: list[str]) -> list[str]:
        return [kept[name] for name in names if name in kept]

    for item in with_media:
        item.audio, item.pictures = renamed(item.audio), renamed(item.pictures)
        for card in item.cards.values():
            card.pictures = renamed(card.pictures)
    return KeptMedia(len(sounds & kept.keys()), len(sounds - kept.keys()), len(pictures & kept.keys()))


def _copy(
    names: list[str], content_of: Callable[[str], bytes | None], folder: Path, staging: Staging
) -> dict[str, str]:
    """The new name of each file that the deck has. Where one cannot be read, none is kept."""
    kept: dict[str, str] = {}
    size = 0
    try:
        for name in names:
            content = content_of(name)
            if content:
                size += len(content)
                check_size(size, LARGEST_ARCHIVE)
                kept[name] = blake2s(content, digest_size=10).hexdigest() + suffix_of(name)
                staging.path_for(folder / kept[name]).write_bytes(content)
    except Exception:
        staging.discard(folder)  # the turn may go on, to say what is wrong with the deck
        raise
    return kept

"""Reading a dictionary in dictd's format, as Debian installs FreeDict's, without loading it."""

import base64
import mmap
import re
import zlib
from bisect import bisect_left
from pathlib import Path

from skill.errors import DataError

MOST_ARTICLES = 40


def articles(index: Path, word: str) -> list[str]:
    """The articles under a headword, whatever its case and punctuation."""
    import idzip  # most machines have no such dictionary

    key = re.sub(r"[^\w ]", "", word.lower()).encode()
    try:
        places = _places(index, key) if key and not key.startswith(b"00database") else []
        if not places:
            return []
        with idzip.open(str(index.with_suffix(".dict.dz"))) as file:
            found = []
            for offset, length in places:
                file.seek(offset)
                found.append(file.read(length).decode(errors="replace"))
            return found
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise DataError(f"{index} cannot be read ({error}). Install dict-{index.stem} again.") from error


def _places(index: Path, key: bytes) -> list[tuple[int, int]]:
    """The offset and length of each article. The index has a line for each, sorted by its bytes."""
    with index.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as lines:

        def headword_at(position: int) -> bytes:
            start = lines.rfind(b"\n", 0, position) + 1
            return lines[start : lines.find(b"\t", start)]

        lines.seek(bisect_left(range(len(lines)), key, key=headword_at))
        places: list[tuple[int, int]] = []
        for line in iter(lines.readline, b""):
            headword, offset, length = line.rstrip(b"\n").split(b"\t")[:3]
            if headword != key or len(places) == MOST_ARTICLES:
                break
            places.append((_number(offset), _number(length)))
        return places


def _number(digits: bytes) -> int:
    """dictd writes numbers with the digits of Base64."""
    return int.from_bytes(base64.b64decode(digits.rjust(8, b"A")))

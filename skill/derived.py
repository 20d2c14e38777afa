"""Small files that are derived from habla's own, and kept in the user's cache folder so that a start need not wait."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
from platformdirs import user_cache_path


def derived(name: str, version: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, which is called again only for another version of its sources."""
    path = user_cache_path("habla") / "derived" / name
    with suppress(OSError):
        seal, _, content = path.read_bytes().partition(b"\n")
        if seal == _seal(version, content):
            return content

    content = make()
    with suppress(OSError):  # on a full or read-only disk, every start makes its own
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_seal(version, content) + b"\n" + content)
    return content


def read_toml(source: Path) -> dict[str, Any]:
    """One of habla's own TOML files. It is kept as JSON, which is read in a fraction of the time."""

    def as_json() -> bytes:
        import tomllib

        return orjson.dumps(tomllib.loads(source.read_text(encoding="utf-8")))

    return dict(orjson.loads(derived(f"{source.parent.name}.{source.stem}.json", version_of([source]), as_json)))


def version_of(sources: Iterable[Path]) -> bytes:
    """Changes whenever one of the files does."""
    statuses = [(str(path), path.stat()) for path in sources]
    return repr([(path, status.st_size, status.st_ctime_ns) for path, status in statuses]).encode()


def _seal(version: bytes, content: bytes) -> bytes:
    """It covers the content too, so a file that is torn or half written is no match, and writing needs no lock."""
    return hashlib.sha256(version + content).hexdigest().encode()

"""What is derived from habla's own files is kept between starts, and never outlives them."""

import pytest

from skill.derived import derived, version_of


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    path = tmp_path / "source.txt"
    path.write_bytes(b"one\ntwo")
    return path


def shouted(*sources):
    return derived("shouted", version_of(sources), lambda: b"".join(path.read_bytes() for path in sources).upper())


def test_it_is_made_once(source):
    assert shouted(source) == b"ONE\nTWO"
    assert derived("shouted", version_of([source]), lambda: b"made again") == b"ONE\nTWO"


def test_it_is_made_again_when_a_source_is_changed_added_or_removed(source, tmp_path):
    shouted(source)
    source.write_bytes(b"three")
    assert shouted(source) == b"THREE"

    other = tmp_path / "other.txt"
    other.write_bytes(b" four")
    assert shouted(source, other) == b"THREE FOUR"
    assert shouted(other) == b" FOUR"


@pytest.mark.parametrize("damage", [lambda kept: b"", lambda kept: kept[:-1], lambda kept: kept[:-3] + bytes(3)])
def test_a_damaged_file_is_replaced(source, tmp_path, damage):
    shouted(source)
    kept = tmp_path / "cache/habla/derived/shouted"
    whole = kept.read_bytes()
    kept.write_bytes(damage(whole))
    assert shouted(source) == b"ONE\nTWO"
    assert kept.read_bytes() == whole


def test_it_needs_no_cache_folder(source, tmp_path):
    (tmp_path / "cache").write_text("a file, so nothing can be made in it")
    assert shouted(source) == b"ONE\nTWO"

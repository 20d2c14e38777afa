"""The lemmatiser's dictionary as a file in the cache folder."""

from threading import Event

import pytest

from skill.languages import dictionary, dictionary_file
from skill.languages.dictionary_file import DictionaryFile


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a folder #1" / "en.sqlite"
    dictionary_file.build("en", path)
    return path


def test_it_has_each_forms_lemma_and_nothing_else(path):
    lemmas = DictionaryFile("en", path)
    assert (lemmas["mice"], lemmas.get("micee")) == ("mouse", None)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("bytes_left", [0, 50, 8192])
def test_a_damaged_file_changes_no_answer_and_is_deleted(path, bytes_left):
    path.write_bytes(path.read_bytes()[:bytes_left])
    lemmas = DictionaryFile("en", path)
    assert (lemmas["mice"], lemmas.get("micee")) == ("mouse", None)
    assert not path.exists()


@pytest.mark.parametrize("stays_up", [False, True])
def test_for_a_few_words_only_the_bot_waits_for_the_file(tmp_path, monkeypatch, stays_up):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(dictionary, "STAYS_UP", Event())
    if stays_up:
        dictionary.STAYS_UP.set()
    with dictionary.for_a_few_words():
        lemmas = dictionary._open("en")
    assert lemmas["mice"] == "mouse"
    assert isinstance(lemmas, DictionaryFile) is stays_up

"""A bundled course is held in outline, and its bulk is read when it is wanted."""

import json
import shutil

import pytest

from skill.course import outline
from skill.course.documents import FOLDERS, files_in, read_document, validated
from skill.course.files import bundled_course, bundled_courses, load_course
from skill.errors import DataError
from skill.store.environment import TEMPLATES
from skill.store.records.course import Theme, surface_tag

BUNDLED = [
    *((name, None) for name in bundled_courses()),
    *((path.parent.parent.name, path) for path in sorted(TEMPLATES.glob("*/varieties/*"))),
]


@pytest.fixture
def files_read(monkeypatch):
    """The bundled files that are read from now on."""
    bundled_course("spanish")
    outline._rows.cache_clear()
    outline._document.cache_clear()
    paths = []
    monkeypatch.setattr(outline, "read_document", lambda path: paths.append(path) or read_document(path))
    return paths


@pytest.fixture
def one_theme(tmp_path):
    """A course with one file."""
    (tmp_path / "words").mkdir()
    return shutil.copy(TEMPLATES / "spanish/words/food.json", tmp_path / "words/food.json")


def edit(path, change):
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "variety"), BUNDLED)
def test_every_bundled_file_is_valid_and_reads_on_demand_as_it_does_in_full(name, variety):
    for kind, subfolder in FOLDERS.items():
        in_full = {}
        for folder in filter(None, [TEMPLATES / name, variety]):
            for path in files_in(subfolder, [folder]):
                document = read_document(path)
                in_full[document["id"]] = validated(path, kind, in_full.get(document["id"]), document)
        assert outline.outlines(kind, TEMPLATES / name, variety) == in_full


def test_searching_the_course_reads_no_file_and_a_word_reads_one(files_read):
    course = bundled_course("spanish")
    assert "mesa" in course.words
    assert surface_tag(course.headwords["mesa"].surface) in course.by_surface
    assert all(part.exercises for concept in course.concepts.values() for part in concept.parts)
    assert files_read == []

    assert "mesa" in course.words["mesa"].example.text
    assert [path.stem for path in files_read] == [course.homes["mesa"][0].id]


def test_a_lesson_late_in_the_course_does_not_read_the_units_that_are_done(chat, files_read):
    last = [unit for unit in chat.course.units if unit.level == "A2"][-1]
    chat.give_words([key for key, (_, unit) in chat.course.homes.items() if unit is not last])
    outline._rows.cache_clear()
    files_read.clear()

    assert last.title["en"] in chat.say("/learn more").text
    assert len({path for path in files_read if path.parent.name == "words"}) < 5


def test_learners_without_files_of_their_own_share_one_course(tmp_path):
    assert load_course(tmp_path / "ana/spanish") is load_course(tmp_path / "ben/spanish")


def test_a_mistake_deep_in_a_learners_own_file_is_named_at_once(one_theme, tmp_path):
    folder = tmp_path / "spanish"
    shutil.move(one_theme.parent, folder / "words")
    edit(folder / "words/food.json", lambda theme: theme["units"][1]["words"][2].update(example="a sentence"))
    with pytest.raises(DataError, match=r"food\.json, units\.1\.words\.2\.example"):
        load_course(folder)


def test_a_bundled_word_without_a_surface_is_named(one_theme, tmp_path):
    edit(one_theme, lambda theme: theme["units"][1]["words"][2].pop("surface"))
    with pytest.raises(DataError, match=r"food\.json, units\.1\.words\.2\.surface"):
        outline.outlines(Theme, tmp_path, None)


@pytest.mark.parametrize("rows", [lambda theme: theme["units"], lambda theme: theme["units"][0]["words"]])
def test_a_course_that_is_upgraded_under_a_running_bot_asks_for_a_restart(one_theme, tmp_path, rows):
    unit = outline.outlines(Theme, tmp_path, None)["food"].units[0]
    edit(one_theme, lambda theme: rows(theme).pop(0))
    with pytest.raises(DataError, match="Start it again"):
        list(unit.words)


def test_a_later_start_reads_no_course_file_until_one_has_changed(one_theme, tmp_path, files_read):
    first = outline.outlines(Theme, tmp_path, None)["food"]
    files_read.clear()
    assert outline.outlines(Theme, tmp_path, None)["food"].units[0].headwords == first.units[0].headwords
    assert files_read == []

    edit(one_theme, lambda theme: theme["units"][0]["words"][0].update(surface="la manduca"))
    assert outline.outlines(Theme, tmp_path, None)["food"].units[0].headwords[0].surface == "la manduca"

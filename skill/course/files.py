"""A bundled course with the learner's own files laid over it."""

from functools import cache
from pathlib import Path
from threading import Lock

from skill.course.documents import FOLDERS, Content, files_in, read_document, validated
from skill.course.outline import outlines
from skill.errors import DataError
from skill.parsing.keywords import fold
from skill.parsing.language_names import english_name, find_language, variety_in
from skill.store.environment import TEMPLATES
from skill.store.files import Json, Stamp, as_file, stamp
from skill.store.records.course import (
    COURSE_FORMAT,
    Concept,
    Course,
    LanguageFile,
    PlacementLevel,
    Scenario,
    Story,
    Theme,
)
from skill.store.staging import Staging

DEFAULT_COURSE = "spanish"
COURSES_KEPT = 64

_READING = Lock()
"""Or learners who write at the same moment would each read a copy of the bundled course."""
_BLANK = Course(LanguageFile(code="", name=""), {}, {}, {}, {})
_loaded: dict[Path, tuple[list[Stamp], Course]] = {}
"""Each folder's latest course with the stamps of its files, the longest unused first."""


@cache
def bundled_courses() -> dict[str, LanguageFile]:
    """The language of each bundled course by its folder's name, the default one first."""
    paths = sorted(TEMPLATES.glob("*/language.json"), key=lambda path: (path.parent.name != DEFAULT_COURSE, path))
    found = {path.parent.name: validated(path, LanguageFile, None, read_document(path) or {}) for path in paths}
    return {name: language for name, language in found.items() if language.code}


def language_file(folder: Path, staging: Staging | None = None) -> LanguageFile:
    """The language of a learner's folder. With `staging`, as the turn under way has left it."""
    return _identify(folder, staging)[0]


def _identify(folder: Path, staging: Staging | None) -> tuple[LanguageFile, str | None]:
    """The folder's language, and the bundled course beneath it. What language.json leaves empty, its name supplies."""
    path, courses = folder / "language.json", bundled_courses()
    saved = read_document(staging.current(path) if staging else path)
    stated = {name: value for name, value in (saved or {}).items() if value != ""}
    course = folder.name if folder.name in courses else None
    if course is None:
        if saved is None:
            raise DataError(f"There is no course called {folder.name}: {path} is missing.")
        if "code" not in stated:
            stated = _told_by_name(folder) | stated
            course = next((name for name, each in courses.items() if each.code == stated["code"]), None)
    if course is None:
        stated.setdefault("name", _name_of(str(stated["code"]), folder))
        return validated(path, LanguageFile, None, stated), None
    return validated(path, LanguageFile, courses[course], stated), course


def _told_by_name(folder: Path) -> Json:
    code = find_language(folder.name)
    if code is None:
        raise DataError(
            f"{folder / 'language.json'}, code: “{folder.name}” is no language that I know, "
            "so fill in its ISO 639 code."
        )
    variety = variety_in(folder.name)
    if variety:
        return {"code": code, "variety": f"{variety} {english_name(code)}"}
    return {"code": code}


def _name_of(code: str, folder: Path) -> str:
    name = english_name(code)
    return folder.name.title() if name == code else name


def load_course(folder: Path, staging: Staging | None = None) -> Course:
    """The course for a learner's language folder. With `staging`, the files of the turn under way lie over it.

    It is read again only when one of their files has changed.
    """
    with _READING:
        if staging and staging.is_used:
            return _layered(folder, staging)
        stamps = [stamp(path) for path in (folder / "language.json", *_own_files([folder]))]
        stamps_then, course = _loaded.pop(folder, (None, _BLANK))
        if stamps != stamps_then:
            course = _layered(folder, None)
        _loaded[folder] = stamps, course
        if len(_loaded) > COURSES_KEPT:
            del _loaded[next(iter(_loaded))]
        return course


def load_stories(folder: Path) -> list[Story]:
    """The bundled stories of a learner's language folder, and their own. They are no part of the course in memory."""
    course = _identify(folder, None)[1]
    folders = [TEMPLATES / course, folder] if course else [folder]
    return [validated(path, Story, None, read_document(path) or {}) for path in files_in("stories", folders)]


def save_language(folder: Path, staging: Staging, **fields: str | list[str]) -> None:
    """Change fields of a learner's language.json, once the turn is committed."""
    path = folder / "language.json"
    saved = read_document(staging.current(path)) or {}
    staging.path_for(path).write_bytes(as_file({"format": COURSE_FORMAT} | saved | fields))


def save_content(folder: Path, staging: Staging, content: Theme | Concept | PlacementLevel) -> None:
    """Add a file to a learner's own course files, once the turn is committed."""
    path = folder / FOLDERS[type(content)] / f"{content.id}.json"
    staging.path_for(path).write_bytes(as_file(content.model_dump(mode="json")))


def _layered(folder: Path, staging: Staging | None) -> Course:
    language, course = _identify(folder, staging)
    base = bundled_course(course, language.variety) if course else _BLANK
    folders = [folder, staging.shadow_of(folder)] if staging else [folder]
    if language == base.language and not _own_files(folders):
        return base  # a household then shares one set of its indexes
    return _in_order(
        language,
        _laid_over(base.themes, Theme, folders),
        _laid_over(base.concepts, Concept, folders),
        _laid_over(base.scenarios, Scenario, folders),
        _laid_over(base.placement, PlacementLevel, folders),
    )


def _own_files(folders: list[Path]) -> list[Path]:
    return [path for name in FOLDERS.values() for path in files_in(name, folders)]


def _laid_over(base: dict[str, Content], kind: type[Content], folders: list[Path]) -> dict[str, Content]:
    """A learner's files are read in full, so that a mistake anywhere in one is named at once."""
    found = dict(base)
    for path in files_in(FOLDERS[kind], folders):
        document = read_document(path) or {}
        content = validated(path, kind, found.get(str(document.get("id"))), document)
        found[content.id] = content
    return found


def bundled_course(name: str, variety: str = "") -> Course:
    """A course as it comes with habla, without the learner's own files."""
    return _bundled(name, variety_folder(name, variety))


@cache
def variety_folder(course: str, variety: str) -> Path | None:
    """The bundled variety that a learner's `variety` setting chooses, if it is not the course's own."""
    for path in sorted((TEMPLATES / course).glob("varieties/*/language.json")):
        if any(f" {alias} " in f" {fold(variety)} " for alias in (read_document(path) or {})["aliases"]):
            return path.parent
    return None


@cache
def _bundled(name: str, variety: Path | None) -> Course:
    folder = TEMPLATES / name
    return _in_order(
        bundled_courses()[name],
        outlines(Theme, folder, variety),
        outlines(Concept, folder, variety),
        outlines(Scenario, folder, variety),
        outlines(PlacementLevel, folder, variety),
    )


def _in_order(
    language: LanguageFile,
    themes: dict[str, Theme],
    concepts: dict[str, Concept],
    scenarios: dict[str, Scenario],
    placement: dict[str, PlacementLevel],
) -> Course:
    return Course(
        language,
        _listed_first(language.themes, themes),
        _listed_first(language.ladder + language.side_concepts, concepts),
        _listed_first(language.scenarios, scenarios),
        placement,
    )


def _listed_first(order: list[str], found: dict[str, Content]) -> dict[str, Content]:
    return {name: found[name] for name in (*order, *found) if name in found}

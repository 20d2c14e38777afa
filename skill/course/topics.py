"""Finding what a learner names in the course."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain
from typing import TypeVar

from skill.parsing import phrasebook
from skill.parsing.keywords import fold, mention_length, mentions
from skill.store.records.course import Concept, Course, Part, Scenario, Theme, Unit

Named = TypeVar("Named", Concept, Theme, Scenario)
LONGEST_TOPIC = 200
_ENDINGS = {"s", "es", "ing", "e", "en", "n"}


def named_in(text: str, contents: Iterable[Named]) -> list[Named]:
    """Everything that the text mentions, the most specific first."""
    scored = [(mention_length(text[:LONGEST_TOPIC], _names(content)), content) for content in contents]
    return [content for score, content in sorted(scored, key=lambda pair: -pair[0]) if score]


def meant_by(text: str, contents: Iterable[Named]) -> Named | None:
    """What the text asks for: the one with just that name, else the most specific that is all about it."""
    candidates = list(contents)
    wanted, keywords = fold(text[:LONGEST_TOPIC]), set(_keywords(text))
    by_name = (each for each in candidates if wanted in map(fold, _names(each)))
    by_keywords = (each for each in candidates if keywords and keywords in map(set, map(_keywords, _names(each))))
    by_mention = (each for each in named_in(text, candidates) if is_all_about(text, each))
    reworded = (each for each in candidates if _is_among(keywords, _names(each)))
    return next(chain(by_name, by_keywords, by_mention, reworded), None)


def is_all_about(text: str, content: Concept | Theme | Scenario) -> bool:
    """False where the text asks for more than the content's names cover: "wine tasting at a restaurant"."""
    return _covers(_names(content), _keywords(text))


def parts_meant(text: str, concept: Concept) -> tuple[Part, ...]:
    """The parts that the text singles out: those with just that name, else those that have its keywords in one.

    None if it names the whole.
    """
    if text == concept.id:
        return ()
    if called_so := tuple(part for part in concept.parts if _has_alias(part, text)):
        return called_so
    keywords = _keywords(text)
    if keywords in map(_keywords, concept.title.values()):
        return ()
    return tuple(part for part in concept.parts if _is_named(part, keywords)) or _nearest_part(concept, keywords)


def concept_with_a_part_on(text: str, concepts: Collection[Concept]) -> Concept | None:
    """The first that has a part with just that name, else with all of the text's keywords in one of its names."""
    keywords = _keywords(text)
    if _spans_many_lessons(keywords):
        return None
    by_name = (each for each in concepts if any(_has_alias(part, text) for part in each.parts))
    by_keywords = (each for each in concepts if any(_is_named(part, keywords) for part in each.parts))
    return next(chain(by_name, by_keywords), None)


def concept_within(text: str, concepts: Collection[Concept]) -> tuple[Concept, str] | None:
    """The concept, and its name or its part's, in a frame such as "how to form the conditional"."""
    frame = rf"^(?:{phrasebook.pattern('before_a_point')}) | (?:{phrasebook.pattern('after_a_point')})$"
    name = re.sub(frame, "", fold(text[:LONGEST_TOPIC]))
    keywords = _keywords(name)
    whole = (each for each in concepts if _is_among(keywords, _names(each)))
    by_a_part = (each for each in concepts if any(_is_among(keywords, _section_names(part)) for part in each.parts))
    return next(((concept, name) for concept in chain(whole, by_a_part)), None)


def touching_on(text: str, course: Course) -> list[Concept | Theme | Unit]:
    """Whatever has some of the text's keywords in its names, the best first. A keyword that few have counts most."""
    named: list[tuple[Concept | Theme | Unit, list[str]]] = [
        *((concept, _names_with_parts(concept)) for concept in course.concepts.values()),
        *((theme, _names(theme)) for theme in course.themes.values()),
        *((unit, _section_names(unit)) for unit in course.units),
    ]
    vocabularies = [_words_of(names) for _, names in named]
    all_words = set().union(*vocabularies)
    scores: defaultdict[int, float] = defaultdict(float)
    for keyword in dict.fromkeys(_keywords(text)):
        alike = {word for word in all_words if _are_alike(keyword, word)}
        places = [place for place, words in enumerate(vocabularies) if words & alike]
        for place in places:
            scores[place] += math.log(len(named) / len(places))
    return [named[place][0] for place in sorted(scores, key=lambda place: (-scores[place], place))]


def theme_named(text: str, course: Course) -> str:
    """The id of the theme that the text names, so that words from lessons and from talk are grouped together."""
    return next((theme.id for theme in named_in(text, course.themes.values())), "")


def units_about(text: str, course: Course) -> list[Unit]:
    """The units that the text asks for.

    A name that is just the text comes before one that has more words: "jobs" is not "Verbs with many jobs".
    """
    keywords = _keywords(text)
    theme = meant_by(text, course.themes.values())
    if not keywords:
        return theme.units if theme else []

    def is_taught_in(unit: Unit) -> bool:
        names = (name for word in unit.headwords for name in (word.surface, *word.gloss.values()))
        return any(_keywords(name) == keywords for name in names)

    if theme and _is_among(keywords, [theme.id, *theme.title.values()]):
        return theme.units
    # "Colours" is a way to find the theme of adjectives, but one unit of it is the one that is meant.
    if named := [unit for unit in course.units if _is_among(keywords, _section_names(unit))]:
        return named
    titled = [unit for unit in (theme.units if theme else course.units) if _is_named(unit, keywords)]
    if theme:
        return titled or theme.units
    if _spans_many_lessons(keywords):
        return []
    return titled or [unit for unit in course.units if is_taught_in(unit)]


def _spans_many_lessons(keywords: list[str]) -> bool:
    return bool(keywords) and phrasebook.words("many_lessons").issuperset(keywords)


def _names(content: Concept | Theme | Scenario) -> list[str]:
    return [content.id, *content.title.values(), *content.aliases]


def _names_with_parts(concept: Concept) -> list[str]:
    return [*_names(concept), *(name for part in concept.parts for name in _section_names(part))]


def _section_names(section: Part | Unit) -> list[str]:
    return [*section.title.values(), *section.aliases]


def _has_alias(part: Part, text: str) -> bool:
    return fold(text[:LONGEST_TOPIC]) in map(fold, part.aliases)


def _nearest_part(concept: Concept, keywords: list[str]) -> tuple[Part, ...]:
    """The one that has more of the keywords than any other, unless they are just a name of the whole."""
    if _is_among(keywords, _names(concept)):
        return ()
    telling = [keyword for keyword in keywords if not _covers(concept.title.values(), [keyword])]
    counts = [sum(_covers(_section_names(part), [keyword]) for keyword in telling) for part in concept.parts]
    most = max(counts)
    return (concept.parts[counts.index(most)],) if most and counts.count(most) == 1 else ()


def _is_named(section: Part | Unit, keywords: list[str]) -> bool:
    return bool(keywords) and any(_covers([name], keywords) for name in _section_names(section))


def _is_among(keywords: Iterable[str], names: Iterable[str]) -> bool:
    wanted = set(keywords)
    return any(_is_reworded(name, wanted) for name in names)


def _is_reworded(name: str, keywords: set[str]) -> bool:
    """Whether the keywords are the name's, in other forms or another order: tell the time, telling the time."""
    own = _keywords(name)
    return bool(own) and len(own) == len(keywords) and _covers([name], keywords) and _covers(keywords, own)


def _words_of(names: Iterable[str]) -> set[str]:
    return {word for name in names for word in fold(name).split()}


def _covers(names: Iterable[str], keywords: Iterable[str]) -> bool:
    words = _words_of(names)
    return all(any(_are_alike(keyword, word) for word in words) for keyword in keywords)


def _are_alike(one: str, other: str) -> bool:
    """The same word, give or take a typo or an ending."""
    shorter, longer = sorted((one, other), key=len)
    if shorter == longer or (len(shorter) > 3 and longer.removeprefix(shorter) in _ENDINGS):
        return True
    return len(longer) > 6 and mentions(shorter, longer)


def _keywords(text: str) -> list[str]:
    little = phrasebook.words("beside_a_topic")
    return [word for word in fold(text[:LONGEST_TOPIC]).split() if word not in little]

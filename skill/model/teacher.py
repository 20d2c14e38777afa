"""The questions that the tutor puts to the model. A turn gets one, and each has only the context that it needs."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, partial
from pathlib import Path
from string import Template
from typing import Generic

from skill.languages import language_for
from skill.learning.mastery import rank
from skill.lexicon.lookup import lexicon_for
from skill.messages import clip
from skill.model import consistency
from skill.model.client import Request, S
from skill.model.context import Briefing, dialogue, glossed, listing
from skill.model.meter import Meter
from skill.model.schemas import Aside, Judgement, NewLesson, Opening, Talk
from skill.parsing.language_names import english_name
from skill.store.records.events import Event, ModelCalled
from skill.store.records.learner import Item
from skill.store.records.session import Activity, Flashcard, Question, Roleplay

REQUEST_BUDGET = 7900
TALK_BUDGET = 5920
"""Characters in a whole request, besides the learner's own text."""
SUMMARY_EVERY = 4
CONCEPTS_LISTED = 420
"""Characters."""
LATEST_CONCEPTS = 4
_PROMPTS = Path(__file__).with_name("prompts")


@cache
def _prompt(name: str) -> str:
    return (_PROMPTS / f"{name}.txt").read_text(encoding="utf-8").strip()


@cache
def _language_prompts() -> list[str]:
    return [f"languages/{path.stem}" for path in _PROMPTS.glob("languages/*.txt")]


@dataclass
class Query(Generic[S]):
    """What goes into one request."""

    prompts: list[str]
    shape: type[S]
    check: Callable[[S], None] = lambda _: None
    facts: list[str] = field(default_factory=list)
    """Those that change least come first, since providers cache a request's beginning."""
    background: list[str] = field(default_factory=list)
    """Dropped from its end, where the request would be too long."""
    message: str = ""
    earlier_text: str = ""
    without: Iterable[str] = ()
    """Fields of the reply that this request has no use for."""
    most_tokens: int = 1500
    budget: int = REQUEST_BUDGET


@dataclass(frozen=True)
class WordsInQuestion:
    """What code found in the learner's message, for the model to complete."""

    on_record: list[Item] = field(default_factory=list)
    """For a language without a lexicon: the learner's items that may be in it."""
    unsure: list[str] = field(default_factory=list)
    """Words that the lexicon does not know, or that can be several of its entries."""

    def describe(self) -> str:
        """As a line of the request."""
        return glossed("On record", self.on_record, 220) or listing("Unsure", self.unsure, 120)


class Teacher:
    """The model, in one turn."""

    def __init__(self, client: Meter, briefing: Briefing, events: list[Event], *, is_spoken: bool) -> None:
        self._client = client
        self.briefing = briefing
        self._language = language_for(briefing.course.language.code)
        self._has_a_lexicon = lexicon_for(self._language.code, briefing.course.language.variety).is_bundled
        self._events = events
        self._is_spoken = is_spoken
        self.spent = False

    def aside(self, message: str, pending: Activity | None, task: str, words: WordsInQuestion) -> Aside:
        """Answer a question, or say what the message asks for. `task` describes the open exercise."""
        briefing = self.briefing
        facts = [briefing.level(), *briefing.person(), briefing.absence(), briefing.recent(1300)]
        facts += [*self._what_is_open(pending, task), words.describe()]
        query = Query(["intent", "aside", self.words_prompt], Aside, consistency.check_aside, facts, briefing.study())
        query.message, query.earlier_text, query.without = message, briefing.long_text(), self.known_of_words
        return self.ask("aside", query)

    def judge(
        self, question: Question, task: str, answer: str, words: WordsInQuestion, look_alikes: list[Item]
    ) -> Judgement:
        """Grade an answer that code could not."""
        briefing = self.briefing
        facts = [briefing.level(), briefing.recent(600), *self._exercise(question, task), words.describe()]
        facts.append(listing("Look-alikes", (item.surface for item in look_alikes), 120))
        item = briefing.data.vocab.peek(question.item or "")
        background = [f"Card: {briefing.card(item)}", *briefing.study()[:2]] if item else []
        check = partial(consistency.check_judgement, message=answer, language=self._language)
        query = Query(["intent", "correct", "judge", self.words_prompt], Judgement, check, facts, background, answer)
        query.earlier_text, query.without = briefing.long_text(), ["meaning", *self.known_of_words]
        return self.ask("judge", query)

    def open_scene(self, roleplay: Roleplay, fitting: list[Item], *, sets_a_task: bool = False) -> Opening:
        """The first line of a conversation; for a scene of the learner's own, also their task and some phrases."""
        briefing = self.briefing
        facts = [briefing.level(), *briefing.person(), _scene(roleplay), glossed("For reference", fitting, 160)]
        query = Query(["level", "opening"], Opening, facts=[*facts, briefing.absence()])
        query.background = [briefing.recent(400), briefing.past_sessions(1, 220)]
        without = []
        for prompt, fields, is_wanted in (
            ("task", ["task", "phrases"], sets_a_task),
            ("words", ["words"], not self._has_a_lexicon),
        ):
            if is_wanted:
                query.prompts.append(prompt)
            else:
                without += fields
        query.without = without
        return self.ask("opening", query)

    def talk(self, roleplay: Roleplay, message: str, words: WordsInQuestion, fitting: list[Item]) -> Talk:
        """Correct the learner's line, and answer it."""
        briefing, is_chat = self.briefing, roleplay.longest is None
        outside = briefing.recent(300, with_the_scene=False) if roleplay.exchanges else briefing.recent(600)
        lines = ((line.who, clip(line.text, 200)) for line in roleplay.lines)
        so_far = dialogue("So far", lines, 800 - len(outside) // 2)
        facts = [briefing.level(), *briefing.person(200), _scene(roleplay), so_far, outside, briefing.absence()]
        facts += [_pace(roleplay), words.describe(), glossed("For reference", fitting, 120)]
        background = [briefing.past_sessions(1, 220)] if roleplay.exchanges == 0 else []
        prompts = ["intent", "correct", "level", "talk", self.words_prompt, *([] if is_chat else ["ending"])]
        check = partial(consistency.check_talk, message=message, language=self._language)
        query = Query(prompts, Talk, check, facts, background, message, briefing.long_text(), budget=TALK_BUDGET)
        query.without = [*self.known_of_words, *(["done", "debrief"] if is_chat else [])]
        return self.ask("talk", query)

    def write_lesson(self, topic: str, *, needs_grammar: bool) -> NewLesson:
        """A lesson on the topic, or on whatever would be useful."""
        briefing = self.briefing
        data, course = briefing.data, briefing.course
        taught = [name for name, record in data.profile.grammar_mastery.items() if record.begun]
        themes = (next(iter(theme.title.values())) for theme in reversed(course.themes.values()))
        facts = [
            briefing.level(),
            *briefing.person(),
            "Include grammar." if needs_grammar else "Include grammar only if the topic is a point of grammar.",
            listing("Themes already covered", themes, 600),
            listing("Grammar already covered", map(briefing.concept_name, reversed(taught)), 600),
            listing("Words already met", (item.surface for item in data.vocab.latest(150)), 1800),
        ]
        background = [briefing.recent(500), *briefing.weak_spots(), briefing.past_sessions(2, 300)]
        query = Query(["level", "lesson"], NewLesson, consistency.check_lesson, facts, background, most_tokens=3500)
        query.message = topic or "Teach me something new."
        return self.ask("lesson", query)

    def ask(self, purpose: str, query: Query[S]) -> S:
        """Make the turn's one call. Raises ModelError."""
        if self.spent:
            raise RuntimeError("A turn makes one model call.")
        self.spent = True
        request = self.request(query)
        try:
            return self._client.complete(request)
        finally:
            self._events.append(ModelCalled(purpose, request.usage))

    def request(self, query: Query[S]) -> Request[S]:
        """The request, cut to its budget. A job sends it later, outside the learner's lock."""
        request = Request(self._instructions(query.prompts), "", "", query.shape, query.check, query.most_tokens)
        request.without = frozenset(query.without)
        facts = list(filter(None, [*query.facts, _prompt("spoken") if self._is_spoken and query.message else ""]))
        background = list(filter(None, query.background))
        request.context = "\n".join([*facts, *background])
        while (facts or background) and self._size(request) > query.budget:
            _shorten(facts, background)
            request.context = "\n".join([*facts, *background])
        if query.message:
            request.message = f"{query.earlier_text}\n\nThe learner's message:\n{query.message}".lstrip()
        return request

    @property
    def words_prompt(self) -> str:
        """The prompt that asks for as much about words as the lexicon leaves open."""
        return "unsure_words" if self._has_a_lexicon else "words"

    @property
    def known_of_words(self) -> list[str]:
        """The fields of a reported word that the lexicon fills in, or that the language has no use for."""
        known = ["kind", "level"] if self._has_a_lexicon else []
        return known if self._language.has_readings else [*known, "reading"]

    def _instructions(self, prompts: list[str]) -> str:
        language = self.briefing.course.language
        particular = [name for name in _language_prompts() if name == f"languages/{language.code}"]
        return Template("\n".join(map(_prompt, ["role", *prompts, *particular]))).substitute(
            language=clip(language.name, 40),
            variety=clip(language.variety or language.name, 40),
            native=english_name(self.briefing.data.settings.native),
            concepts=self._concepts(),
            commands=self.briefing.commands,
        )

    def _concepts(self) -> str:
        """The ids under which mistakes are counted: the most basic that fit, and those that were practised last."""
        course, level = self.briefing.course, rank(self.briefing.data.profile.level)
        beside = [course.concepts[name] for name in course.language.side_concepts if name in course.concepts]
        beside.sort(key=lambda concept: rank(concept.level) > level + 1)
        names = list(dict.fromkeys([*course.language.ladder[:10], *(concept.id for concept in beside)]))
        while len(", ".join(names)) > CONCEPTS_LISTED:
            names.pop()
        records = self.briefing.data.profile.grammar_mastery
        taught = [name for name, record in records.items() if record.parts_taught and name in course.concepts]
        taught.sort(key=lambda name: records[name].last_practised or date.min)
        latest = [name for name in taught if name not in names][-LATEST_CONCEPTS:]
        return ", ".join([*names, *latest])

    def _what_is_open(self, pending: Activity | None, task: str) -> list[str]:
        if isinstance(pending, Question):
            return ["An exercise is open. Do not give away its answer.", *self._exercise(pending, task)]
        item = self.briefing.data.vocab.peek(pending.item) if isinstance(pending, Flashcard) else None
        if not (isinstance(pending, Flashcard) and item):
            return []
        hidden = "" if pending.revealed else " They have not turned it yet: do not give away its other side."
        return [f"A flashcard is open, which they grade themselves.{hidden} Card: {self.briefing.card(item)}"]

    def _exercise(self, question: Question, task: str) -> list[str]:
        return [
            f"Exercise: {task}: {clip(question.ask or question.text_meaning, 300)}",
            listing("Text", [question.text or question.cue]),
            listing("One right answer", [question.answer]),
            listing("It practises", [self.briefing.concept_name(question.concept)]),
        ]

    def _size(self, request: Request[S]) -> int:
        """In characters, as the client library sends it."""
        return len(json.dumps(self._client.body(request), ensure_ascii=False, separators=(",", ":")))


def _shorten(facts: list[str], background: list[str]) -> None:
    """Background goes first, from its end. Then the bulkiest fact loses its oldest line, or its last third."""
    if background:
        background.pop()
        return
    place = facts.index(max(facts, key=_weight))
    label, *lines = facts[place].split("\n")
    if len(lines) > 2:
        facts[place] = "\n".join([label, *lines[1:]])
    elif len(facts[place]) > 60:
        facts[place] = facts[place][: len(facts[place]) * 2 // 3]
    else:
        del facts[place]


def _weight(fact: str) -> float:
    """A conversation is worth twice the room of any other fact."""
    return len(fact) / 2 if "\n" in fact else len(fact)


def _scene(roleplay: Roleplay) -> str:
    return f"Scene: {clip(roleplay.brief, 450)}"


def _pace(roleplay: Roleplay) -> str:
    number = roleplay.exchanges + 1
    if roleplay.longest is None:
        pace = "An open-ended chat: never end it."
    elif number >= roleplay.longest:
        pace = "This is the last exchange: close the scene now, ask nothing, and set done."
    elif number >= roleplay.shortest:
        pace = f"Exchange {number} of at most {roleplay.longest}: close the scene if it has run its course."
    else:
        pace = f"Exchange {number} of at least {roleplay.shortest}: keep the scene going."
    if number % SUMMARY_EVERY == 0:
        pace += " Write the summary now."
    return f"{pace} Topic so far: {clip(roleplay.about, 80) or 'none'}."

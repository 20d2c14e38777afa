"""Everything that one turn reads, changes and says."""

from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import fsrs

from skill.course.files import load_course
from skill.errors import DataError
from skill.languages import Language, language_for, needs_readings
from skill.languages.readings import is_running_text, without_readings
from skill.learning.allowance import Allowance, daily_allowance
from skill.learning.days import study_day
from skill.learning.memory import scheduler
from skill.lexicon.resolver import WordResolver
from skill.messages import Text, join
from skill.model.client import ModelError
from skill.model.context import Briefing
from skill.model.meter import Meter
from skill.model.speech import Speech
from skill.model.teacher import Teacher
from skill.session.reply import ReplyBuilder
from skill.store.draft import Draft
from skill.store.journal import Answered, Entry
from skill.store.records.course import Course, localise
from skill.store.records.events import Event
from skill.store.records.learner import Day, Item, Mastery, Profile, Settings
from skill.store.records.session import Activity, Session
from skill.store.shelf import Shelf
from skill.store.table import TEXTS
from skill.store.vocabulary import Vocabulary
from skill.text import general
from skill.text.catalogue import language_name


@dataclass
class Turn(ReplyBuilder):
    """One message's worth of work. Nothing in it counts until the tutor commits it."""

    data: Draft
    folder: Path
    now: datetime
    rng: Random
    sequence: int
    past: list[Entry]
    """The latest committed turns, oldest first."""
    meter: Meter | None = None
    speech: Speech | None = None
    doubted_clock: datetime | None = None
    """What the machine's clock says, where that is not believed. `now` is then a message's time or the last turn's."""
    is_time_witnessed: bool = False
    """`now` rests on the date of a message, and not on the machine's clock alone."""
    message: str = ""
    """What the learner typed or said."""
    is_spoken: bool = False
    """The message came as a voice note."""
    is_scene_turn: bool = False
    """The message was a line of a roleplay, which keeps its own lines."""
    is_off_the_record: bool = False
    """The message names something to forget, and so is not kept for the model."""
    commands_for_the_model: str = ""
    events: list[Event] = field(default_factory=list)
    answered: Answered | None = None
    """The answer that this turn took, which undo can take back."""
    is_undoable_request: bool = False
    stops_undo: bool = False
    undid: int | None = None
    needs_checkpoint: bool = False
    """The JSON files are to be brought up to date after this turn."""
    _courses: dict[str | None, Course] = field(default_factory=dict)
    _teacher: Teacher | None = None

    @property
    def settings(self) -> Settings:
        """The learner's settings."""
        return self.data.settings

    @property
    def profile(self) -> Profile:
        """The learner's standing in the language in use."""
        return self.data.profile

    @property
    def is_beginner(self) -> bool:
        """Whether the learner is at the first level."""
        return self.profile.level == "A1"

    def mastery(self, concept: str) -> Mastery:
        """The learner's record on a concept, for reading."""
        return self.profile.grammar_mastery.get(concept) or Mastery()

    @property
    def memory(self) -> fsrs.Scheduler:
        """The scheduler, as fitted to the learner."""
        return self.memory_in(self.language_folder.name, self.profile)

    def memory_in(self, language: str, profile: Profile) -> fsrs.Scheduler:
        """The scheduler, as fitted to the learner in any of their languages."""
        fit = profile.fit
        try:
            return scheduler(tuple(fit.parameters) if fit else (), self.settings.retention)
        except ValueError as error:
            raise DataError(f"{self.folder / language}/profile.json, fit.parameters: not FSRS parameters") from error

    @property
    def zone(self) -> ZoneInfo:
        """The learner's time zone."""
        return ZoneInfo(self.settings.timezone)

    @property
    def local_time(self) -> datetime:
        """The time on the learner's wall."""
        return self.now.astimezone(self.zone)

    @property
    def calendar_date(self) -> date:
        """The date on the learner's wall, by which the dates that they name are read."""
        return self.local_time.date()

    @property
    def today(self) -> date:
        """The day that schedules, limits and streaks go by, which begins at the hour of `day_starts`."""
        return study_day(self.local_time, self.settings.day_starts, self._is_on_record)

    def _is_on_record(self, day: date) -> bool:
        return bool(self.data.language and self.data.progress.peek(day.isoformat()))

    @property
    def day(self) -> Day:
        """Today's totals, for changing."""
        key = self.today.isoformat()
        return self.data.progress.get(key) or self.data.progress.put(key, Day(id=key))

    def totals(self, day: date) -> Day:
        """A day's totals, for reading."""
        return self.data.progress.peek(day.isoformat()) or Day(id=day.isoformat())

    @property
    def allowance(self) -> Allowance:
        """What is left of today's limits."""
        return daily_allowance(self.settings, self.totals(self.today), self.profile.last_lesson, self.today)

    @property
    def language_folder(self) -> Path:
        """The folder of the language in use."""
        assert self.data.language
        return self.folder / self.data.language

    @property
    def course(self) -> Course:
        """The course of the language in use."""
        return self._courses.get(self.data.language) or self.reload_course()

    def reload_course(self) -> Course:
        """Read the course again, after this turn has changed it."""
        course = load_course(self.language_folder, self.data.staging)
        self._courses[self.data.language] = course
        return course

    @property
    def language(self) -> Language:
        """The rules of the language in use."""
        return language_for(self.course.language.code)

    @property
    def language_name(self) -> str:
        """What the learner calls the language in use."""
        language = self.course.language
        return language_name(language.code, language.name)

    def local(self, text: dict[str, str]) -> str:
        """A course's text in the learner's own language."""
        return localise(text, self.settings.native)

    @property
    def words(self) -> WordResolver:
        """Finds a word by any of its forms or meanings."""
        return WordResolver(self.data.vocab, self.course, self.language, self.settings.native)

    @property
    def vocabulary(self) -> Vocabulary:
        """What is due, shaky or waiting today."""
        return Vocabulary(self.data.vocab, self.today)

    @property
    def shelf(self) -> Shelf:
        """The learner's texts in the language in use."""
        return Shelf(self.data.rows_of(self.language_folder.name, TEXTS), self.language_folder, self.data.staging)

    def peek_item(self, key: str | None) -> Item | None:
        """The learner's item with this id, for reading."""
        return self.data.vocab.peek(key) if key else None

    @property
    def client(self) -> Meter | None:
        """None where there is no model, or a limit on its use has been reached."""
        return self.meter if self.meter and not self.meter.reached else None

    @property
    def teacher(self) -> Teacher | None:
        """None where there is no model, or this turn has had its call."""
        if self.client is None or (self._teacher and self._teacher.spent):
            return None
        briefing = Briefing(self.data, self.course, self.local_time, self.today, self.commands_for_the_model)
        self._teacher = Teacher(self.client, briefing, self.events, is_spoken=self.is_spoken)
        return self._teacher

    def report(self, error: ModelError, then: Text = "") -> None:
        """Tell the learner what went wrong with the model, and what follows from it."""
        self.say(join(" ", (general.MODEL_TROUBLE[error.trouble](), then)))

    @property
    def session(self) -> Session | None:
        """The session in front, unless it is paused."""
        sessions = self.data.active.sessions
        return sessions[-1] if sessions and not sessions[-1].paused else None

    @property
    def current(self) -> Session:
        """The session in front, where there has to be one."""
        assert self.session, "no session is under way"
        return self.session

    @property
    def pending(self) -> Activity | None:
        """What is waiting for the learner."""
        return self.session.stack[-1] if self.session and self.session.stack else None

    @property
    def pending_item(self) -> str | None:
        """The id of the item that the pending activity is about."""
        return getattr(self.pending, "item", None)

    def is_secret(self, item: Item) -> bool:
        """Whether the item is being asked and its answer has not been shown yet."""
        return self.pending_item == item.id and not getattr(self.pending, "revealed", False)

    def stop_undo_here(self) -> None:
        """Answers before this turn can no longer be taken back, because what they belonged to is gone."""
        self.stops_undo = True

    def readable(self, text: str) -> str:
        """With a reading after any characters that need and lack one, whoever wrote them."""
        if self.data.language and needs_readings(text, self.settings.native):
            return self.language.with_readings(text, self.words.reading_of)
        return text

    def displayed(self, text: str) -> str:
        """In a sentence, a word that the learner knows goes without its reading. A word by itself keeps it."""
        text = self.readable(text)
        if self.data.language and self.language.has_readings and is_running_text(text):
            return without_readings(text, self.words.knows_reading)
        return text

"""The one handler: a message in, a reply out, and one durable commit between them."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Lock
from typing import TYPE_CHECKING

from skill.commands import settings as preferences
from skill.decks.export import as_csv, as_json
from skill.dispatch import flow, jobs
from skill.dispatch.respond import respond
from skill.errors import BusyError, DataError, HablaError
from skill.languages import glossing_languages
from skill.ledger.wrong_dates import bring_back_from_the_future
from skill.messages import Attachment, Incoming, Job, Message, Reply
from skill.model.client import ModelClient
from skill.model.meter import Meter
from skill.model.speech import Speech
from skill.modes import drill
from skill.parsing.places import machine_zone
from skill.processes import STAYS_UP, run_in_subprocess
from skill.session import sessions
from skill.session.ending import finish_reply, journal_entry
from skill.session.turn import Turn
from skill.store.clock import CheckedTime, check_time
from skill.store.draft import Draft
from skill.store.drill_state import DrillKind, Presence, read_presence, write_presence
from skill.store.history import review_logs
from skill.store.learner import LearnerStore
from skill.store.table import SETTINGS
from skill.text import general
from skill.text.catalogue import speaking

if TYPE_CHECKING:
    from skill.reports.overview import Overview

log = logging.getLogger(__name__)


class Tutor:
    """One learner's tutor. Any number of them, in any number of processes, may share a folder."""

    def __init__(
        self,
        folder: Path,
        client: ModelClient | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        rng: Random | None = None,
        speech: Speech | None = None,
    ) -> None:
        self.folder = folder
        self._store = LearnerStore(folder)
        self._client = client
        self._speech = speech
        self._clock = clock
        self._rng = rng or Random()
        self._one_at_a_time = {kind: Lock() for kind in ("course", "glosses", "fit")}

    def handle(self, incoming: Incoming) -> Reply:
        """Play one turn. A message that has been seen before gets the reply that it had."""
        with self._store.locked():
            for entry in self._store.journal.entries:
                if incoming.id and entry.message == incoming.id and entry.reply:
                    return entry.reply
            notices = self._repair_dates(incoming.sent)
            turn = self._play(lambda turn: respond(turn, incoming), incoming.id, incoming.sent)
            self._spare(lambda: self._note_presence(turn))
            turn.reply.messages[:0] = notices
            return turn.reply

    def _repair_dates(self, sent: datetime | None) -> list[Message]:
        """Where a message's date shows that the last answer lies in the future, do what /clock does, and say so."""
        data = Draft(self._store)
        if sent is None or not self._check_time(data, sent).shows_to_be_ahead(data.active.last_studied):
            return []

        def repair(turn: Turn) -> None:
            bring_back_from_the_future(turn)
            turn.say(general.CLOCK_CAME_BACK())
            turn.reply.stays_put = True

        return self._play(repair, sent=sent).reply.messages

    def _note_presence(self, turn: Turn) -> None:
        wrong_clock = turn.doubted_clock if turn.is_time_witnessed else None
        write_presence(self.folder, Presence(turn.now, sessions.live_until(turn), wrong_clock))

    def open_drill(self, kind: DrillKind) -> Reply:
        """Raises BusyError, and waits for nobody, if the learner is in the middle of something."""

        def begin(turn: Turn) -> None:
            if sessions.is_live(turn) or turn.data.active.setup:
                raise BusyError("The learner is in a session.")
            drill.start(turn, kind)
            if not turn.current.plan:
                raise BusyError("There is nothing to drill.")
            flow.advance(turn)

        with self._store.locked(wait=False):
            return self._play(begin).reply

    def withdraw_drill(self, question: int | None) -> None:
        """A drill that never arrived must not catch the learner's next message, nor replace the one before it."""

        def withdraw(turn: Turn) -> None:
            turn.stop_undo_here()
            if turn.past and turn.past[-1].sequence == question:
                for change in turn.past[-1].changes:
                    turn.data.apply(change.inverse())
            elif turn.pending and turn.pending.id == question and turn.current.drill:
                sessions.close(turn)

        self._locked(withdraw)

    def overview(self, language: str = "") -> "Overview":
        """The sum of the records in this language folder, by default the chosen one."""
        from skill.reports.loading import read_overview

        with self._store.locked():
            today = self._reading_turn().today
        return read_overview(self._store, today, language)

    def export(self, form: str) -> bytes:
        """The learner's words as csv, json or apkg."""
        with self._store.locked():
            self._store.checkpoint()
            turn = self._reading_turn()
            items, folder = list(turn.data.vocab.frozen()), turn.language_folder
            if form != "apkg":
                return (as_csv if form == "csv" else as_json)(items, turn.today)
            logs, title = review_logs(folder / "history.jsonl"), f"habla {turn.course.language.name}"
        from skill.decks.anki.export import as_apkg

        return as_apkg(items, logs, folder / "media", title, turn.now)

    def finish(self, asked_for: Iterable[Job]) -> Iterator[Reply]:
        """The reply of each job, and of each job that those ask for."""
        for job in asked_for:
            reply = self.work(job)
            yield reply
            yield from self.finish(reply.jobs)

    def work(self, job: Job) -> Reply:
        """Holds the lock only before and after the slow part. The reply is empty where the job came to nothing."""
        if job.kind in ("page", "picture"):
            drawn = self._draw_apart(job) if STAYS_UP.is_set() else self.make(job.kind, job.subject)
            return Reply(files=[drawn], stays_put=True)
        if job.kind not in self._one_at_a_time:
            return self._run(job)
        running = self._one_at_a_time[job.kind]
        if not running.acquire(blocking=False):
            return Reply(stays_put=True)
        try:
            return self._run(job)
        finally:
            running.release()

    def _run(self, job: Job) -> Reply:
        with self._store.locked():
            if job.kind == "fit":
                self._spare(self._store.checkpoint)  # it reads the history
            turn = self._new_turn()
            with speaking(turn.settings.native):
                work = jobs.prepare(turn, job)
        if work is None:
            return Reply(stays_put=True)
        deliver = work()

        def result(turn: Turn) -> None:
            deliver(turn)
            turn.reply.stays_put = not any(message.buttons for message in turn.reply.messages)

        with self._store.locked():
            return self._play(result).reply

    def make(self, job: str, language: str = "") -> Attachment:
        """Draw the page or the picture, in this process."""
        # Imported here, because the image and template libraries are a lot to carry for a tutor that never draws.
        if job == "page":
            from skill.reports.page import render_page

            return Attachment("my-words.html", render_page(self.overview(language)).encode())
        from skill.reports.picture import render_picture

        return Attachment("progress.png", render_picture(self.overview(language)))

    @property
    def native(self) -> str:
        """The code of the learner's own language."""
        with self._store.locked():
            return Draft(self._store).settings.native

    def settings(self) -> dict[str, str]:
        """The learner's settings, as they are shown."""
        with self._store.locked():
            return preferences.shown(self._new_turn())

    def configure(self, values: dict[str, str]) -> None:
        """Change settings by name. Raises SettingError."""

        def change(turn: Turn) -> None:
            for name, value in values.items():
                preferences.change(turn, name, value)
            if "language" in values:
                turn.data.active.setup = []
                self._note_presence(turn)

        self._locked(change)

    def load_records(self) -> None:
        """For a bot, which stays up: read now the files that a later turn would wait for. It holds the lock."""
        if not (self.folder / SETTINGS.name).exists():
            return
        with suppress(HablaError), self._store.locked():  # the learner's next message names what is wrong
            turn = self._reading_turn()
            for table in (turn.data.vocab, turn.data.progress, turn.data.sessions, turn.data.exercises):
                table.latest(1)

    def warm_up(self) -> None:
        """The same for the model's client and the dictionaries. Turns may be taken meanwhile."""
        if self._client:
            self._client.warm_up()
        if not (self.folder / SETTINGS.name).exists():
            return
        with suppress(HablaError):
            with self._store.locked():
                words = self._reading_turn().words
            for language in (words.language, *glossing_languages(words.native)):
                language.lemma(next(iter(words.course.words), "a"))
            words.lexicon.warm_up()

    def link_chat(self, chat: int | None) -> None:
        """Set the Telegram chat that drills go to."""
        self._locked(lambda turn: setattr(turn.settings, "telegram_chat", chat))

    def close(self) -> None:
        """Leave the JSON files up to date."""
        if self.folder.exists():
            with self._store.locked():
                self._spare(self._store.checkpoint)

    def _draw_apart(self, job: Job) -> Attachment:
        """Handed over as a file: as a result, each page would leave twice its size in a new thread's heap."""
        with TemporaryDirectory() as scratch:
            path = run_in_subprocess(_draw, self.folder, self._clock(), job, Path(scratch))
            return Attachment(path.name, path.read_bytes())

    def _locked(self, act: Callable[[Turn], None]) -> None:
        with self._store.locked():
            self._play(act)

    def _new_turn(self, sent: datetime | None = None) -> Turn:
        store = self._store
        data = Draft(store)
        if data.is_first_turn:
            data.settings.timezone = machine_zone()
        time = self._check_time(data, sent)
        turn = Turn(data, self.folder, time.now, self._rng, store.next_sequence, store.journal.entries)
        turn.doubted_clock, turn.is_time_witnessed = time.wrong_clock, time.is_witnessed
        turn.speech = self._speech
        turn.meter = Meter(self._client, self.folder, turn.calendar_date) if self._client else None
        return turn

    def _check_time(self, data: Draft, sent: datetime | None) -> CheckedTime:
        clock, past = self._clock(), self._store.journal.entries
        last_studied, last_turn = data.active.last_studied, past[-1].at if past else None
        time = check_time(clock, read_presence(self.folder), last_studied=last_studied, last_turn=last_turn, sent=sent)
        if time is None:
            raise HablaError(general.CLOCK_UNSET.text(claimed=clock.date().isoformat()))
        return time

    def _reading_turn(self) -> Turn:
        """In the chosen language, and never committed."""
        turn = self._new_turn()
        if turn.settings.language is None:
            raise HablaError("No language has been started yet. Run `habla chat` first.")
        turn.data.active.borrowed = ""
        return turn

    def _play(self, act: Callable[[Turn], None], message: str | None = None, sent: datetime | None = None) -> Turn:
        """A turn happens whole or not at all: if `act` raises, its draft is simply dropped."""
        turn = self._new_turn(sent)
        with speaking(turn.settings.native):
            act(turn)
            finish_reply(turn)
        entry = journal_entry(turn, message)
        if entry is None:
            return turn
        self._store.commit(entry)
        # The tick reads settings.json itself, so a change there cannot wait.
        changes_settings = any(change.file == SETTINGS.name for change in entry.changes)
        if turn.needs_checkpoint or changes_settings or self._store.checkpoint_due:
            self._spare(self._store.checkpoint)
        return turn

    @staticmethod
    def _spare(write: Callable[[], None]) -> None:
        """The turn is safe in the journal by now, so a write that fails must not cost the learner their reply."""
        try:
            write()
        except (OSError, DataError) as error:
            log.warning("Could not bring the files up to date; the journal still holds everything: %s", error)


def _draw(folder: Path, now: datetime, job: Job, scratch: Path) -> Path:
    drawn = Tutor(folder, clock=lambda: now).make(job.kind, job.subject)
    path = scratch / drawn.name
    path.write_bytes(drawn.content)
    return path

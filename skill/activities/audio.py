"""Offering and playing a word or a line, from its deck or by speech synthesis."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skill.languages.readings import as_read
from skill.lexicon.resolver import spelt
from skill.messages import Attachment, Button, Job, Text, clip, join
from skill.model.speech import LearnerSpeech, SpeechError
from skill.session.slow_work import Delivery, SlowWork
from skill.session.turn import Turn
from skill.store.media import sound_files
from skill.store.records.course import without_gap
from skill.store.records.learner import Item
from skill.text import buttons
from skill.text import study as text

LONGEST_LINE = 600
ITEM, TEXT = "item:", "text:"
"""How the subject of a sound begins."""


def speech_of(turn: Turn) -> LearnerSpeech | None:
    """None where the installation has no speech."""
    if turn.speech is None:
        return None
    return LearnerSpeech(turn.speech, turn.folder, turn.calendar_date)


def can_speak(turn: Turn) -> bool:
    """Whether there is a voice for the language in use."""
    speech = speech_of(turn)
    return speech is not None and speech.can_speak(turn.language.code)


def is_sure_to_speak(turn: Turn) -> bool:
    """Whether a question may depend on being heard."""
    speech = speech_of(turn)
    return speech is not None and speech.is_sure_to_speak(turn.language.code)


def explained(what_failed: Text, error: SpeechError) -> Text:
    """A failure of speech, after its reason if that is one for the learner."""
    reason = text.SPEECH_TROUBLE.get(error.trouble)
    return join(" ", (reason(), what_failed)) if reason else what_failed


def subject_of(line: str) -> str:
    """The subject of the job that speaks a line."""
    return TEXT + clip(without_gap(line), LONGEST_LINE)


def recordings(turn: Turn, item: Item) -> list[Path]:
    """The sound files that came with the item's deck."""
    return sound_files(item, turn.language_folder / "media")


def offer_item(turn: Turn, item: Item, *, by_name: bool = False) -> None:
    """A button that plays the item. `by_name` is for when the next question is about something else."""
    if can_speak(turn) or recordings(turn, item):
        _offer(turn, ITEM + item.id, spelt(item) if by_name else "")


def offer_text(turn: Turn, line: str, *, aloud: bool = False, by_name: bool = False) -> None:
    """A button that speaks the line, which is also spoken at once if `aloud`."""
    if not can_speak(turn):
        return
    _offer(turn, subject_of(line), without_gap(line) if by_name else "")
    if aloud:
        turn.reply.jobs.append(Job("sound", turn.data.active.sayable))


def offer_line(turn: Turn, line: str, *, is_new: bool) -> None:
    """The tutor's line in a roleplay or a guided dialogue."""
    offer_text(turn, line, aloud=is_new and turn.settings.roleplays == "spoken")


def play_unasked(turn: Turn, item: Item) -> None:
    """Play the item's own recording, unless sound is off."""
    if turn.settings.audio == "on" and recordings(turn, item):
        turn.reply.jobs.append(Job("sound", ITEM + item.id))


def prepare(turn: Turn, job: Job, do_without: Callable[[Turn, Job], None]) -> SlowWork | None:
    """The job that finds or makes the sound. `do_without` is called if it cannot be made."""
    line = job.subject.removeprefix(TEXT)
    if job.subject.startswith(ITEM):
        item = turn.peek_item(job.subject.removeprefix(ITEM))
        if item is None:
            return None
        if recorded := recordings(turn, item):
            return lambda: partial(_attach, recorded[0])
        line = spelt(item)
    speech = speech_of(turn)
    if speech is None:
        return None
    code, cache = turn.language.code, turn.language_folder / "spoken"

    def report(error: SpeechError, later: Turn) -> None:
        later.say(explained(text.CANNOT_SPEAK(), error))
        do_without(later, job)

    def work() -> Delivery:
        try:
            return partial(_attach, speech.speak(as_read(line), code, cache))
        except SpeechError as error:
            return partial(report, error)

    return work


def _offer(turn: Turn, subject: str, label: str = "") -> None:
    turn.data.active.sayable = subject
    turn.listen_button = Button(f"🔊 {clip(as_read(label), 24)}" if label else buttons.LISTEN.text(), "/listen")


def _attach(path: Path, turn: Turn) -> None:
    turn.reply.files.append(Attachment(path.name, path.read_bytes(), path))

"""Bringing in a deck or a word list, and asking first where it is doubtful."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from skill.commands.imports import report
from skill.decks import markup
from skill.decks.fields.affinity import Tongues
from skill.decks.fields.names import label
from skill.decks.files import Reader, open_deck
from skill.decks.media import keep_media
from skill.decks.merging import Merger
from skill.decks.reading import Part, Reading, read_entries
from skill.decks.sheet import Deck
from skill.errors import DeckError
from skill.languages.dictionary import for_a_few_words
from skill.messages import Upload, clip, lines, plain
from skill.modes import review
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.events import FileImported
from skill.text import buttons
from skill.text import decks as text

FIELDS_OFFERED = 8
LARGEST_KEPT = 21_000_000
"""What is sent in chat is kept until the next file, so that a button can read it again."""


def bring(turn: Turn, upload: Upload) -> None:
    """Add the file's words, and say what became of it. Raises DeckError before anything has changed."""
    reader = _reader(turn)
    with for_a_few_words(), open_deck(upload.path, upload.name, reader) as deck:
        reading = read_entries(deck, reader, upload.front, upload.back, upload.progress)
        is_in_doubt = bool(reading.doubts) and not (upload.is_confirmed or upload.front or upload.back)
        if is_in_doubt and _can_be_kept(upload):
            _ask_first(turn, deck, reading, upload)
        elif is_in_doubt and any(doubt.remedy for doubt in reading.doubts):
            raise DeckError(_doubts_and_remedies(turn, deck, reading))
        else:
            _add(turn, deck, reading, upload)
    if turn.session:
        sessions.pause(turn)
        turn.offer(buttons.CONTINUE, "/continue")


def bring_pasted(turn: Turn, message: str) -> None:
    """Add the words of a message. A first line that ends in a colon only introduces them."""
    if not message.strip():
        turn.say(text.HOW_TO_IMPORT())
        return
    first, _, rest = message.strip().partition("\n")
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "pasted")
        path.write_text(rest if rest and first.rstrip().endswith(":") else message, encoding="utf-8")
        bring(turn, Upload(path, text.PASTED.text(), is_from_chat=True))


def confirm(turn: Turn, *, is_wanted: bool) -> None:
    """Add the words of the file that was in doubt, or leave them."""
    name = _last_import(turn)
    if not name:
        turn.say(text.HOW_TO_IMPORT())
    elif is_wanted:
        bring(turn, Upload(_kept_file(turn), name, is_from_chat=True, is_confirmed=True))
    else:
        turn.say(text.LEFT_IT())


def choose_fields(turn: Turn, argument: str) -> None:
    """With two numbers, reads the last file again; with fewer, asks for the next."""
    name, chosen = _last_import(turn), argument.split()
    if not name:
        turn.say(text.HOW_TO_IMPORT())
    elif len(chosen) >= 2:
        bring(turn, Upload(_kept_file(turn), name, chosen[0], chosen[1], is_from_chat=True))
    else:
        _offer_fields(turn, name, chosen)


def _reader(turn: Turn) -> Reader:
    fit = turn.profile.fit
    return Reader(Tongues(turn.language, turn.settings.native), turn.zone, turn.today, fit.parameters if fit else ())


def _add(turn: Turn, deck: Deck, reading: Reading, upload: Upload) -> None:
    items = (entry.item for entry in reading.entries)
    media = keep_media(items, deck.media, turn.language_folder / "media", turn.data.staging)
    merger = Merger(turn.data.vocab, _reader(turn).tongues, deck.skipped, is_anki=deck.is_anki)
    outcome = merger.merge(reading.entries, turn.profile.forgotten)
    turn.needs_checkpoint = True
    turn.events += [FileImported(upload.name, outcome.added), *outcome.events]
    counts = {"added": outcome.added, "updated": outcome.updated, "unchanged": outcome.unchanged}
    summary = text.IMPORTED(name=clip(upload.name, 60), skipped=deck.skipped.counts.total(), **counts)
    turn.say(summary, *report.skips(deck, in_chat=upload.is_from_chat))
    turn.say(*report.preview(turn, reading))
    if not upload.is_confirmed:
        turn.say(*report.warnings(reading))
    turn.say(*report.extras(turn, deck, reading.entries, outcome, media))
    _offer_next_steps(turn, reading, upload)


def _ask_first(turn: Turn, deck: Deck, reading: Reading, upload: Upload) -> None:
    turn.say(*(doubt.cause for doubt in reading.doubts), *report.skips(deck, in_chat=True))
    turn.say(*report.preview(turn, reading))
    turn.say(text.ADD_ANYWAY(n=len(reading.entries)))
    _keep(turn, upload)
    turn.offer(text.ADD_THEM, "/anyway yes", turn.sequence)
    turn.offer(text.LEAVE_IT, "/anyway no", turn.sequence)
    _offer_other_fields(turn, reading.largest)


def _doubts_and_remedies(turn: Turn, deck: Deck, reading: Reading) -> str:
    causes = [doubt.cause for doubt in reading.doubts]
    remedy = next(doubt.remedy for doubt in reading.doubts if doubt.remedy)
    return plain(lines(*causes, *report.skips(deck, in_chat=False), *report.preview(turn, reading), remedy()))


def _offer_next_steps(turn: Turn, reading: Reading, upload: Upload) -> None:
    has_schedules = any(entry.item.due for entry in reading.entries)
    due = turn.vocabulary.due_count() if has_schedules else 0
    has_backlog = due > review.ROUND
    can_correct = _has_other_fields(reading.largest)
    if has_backlog:
        turn.say(text.BACKLOG(n=due))
    if can_correct and not upload.is_from_chat:
        turn.say(text.HOW_TO_CORRECT())
    turn.offer(buttons.FLASHCARDS, "/flashcards")
    turn.offer(buttons.TYPED, "/typed")
    if has_backlog:
        turn.offer(buttons.SPREAD, "/spread")
    if can_correct and _can_be_kept(upload):
        _keep(turn, upload)
        _offer_other_fields(turn, reading.largest)


def _has_other_fields(part: Part) -> bool:
    return part.roles.word is not None and len(part.sheet.columns) > 1


def _offer_other_fields(turn: Turn, part: Part) -> None:
    roles = part.roles
    if roles.word is not None and roles.meaning is not None:
        turn.offer(buttons.SWAP, f"/fields {roles.meaning + 1} {roles.word + 1}", turn.sequence)
    if roles.word is not None and len(part.sheet.columns) > 2:
        turn.offer(buttons.PICK_FIELDS, "/fields", turn.sequence)


def _offer_fields(turn: Turn, name: str, chosen: list[str]) -> None:
    with open_deck(_kept_file(turn), name, _reader(turn)) as deck:
        sheet = max(deck.sheets, key=lambda each: len(each.rows))
    turn.say(text.WHICH_FIELD_IS_MEANING() if chosen else text.WHICH_FIELD_IS_WORD(language=turn.language_name))
    cells = sheet.rows[len(sheet.rows) // 2].cells[: len(sheet.columns)]
    samples = dict(enumerate(map(markup.to_meaning, cells)))
    open_columns = [column for column, sample in samples.items() if sample and str(column + 1) not in chosen]
    for column in open_columns[:FIELDS_OFFERED]:
        shown = clip(f"{label(sheet, column)}: {samples[column]}", 40)
        turn.offer(shown, " ".join(("/fields", *chosen, str(column + 1))), turn.data.active.imported_at)


def _kept_file(turn: Turn) -> Path:
    return turn.language_folder / "last-import"


def _last_import(turn: Turn) -> str:
    """The name of the file that can be read again; empty if there is none."""
    return turn.data.active.last_import if _kept_file(turn).exists() else ""


def _can_be_kept(upload: Upload) -> bool:
    return upload.is_from_chat and upload.path.stat().st_size <= LARGEST_KEPT


def _keep(turn: Turn, upload: Upload) -> None:
    if upload.path != _kept_file(turn):
        shutil.copyfile(upload.path, turn.data.staging.path_for(_kept_file(turn)))
    turn.data.active.last_import, turn.data.active.imported_at = upload.name, turn.sequence

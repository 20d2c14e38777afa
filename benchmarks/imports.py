"""`habla import` against the official Anki package importing the same file, each as a whole process."""

import compileall
import os
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from anki.collection import AddNoteRequest

import skill
from tests.support.chat import Chat
from tests.support.commands import HABLA
from tests.support.decks import collection, export

OFFICIAL = """
import sys
from anki.collection import Collection, ImportAnkiPackageRequest
anki = Collection(sys.argv[1])
request = ImportAnkiPackageRequest(package_path=sys.argv[2])
request.options.with_scheduling = True
anki.import_anki_package(request)
anki.close()
"""


def make_deck(folder, notes, reviews_each):
    rng, words = Random(1), list(Chat(folder / "words").start().course.words.values())
    with collection(folder / "source") as anki:
        requests, deck = [], anki.decks.id("Spanish")
        for n in range(notes):
            note, word = anki.new_note(anki.models.by_name("Basic")), words[n % len(words)]
            note.fields = [f"{word.surface} {n}", f"<b>{word.gloss['en']}</b> {n}"]
            requests.append(AddNoteRequest(note, deck))
        anki.add_notes(requests)
        if reviews_each:
            now, cards = int(time.time() * 1000), anki.find_cards("")
            anki.db.executemany(
                "insert into revlog values (?, ?, 0, ?, 5, 5, 2500, 0, 1)",
                (
                    (now - (reviews_each - k) ** 2 * 5 * 86_400_000 + n, card, rng.choice((1, 3, 3, 3, 4)))
                    for n, card in enumerate(cards)
                    for k in range(reviews_each)
                ),
            )
            anki.db.execute(
                "update cards set type = 2, queue = 2, due = id % 90, ivl = 30, factor = 2500, reps = ?", reviews_each
            )
        return export(anki, folder / "deck.apkg")


def seconds(command, data):
    """Until the report is printed, and until the process ends."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, env=os.environ | {"HABLA_DATA": str(data)}, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        process.stdout.readline()
        reported = time.perf_counter() - start
        process.stdout.read()
    assert process.returncode == 0
    return reported, time.perf_counter() - start


if __name__ == "__main__":
    compileall.compile_dir(Path(skill.__file__).parent, quiet=1)  # as an installed package is, and as anki is
    for notes, reviews_each in ((5_000, 0), (10_000, 0), (20_000, 0), (20_000, 10)):
        with TemporaryDirectory() as scratch:
            deck, ours, theirs = make_deck(folder := Path(scratch), notes, reviews_each), [], []
            for run in range(11):
                chat = Chat(folder / str(run) / "me")
                chat.now = datetime.now(UTC)
                chat.start()
                ours.append(seconds([*HABLA, "import", deck], folder / str(run)))
                assert len(chat.items) == notes
                theirs.append(seconds([sys.executable, "-c", OFFICIAL, folder / f"{run}.anki2", deck], folder)[1])
            reported, ended, official = *map(median, zip(*ours, strict=True)), median(theirs)
            print(
                f"{notes} notes, {notes * reviews_each} reviews: {reported:.1f} s ({reported / official:.1f}x), "
                f"{ended:.1f} s to exit ({ended / official:.1f}x); anki {official:.1f} s"
            )

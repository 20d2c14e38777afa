"""The real bot against the fakes: its memory over a year of turns, and 25 learners at once."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.veteran import veteran
from skill.channels.telegram.gate import Gate
from tests.support.commands import HABLA
from tests.support.servers import FakeModel
from tests.support.telegram import OWNER, TOKEN, FakeTelegram

LEARNERS = 25
A_YEAR = 36_500
"""Turns."""
SAID = {"spanish": "Ayer fui al mercado con mi hermana y compramos fruta.", "japanese": "昨日は姉と市場へ行きました。"}


class SteadyModel(FakeModel):
    seconds = 0

    def post(self, path, headers, body):
        time.sleep(self.seconds)
        self.talks("¡Qué bien! ¿Y después?", grade=4, tip="A hook.")
        answer = super().post(path, headers, body)
        self.requests.clear()
        return answer


@contextmanager
def running(data):
    with closing(FakeTelegram()) as telegram, closing(SteadyModel()) as model:
        settings = {"DATA": data, "TELEGRAM_TOKEN": TOKEN, "TELEGRAM_URL": telegram.url, "OWNER_ID": OWNER}
        settings |= {"MODEL_URL": f"{model.url}/v1", "DAILY_CALLS": 100_000}
        environment = os.environ | {f"HABLA_{name}": str(value) for name, value in settings.items()}
        with subprocess.Popen([*HABLA, "run"], env=environment, stdout=subprocess.PIPE) as bot:
            try:
                bot.stdout.readline()
                yield bot, telegram, model
            finally:
                bot.terminate()


def megabytes(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) * 1024 / 1e6


def take_turn(telegram, data, message):
    telegram.calls.clear()
    telegram.write(message)
    telegram.wait_for(lambda: not telegram.updates and telegram.called("sendMessage"))
    while list(data.glob("me/telegram/update-*")):
        time.sleep(0.001)


def memory(data, language, items, turns):
    veteran(data / "me", items, days=365, language=language, now=datetime.now(UTC))
    day = ["/learn more", *["/dunno", SAID[language], "/skip"] * 10, "/typed", *[SAID[language], "/dunno"] * 8]
    day += [
        "/converse chat",
        *[SAID[language]] * 10,
        "/cards more",
        *["/reveal", "/grade good"] * 20,
        "/pause until Monday",
        "/track",
        "/words",
    ]
    with running(data) as (bot, telegram, _):
        for number in range(1, max(turns, len(day)) + 1):
            message = day[(number - 1) % len(day)]
            if message not in ("/track", "/words") or number <= len(day) or number % 1000 < len(day):
                take_turn(telegram, data, message)
            if number == len(day):
                telegram.wait_for(lambda: sum("file" in each for each in telegram.sent) == 2)
            if number in (len(day), 1000, turns) or number % 2500 == 0:
                words = len(json.loads((data / "me" / language / "vocab.json").read_bytes())["items"])
                print(f"{language}, from {items} words, turn {number}: {megabytes(bot):.1f} MB with {words} words")


def tour(data):
    """A little of everything, since the bot keeps each library that it has needed."""
    veteran(data / "me", 2000, days=365, now=datetime.now(UTC))
    said = SAID["spanish"]
    messages = [
        *("/native German", "timezone = Berlin", "/goal moving to Madrid in March", "/plan", "teach me something new"),
        *("/dunno", said, "/today 10", said, "/lookup tuvo", "how do I say dog?", "/conjugate tener", "/forms"),
        *("/correct Yo tiene un casa blanco.", f"/read {said} {said}", "fruta", "next", "/story", "next", "/mistakes"),
        *("/import la mesa - Tisch\nel perro - Hund\nla llave - Schlüssel", "/assess", "/dunno", "/stop", "/browse"),
        *("/search casa", "/converse chat", said, "/typed", said, "/cards more", "/reveal", "/grade good"),
        *("/pause until Monday", "/track", "/words"),
    ]
    with running(data) as (bot, telegram, _):
        for message in messages:
            take_turn(telegram, data, message)
        telegram.wait_for(lambda: sum("file" in each for each in telegram.sent) == 2)
        print(f"resident MB after a little of everything: {megabytes(bot):.0f}")


def crowd(data):
    owner = veteran(data / "me", 2000, days=365, now=datetime.now(UTC))
    gate, rng, users = Gate(owner.folder, OWNER), Random(1), range(1, LEARNERS + 1)
    for user in users:
        veteran(gate.redeem(user, gate.invite(f"learner{user}")), 2000, days=365, now=datetime.now(UTC))
    with running(data) as (bot, telegram, model):
        model.seconds = 2
        for name in ("first messages", "second messages"):
            start, sent, waited = time.perf_counter(), {}, {}
            moments = dict(zip(users, sorted(rng.uniform(0, 5) for _ in users), strict=True))
            telegram.sent.clear()
            while len(waited) < LEARNERS:
                now = time.perf_counter()
                for user in (user for user in users if user not in sent and now - start >= moments[user]):
                    sent[user] = now
                    telegram.write(SAID["spanish"], user=user)
                for message in list(telegram.sent):
                    assert "¡Qué bien!" in message["text"]
                    waited.setdefault(message["chat"]["id"], now - sent[message["chat"]["id"]])
                time.sleep(0.005)
            ranked = sorted(waited.values())
            print(f"{LEARNERS} {name}: median {ranked[12]:.2f} s, p95 {ranked[23]:.2f} s; {megabytes(bot):.0f} MB")


if __name__ == "__main__":
    turns = int(sys.argv[1]) if sys.argv[1:] else A_YEAR
    for benchmark, *arguments in (
        (crowd,),
        (tour,),
        (memory, "spanish", 10, turns),
        (memory, "spanish", 2000, turns),
        (memory, "japanese", 2000, 0),
        (memory, "spanish", 20_000, 0),
    ):
        with TemporaryDirectory() as scratch:
            benchmark(Path(scratch), *arguments)

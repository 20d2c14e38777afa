"""Seconds from starting habla to its first reply. Name other checkouts to compare them: they are run in turns."""

import compileall
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.bot import SteadyModel
from tests.support.commands import HABLA
from tests.support.telegram import OWNER, TOKEN, FakeTelegram

RUNS = 30
LEARNERS = [("spanish", "English"), ("spanish", "German"), ("german", "English"), ("japanese", "English")]
"""What each is learning, and their own language."""


def habla(checkout, environment, *arguments):
    subprocess.run([*HABLA, *arguments], cwd=checkout, env=environment, check=True, stdout=subprocess.DEVNULL)


def by_say(checkout, environment, message):
    start = time.perf_counter()
    with subprocess.Popen([*HABLA, "say", message], cwd=checkout, env=environment, stdout=subprocess.PIPE) as say:
        assert say.stdout.readline()
        seconds = time.perf_counter() - start
        say.stdout.read()
    return {"reply": seconds, "exit": time.perf_counter() - start}


def by_the_bot(checkout, environment, message):
    with closing(FakeTelegram()) as telegram, closing(SteadyModel()) as model:
        settings = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_URL": telegram.url, "OWNER_ID": OWNER}
        settings["MODEL_URL"] = f"{model.url}/v1"
        environment = environment | {f"HABLA_{name}": str(value) for name, value in settings.items()}
        telegram.write(message)
        start = time.perf_counter()
        with subprocess.Popen([*HABLA, "run"], cwd=checkout, env=environment, stdout=subprocess.DEVNULL) as bot:
            while not telegram.called("sendMessage") and bot.poll() is None:
                time.sleep(0.005)
            seconds = time.perf_counter() - start
            bot.terminate()
        return {"reply": seconds}


def measure(checkout, scratch, channel, message, learner, *, has_caches):
    """With no learner, it is first contact. Without caches, it is the first start after an install."""
    data, cache = scratch / "data", scratch / "cache"
    environment = os.environ | {"HABLA_DATA": str(data), "XDG_CACHE_HOME": str(cache)}
    shutil.rmtree(data, ignore_errors=True)
    if learner:
        language, native = learner
        habla(checkout, environment, "language", "add", language, "--native", native)
    if not has_caches:
        shutil.rmtree(cache, ignore_errors=True)
    return channel(checkout, environment, message)


def compare(checkouts, scratch, channel, message, learner=None, *, has_caches=True):
    """Each checkout's median, and the median ratio of the first one's time to its own in the same round."""
    runs = {checkout: [] for checkout in checkouts}
    order = list(enumerate(checkouts))
    for _ in range(RUNS if channel is by_say else RUNS // 6):
        order.reverse()
        for number, checkout in order:
            seconds = measure(checkout, scratch / str(number), channel, message, learner, has_caches=has_caches)
            runs[checkout].append(seconds)

    print(f"{channel.__name__} {message}, {learner or 'new'}, {'with' if has_caches else 'without'} caches")
    first = runs[checkouts[0]]
    for moment in first[0]:
        for checkout, rounds in runs.items():
            ratio = median(ours[moment] / its[moment] for ours, its in zip(first, rounds, strict=True))
            print(f"  {moment} of {checkout}: {median(each[moment] for each in rounds):.2f} s, ratio {ratio:.2f}")


if __name__ == "__main__":
    checkouts = [Path(), *map(Path, sys.argv[1:])]
    for checkout in checkouts:
        compileall.compile_dir(checkout / "skill", quiet=1)  # as an install does
    with TemporaryDirectory() as folder:
        for channel in (by_say, by_the_bot):
            compare(checkouts, Path(folder), channel, "hello", has_caches=False)
            compare(checkouts, Path(folder), channel, "/learn", LEARNERS[0], has_caches=False)
            compare(checkouts, Path(folder), channel, "teach me something new", LEARNERS[0])
            for learner in LEARNERS:
                compare(checkouts, Path(folder), channel, "/learn", learner)

"""How long a review turn and an idle tick take, and how large requests to the model are."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from skill.model.client import ModelClient
from skill.store.environment import ModelSettings
from tests.support.chat import Chat
from tests.support.servers import FakeModel


def review_turn(folder: Path) -> None:
    for size in (2_000, 20_000):
        chat = Chat(folder / str(size)).start()
        chat.give_words([f"palabra{n}" for n in range(size)])
        times = []
        for _ in range(5):
            chat.say("review")
            for _ in range(9):  # the tenth answer ends the round, and with it comes a checkpoint
                answer, start = chat.question.answer, perf_counter()
                chat.say(answer)
                times.append(perf_counter() - start)
            chat.answer_correctly()
        print(f"review turn, {size} words: {median(times) * 1000:.1f} ms")


def idle_tick(folder: Path) -> None:
    Chat(folder / "me").start(drills_per_day="0", drills_from="0", drills_until="23")

    def timed(*arguments: str) -> float:
        start = perf_counter()
        subprocess.run([sys.executable, *arguments], env=os.environ | {"HABLA_DATA": str(folder)}, check=True)
        return perf_counter() - start

    tick = median(timed("-m", "skill.scheduler") for _ in range(9))
    imports = median(timed("-c", "import telegram, openai, apscheduler, fsrs, pydantic, orjson") for _ in range(9))
    print(f"idle tick: {tick * 1000:.0f} ms; importing the runtime packages: {imports * 1000:.0f} ms")


def request_size(folder: Path) -> None:
    model = FakeModel()
    chat = Chat(folder, ModelClient(ModelSettings(url=f"{model.url}/v1"))).start("A2")
    chat.give_words([f"palabra{n}" for n in range(20_000)])
    model.replies(line="¿Qué tal?")
    chat.say("/converse chat")
    message = "Ayer fui al mercado con mi hermana y compramos fruta."
    for _ in range(500):
        model.talks("¡Qué bien! A mí también me gusta el mercado. ¿Qué fruta comprasteis?")
        chat.say(message)
    sizes = [len(json.dumps(request, ensure_ascii=False)) - len(message) for request in model.requests]
    print(f"roleplay request, 20,000 words: {sizes[5]} characters at turn 5, {sizes[500]} at turn 500")
    model.close()


if __name__ == "__main__":
    for benchmark in (review_turn, idle_tick, request_size):
        with TemporaryDirectory() as scratch:
            benchmark(Path(scratch))

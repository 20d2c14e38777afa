"""Seeded random conversations: whatever is said, there is a reply, and the files open again."""

import json
from contextlib import suppress
from random import Random

import pytest

from skill.errors import BusyError
from tests.test_converse import TWO_MISTAKES
from tests.test_ledger import TABLE, met

MESSAGES = [
    *("new lesson", "review", "let's talk", "test my level", "/track", "/words", "/converse hotel", "/converse chat"),
    *("/hint", "/skip", "/undo", "/stop", "I was right", "no idea", "yes", "no", "continue", "more", "not now"),
    *("too easy", "too hard", "why is that?", "what does mesa mean?", "teach me wine", "teach me the subjunctive"),
    *("I already know this", "forget this", "forget mesa", "work cocina in", "corrections = end", "corrections = now"),
    *("Soy cansado y quiero un mesa.", "[a] {b|c} *d*", "", "😀", "1", "99", "/pick 9", "/go", "/reveal", "/guided"),
]


def queue_replies(model, rng):
    words = [TABLE, met("cansado", "cansado", "tired", rng.choice(["near_miss", "asked", "native", "helped"]))]
    anything = {"reply": "Because.", "line": "¿Y tú?", "grade": 4, "words": words, "meaning": "Tired.", "done": True}
    intent = rng.choice(["answer"] * 6 + ["question", "learn", "converse", "stop", "goal", "pause", "forget", "know"])
    model.forget()
    model.replies(**anything | {"intent": intent} | rng.choice([{}, {}, TWO_MISTAKES | {"grade": 1}]))


@pytest.mark.parametrize("seed", range(4))
def test_there_is_always_a_reply(taught, model, seed):
    rng = Random(seed)
    if seed % 2:
        taught.client = None
    taught.start("A1" if seed < 2 else "A2").give_words(["mesa", "cocina", "calle"])
    taught.restart()
    for _ in range(400):
        queue_replies(model, rng)
        calls, roll, question = len(model.requests), rng.random(), taught.question
        if roll < 0.03:
            taught.wait(hours=rng.choice([1, 30]))
            taught.restart()
            with suppress(BusyError):
                taught.drill(rng.choice(["translation", "conversation"]))
        elif roll < 0.2 and taught.last.buttons:
            taught.tap(rng.choice(list(taught.last.buttons)))
        elif roll < 0.5 and question and question.kind == "question":
            taught.answer_correctly()
        else:
            taught.say(rng.choice(MESSAGES))
        assert taught.last.text, taught.transcript[-3:]
        assert len(model.requests) - calls <= 2
    taught.tutor.close()
    assert all(json.loads(path.read_text(encoding="utf-8")) for path in taught.folder.rglob("*.json"))
    assert taught.tutor.make("page").content

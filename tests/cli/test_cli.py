import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from freezegun import freeze_time

from skill.cli.main import main
from tests.support.commands import HABLA


def habla(*arguments, stdin=b"", **options):
    result = subprocess.run([*HABLA, *arguments], input=stdin, capture_output=True, timeout=60, check=True, **options)
    return result.stdout.decode()


def test_chat_starts_a_conversation_with_no_key_and_no_token(data):
    output = habla("chat", stdin=b"1\n1\nskip\nBerlin\n2\n")
    assert "native language" in output
    assert "Your first words" in output
    assert json.loads((data / "me/spanish/vocab.json").read_text())["items"]


def test_json_chat_gives_one_line_for_each_line():
    lines = habla("chat", "--json", stdin=b"new lesson\n/skip\n\n\xff\x1b[2J\n").splitlines()
    replies = [json.loads(line) for line in lines]
    assert [(each["mode"], each["verdict"]) for each in replies] == [*[("learn", None)] * 3, ("learn", "wrong")]
    assert set(replies[0]["messages"][-1]) == {"text", "buttons", "files"}
    assert set(replies[0]["messages"][-1]["buttons"][0]) == {"label", "send"}


def test_say_carries_on_from_one_process_to_the_next():
    first = json.loads(habla("say", "--json", "test", "my", "level"))
    assert "Question 2" in habla("say", "-", stdin=first["messages"][-1]["buttons"][0]["send"].encode())


def test_escape_sequences_never_reach_the_terminal(capsys):
    main(["say", "teach me \x1b]0;title\x07astronomy"])
    output = capsys.readouterr().out
    assert "astronomy" in output
    assert "\x1b" not in output


def test_language_and_config(capsys, data):
    main(["language", "add", "Spanish", "--native", "german", "--learner", "two"])
    main(["config", "drills_per_day", "2", "--learner", "two"])
    main(["config", "native", "--learner", "two"])
    assert capsys.readouterr().out == "language = spanish\n2\nde\n"
    assert json.loads((data / "two/settings.json").read_text())["drills_per_day"] == 2


@pytest.mark.parametrize(
    ("arguments", "environment", "complaint"),
    [
        (["config", "drills_per_day", "-1"], {}, "0 to 24"),
        (["config", "drills_from", "23"], {}, "not after drills_until"),
        (["config", "timezone", "Mars/Olympus"], {}, "a zone or a city"),
        (["config", "colour", "red"], {}, "no setting called colour"),
        (["language", "add", "klingon"], {}, "no course"),
        (["say", "hi", "--learner", "../up"], {}, "cannot name a learner"),
        (["run"], {}, "HABLA_TELEGRAM_TOKEN"),
        (["say", "hi"], {"HABLA_MODEL_URL": "localhost"}, "HABLA_MODEL_URL"),
        (["say", "hi"], {"HABLA_MODEL_KEY": "k", "HABLA_MODEL_TIMEOUT": "soon"}, "HABLA_MODEL_TIMEOUT"),
        (["say", "hi"], {"HABLA_OWNER_ID": "@me"}, "HABLA_OWNER_ID"),
    ],
)
def test_failures_are_one_plain_line(monkeypatch, arguments, environment, complaint):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=complaint) as failure:
        main(arguments)
    assert "\n" not in failure.value.code


def test_settings_come_from_the_env_file(data, model, capsys):
    main(["language", "add", "spanish"])
    capsys.readouterr()
    (data / ".env").write_text(
        f'# mine\r\nHABLA_MODEL_URL = "{model.url}/v1/"\r\nHABLA_MODEL=tiny\r\nHABLA_MODEL_KEY=k$1\r\n', "utf-8-sig"
    )
    model.replies(intent="question", reply="Because.")
    main(["say", "why is that?"])
    assert capsys.readouterr().out == "Because.\n"
    assert (model.requests[0]["model"], model.headers["Authorization"]) == ("tiny", "Bearer k$1")


def test_tick_stdout_prints_the_drill_or_nothing(chat, five_due_words, capsys):
    for hour, prints in ((3, False), (22, True), (22, False)):
        with freeze_time(datetime(2027, 1, 4, hour, tzinfo=UTC)):
            main(["tick", "--stdout"])
        assert ("[1] Hint" in capsys.readouterr().out) == prints


SPY = """
import runpy, sys
opened = set()
sys.addaudithook(lambda event, details: event == "open" and opened.add(str(details[0])))
runpy.run_module("skill.scheduler", run_name="__main__")
print(sorted({"telegram", "openai", "pydantic"} & set(sys.modules)))
print(*sorted(path.rpartition("/")[2] for path in opened if path.endswith((".json", ".jsonl"))))
"""


def test_an_idle_tick_reads_only_settings_and_scheduler_state_and_imports_little(chat, five_due_words):
    chat.start(drills_per_day="0", drills_from="0", drills_until="23")
    (chat.folder / "presence.json").unlink(missing_ok=True)  # it has the test's date, which would end the tick early
    output = subprocess.run([sys.executable, "-c", SPY], capture_output=True, text=True, check=True).stdout
    assert output == "[]\ndaily_practice.json presence.json settings.json\n"


@pytest.mark.parametrize("native", ["English", "German"])
def test_a_first_lesson_loads_no_grammar_and_no_library_that_it_does_not_use(chat, native):
    chat.start(native=native).say("/help")
    script = """
import sys
from skill.cli.main import main
main(["say", "/learn"])
unused = {"openai", "simplemma", "asyncio", "babel", "skill.languages.spanish.grammar", "skill.languages.japanese"}
print(sorted(unused & set(sys.modules)))
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "hola" in output and output.endswith("[]\n")

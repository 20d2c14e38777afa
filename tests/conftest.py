import os

import pytest

from skill.model.client import ModelClient
from skill.store.environment import ModelSettings
from tests.support.chat import Chat
from tests.support.servers import FakeModel
from tests.support.telegram import FakeTelegram

FIVE_WORDS = ["mesa", "cocina", "calle", "hermano", "café"]


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("HABLA_") and name != "HABLA_SAMPLES"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HABLA_DATA", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    return tmp_path


@pytest.fixture
def stranger(data):
    """Someone who has never written."""
    return Chat(data / "me")


@pytest.fixture
def chat(stranger):
    """A beginner with no model."""
    return stranger.start()


@pytest.fixture
def model():
    server = FakeModel()
    yield server
    server.close()


@pytest.fixture
def taught(data, model):
    """An A2 learner with a model."""
    return Chat(data / "me", ModelClient(ModelSettings(url=f"{model.url}/v1", timeout=20))).start("A2")


@pytest.fixture
def telegram():
    server = FakeTelegram()
    yield server
    server.close()


@pytest.fixture
def five_due_words(chat):
    chat.give_words(FIVE_WORDS)
    return FIVE_WORDS

from datetime import date, timedelta

import pytest

from skill.parsing.dates import AmbiguousDateError, find_date
from skill.parsing.places import find_zone
from tests.support.chat import MONDAY_NOON


def test_first_contact_asks_four_things_then_offers_a_start(stranger):
    assert "native language" in stranger.say("hi")
    assert "want to learn" in stranger.tap("English")
    assert "goal" in stranger.say("spanish")
    assert "56 days" in stranger.say("Madrid in eight weeks")
    assert list(stranger.say("I live in Vienna").buttons) == ["Test my level", "I'm starting from zero"]
    assert stranger.file("settings.json")["timezone"] == "Europe/Vienna"
    assert stranger.tap("I'm starting from zero").mode == "learn"


def test_a_language_named_at_once_is_not_asked_again(stranger):
    stranger.say("I want to learn Spanish")
    assert "goal" in stranger.say("English")


def test_naming_spanish_in_a_sentence_does_not_make_it_the_native_language(stranger):
    stranger.say("hi")
    assert "Muttersprache" in stranger.say("ich möchte gern endlich spanisch können")
    assert "Ziel" in stranger.say("ich bin deutscher")


@pytest.mark.parametrize(
    ("goal", "is_trip"),
    [("mexico in march", True), ("mallorca ende märz", True), ("an exam in June", False)],
)
def test_only_a_trip_puts_the_travel_scenes_first(chat, goal, is_trip):
    chat.say(f"my goal is {goal}")
    assert chat.profile.goal.by
    assert (chat.profile.goal.scenarios[:1] == ["restaurant"]) == is_trip


def test_a_goal_that_sounds_like_a_request_is_a_goal(stranger):
    for message in ("hi", "English", "Spanish", "to have a conversation"):
        reply = stranger.say(message)
    assert "time zone" in reply
    assert stranger.profile.goal.text == "to have a conversation"


def test_a_clear_request_is_simply_served(stranger):
    assert stranger.say("teach me something new").mode == "learn"
    assert stranger.question


def test_a_german_request_is_served_in_german(stranger):
    assert "hallo" in stranger.say("Neue Lektion")
    assert stranger.file("settings.json")["native"] == "de"


def test_an_answer_that_makes_no_sense_is_asked_again(stranger):
    stranger.say("hi")
    assert stranger.say("hello").text == "What's your native language?"
    assert "native language" in stranger.say("blorp")
    stranger.say("French")
    assert "don't know that language" in stranger.say("Elvish")


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("in eight weeks", date(2027, 3, 1)),
        ("Madrid in 8 Wochen", date(2027, 3, 1)),
        ("until Monday", date(2027, 1, 11)),
        ("bis Freitag", date(2027, 1, 8)),
        ("for a week", date(2027, 1, 11)),
        ("tomorrow", date(2027, 1, 5)),
        ("on March 3rd", date(2027, 3, 3)),
        ("am 3. März", date(2027, 3, 3)),
        ("3.3.2027", date(2027, 3, 3)),
        ("25/03", date(2027, 3, 25)),
        ("03/25/27", date(2027, 3, 25)),
        ("2027-03-03", date(2027, 3, 3)),
        ("in June", date(2027, 6, 1)),
        ("January 2", date(2028, 1, 2)),
        ("Sunday, not Monday", (MONDAY_NOON + timedelta(days=6)).date()),
        ("ten minutes a day", None),
        ("I may travel", None),
        ("31 February", None),
    ],
)
def test_dates_as_people_type_them(typed, day):
    assert find_date(typed, MONDAY_NOON.date()) == day


def test_an_ambiguous_date_is_not_guessed(chat):
    with pytest.raises(AmbiguousDateError):
        find_date("03/04/2027", MONDAY_NOON.date())
    assert "name the month" in chat.say("my goal is Madrid on 03/04/2027")
    assert chat.profile.goal is None


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("New York", "America/New_York"),
        ("Wien", "Europe/Vienna"),
        ("India", "Asia/Kolkata"),
        ("PST", "America/Los_Angeles"),
        ("UTC+9", "Etc/GMT-9"),
        ("it's 9:02 pm", "Etc/GMT-9"),
        ("+5:30", "Asia/Kolkata"),
        ("Atlantis", None),
    ],
)
def test_time_zones_as_people_type_them(typed, zone):
    assert find_zone(typed, MONDAY_NOON) == zone

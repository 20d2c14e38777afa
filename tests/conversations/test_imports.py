"""What a learner sees of a list that is messy, doubtful or no list at all, and what the exports keep."""

import csv
import json
import resource
from io import StringIO

import pytest

from skill.decks import sheet
from skill.languages import dictionary
from tests.support.lists import pairs, send

NOTES = """---
tags: [spanish]
---
# Lección 4

Today was about the **weather**. Note: mind the accents.

| # | Español | English | Ejemplo |
|--:|:--|:--|:--|
| 1 | **la lluvia** | rain | Me gusta la lluvia. |

| | ser | estar |
|---|---|---|
| yo | soy | estoy |
| tú | eres | estás |
| él | es | está |

## Words
- [ ] ¿Qué tiempo hace? - What's the weather like?
- **el paraguas** (m) – umbrella
- *la niebla*: fog
- sun = el sol
- [[el rayo]] :: lightning #card

la gota:::the drop
<!--SR:!2027-01-04,4,270-->
"""
UNPARTED = "el perro the dog\nla casa the house\nla nube the cloud\n"


def test_notes_give_their_words_and_say_what_was_left_out(chat):
    report = send(chat, NOTES, "week 4.md")
    assert pairs(chat) == [
        ("la lluvia", "rain"),
        ("¿Qué tiempo hace?", "What's the weather like?"),
        ("el paraguas", "umbrella"),
        ("la niebla", "fog"),
        ("el sol", "sun"),
        ("el rayo", "lightning"),
        ("la gota", "the drop"),
    ]
    assert chat.word("la lluvia").sentence == "Me gusta la [lluvia]."
    assert "yo · soy · estoy" in report and "Today was about" in report


def test_a_reading_apps_export_gives_each_word_all_its_meanings_and_its_sentence(chat):
    header = "term,phrase,meaninglanguage1,meaning1,meaninglanguage2,meaning2\n"
    send(chat, header + "vela,encendió una vela blanca,en,candle,en,sail\nlejos,vive muy lejos de aquí,en,far,,\n")
    assert pairs(chat) == [("vela", "candle; sail"), ("lejos", "far")]
    assert chat.word("vela").sentence == "encendió una [vela] blanca"


@pytest.mark.parametrize(
    "content",
    [
        "Kanji,Kana,English\n空,そら,sky\n,それ,that\n海,うみ,sea\n",
        "そら,空,sky\nそれ,,that\nうみ,海,sea\n",
        "# Nature\n- 空\u3000→\u3000そら\u3000--> sky\n-\u3000それ＝that\n- 海 (うみ) sea\n",
        "空（そら）＝sky\nそれ\u3000= that\n海（うみ）\u3000＝\u3000sea\n",
        "空（そら） sky\nそれ that\n海（うみ） sea\n",
    ],
)
def test_a_word_with_no_kanji_is_kept(chat, content):
    send(chat.start(language="japanese"), content)
    assert [(each.surface, each.reading, each.gloss) for each in chat.items] == [
        ("空", "そら", "sky"),
        ("それ", "", "that"),
        ("海", "うみ", "sea"),
    ]


def test_meanings_may_be_in_the_script_of_the_words(chat):
    send(chat.start(language="japanese", native="chinese"), "走る,はしる,跑\n机,つくえ,桌子\n猫,ねこ,貓\n")
    assert pairs(chat) == [("走る", "跑"), ("机", "桌子"), ("猫", "貓")]


def test_a_column_that_is_named_by_its_language_may_translate_the_examples(chat):
    rows = "beber,to drink,Bebo agua del río,I drink river water\nsalir,to leave,Salgo a las ocho,I leave at eight\n"
    send(chat, f"spanish_word,eng,spanish_snt,english_snt\n{rows}")
    assert pairs(chat) == [("beber", "to drink"), ("salir", "to leave")]
    assert chat.word("salir").sentence_meaning == "I leave at eight"


def test_a_cell_that_was_kept_whole_is_shown(chat):
    assert "kept it as written: bonito, guapa" in send(chat, '"bonito, guapa","pretty, nice"\nla nube,cloud\n')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (UNPARTED, "where the word ends"),
        ("the spoon\nthe fork\nthe knife\n", "only English"),
        ("el perro,los perros\nla nube,las nubes\nla mujer,las mujeres\n", "don't look like English"),
        ("la nube,cloud\n,spoon\n,fork\n,knife\nla vaca,cow\n", "only 2 of 5 rows"),
    ],
)
def test_a_doubtful_list_is_not_added_without_asking(chat, habla, data, content, cause):
    assert cause in send(chat, content)
    assert "added nothing" in chat.tap("Leave it")
    with pytest.raises(SystemExit, match=f"(?s){cause}.*--yes.*Nothing was imported"):
        habla("import", data / "words.txt")
    assert chat.items == []
    habla("import", data / "words.txt", "--yes")
    assert chat.items


def test_a_doubtful_list_is_added_on_a_yes_and_can_be_undone(chat, five_due_words):
    chat.say("review")
    question = send(chat, UNPARTED)
    assert "3 added" in chat.say("yes")
    chat.say("undo")
    assert len(chat.items) == len(five_due_words)
    send(chat, "la vaca,cow\n")
    assert "added" not in chat.say(question.buttons["Add them"])


def test_at_the_terminal_another_language_is_only_a_warning(chat, habla, data):
    (data / "italian.csv").write_text("Italian,English\nla luna,moon\n")
    assert "forget the deck italian" in habla("import", data / "italian.csv")
    assert pairs(chat) == [("la luna", "moon")]


@pytest.mark.parametrize(
    "pasted",
    [
        "la <b>casa</b> - house",
        '<p>la <span class="x">casa</span>&nbsp;-&nbsp;house</p>',
        "<table><tr><td>la casa</td><td>house</td></tr></table>",
        "la casa::house",
    ],
)
def test_pasted_markup_is_no_part_of_the_word(chat, pasted):
    chat.say(pasted)
    assert pairs(chat) == [("la casa", "house")]


@pytest.mark.parametrize(
    ("line", "setting"),
    [
        ("new_words_per_day = 20", "new_per_day"),
        ("new words per day = 20", "new_per_day"),
        ("review_per_day=30\ndrill_per_day=2", "reviews_per_day"),
        ("correction = end", "corrections"),
    ],
)
def test_a_mistyped_setting_suggests_the_setting(chat, line, setting):
    assert f"Did you mean {setting}" in chat.say(line)
    assert chat.items == []


def test_a_word_that_resembles_a_setting_is_a_word(chat):
    chat.say("acento = accent")
    assert pairs(chat) == [("acento", "accent")]


@pytest.mark.parametrize(("meaning", "is_taught"), [("a wave", True), ("hi, hello", False), ("", False)])
def test_a_lesson_skips_an_imported_word_only_in_the_same_sense(chat, meaning, is_taught):
    send(chat, f"hola\t{meaning}\n")
    assert ("hola = hello" in chat.say("learn")) is is_taught


def test_telling_an_imported_word_from_the_courses_opens_no_third_languages_dictionary(chat, monkeypatch):
    send(chat, "hola\ta wave\n")
    opened = set()
    monkeypatch.setattr(dictionary, "lemma", lambda token, code: opened.add(code) or token)
    assert "hola = hello" in chat.say("learn")
    assert "en" in opened and "de" not in opened


def test_a_second_sense_that_is_pasted_does_not_replace_the_first(chat):
    chat.say("el banco - the bench")
    chat.say("el banco - the bank")
    assert pairs(chat) == [("el banco", "the bench"), ("el banco", "the bank")]


def test_a_long_meaning_with_no_space_is_cut_and_kept_whole_in_the_details(chat):
    send(chat, f"Spanish,English\nla nube,{'cloud/' * 50}haze\n")
    (cloud,) = chat.items
    assert (cloud.gloss, cloud.details) == (("cloud/" * 50)[:199] + "…", "cloud/" * 50 + "haze")


def test_the_limit_on_rows_counts_neither_title_nor_header(chat, monkeypatch):
    monkeypatch.setattr(sheet, "MOST_ROWS", 2)
    assert "2 added" in send(chat, "Week 1\nSpanish,English\nla nube,cloud\nla vaca,cow\n")
    assert "more than 2" in send(chat, "Spanish,English\nla nube,cloud\nla vaca,cow\nel toro,bull\n")


def test_csv_keeps_notes_and_suspension_and_a_suspended_word_is_not_due(chat, habla, data):
    chat.give_words(["mesa", "calle"], details="From a novel.")
    chat.say("suspend mesa")
    habla("export", "--output", data / "out.csv")
    rows = csv.DictReader(StringIO((data / "out.csv").read_text(encoding="utf-8-sig")))
    with chat.turn() as turn:
        assert [(row["suspended"], row["due"]) for row in rows] == [("yes", ""), ("", str(turn.today))]
    habla("language", "add", "spanish", "--learner", "copy")
    habla("import", data / "out.csv", "--learner", "copy")
    copied = json.loads(habla("export", "--learner", "copy"))
    assert [(each["suspended"], each["details"]) for each in copied] == [
        (True, "From a novel."),
        (False, "From a novel."),
    ]


@pytest.mark.parametrize("form", ["json", "csv", "apkg"])
def test_an_export_that_fails_midway_leaves_the_old_file_whole(chat, five_due_words, habla, data, form):
    (data / "exports").mkdir()
    output = data / "exports" / f"words.{form}"
    output.write_text("the old export")
    chat.tutor.close()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    habla("export", "--output", data / f"whole.{form}")
    resource.setrlimit(resource.RLIMIT_FSIZE, ((data / f"whole.{form}").stat().st_size // 2, limits[1]))
    try:
        with pytest.raises(SystemExit, match="not saved"):
            habla("export", "--output", output)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.read_text() for path in output.parent.iterdir()] == ["the old export"]

"""The way through a whole course: finding a lesson, finishing a level, catching up, and going past the end."""

from random import Random

import pytest

from skill.activities.exercises.kind import kind_named
from skill.activities.judging.assessment import Grader
from skill.activities.questions import building
from skill.course.topics import meant_by
from skill.languages import language_for
from skill.learning import placement
from skill.store.records.session import AskWord, Placed
from tests.support.learners import study

LONG_KNOWN = {"status": "known", "cards": {"produce": {"due": "2030-01-01", "stability": 900, "difficulty": 5}}}


def words_of(chat, *levels):
    return [word.id for unit in chat.course.units if unit.level in levels for word in unit.words]


def new_words(chat):
    planned = [key for step in chat.session.plan if step.kind == "show words" for key in step.items]
    return chat.session.new_words + planned


def levels_taught(chat):
    return {chat.course.homes[key][1].level for key in new_words(chat)}


def concepts_taught(chat):
    return {name for name, record in chat.profile.grammar_mastery.items() if record.parts_taught}


def give_grammar(chat, *levels):
    records = {
        each.id: {
            "mastery": 0.9,
            "begun": "taught",
            "solid_since": "2026-12-01",
            "parts_taught": [part.id for part in each.parts],
        }
        for each in chat.course.concepts.values()
        if each.level in levels
    }
    chat.edit("spanish/profile.json", grammar_mastery=records)


@pytest.mark.parametrize(
    ("language", "topic", "title"),
    [
        ("spanish", "the imperfect subjunctive", "imperfect subjunctive"),
        ("spanish", "the subjunctive", "subjunctive"),
        ("spanish", "demonstratives", "this"),
        ("spanish", "reported speech", "report"),
        ("german", "reflexive verbs", "reflexive"),
        ("german", "the genitive", "genitive"),
        ("german", "the imperative", "imperative"),
        ("japanese", "giving and receiving", "giving"),
        ("japanese", "comparisons", "compar"),
    ],
)
def test_a_point_of_grammar_is_found_by_its_usual_name(stranger, language, topic, title):
    chat = stranger.start(language=language)
    chat.say(f"teach me {topic}")
    (taught,) = concepts_taught(chat)
    assert title in chat.course.concepts[taught].title["en"].lower()


@pytest.mark.parametrize(
    ("language", "topic", "heading"),
    [
        ("japanese", "katakana", "Katakana: ア"),
        ("japanese", "how to tell the time", "Times and dates"),
        ("german", "separable verbs", "Separable verbs"),
        ("spanish", "saber vs conocer", "Saber or conocer"),
        ("spanish", "the subjunctive", "Wishes and hopes"),
        ("spanish", "I like", "Gusta"),
        ("spanish", "ordinal numbers", "primer"),
        ("japanese", "must", "なければ"),
        ("spanish", "colors", "Colours"),
        ("german", "the months", "Januar"),
        ("spanish", "how to form the conditional", "Conditional"),
        ("spanish", "the rules for por and para", "para"),
        ("german", "inseparable prefixes", "nseparable"),
        ("japanese", "the let's form", "volitional"),
        ("spanish", "lo la los las", "Object pronouns"),
        ("german", "how the passive works", "assive"),
        ("japanese", "the te form", "て"),
    ],
)
def test_a_request_goes_straight_to_the_part_that_it_names(stranger, language, topic, heading):
    assert heading in stranger.start("B1", language=language).say(f"teach me {topic}")


def test_a_concept_is_not_solid_while_a_part_is_untaught(chat):
    for _ in range(3):
        chat.say("teach me the present tense")
        chat.finish()
        chat.wait(days=1)
    record = chat.mastery("presente")
    assert (len(record.parts_taught), sum(record.attempts), record.solid_since) == (3, 10, None)


def test_a_word_that_comes_up_in_talk_takes_nothing_from_the_days_reviews(taught, model):
    taught.give_words(["mesa", "cocina"])
    model.talks("¿Y las sillas?")
    taught.say("La mesa está en la cocina.")
    with taught.turn() as turn:
        assert turn.vocabulary.due_count() == 0 and turn.totals(turn.today).reviews == 0


@pytest.mark.parametrize(
    ("language", "topic"),
    [
        ("spanish", "cases"),
        ("german", "cases"),
        ("spanish", "how to make false promises"),
        ("spanish", "work conditions"),
        ("german", "basic phrases"),
    ],
)
def test_a_word_in_a_lessons_title_does_not_make_it_the_one_asked_for(stranger, language, topic):
    assert f"no lesson on “{topic}”" in stranger.start("B1", language=language).say(f"teach me {topic}")


@pytest.mark.parametrize(
    ("language", "topic", "concept"),
    [("german", "why the verb goes to the end after weil", "nebensaetze"), ("japanese", "what んです means", "n_desu")],
)
def test_the_nearest_lesson_to_a_description_is_offered_first(stranger, language, topic, concept):
    reply = stranger.start("B1", language=language).say(f"/learn {topic}")
    assert next(iter(reply.buttons.values())) == f"/learn {concept}"


def test_the_model_can_name_a_late_concept_once_it_has_been_taught(taught, model):
    def instructions():
        model.talks("¿Y después?")
        taught.say("/converse chat")
        model.talks("¿Y después?")
        taught.say("Quería que vinieras.")
        return str(model.requests[-1])

    assert "imperfect_subjunctive" not in instructions()
    earlier = {"begun": "taught", "parts_taught": ["first"], "last_practised": "2020-01-01"}
    records = dict.fromkeys(["concession", "becoming", "emphasis", "suffixes"], earlier)
    taught.edit("spanish/profile.json", grammar_mastery={"imperfect_subjunctive": {"begun": "placed"}} | records)
    taught.say("/learn imperfect_subjunctive")
    taught.answer_correctly()
    assert "imperfect_subjunctive" in instructions()


def test_another_lesson_is_never_passed_off_as_the_one_asked_for(chat):
    reply = chat.say("teach me the medieval future subjunctive")
    assert "no lesson on “the medieval future subjunctive”" in reply and chat.session is None
    assert "/learn subjuntivo" in reply.buttons.values()


@pytest.mark.parametrize(
    ("language", "level"),
    [("spanish", "B1"), ("spanish", "B2"), ("german", "B1"), ("german", "B2"), ("japanese", "B1")],
)
def test_a_placed_learner_starts_with_material_of_their_level(stranger, language, level):
    chat = stranger.start(level, language=language)
    chat.say("new lesson")
    assert levels_taught(chat) == {level}
    chat.finish()
    assert {chat.course.concepts[name].level for name in concepts_taught(chat)} == {level}


def test_the_last_lesson_of_a_level_moves_the_learner_up(chat):
    last_units = [unit for unit in chat.course.units if unit.level == "A1"][-2:]
    left = {word.id for unit in last_units for word in unit.words}
    chat.give_words([key for key in words_of(chat, "A1") if key not in left], **LONG_KNOWN)
    give_grammar(chat, "A1")
    for level in ("A1", "A2"):
        chat.say("new lesson")
        chat.finish()
        assert chat.profile.level == level
        chat.wait(days=1)
    assert "last lesson of A1" in chat.last


def test_grammar_waits_for_the_words_to_catch_up(chat):
    give_grammar(chat, "A1", "A2")
    before = concepts_taught(chat)
    chat.say("new lesson")
    assert levels_taught(chat) == {"A1"}
    chat.finish()
    assert concepts_taught(chat) == before


def test_a_concept_waits_for_what_it_builds_on(stranger):
    chat = stranger.start("A1")
    give_grammar(chat, "A1")
    records = chat.file("spanish/profile.json")["grammar_mastery"]
    chat.edit("spanish/grammar/mine.json", id="articles", needs=["demonstratives"])
    left = {name: record for name, record in records.items() if name not in ("articles", "demonstratives")}
    chat.edit("spanish/profile.json", grammar_mastery=left)
    for _ in range(3):
        chat.say("/learn grammar")
        chat.finish()
        chat.wait(days=1)
    assert chat.mastery("demonstratives").parts_taught == ["este-ese", "aquel-esto"]
    assert chat.mastery("articles").parts_taught == ["use-or-drop"]


def test_someone_who_studied_a_lower_level_meets_its_other_units_and_nothing_twice(chat):
    studied = words_of(chat, "A1")[:150]
    chat.give_words(studied, **LONG_KNOWN)
    chat.say("set my level to A2")
    levels, taught = [], []
    for _ in range(3):
        chat.say("new lesson")
        levels += levels_taught(chat)
        taught += new_words(chat)
        chat.finish()
        chat.wait(days=1)
    assert sorted(levels) == ["A1", "A2", "A2"]
    assert len({*studied, *taught}) == len(studied) + len(taught)


def test_past_the_end_lessons_go_on_with_common_words_and_reading(stranger):
    chat, met = stranger.start("C1"), []
    for _ in range(2):
        assert "end of the bundled course's words" in chat.say("new lesson")
        met += new_words(chat)
        assert chat.session.plan[-1].kind == "reading"
        study(chat, 1, Random(1))
        chat.wait(days=1)
    assert len(set(met)) == 14 and not set(met) & set(chat.course.words)
    assert all(chat.item(key).cards for key in met)


def own_course(chat, text, meaning):
    practice = [{"text": text, "translation": {"en": meaning}}]
    unit = {
        "id": chat.course.homes["mesa"][1].id,
        "words": [{"id": "mesa", "practice": practice, "example": practice[0]}],
    }
    chat.edit("spanish/words/mine.json", id=chat.course.homes["mesa"][0].id, units=[unit])


def test_a_sentence_to_translate_comes_with_the_words_that_nothing_has_taught(stranger):
    chat = stranger.start("A2")
    own_course(chat, "La [mesa] está en el sótano.", "The table is in the cellar.")
    chat.give_words(["mesa"])
    chat.edit("spanish/profile.json", grammar_mastery={})
    reply = chat.drill("translation")
    assert "You may need: el sótano = " in reply and "mesa" not in reply


def test_a_word_that_was_glossed_is_still_taught_in_its_lesson(stranger):
    chat = stranger.start("A2")
    own_course(chat, "La [mesa] es del vecino.", "The table is the neighbour's.")
    chat.give_words(["mesa"])
    chat.edit("spanish/profile.json", grammar_mastery={})
    assert "el vecino = " in chat.drill("translation")
    chat.answer_correctly()
    assert not chat.item("vecino").cards


def test_another_word_of_the_same_meaning_is_not_marked_wrong(stranger):
    chat = stranger.start("A2")
    theme, unit = chat.course.homes["mesa"]
    words = [{"id": "mesa", "gloss": {"en": "the street (of tables)"}}]
    chat.edit("spanish/words/mine.json", id=theme.id, units=[{"id": unit.id, "words": words}])
    chat.give_words(["mesa"])
    chat.say("review")
    assert chat.say("la calle").verdict == "unsure"


@pytest.mark.parametrize(("answer", "verdict"), [("mesuki", "unsure"), ("calle", "unsure"), ("cocina", "wrong")])
def test_a_synonym_that_the_course_lists_is_not_marked_wrong_in_a_gap(stranger, answer, verdict):
    chat = stranger.start("A2")
    theme, unit = chat.course.homes["mesa"]
    words = [{"id": "mesa", "also": ["la {mesuki|calle}"]}]
    chat.edit("spanish/words/mine.json", id=theme.id, units=[{"id": unit.id, "words": words}])
    chat.give_words(["mesa"])
    with chat.turn() as turn:
        question = building.word_question(turn, AskWord(item="mesa", style="gap"))
        assessment = kind_named("gap").judge(Grader.of(turn), question, answer)
    assert (assessment.verdict if assessment else "unsure") == verdict


def test_a_known_japanese_word_loses_its_reading_in_sentences(stranger):
    chat = stranger.start("A2", language="japanese")
    text = "/read 会社（かいしゃ）で 会議（かいぎ）が あります。"
    chat.give_words(["kaisha"], **LONG_KNOWN)
    chat.give_words(["kaigi"])
    assert "会社で 会議（かいぎ）が" in chat.say(text)
    chat.say("/stop")
    assert "会社（かいしゃ）" in chat.say("/lookup 会社")


@pytest.mark.parametrize("language", ["spanish", "german", "japanese"])
def test_a_retest_has_no_question_of_the_test_before(stranger, language):
    course, rng = stranger.start(language=language).course, Random(1)
    for knows in ([], ["A1"], ["A1", "A2"], ["A1", "A2", "B1"], ["A1", "A2", "B1", "B2", "C1"]):
        seen = set()
        for _ in range(2):
            answers = []
            while chosen := placement.next_question(answers, course, seen, rng):
                level, each = chosen
                answers.append(Placed(question=each.id, level=level, choice=False, right=level in knows, answer=""))
            asked = {each.question for each in answers}
            assert not asked & seen
            seen |= asked


@pytest.mark.parametrize(("answer", "verdict"), [("私の傘です", "right"), ("私の橋です", "unsure")])
def test_kanji_are_right_where_an_early_lesson_has_kana(stranger, monkeypatch, answer, verdict):
    monkeypatch.setattr(language_for("ja"), "_dictionary", None)
    chat = stranger.start("A2", language="japanese")
    meaning = {"en": "It's my umbrella."}
    exercise = {"id": "mine-1", "text": "わたしの かさです。", "translation": meaning, "why": meaning}
    texts = {"title": meaning, "rule": meaning}
    part = {"id": "one", "explanation": {"en": "-"}, "exercises": [exercise], **texts}
    chat.edit("japanese/grammar/mine.json", id="mine", level="A1", parts=[part], **texts)
    chat.say("/learn mine")
    assert chat.say(answer).verdict == verdict


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["spanish", "german", "japanese"])
def test_every_name_of_a_concept_finds_it(stranger, language):
    concepts = stranger.start(language=language).course.concepts.values()
    found = ((name, each, meant_by(name, concepts)) for each in concepts for name in each.aliases)
    misled = {name: meant.id for name, each, meant in found if meant is not each}
    assert misled == {}


@pytest.mark.parametrize(("subject", "mode"), [("ser", "review"), ("the imperfect subjunctive", "learn")])
def test_a_verb_is_drilled_even_where_a_concept_has_its_name(stranger, subject, mode):
    chat = stranger.start("B1")
    chat.say(f"/forms {subject}")
    assert chat.session.mode == mode

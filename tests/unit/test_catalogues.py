import re
from datetime import date, timedelta

import pytest
from babel.dates import format_skeleton
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from skill import cldr
from skill.messages import plain
from skill.parsing import phrasebook
from skill.text import dates
from skill.text.catalogue import CATALOGUES, Phrase, language_name, speaking


def fields(text):
    return set(re.findall(r"\{\w+\}", text)), text.count("*")


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.stem)
def test_no_message_is_missing_or_loses_a_field(path):
    found = extract_from_dir(CATALOGUES.parent, keywords={"Phrase": None, "Plural": (1, 2)})
    with path.open("rb") as file:
        catalogue = {message.id: message.string for message in read_po(file) if message.id}
    assert set(catalogue) == {message for _, _, message, _, _ in found}
    for source, translation in catalogue.items():
        pairs = zip(source, translation, strict=True) if isinstance(source, tuple) else [(source, translation)]
        assert all(text and fields(text) == fields(original) for original, text in pairs), source


def test_what_fills_a_field_is_never_markup():
    spans = Phrase("Say *{word}*")(word="*{word}*")
    assert (plain(spans), [span.style for span in spans]) == ("Say *{word}*", ["plain", "bold"])


@pytest.mark.parametrize("path", sorted(cldr.FOLDER.glob("*.psv")), ids=lambda path: path.stem)
def test_things_are_named_in_each_language_that_has_phrasings(path):
    columns = {tuple(row) for row in cldr.table(path.stem).values()}
    assert columns == {phrasebook.languages()}, "run `python -m tools.cldr_names`"


@pytest.mark.parametrize("language", ["en", "de"])
def test_dates_and_numbers_are_written_as_the_cldr_has_them(language):
    styles = {"MMMEd": dates.WITH_WEEKDAY, "yMMMd": dates.WITH_YEAR, "MMMd": dates.SHORT, "yMMM": dates.MONTH}
    with speaking(language):
        for day in (date(2027, 1, 1) + timedelta(days=n) for n in range(0, 365, 11)):
            for skeleton, style in styles.items():
                assert dates.day_name(day, style) == format_skeleton(skeleton, day, locale=language).removesuffix(".")
        for count in (0, 999, 1000, 1_234_567):
            assert dates.number(count) == format_decimal(count, locale=language)


def test_a_language_is_named_whether_or_not_the_table_has_it():
    with speaking("de"):
        assert [language_name(code) for code in ("es", "haw", "qqq")] == ["Spanisch", "Hawaiisch", "qqq"]

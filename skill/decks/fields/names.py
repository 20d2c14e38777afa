"""What the name of a field, or the heading of a column, says that it holds."""

import re
from collections.abc import Iterable
from functools import lru_cache

from skill.decks.sheet import Sheet
from skill.errors import DeckError
from skill.parsing import language_names
from skill.parsing.keywords import fold
from skill.text import decks as text

LONGEST_NAME = 40
MOST_WORDS_IN_A_NAME = 4

TITLE = re.compile(r"\d|vocab|vokabel|words|worter|\blist|wortschatz|lesson|lektion|unit|chapter|kapitel|week|export")
"""Found in the folded title of a list."""

_EXAMPLE = r"sentence|example|beispiel|satz|ejemplo|exemple|esempio|例文|例句"
_MEANING = (
    r"meaning|translat|definition|gloss|bedeutung|ubersetzung|significa[dt]o|signification|tradu[cz]|vertaling|"
    r"betekenis|t[lł]umaczenie|znaczenie|перевод|значение|переклад|意味|意思|翻译|뜻"
)
ROLES = {
    "ignored": r"^(?:id|guid|nr|no|number|index|rank|#)$|audio|sound|picture|image|bild|frequen|pitch|^is |\bid$|"
    r"position|date|language ?\d*$(?<!target language)(?<!native language)(?<!foreign language)|"
    r"^(?:status|due|reviews|encounters|level|context|source|type|kind|pos|part of speech|gender|deck|"
    r"lesson|notetype|wortart|word (?:class|type)|learned|learnt|known|gelernt)$",
    "suspended": r"^suspended$",
    "article": r"^(?:article|artikel|articulo|articolo)$",
    "tags": r"^(?:tags?(?: ?\d+)?|categor\w+|kategorie|topic|theme|thema)$",
    "sentence meaning": rf"(?:{_EXAMPLE}|expression).*(?:{_MEANING}|english|\ben$)|"
    rf"(?:{_MEANING}|english).*(?:{_EXAMPLE})",
    "sentence": _EXAMPLE,
    "reading": r"reading|kana|hiragana|furigana$(?<! furigana)|pinyin|roma[jn]i|pronunc|^pron$|aussprache|^ipa|"
    r"lesung|transliterat|transcript|読み|拼音",
    "plural": r"plural",
    "also": r"^also|synonym|^traditional",
    "details": r"notes?$|notiz|notas?$|comment|extra|mnemonic|details|remark|^info$",
    "meaning": rf"{_MEANING}|^native",
    "word": r"^(?:words?|terms?|expression|vocab\w*|surface|phrase|target|foreign|kanji|hanzi|simplified|wort|worter|"
    r"vokabel\w*|begriff|palabras?|mots?|parol[ae]|palavras?|woord|s[lł]ow[k]?o|слов[оа]|単語|漢字|汉字|单词|단어)\b",
    "front": r"^(?:front|question|vorderseite|frage|anverso)",
    "back": r"^(?:back|answer|ruckseite|antwort|reverso)",
}
"""For each role, the names that it goes by. The first that fits wins."""


@lru_cache(maxsize=512)
def role_named(name: str) -> str | None:
    """One of `ROLES`, or the code of the language that the name is."""
    words = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[: 4 * LONGEST_NAME])) or name.strip()
    if len(words) > LONGEST_NAME or len(words.split()) > MOST_WORDS_IN_A_NAME:
        return None
    role = next((role for role, pattern in ROLES.items() if re.search(pattern, words)), None)
    if role in (None, "word", "meaning") and len(words.split()) <= 2:
        return _language_in(words) or role
    return role


def _language_in(words: str) -> str | None:
    """Looks for a name first, since comparing every cell of a row loosely with every language takes long."""
    is_a_code = len(words) <= 3
    if is_a_code or language_names.language_named(words, (), with_variety=False):
        return language_names.find_language(words)
    return None


def language_named(name: str) -> str | None:
    """The code of the language that a heading names."""
    role = role_named(name)
    return None if role in ROLES else role


def is_header(row: Iterable[str]) -> bool:
    """Whether the row names columns. "Significado, meaning" does not: both cells name the same thing."""
    cells = [cell for cell in row if cell.strip()]
    named = [role for role in map(role_named, cells) if role]
    if len(set(named)) < 2 or 3 * len(named) < len(cells):
        return False
    begins_with_an_article = len(cells) == 2 and re.match(r"\w{2,3} ", cells[0])
    return not begins_with_an_article


def column_called(sheet: Sheet, name: str) -> int | None:
    """The position of the column that a learner calls by this name or number."""
    if name.strip().isdecimal():
        is_in_range = len(name) < 5 and 0 < int(name) <= len(sheet.columns)
        return int(name) - 1 if is_in_range else None
    return next((n for n, each in enumerate(sheet.columns) if each and name and fold(each) == fold(name)), None)


def label(sheet: Sheet, column: int) -> str:
    """What to call a column in a report."""
    return sheet.columns[column] or text.COLUMN.text(number=column + 1)


def check_names(sheets: list[Sheet], *names: str) -> None:
    """Refuse a name that no sheet has a column for."""
    for name in filter(None, names):
        if all(column_called(sheet, name) is None for sheet in sheets):
            known = dict.fromkeys(each or str(n) for sheet in sheets for n, each in enumerate(sheet.columns, start=1))
            raise DeckError(text.NO_SUCH_FIELD.text(name=name[:40], fields=", ".join(list(known)[:30])))

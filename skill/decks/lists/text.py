"""Delimited text: CSV and its kin, Anki's text export, and HTML that was copied from a page."""

import re
import unicodedata

from skill.decks import markup
from skill.decks.fields.affinity import Tongues
from skill.decks.lists import notes
from skill.decks.lists.layout import as_sheet
from skill.decks.lists.separators import SAMPLE, Table, as_table, separates, split
from skill.decks.sheet import MEGABYTE, Deck, Sheet, check_size, fingerprint
from skill.errors import DeckError
from skill.languages import glossing_languages
from skill.text import decks as text

MOST_DIRECTIVES = 20
LARGEST_PAGE = MEGABYTE
"""Deep nesting costs an HTML parser quadratic time."""

_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# A spreadsheet that saves the file again may quote the line, and adds an empty cell for each further column.
_DIRECTIVE = re.compile(
    r'(?:"?#(separator|html|tags|columns|notetype|deck|\w+ column):(.+?|)|"?sep=(.))"?(?:[,;\t](?:"")?)*', re.IGNORECASE
)
_PAGE = re.compile(r"\s*<(?:!doctype|html|meta|body|table|tr|[uo]l|li|h\d)\b", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<(?:br|/p|/div)\b", re.IGNORECASE)


def decode(raw: bytes, tongues: Tongues) -> str:
    """The text of a file, which Windows may have saved in the code page of either language."""
    from bs4 import UnicodeDammit

    if not raw:
        return ""
    pages = [language.code_page for language in (tongues.learnt, *glossing_languages(tongues.native))]
    return UnicodeDammit(raw, user_encodings=["utf-8", *filter(None, pages), "cp1252"]).unicode_markup or ""


def read_text(content: str, name: str, suffix: str, tongues: Tongues) -> Deck:
    """The words of a text file, or of a pasted list."""
    if "\0" in content:
        raise DeckError(text.NOT_A_DECK.text())
    content = unicodedata.normalize("NFC", content).replace("\r\n", "\n").replace("\r", "\n")
    directives, content = _take_directives(_out_of_its_fence(content).lstrip("\n"))
    if not directives and notes.are_notes(content, suffix):
        return notes.read_notes(content, name, tongues)
    deck = Deck([])
    for table in _tables(content, directives, tongues):
        sheet = as_sheet(table, name, tongues, deck.skipped)
        _follow(directives, sheet)
        deck.add(sheet)
    return deck


def _out_of_its_fence(content: str) -> str:
    """A list that was copied from a chat may still be marked as code."""
    first, _, rest = content.strip().partition("\n")
    if first.startswith("```") and rest.endswith("```") and rest.count("```") == 1:
        return rest.removesuffix("```")
    return content


def _take_directives(content: str) -> tuple[dict[str, str], str]:
    """The lines at the top in which Anki and Excel say how the file is to be read, and the rest."""
    directives = {}
    for line in content[:SAMPLE].split("\n", MOST_DIRECTIVES)[:-1]:
        found = _DIRECTIVE.fullmatch(line) if len(line) < 2000 else None
        if not found:
            break
        directives[(found[1] or "separator").lower()] = found[2] or found[3] or ""
        content = content[len(line) + 1 :]
    return directives, content


def _tables(content: str, directives: dict[str, str], tongues: Tongues) -> list[Table]:
    stated = directives.get("separator", "")
    separator = _NAMED.get(stated.lower(), stated)
    if separator and separates(content, separator):  # a spreadsheet may have changed it since
        return [split(content, separator)]
    is_lines_of_html = "\n" not in content.strip() and "\t" not in content and _LINE_BREAK.search(content)
    if not directives and (_PAGE.match(content) or is_lines_of_html):
        return _tables_of_page(content, tongues)
    return [as_table(content, tongues)]


def _tables_of_page(content: str, tongues: Tongues) -> list[Table]:
    """Its tables; or, if it has none, its lines."""
    from selectolax.lexbor import LexborHTMLParser

    check_size(len(content), LARGEST_PAGE)
    page = LexborHTMLParser(markup.with_line_breaks(content.replace("\n", " ")))
    page.strip_tags(["style", "script", "title"])
    tables = [
        [[markup.to_text(cell.text(), is_html=False) for cell in row.css("th, td")] for row in table.css("tr")]
        for table in page.css("table:not(:has(table))")
    ]
    return tables or [as_table(markup.to_text(page.text(), is_html=False), tongues)]


def _follow(directives: dict[str, str], sheet: Sheet) -> None:
    sheet.is_html = directives.get("html", "").lower() != "false"
    names = re.split(r"[\t;|,]", directives.get("columns", ""))
    for n, name in enumerate(names[: len(sheet.columns)]):
        sheet.columns[n] = name.strip('"') or sheet.columns[n]
    for directive, value in directives.items():
        if directive.endswith(" column") and value.isdecimal() and 0 < int(value) <= len(sheet.columns):
            sheet.columns[int(value) - 1] = directive.removesuffix(" column")
    has_guids = "guid column" in directives and "guid" in sheet.columns
    for row in sheet.rows:
        row.tags = directives.get("tags", "").split()
        if has_guids:
            row.source = fingerprint("anki", row.cells[sheet.columns.index("guid")])

"""The text in a field, without its HTML, sound tags, furigana and cloze marks."""

import re
import unicodedata
from html import unescape
from typing import TYPE_CHECKING
from urllib.parse import unquote

from skill.languages.citations import with_bracketed_readings

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

LONGEST_FIELD = 100_000
MOST_TAGS = 3000
SENSES_KEPT = 4

SOUND = re.compile(r"\[sound:([^\[\]]{1,300})\]")
CLOZE = re.compile(r"\{\{c(\d{1,3})::")
_MARKUP = re.compile(r"&#?\w{2,10};|</\w|<(?:br|hr|img|div|p|b|i|u|span|font|d[dt]|li)\b", re.IGNORECASE)
TAG_OR_ENTITY = re.compile(r"""</?[a-zA-Z]\w{0,10}(?:\s+[\w-]+=[^<>]{0,500})?\s*/?>|&#?\w{2,10};""")
_PICTURE = re.compile(r"""<img\b[^<>]{0,500}?\ssrc=(?:"([^"<>]+)"|'([^'<>]+)'|([^\s"'<>]+))""", re.IGNORECASE)
_EMPHASIS = re.compile("</?[biu]>")
_BREAK = re.compile(r"<(?=/?(?:br|div|p|li|tr|h\d|d[dt]|hr)\b)", re.IGNORECASE)
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\u200b\u2060\ufeff\xad]")
_BOLD = ("\ue000", "\ue001")


def to_text(field: str, *, is_html: bool = True) -> str:
    """Lines of plain text."""
    if "[sound:" in field:
        field = SOUND.sub("", field)
    if is_html and "<" in field:
        field = _EMPHASIS.sub("", field)  # most fields have nothing else, and are spared the parser
    if is_html and ("<" in field or "&" in field) and _MARKUP.search(field):
        field = _parsed(field).text()
    field = unicodedata.normalize("NFC", field)  # a Mac may store an accent as a character of its own
    if field.isprintable():
        return " ".join(field.split())
    lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", field).splitlines())
    return "\n".join(filter(None, lines))


def with_line_breaks(html: str) -> str:
    """With a line break before each block, and with ruby as Anki writes readings."""
    if "<rt" in html:
        html = re.sub(r"<rt\b[^<>]*>([^<]*)</rt>", r"[\1]", html)
    return _BREAK.sub("\n<", html)


def _parsed(field: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser  # most lists have no HTML, and the bot would keep it

    # Deep nesting costs a parser quadratic time.
    tree = LexborHTMLParser(with_line_breaks("<".join(field[:LONGEST_FIELD].split("<")[:MOST_TAGS])))
    tree.strip_tags(["style", "script", "rp"])
    return tree


def to_meaning(field: str, *, is_html: bool = True) -> str:
    """Like `to_text`, but of a pasted dictionary entry only the first senses."""
    if is_html and "<li" in field:
        tree = _parsed(field)
        senses = tree.css('[data-sc-content="glossary"] li') or tree.css("li:not(:has(li))")
        lines = dict.fromkeys(" ".join(each.text().split()) for each in senses)
        if any(lines):
            return "; ".join([line for line in lines if line][:SENSES_KEPT])
    return to_text(field, is_html=is_html)


def pictures_in(field: str) -> list[str]:
    """The names of the files that the field shows. A name may be written as in a link, and then both are given."""
    if "<" not in field:
        return []
    names = [unescape("".join(quoted)) for quoted in _PICTURE.findall(field)]
    return list(dict.fromkeys(each for name in names for each in (name, unquote(name))))


def shortened(words: str, length: int) -> str:
    """At most `length` characters, cut between two words where there is a space in the second half."""
    if len(words) <= length:
        return words
    start = words[: length - 1]
    if start.rfind(" ") > length // 2:
        start = start.rpartition(" ")[0]
    return start.rstrip(",;") + "…"


def without_brackets(text: str) -> str:
    """Square brackets would be taken for a gap."""
    return text.replace("[", "(").replace("]", ")")


def to_sentence(field: str, *, is_html: bool = True) -> str:
    """The field's first example, with its bold word as the gap."""
    if is_html and "<b>" in field:
        field = field.replace("<b>", f"<b>{_BOLD[0]}", 1).replace("</b>", f"{_BOLD[1]}</b>", 1)
    first = without_brackets(with_bracketed_readings(to_text(field, is_html=is_html).partition("\n")[0]))
    if _BOLD[0] in first:
        first = re.sub(f"{_BOLD[0]} ?([^{_BOLD[0]}{_BOLD[1]}]+){_BOLD[1]}", r"[\1]", first, count=1)
    return first.replace(_BOLD[0], "").replace(_BOLD[1], "").strip()

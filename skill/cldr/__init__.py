"""What the Unicode CLDR says of languages, places, months and weekdays.

The names that most learners need are in the tables beside this file, with a column for each language that has
phrasings. Babel is asked only for the rest, since it keeps megabytes of its data once it has been.
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
WITHIN_A_CELL = ";"


@cache
def table(name: str) -> dict[str, dict[str, str]]:
    """Each row's cells by language, under the row's key."""
    _credit, heading, *lines = (FOLDER / f"{name}.psv").read_text(encoding="utf-8").splitlines()
    languages = heading.split("|")[1:]
    rows = (line.split("|") for line in lines)
    return {key: dict(zip(languages, cells, strict=True)) for key, *cells in rows}


def names(name: str) -> dict[str, list[str]]:
    """All the names in each row, whatever their language."""
    return {
        key: [each for cell in row.values() for each in cell.split(WITHIN_A_CELL) if each]
        for key, row in table(name).items()
    }


def language_name(code: str, spoken: str) -> str:
    """What speakers of one language call another; empty where the CLDR does not say."""
    return table("languages").get(code, {}).get(spoken) or _from_babel(code, spoken)


def _from_babel(code: str, spoken: str) -> str:
    """For a language with no two-letter code, or a speaker with no column."""
    from babel import Locale

    return str(Locale(spoken).languages.get(code, ""))


def usual_script(code: str) -> str:
    """The ISO 15924 code of the script that a language is usually written in."""
    from babel.core import get_global

    return str(get_global("likely_subtags").get(code) or "_Latn").split("_")[1]


def script_name(script: str) -> str:
    """In English."""
    from babel import Locale

    return str(Locale("en").scripts.get(script, "Latin"))


def short_code(code: str) -> str:
    """A language's two-letter code for its three-letter one, where it has one."""
    from babel.core import get_global

    return str(get_global("language_aliases").get(code, code)).split("_")[0]

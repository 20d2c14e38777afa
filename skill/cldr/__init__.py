"""Tables of what each language that has phrasings calls languages, places, months and weekdays.

Babel would give the same names, but would keep all that it knows of each locale in memory.
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
WITHIN_A_CELL = ";"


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
    return _languages().get(code, {}).get(spoken) or _from_babel(code, spoken)


@cache
def _languages() -> dict[str, dict[str, str]]:
    return table("languages")


def _from_babel(code: str, spoken: str) -> str:
    """For a language with no two-letter code, or a speaker with no column."""
    from babel import Locale

    return str(Locale(spoken).languages.get(code, ""))

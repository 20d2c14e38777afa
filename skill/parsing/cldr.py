"""The tables in names/: what each language that has phrasings calls languages, places, months and weekdays.

Babel would give the same names, but would keep all that it knows of each locale in memory.
"""

from pathlib import Path

FOLDER = Path(__file__).with_name("names")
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

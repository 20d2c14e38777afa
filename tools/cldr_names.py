"""Write the tables in skill/cldr/, with a column for each language that has phrasings."""

from collections.abc import Callable

from babel import Locale
from babel.core import get_global
from babel.dates import get_day_names, get_month_names

from skill import cldr
from skill.parsing import phrasebook

CREDIT = "# From the Unicode CLDR (Unicode License v3), by way of Babel. Written by `python -m tools.cldr_names`."

Column = dict[str, list[str]]


def languages(locale: Locale) -> Column:
    """By two-letter code. Tagalog is left to Filipino."""
    return {code: [name] for code, name in locale.languages.items() if len(code) == 2 and code != "tl"}


def countries(locale: Locale) -> Column:
    """By code. The numbered regions, such as continents, are left out."""
    return {code: [name] for code, name in locale.territories.items() if code.isalpha()}


def zones(locale: Locale) -> Column:
    """Each time zone's city, and its country where that has no other zone."""
    column: Column = {}
    for country, its_zones in get_global("territory_zones").items():
        for zone in sorted(its_zones):
            column.setdefault(zone, []).append(locale.time_zones.get(zone, {}).get("city", ""))
            if len(its_zones) == 1:
                column[zone].append(locale.territories.get(country, ""))
    return column


def months(locale: Locale) -> Column:
    """In full and short, January being 1."""
    full, short = get_month_names("wide", locale=locale), get_month_names("abbreviated", locale=locale)
    return {str(month): [full[month], short[month]] for month in sorted(full)}


def weekdays(locale: Locale) -> Column:
    """Monday being 0."""
    return {str(day): [name] for day, name in sorted(get_day_names("wide", locale=locale).items())}


def write(column_for: Callable[[Locale], Column]) -> None:
    """The table is named after the function."""
    columns = [column_for(Locale(code)) for code in phrasebook.languages()]
    rows = [["key", *phrasebook.languages()]]
    for key in dict.fromkeys(key for column in columns for key in column):
        rows.append([key, *(cldr.WITHIN_A_CELL.join(filter(None, column.get(key, []))) for column in columns)])
    lines = [CREDIT, *map("|".join, rows)]
    (cldr.FOLDER / f"{column_for.__name__}.psv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for each in (languages, countries, zones, months, weekdays):
        write(each)

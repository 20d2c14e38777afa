"""A language's code from its name."""

from functools import cache

from babel import Locale

from skill.spoken.words import LANGUAGES, fold, mention_length

# Each language also answers to its own name for itself.
_OWN_NAMES = (
    "français:fr italiano:it português:pt nederlands:nl polski:pl türkçe:tr русский:ru українська:uk 日本語:ja 中文:zh"
)


@cache
def _names() -> dict[str, list[str]]:
    locales = [Locale(code) for code in LANGUAGES]
    codes = [code for code in map(str, locales[0].languages) if len(code) == 2]
    names = {code: [each.languages[code] for each in locales if code in each.languages] for code in codes}
    names["de"] += ["deutscher", "deutsche", "deutschland", "germany"]
    names["en"] += ["american", "british", "england"]
    for pair in _OWN_NAMES.split():
        name, code = pair.split(":")
        names[code].append(name)
    return names


def find_language(text: str) -> str | None:
    if fold(text) in _names() and fold(text) not in ("hi", "no", "ja", "si", "so"):
        return fold(text)
    lengths = {code: mention_length(text[:100], names) for code, names in _names().items()}
    best = max(lengths, key=lengths.__getitem__)
    return best if lengths[best] else None


def english_name(code: str) -> str:
    return _names().get(code, [code])[0]

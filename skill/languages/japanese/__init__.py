"""What is particular to Japanese. The `japanese` extra adds an analyser, which finds words and their readings."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from importlib.util import find_spec
from typing import Any

import jaconv

from skill.languages.base import WORD, Language, Respelling, normal, without_accents
from skill.languages.japanese.citations import JapaneseCitations
from skill.languages.japanese.inflection import JapaneseInflection
from skill.languages.japanese.paradigms import JapaneseParadigms
from skill.languages.readings import ANNOTATED, JAPANESE, KANJI, annotated, as_read, is_kana

_UNREAD = f"({ANNOTATED.pattern})|(?:(?!{ANNOTATED.pattern}){JAPANESE.pattern})+"
"""Compiled at first use, as every range of kanji makes that slow."""
_PARTICLES = {"は": "わ", "へ": "え", "を": "お"}
_PARTICLE = re.compile(r"を|(?:(?<=[\w」])|(?<=_ ))[はへ](?!\w)")
"""は and へ are particles where they end a phrase, after a word, a quotation or a gap."""
_LONG = str.maketrans(dict(zip("āīūēōâîûêô", ["aa", "ii", "uu", "ee", "ou"] * 2, strict=True)))
_DIGRAPHS = {"ティ": "ti", "ディ": "di", "ジェ": "je", "シェ": "she", "チェ": "che", "ウィ": "wi", "ウェ": "we"}


def _to_kana(romaji: str) -> str:
    """Of Hepburn, Kunrei, or what a keyboard's input method takes."""
    typed = without_accents(normal(romaji).lower().translate(_LONG)).replace("’", "'")
    return str(jaconv.alphabet2kana(re.sub("(?<!n)nn(?=[aiueoy])", "n'n", typed)))


def _letters(text: str) -> str:
    return str(jaconv.kata2hira("".join(WORD.findall(normal(text).lower()))))


@lru_cache(maxsize=4096)
def _sounds(kana: str) -> str:
    """One spelling for all that romaji cannot tell apart."""
    romaji = jaconv.kana2alphabet(_letters(kana).replace("ぢ", "じ").replace("てぃ", "ち").replace("でぃ", "じ"))
    return re.sub("([aiueo])-", r"\1\1", romaji).replace("ou", "oo").replace("ei", "ee")


def _as_spoken(kana: str) -> str:
    """With the particles as they sound. Without spaces, there is no telling which は is one."""
    where = "を|[はへ](?!\\w)" if " " in kana else "を|(?<=\\w)[はへ]"
    return re.sub(where, lambda found: _PARTICLES[found[0]], kana)


def _shortened(sounds: str) -> str:
    return re.sub(r"([aiueo])\1", r"\1", sounds)


def _is_spelling_of(typed: str, candidate: str) -> bool:
    """Each of the candidate's kanji may be typed as such, or as its reading."""
    parts = ANNOTATED.split(unicodedata.normalize("NFKC", candidate))
    for n in range(0, len(parts), 3):
        for spellings in ([parts[n]], parts[n + 1 : n + 3] or [""]):
            found = next((each for each in map(_letters, spellings) if typed.startswith(each)), None)
            if found is None:
                return False
            typed = typed[len(found) :]
    return not typed


class Japanese(Language):
    """Japanese, typed in kanji, kana or romaji."""

    code = "ja"
    script = "Jpan"
    inflection = JapaneseInflection()
    paradigms = JapaneseParadigms(inflection)
    citation_style = JapaneseCitations
    code_page = "cp932"
    voice = "ja_JP-hi_fi_captain-medium"
    voice_needs = "pyopenjtalk"
    capitals_mark_names = False
    function_words = frozenset(
        WORD.findall("は が を に で へ と も の か ね よ や です ます ません でし まし た て だ ない から まで")
    )
    script_concept = "kana"

    @cached_property
    def _dictionary(self) -> Any:
        if not find_spec("sudachipy"):
            return None
        from sudachipy import Dictionary

        return Dictionary(dict="small")

    def _analysed(self, text: str) -> Iterator[Any]:
        # A tokenizer may not be shared between threads, and is cheap to make.
        yield from self._dictionary.tokenizer().tokenize(text[:10_000])

    def lemmas(self, text: str) -> list[tuple[str, str]]:
        """Each word as written, with its dictionary form if the analyser is installed."""
        if self._dictionary is None:  # a change of script is the best sign of a new word
            return [(each, each) for each in re.findall(f"{KANJI.pattern}|[ァ-ー]+|[ぁ-ゖ]+|[^\\W_]+", normal(text))]
        found = self._analysed(normal(text))
        return [(each.surface(), each.dictionary_form()) for each in found if WORD.search(each.surface())]

    def lemma(self, token: str) -> str:
        """The dictionary form of the token's first word."""
        if self._dictionary is None:
            return token
        return next((lemma for _, lemma in self.lemmas(token)), token)

    def dictionary_form(self, text: str) -> str:
        """The dictionary form of the text's first word."""
        return self.lemma(text)

    def is_word(self, token: str) -> bool:
        """Whether it is Japanese, or romaji that spells kana."""
        return not re.search("[a-z]", _to_kana(token))

    def accent_changes_form(self, typed: str, expected: str) -> bool:
        """A mark on a kana always makes another sound."""
        return True

    def contains(self, text: str, words: str) -> bool:
        """Whether the words are in the text, as it is written or as it is read."""
        part = _letters(words)
        return bool(part) and any(part in _letters(each) for each in (text, as_read(text)))

    def in_script(self, answer: str) -> str:
        """Romaji as kana; anything else as it is."""
        if JAPANESE.search(normal(answer)) or not self.is_word(answer):
            return answer
        return _to_kana(answer)

    def comparable(self, answer: str, expected: str) -> tuple[str, str]:
        """Both in kana, if the answer has no kanji."""
        kana = self.in_script(answer)
        if is_kana(kana):
            return as_read(kana), as_read(expected)
        return answer, expected

    def respelling(self, answer: str, candidates: list[str]) -> Respelling | None:
        """The candidate that the answer spells in kanji, kana or romaji."""
        if not JAPANESE.search(normal(answer)):
            return self._from_romaji(answer, candidates)
        typed = _letters(answer)
        found = next((each for each in candidates if _is_spelling_of(typed, each)), None)
        if found is None and KANJI.search(typed):  # kanji for what the candidate has in kana
            read = _letters(as_read(self.with_readings(normal(answer), lambda _: "")))
            in_kana = (each for each in candidates if set(KANJI.findall(each)) <= set(KANJI.findall(typed)))
            found = next((each for each in in_kana if _letters(as_read(each)) == read), None)
        return None if found is None else (found, None)

    def _from_romaji(self, answer: str, candidates: list[str]) -> Respelling | None:
        kana = _to_kana(answer)
        typed = _sounds(kana)
        if not typed or not self.is_word(answer):
            return None
        either = {typed, _sounds(_as_spoken(f"{kana} "))}
        near = None
        for candidate in candidates:
            written = as_read(candidate) if JAPANESE.search(candidate) else _to_kana(candidate)
            wanted = {_sounds(written), _sounds(_as_spoken(written)), _sounds(_as_spoken(f"{written} "))}
            if either & wanted:
                return candidate, None
            if near is None and set(map(_shortened, either)) & set(map(_shortened, wanted)):
                near = candidate
        return None if near is None else (near, "long vowel")

    def sound(self, text: str) -> str:
        """The text's sounds, in romaji."""
        return _sounds(as_read(self.with_readings(text, lambda _: "")))

    def search_spellings(self, text: str) -> list[str]:
        """As written, as read, and in romaji with long vowels and without: 東京, とうきょう, toukyou, tokyo."""
        romaji = self.romanised(text)
        return [text, as_read(text), romaji, _shortened(romaji.replace("ou", "o"))]

    def romanised(self, text: str) -> str:
        """The text in Hepburn romaji; empty if a kanji has no reading."""
        kana = _PARTICLE.sub(lambda found: f" {_PARTICLES[found[0]]}", as_read(text))
        if KANJI.search(kana) or not JAPANESE.search(kana):
            return ""
        kana = re.sub("(?<=にち|ばん) わ", "わ", re.sub(r"(?<!\w)は わ", "はは", kana))
        kana = re.sub(
            "|".join(_DIGRAPHS), lambda found: _DIGRAPHS[found[0]], re.sub("(?<=\\w)(?=です|でした)", " ", kana)
        )
        romaji = jaconv.kana2alphabet(jaconv.kata2hira(re.sub("(?<=[んン])(?=[あいうえおやゆよ])", "'", kana)))
        romaji = re.sub("([aiueo])-", r"\1\1", romaji).replace("cch", "tch").replace("。", ". ").replace("、", ", ")
        return " ".join(normal(romaji).split())

    def with_readings(self, text: str, reading_of: Callable[[str], str]) -> str:
        """The text with a reading after each kanji whose reading is known."""

        def read(found: re.Match[str]) -> str:
            run = found[0]
            is_annotated = found[1] or re.match("（[ぁ-ゖァ-ー]", text[found.end() :])
            if is_annotated or not KANJI.search(run):
                return run
            return self._annotate(run, reading_of)

        if not KANJI.search(text):
            return text
        return re.sub(_UNREAD, read, text)

    def _annotate(self, run: str, reading_of: Callable[[str], str]) -> str:
        """A reading on record comes before the analyser's guess."""
        reading = reading_of(run)
        if is_kana(reading):
            return annotated(run, reading)
        if self._dictionary is None:
            words = [(word, "") for word in re.split(f"({KANJI.pattern}[ぁ-ゖ]?)", run)]
        else:
            words = [(each.surface(), each.reading_form()) for each in self._analysed(run)]
        return "".join(annotated(word, reading_of(word) or jaconv.kata2hira(guess)) for word, guess in words)

    def chunks(self, sentence: str) -> list[str]:
        """The sentence's phrases, which courses set apart with spaces."""
        return re.findall(r"[^\s、。？！]+", sentence)

"""What is particular to German."""

from functools import cached_property

from skill.languages.base import WORD, Language
from skill.languages.german.citations import GermanCitations
from skill.languages.german.inflection import GermanInflection
from skill.languages.german.paradigms import GermanParadigms
from skill.languages.grammar import Grammar

_SPELT_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}


class German(Language):
    """German."""

    code = "de"
    script = "Latn"
    inflection = GermanInflection()
    paradigms = GermanParadigms(inflection)
    citation_style = GermanCitations
    voice = "de_DE-thorsten-medium"
    articles = (frozenset({"der"}), frozenset({"die"}), frozenset({"das"}))
    function_words = frozenset(
        WORD.findall(
            """der die das den dem des ein eine einen einem einer eines kein keine ich du er sie es wir ihr mich dich
            mir dir sich uns euch ihn ihm ihnen mein meine dein deine und oder aber dass weil wenn nicht ja nein
            in im an am auf aus bei mit nach von vom zu zum zur für um so sehr auch"""
        )
    )
    capitals_mark_names = False
    capitalises_nouns = True
    spelt_out = _SPELT_OUT
    spelt_out_slip = "umlaut"

    @cached_property
    def grammar(self) -> Grammar:
        """Imported at first use, since only the grading of a sentence needs it."""
        from skill.languages.german.grammar import GermanGrammar

        return GermanGrammar()

    def sound(self, text: str) -> str:
        """An umlaut sounds the same when it is spelt out."""
        return self.spell_out(text).replace(" ", "")

    def could_be_word(self, token: str) -> bool:
        """Whether it is a word, or would be with its umlauts and ß."""
        marked = token.replace("ae", "ä").replace("oe", "ö").replace("ue", "ü")
        return any(map(self.is_word, {token, marked, marked.replace("ss", "ß")}))

    def accent_changes_form(self, typed: str, expected: str) -> bool:
        """Schon is not schön, nor Mutter Mütter."""
        return self.is_word(typed)

    def error_class(self, given: str, wanted: str) -> str | None:
        """One of der, die and das for another is a mistake of gender."""
        return "gender" if given != wanted and {given, wanted} <= {"der", "die", "das"} else None

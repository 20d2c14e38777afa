"""What is particular to Spanish."""

import re
from functools import cached_property

from skill.languages.base import WORD, Language, without_accents
from skill.languages.grammar import Grammar
from skill.languages.spanish.inflection import SpanishInflection
from skill.languages.spanish.paradigms import SpanishParadigms


class Spanish(Language):
    """Spanish."""

    code = "es"
    script = "Latn"
    inflection = SpanishInflection()
    paradigms = SpanishParadigms(inflection)
    voice = "es_ES-davefx-medium"
    articles = tuple(map(frozenset, (("el", "un"), ("la", "una"), ("los", "unos"), ("las", "unas"))))

    function_words = frozenset(
        WORD.findall(
            """el la los las un una unos unas lo al del de a en con por para sin sobre y e o u pero que qué si sí no ni
            yo tú él ella usted nosotros nosotras vosotros vosotras ellos ellas ustedes me te se nos os le les
            mi tu su mis tus sus mí ti nuestro vuestro este esta esto ese esa eso aquel
            como cuando donde porque muy más ya haber"""
        )
    )

    shared_forms = ({"ser", "ir"}, {"ver", "ir"}, {"ser", "saber"}, {"vino", "venir"})

    _CLITICS = re.compile(r"(?<=\w\w)(?:(?:me|te|se|nos|os)?(?:l[oae]s?)|me|te|se|nos|os)$")
    _ACCENTED = dict(zip("aeioun", "áéíóúñ", strict=True))
    _TENSE_BY_STRESS = re.compile(r"\w\w(?:ó|(?<!ar)é|ará[sn]?)$")
    _EITHER_GENDER = ("ista", "ante", "ente", "joven", "colega", "mar", "policía", "guía", "modelo")
    _SUBJECTS = frozenset(
        {"yo", "tu", "ella", "usted", "nosotros", "nosotras", "vosotros", "ellos", "ellas", "ustedes"}
    )
    _TILDE_PAIRS = frozenset({"ano", "anos", "una", "unas", "cana", "canas", "campana", "pena", "mono", "sonar"})

    @cached_property
    def grammar(self) -> Grammar:
        """Imported at first use, since only the grading of a sentence needs it."""
        from skill.languages.spanish.grammar import SpanishGrammar

        return SpanishGrammar()

    def is_word(self, token: str) -> bool:
        """Whether it is a word, or a verb with pronouns attached."""
        if super().is_word(token):
            return True
        # The dictionary lacks most verbs with pronouns attached: dámela, comprándolo.
        verb = without_accents(self._CLITICS.sub("", token))
        attaches = verb.endswith(("r", "ndo", "d")) or token != without_accents(token)
        return verb != without_accents(token) and attaches and super().is_word(verb)

    def lemma(self, token: str) -> str:
        """The dictionary form, also of a verb with pronouns attached."""
        found = super().lemma(token)
        has_pronouns = found == token and not super().is_word(token) and self.is_word(token)
        if has_pronouns:
            return super().lemma(without_accents(self._CLITICS.sub("", token)))
        return found

    def headwords(self, lemma: str) -> list[str]:
        """The lemmatiser gives levantar for levantarse."""
        return [lemma, f"{lemma}se"] if lemma.endswith(("ar", "er", "ir", "ír")) else [lemma]

    def _is_verb(self, token: str) -> bool:
        return self.lemma(token).endswith(("ar", "er", "ir"))

    def could_be_word(self, token: str) -> bool:
        """Whether it is a word, or would be with one accent or tilde."""
        marked = (token[:i] + self._ACCENTED[c] + token[i + 1 :] for i, c in enumerate(token) if c in self._ACCENTED)
        return self.is_word(token) or any(map(self.is_word, marked))

    def accent_changes_form(self, typed: str, expected: str) -> bool:
        """Hablo is not habló, nor ano año."""
        if ("ñ" in typed) != ("ñ" in expected):
            return without_accents(typed) in self._TILDE_PAIRS
        stressed = next((token for token in (typed, expected) if self._TENSE_BY_STRESS.search(token)), None)
        if stressed is None or not (self.is_word(typed) and self.is_word(expected)):
            return False
        return self._is_verb(stressed)

    def error_class(self, given: str, wanted: str) -> str | None:
        """Mixing up genders, por and para, or ser and estar."""
        pair = {given, wanted}
        if sum(bool(pair & group) for group in self.articles) == 2:
            return "gender_agreement"
        if pair == {"por", "para"}:
            return "por_para"
        return "ser_estar" if {self.lemma(word) for word in pair} == {"ser", "estar"} else None

    def has_wrong_article(self, answer: str, expected: str) -> bool:
        """Whether an article of the other gender or number stands before a noun that has only one."""
        given, wanted = self.tokens(answer), self.tokens(expected)
        return any(
            self.error_class(one, other) == "gender_agreement"
            and noun == same
            and not noun.endswith(self._EITHER_GENDER)
            for one, other, noun, same in zip(given, wanted, given[1:], wanted[1:], strict=False)
        )

    def without_subject(self, answer: str, verbs: list[str]) -> str:
        """The answer without a subject pronoun in front of one of these verb forms."""
        subject, _, rest = answer.strip().partition(" ")
        words = self.tokens(rest)
        is_verb = words in map(self.tokens, verbs) and bool(words) and self._is_verb(words[0])
        return rest if without_accents(subject.lower()) in self._SUBJECTS and is_verb else answer

    def sound(self, text: str) -> str:
        """One spelling for b and v, ll and y, s and z, and none for h."""
        spelt = " ".join(without_accents(token.replace("ñ", "ny")) for token in self.tokens(text))
        for letters, sound in (
            ("ch", "ç"),
            ("h", ""),
            ("v", "b"),
            ("ll", "y"),
            ("z|c(?=[ei])", "s"),
            ("g(?=[ei])", "j"),
        ):
            spelt = re.sub(letters, sound, spelt)
        return spelt.replace(" ", "")

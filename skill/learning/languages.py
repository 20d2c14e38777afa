"""What the tutor needs to know about a language's words, behind one small interface."""

import re
import unicodedata
from functools import cache
from importlib.util import find_spec

import simplemma

WORD = re.compile(r"[^\W_]+")
SENTENCE_BREAK = re.compile(r"[.?!¿¡:…\n]")


def normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def without_accents(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))


class Language:
    """Serves any language that is written with spaces; subclasses add what is particular to one."""

    articles: tuple[frozenset[str], ...] = ()
    """Articles that can stand for each other in front of the same noun."""

    function_words: frozenset[str] = frozenset()
    capitals_mark_names = True
    shared_forms: tuple[set[str], ...] = ()
    """Pairs of words with forms in common that look like neither, so that the lemmatiser can only guess."""

    def __init__(self, code: str) -> None:
        self.code = code

    def tokens(self, text: str) -> list[str]:
        return WORD.findall(normal(text).lower())

    def lemma(self, token: str) -> str:
        try:
            return simplemma.lemmatize(token, self.code, low_memory=True)
        except ValueError:  # no dictionary for this language
            return token

    def lemmas(self, text: str) -> list[tuple[str, str]]:
        """Each word as written, with its dictionary form."""
        return [
            (word, self.lemma(word.lower() if self.capitals_mark_names else word))
            for word in WORD.findall(normal(text))
        ]

    def dictionary_form(self, text: str) -> str:
        return " ".join(lemma for _, lemma in self.lemmas(text))

    def contains(self, text: str, words: str) -> bool:
        """Whether the words stand together in the text, whatever their case and accents."""
        whole, part = (" ".join(self.tokens(without_accents(each))) for each in (text, words))
        return bool(part) and f" {part} " in f" {whole} "

    def is_word(self, token: str) -> bool:
        try:
            return simplemma.is_known(token, self.code, low_memory=True)
        except ValueError:  # with no dictionary, nothing may be passed as a slip
            return True

    def could_be_word(self, token: str) -> bool:
        """Whether it is a word, or would be with its accents."""
        return self.is_word(token)

    def accent_changes_form(self, typed: str, expected: str) -> bool:
        """Whether two tokens that differ only in accents are different forms, not one form misspelt."""
        return False

    def error_class(self, given: str, wanted: str) -> str | None:
        """The concept that writing one word for another plainly belongs to."""
        return None

    def has_wrong_article(self, answer: str, expected: str) -> bool:
        """Whether the answer has an article that its noun cannot take, going by the expected sentence."""
        return False

    def without_subject(self, answer: str, verbs: list[str]) -> str:
        """For a gap that asks for one of these verb forms, where a learner may well add the subject pronoun."""
        return answer

    def split_article(self, text: str) -> tuple[str, str]:
        first, _, rest = text.strip().partition(" ")
        if rest and any(first.lower() in group for group in self.articles):
            return first.lower(), rest.strip()
        return "", text

    def citation_forms(self, surface: str) -> list[str]:
        """Other ways to name a word on its own: without its article, or with an equivalent one."""
        article, noun = self.split_article(surface)
        others = [other for group in self.articles if article in group for other in sorted(group - {article})]
        return [noun, *(f"{other} {noun}" for other in others)] if article else []


class Spanish(Language):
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

    def is_word(self, token: str) -> bool:
        if super().is_word(token):
            return True
        # The dictionary lacks most verbs with pronouns attached: dámela, comprándolo.
        verb = without_accents(self._CLITICS.sub("", token))
        attaches = verb.endswith(("r", "ndo", "d")) or token != without_accents(token)
        return verb != without_accents(token) and attaches and super().is_word(verb)

    def lemma(self, token: str) -> str:
        found = super().lemma(token)
        verb = without_accents(self._CLITICS.sub("", token))
        has_pronouns = found == token and not super().is_word(token) and self.is_word(token)
        return super().lemma(verb) if has_pronouns else found

    def _is_verb(self, token: str) -> bool:
        return self.lemma(token).endswith(("ar", "er", "ir"))

    def could_be_word(self, token: str) -> bool:
        marked = (token[:i] + self._ACCENTED[c] + token[i + 1 :] for i, c in enumerate(token) if c in self._ACCENTED)
        return self.is_word(token) or any(map(self.is_word, marked))

    def accent_changes_form(self, typed: str, expected: str) -> bool:
        if ("ñ" in typed) != ("ñ" in expected):
            return without_accents(typed) in self._TILDE_PAIRS
        stressed = next((token for token in (typed, expected) if self._TENSE_BY_STRESS.search(token)), None)
        if stressed is None or not (self.is_word(typed) and self.is_word(expected)):
            return False
        return self._is_verb(stressed)

    def error_class(self, given: str, wanted: str) -> str | None:
        pair = {given, wanted}
        if sum(bool(pair & group) for group in self.articles) == 2:
            return "gender_agreement"
        if pair == {"por", "para"}:
            return "por_para"
        return "ser_estar" if {self.lemma(word) for word in pair} == {"ser", "estar"} else None

    def has_wrong_article(self, answer: str, expected: str) -> bool:
        given, wanted = self.tokens(answer), self.tokens(expected)
        return any(
            self.error_class(one, other) == "gender_agreement"
            and noun == same
            and not noun.endswith(self._EITHER_GENDER)
            for one, other, noun, same in zip(given, wanted, given[1:], wanted[1:], strict=False)
        )

    def without_subject(self, answer: str, verbs: list[str]) -> str:
        subject, _, rest = answer.strip().partition(" ")
        words = self.tokens(rest)
        is_verb = words in map(self.tokens, verbs) and bool(words) and self._is_verb(words[0])
        return rest if without_accents(subject.lower()) in self._SUBJECTS and is_verb else answer


class German(Language):
    articles = (frozenset({"der"}), frozenset({"die"}), frozenset({"das"}))
    capitals_mark_names = False


class Japanese(Language):
    """Needs the `japanese` extra: the language has no spaces, so an analyser has to find the words."""

    capitals_mark_names = False

    def __init__(self, code: str) -> None:
        from sudachipy import Dictionary

        super().__init__(code)
        self._dictionary = Dictionary(dict="small")

    def lemmas(self, text: str) -> list[tuple[str, str]]:
        # A tokenizer may not be shared between threads, and is cheap to make.
        found = self._dictionary.tokenizer().tokenize(normal(text))
        return [(each.surface(), each.dictionary_form()) for each in found if WORD.search(each.surface())]

    def lemma(self, token: str) -> str:
        return next((lemma for _, lemma in self.lemmas(token)), token)

    def contains(self, text: str, words: str) -> bool:
        whole, part = ("".join(self.tokens(each)) for each in (text, words))
        return bool(part) and part in whole


@cache
def language_for(code: str) -> Language:
    if code == "ja" and find_spec("sudachipy"):
        return Japanese(code)
    return {"es": Spanish, "de": German}.get(code, Language)(code)

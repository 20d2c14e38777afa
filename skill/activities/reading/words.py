"""The words of a page: which the learner knows, which are worth a gloss, and what they mean there."""

import re
from functools import lru_cache
from typing import NamedTuple

from skill.languages.readings import KANJI, OUTSIDE_A_RUN, as_written, run_that_hides
from skill.learning.mastery import rank
from skill.learning.senses import is_form_of, same_sense
from skill.ledger import lexicon_spotting
from skill.lexicon.lookup import Lexicon, Match
from skill.lexicon.resolver import LONGEST_NAME, new_item
from skill.messages import clip
from skill.model.schemas import SenseHere
from skill.session.turn import Turn
from skill.store.records.learner import Item
from skill.store.records.texts import Page, PageWord

MOST_GLOSSED = 5
GLOSSED_OFTEN_ENOUGH = 3
_SENTENCES_KEPT = 64
_PHRASE_LENGTHS = (4, 3, 2)
_UNRANKED = 6000
"""A word that the lexicon lacks is taken to be rarer than any that it has."""
_CONTENT = ("noun", "verb", "adjective", "adverb", "phrase")


class Token(NamedTuple):
    """A word where it stands."""

    form: str
    sentence: int
    matches: list[Match]
    item: Item | None
    """The learner's own, else its likeliest sense; None where the lexicon lacks it."""
    is_own: bool
    is_new: bool

    @property
    def is_content(self) -> bool:
        """Whether it could be worth a card, as an article or a pronoun is not."""
        return not self.matches or self.matches[0].entry.part in _CONTENT


def tokens_of(turn: Turn, page: Page) -> list[Token]:
    """Each word of the page, but for numbers and the language's little words."""
    tokens = []
    for number, sentence in enumerate(page):
        written = as_written(sentence)
        for form, matches in _words_in(turn, sentence):
            tokens.append(_token(turn, form, matches, number, written))
    return tokens


def token_for(turn: Turn, page: Page, asked: str) -> Token | None:
    """The word or phrase of the page that the learner names, as it stands there or by its dictionary form."""
    language = turn.language
    wanted = language.search_key(language.split_article(as_written(asked).strip(" .,;:!?¿¡\"'“”„«»「」。？"))[1])
    if not wanted or len(asked) > LONGEST_NAME:
        return None
    tokens = tokens_of(turn, page)
    for spellings in (_as_it_stands, _as_cited):
        for token in tokens:
            if wanted in map(language.search_key, spellings(token)) or _is_typed_in_latin(turn, asked, token):
                return token
    for number, sentence in enumerate(map(as_written, page)):
        found = occurrence(turn, sentence, as_written(asked).strip(" .,;:!?¿¡"))
        if found:
            matches = turn.words.lexicon.look_up(found[0], turn.settings.native)
            return _token(turn, found[0], matches, number, sentence)
    return None


def share_known(turn: Turn, pages: list[Page]) -> float:
    """The share of the running words that are the learner's own, below their level, names or little words."""
    lexicon = turn.words.lexicon
    total = sum(len(lexicon.words(as_written(sentence))) for page in pages for sentence in page)
    new = sum(token.is_new for page in pages for token in tokens_of(turn, page))
    return 1 - new / max(total, new, 1)


def worth_a_gloss(turn: Turn, tokens: list[Token]) -> list[Token]:
    """The new words, once each, the most useful first.

    Those that the page repeats lead. Then come those above the learner's level, the commonest first; and then those at
    their level, the rarest first, since they may well know the others.
    """
    by_word: dict[str, list[Token]] = {}
    for token in tokens:
        if token.is_new and token.is_content:
            by_word.setdefault(token.item.id if token.item else token.form.lower(), []).append(token)

    def usefulness(uses: list[Token]) -> tuple[bool, bool, bool, int]:
        first = uses[0]
        entry = first.matches[0].entry if first.matches else None
        was_glossed_often = first.item is not None and first.item.encounters >= GLOSSED_OFTEN_ENOUGH
        is_at_their_level = entry is not None and entry.level_number <= rank(turn.profile.level)
        frequency_rank = (entry and entry.rank) or _UNRANKED
        order = -frequency_rank if is_at_their_level else frequency_rank
        return was_glossed_often, len(uses) == 1, is_at_their_level, order

    return [uses[0] for uses in sorted(by_word.values(), key=usefulness)]


def by_lexicon(turn: Turn, token: Token) -> PageWord | None:
    """The word in its likeliest sense, with its next one: code cannot tell which is meant."""
    if token.item is None or not token.item.gloss:
        return None
    native, meaning = turn.settings.native, turn.words.gloss(token.item)
    for entry in (match.entry for match in token.matches):
        likeliest = token.matches[0].entry
        if same_sense(entry.gloss(native), meaning, native):
            continue
        if entry.lemma == likeliest.lemma:
            meaning += f"; {entry.gloss(native)}"
            break
        if entry.level_number <= likeliest.level_number:
            meaning += f" / {entry.lemma} = {entry.gloss(native)}"
            break
    return PageWord(form=token.form, sentence=token.sentence, meaning=meaning, item=token.item)


def by_model(turn: Turn, token: Token, sense: SenseHere) -> PageWord | None:
    """The word in the sense that the model found. None where it is no word to learn, or the report is of another."""
    item = _item_in_that_sense(turn, token, sense) if sense.gloss else None
    if item is None:
        return None
    return PageWord(form=token.form, sentence=token.sentence, meaning=clip(sense.gloss, 100), item=item)


def as_printed(turn: Turn, page: Page, token: Token) -> str:
    """The word with the readings that the page gives it, so that none has to be guessed."""
    found = occurrence(turn, page[token.sentence], token.form) if turn.language.has_readings else None
    return found[0] if found else token.form


def occurrence(turn: Turn, sentence: str, form: str) -> re.Match[str] | None:
    """Where the form first stands in a sentence, which may show readings."""
    return re.search(pattern_for(turn, form), sentence, re.IGNORECASE) if form else None


def pattern_for(turn: Turn, form: str) -> str:
    """Matches the form as a whole word, with any readings within it."""
    if turn.language.has_spaces:
        return rf"(?<!\w){re.escape(form)}(?!\w)"
    letters = (re.escape(letter) + ("(?:（[^（）]*）)?" if KANJI.match(letter) else "") for letter in form)
    outside_a_reading = "(?![^（）]{0,20}）)"
    return OUTSIDE_A_RUN + "".join(letters) + outside_a_reading + OUTSIDE_A_RUN


def _words_in(turn: Turn, sentence: str) -> list[tuple[str, list[Match]]]:
    """A run of kanji counts as one word where its reading is not that of the words that it could be cut into."""
    lexicon, native = turn.words.lexicon, turn.settings.native
    found = _looked_up(as_written(sentence), lexicon, native)
    runs = set()
    for form, matches in found:
        run = run_that_hides(sentence, form, [match.entry.lexeme.reading for match in matches])
        if run:
            runs.add(run)
    if not runs:
        return found
    others = [
        (form, matches)
        for form, matches in found
        if not any(form in run for run in runs) or (form not in runs and occurrence(turn, sentence, form))
    ]
    whole = [(run, [match for match in lexicon.look_up(run, native) if match.entry.lemma == run]) for run in runs]
    return sorted(others + whole, key=lambda pair: as_written(sentence).find(pair[0]))


@lru_cache(maxsize=_SENTENCES_KEPT)
def _looked_up(sentence: str, lexicon: Lexicon, native: str) -> list[tuple[str, list[Match]]]:
    """Its set phrases and its other words, in order. Every turn at a page needs them."""
    found, rest = [], sentence
    for phrase in _phrases_in(sentence, lexicon):
        rest, count = re.subn(rf"(?<!\w){re.escape(phrase)}(?!\w)", " ", rest)
        if count:
            found.append((phrase, lexicon.look_up(phrase, native)))
    # Within one sentence a full stop ends no clause: "Er stellte am 3. Mai einen Plan vor."
    for form, matches in lexicon_spotting.matches_in(rest.replace(".", " "), lexicon, native):
        is_an_initial = len(form) == 1 and lexicon.language.has_spaces
        if matches or not is_an_initial:
            found.append((form, matches or _in_an_installed_dictionary(form, lexicon, native)))
    return sorted(found, key=lambda pair: sentence.find(pair[0]))


def _in_an_installed_dictionary(form: str, lexicon: Lexicon, native: str) -> list[Match]:
    if form.istitle() and lexicon.language.capitals_mark_names:
        return []
    return [match for match in lexicon.look_up(form, native) if match.entry.source == "freedict"]


def _phrases_in(sentence: str, lexicon: Lexicon) -> list[str]:
    """Those that stand as the lexicon lists them, the longest first: "en cambio" is not about change."""
    words = lexicon.words(sentence) if lexicon.language.has_spaces else []
    runs = (words[start : start + length] for length in _PHRASE_LENGTHS for start in range(len(words) - length + 1))
    return [phrase for phrase in map(" ".join, runs) if lexicon.find(phrase)]


def _token(turn: Turn, form: str, matches: list[Match], number: int, sentence: str) -> Token:
    words = turn.words
    is_a_verb = bool(matches) and matches[0].entry.part == "verb"
    if is_a_verb and _is_capitalised_as_a_name(turn, form, sentence):  # Lucía, and not "was wearing"
        matches = []
    lemma = matches[0].entry.lemma if matches else turn.language.lemma(form.lower())
    # Their card for a rarer word that is spelt alike says nothing of this one.
    senses = [words.item_for_entry(match.entry) for match in matches if match.entry.lemma == lemma]
    own = next((item for item in senses if turn.peek_item(item.id)), None)
    own = own or next(iter(words.own_items(lemma) or ([] if matches else words.own_items(form))), None)
    if own and (own.status != "new" or own.card):
        is_new = False
    elif matches:
        entry = matches[0].entry
        is_new = entry.part != "name" and entry.level_number >= rank(turn.profile.level)
    else:
        is_new = not _is_a_name(turn, form, sentence)
    return Token(form, number, matches, own or next(iter(senses), None), own is not None, is_new)


def _is_a_name(turn: Turn, form: str, sentence: str) -> bool:
    """For a word that the lexicon lacks."""
    language = turn.language
    if _is_capitalised_as_a_name(turn, form, sentence):
        return True
    return form.istitle() and not language.is_word(form.lower()) and not language.is_word(form)


def _is_capitalised_as_a_name(turn: Turn, form: str, sentence: str) -> bool:
    follows_a_word = re.search(rf"[\w,.] {re.escape(form)}(?!\w)", sentence) is not None
    return turn.language.capitals_mark_names and form.istitle() and follows_a_word


def _as_it_stands(token: Token) -> list[str]:
    return [token.form]


def _as_cited(token: Token) -> list[str]:
    lexemes = [match.entry.lexeme for match in token.matches]
    return [spelling for each in lexemes for spelling in (each.lemma, each.reading) if spelling]


def _is_typed_in_latin(turn: Turn, asked: str, token: Token) -> bool:
    language = turn.language
    if not language.is_transliteration(asked):
        return False
    return language.search_key(language.in_script(asked)) in map(language.search_key, [token.form, *_as_cited(token)])


def _item_in_that_sense(turn: Turn, token: Token, sense: SenseHere) -> Item | None:
    words, native = turn.words, turn.settings.native
    known = [*words.own_items(sense.lemma), *(words.item_for_entry(match.entry) for match in token.matches)]
    for item in known:
        if item.gloss and same_sense(words.gloss(item), sense.gloss, native):
            return item
    words_in_lemma = len(turn.language.split_article(sense.lemma)[1].split())
    is_in_an_idiom = words_in_lemma > max((len(match.entry.lemma.split()) for match in token.matches), default=1)
    if token.item and token.item.gloss and not (sense.other_sense or is_in_an_idiom):
        return token.item  # a gloss in other words is no other sense
    is_its_lemma = any(is_form_of(token.form, word, turn.language) for word in (sense.lemma, *sense.lemma.split()))
    if not (turn.language.tokens(sense.lemma) and (is_its_lemma or token.matches)):
        return None
    return new_item(clip(sense.lemma, 60), sense.gloss, "word", sense.reading)

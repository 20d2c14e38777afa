"""Which of the ledger's items, or which new ones, came up in a turn. Code checks what the model reports."""

from collections.abc import Iterator, Sequence

from skill.languages import Language
from skill.learning.marking import differences
from skill.learning.mastery import rank
from skill.learning.matching import is_in_language
from skill.learning.recall import Use, vouched_for
from skill.learning.senses import is_form_of, same_sense
from skill.ledger import lexicon_spotting, queries
from skill.ledger.lexicon_spotting import Found
from skill.ledger.observations import WordUse
from skill.lexicon.resolver import new_item
from skill.messages import clip
from skill.model.schemas import Mistake, ReportedWord
from skill.model.teacher import WordsInQuestion
from skill.session.turn import Turn
from skill.store.records.course import LEVELS, Level, Word
from skill.store.records.learner import Item

MOST_A_TURN = 60
NEW_WORDS_SEEN = 2
WORDS_LOOKED_UP = 60
LONGEST_PHRASE = 4
"""Words."""
LONGEST_SURFACE = 60
FAR_BELOW = 2
"""Levels."""


def in_question(turn: Turn, text: str) -> WordsInQuestion:
    """What the model has to say about the words of the learner's text. With a lexicon, that is little."""
    words, today = turn.words, turn.today
    if words.lexicon.is_bundled:
        is_in_the_language = is_in_language(text, turn.language)
        return WordsInQuestion(unsure=lexicon_spotting.spot(text, words).unsure if is_in_the_language else [])
    found = {item.id: item for _, spelling in _spellings(text, turn.language) for item in words.own_items(spelling)}
    return WordsInQuestion(sorted(found.values(), key=lambda item: not (item.due and item.due <= today)))


def in_exchange(
    turn: Turn, reported: list[ReportedWord], message: str, said: str, mistakes: Sequence[Mistake] = ()
) -> list[WordUse]:
    """Every word of the learner's `message` and of what the tutor `said`: the model's reports, then the lexicon's."""
    uses = by_model(turn, reported, message, said, mistakes)
    if not turn.words.lexicon.is_bundled:
        return uses
    theirs = [each for each in uses if each.use != "seen"]
    named = " ".join(each.form for each in theirs)
    theirs += [each for each in _used(turn, message, mistakes) if not turn.language.contains(named, each.form)]
    theirs += _missed(turn, mistakes)
    first_uses = {each.item.id: each for each in reversed([*theirs, *uses, *_seen(turn, said)])}
    return list(reversed(first_uses.values()))[:MOST_A_TURN]


def _used(turn: Turn, message: str, mistakes: Sequence[Mistake]) -> Iterator[WordUse]:
    """A word that the correction replaces with another was misused, and says nothing of how well it is known."""
    fixes = " ".join(mistake.right for mistake in mistakes)
    kept = {each.item.id for each in lexicon_spotting.spot(fixes, turn.words).found}
    for found in _worth_having(turn, message):
        if not _was_corrected(found.form, mistakes, turn.language):
            yield WordUse(found.item, found.form, "unaided")
        elif found.item.id in kept:
            yield WordUse(found.item, found.form, "near_miss")
    for form, spelling in _spellings(message, turn.language):
        if " " in form and not _was_corrected(form, mistakes, turn.language):
            yield from (
                WordUse(item, form, "unaided") for item in turn.words.own_items(spelling) if " " in item.surface
            )


def _missed(turn: Turn, mistakes: Sequence[Mistake]) -> Iterator[WordUse]:
    """The word that they garbled, or needed in place of the one that they chose."""
    for mistake in mistakes:
        if mistake.concept not in ("vocabulary", "slip", "spelling"):
            continue
        for wrote, wanted in differences(mistake.wrong, mistake.right):
            for found in lexicon_spotting.spot(wanted, turn.words).found:
                use: Use = "near_miss" if is_form_of(wrote, found.form, turn.language) else "native"
                yield WordUse(found.item, wrote, use)


def _seen(turn: Turn, said: str) -> list[WordUse]:
    """All of the learner's own words, and a couple of new ones that are not below their level."""
    found = _worth_having(turn, said)
    own = [each for each in found if turn.peek_item(each.item.id)]
    new = [each for each in found if each not in own and not each.item.below_level]
    return [WordUse(each.item, each.form, "seen") for each in (*own, *new[:NEW_WORDS_SEEN])]


def _worth_having(turn: Turn, text: str) -> list[Found]:
    """Without new words that are far too easy, or that the learner has asked to forget."""
    worth = []
    for found in lexicon_spotting.spot(text, turn.words).found:
        if turn.peek_item(found.item.id) is None:
            levels_below = _levels_below(turn.profile.level, found.level)
            if levels_below >= FAR_BELOW or queries.is_forgotten(turn, found.item.surface):
                continue
            found.item.below_level = levels_below > 0
        worth.append(found)
    return worth


def by_code(turn: Turn, text: str, meaning: str, use: Use) -> list[WordUse]:
    """With no model to say which sense is meant, a word counts only if its gloss shows in the translation."""
    if not meaning:
        return []
    words = turn.words
    found: dict[str, WordUse] = {}
    for form, spelling in _spellings(text, turn.language):
        for item in words.own_items(spelling) or _worth_meeting(turn, words.course_word(spelling)):
            if item.gloss and same_sense(words.gloss(item).partition(" (")[0], meaning, words.native):
                found.setdefault(item.id, WordUse(item, form, use))
    return list(found.values())[:MOST_A_TURN]


def by_model(
    turn: Turn, reported: list[ReportedWord], message: str, said: str, mistakes: Sequence[Mistake] = ()
) -> list[WordUse]:
    """`message` is the learner's, `said` the tutor's. A report of a word that is in neither is dropped."""
    found: dict[str, WordUse] = {}
    # What the learner did with a word counts before the tutor's use of it.
    for word in sorted(reported, key=lambda each: each.use == "seen"):
        if not _is_true(word, message, said, turn.language):
            continue
        item = _item_on_record(turn, word) or _item_worth_having(turn, word)
        if item is None:
            continue
        use = word.use
        if use == "unaided" and _was_corrected(word.form, mistakes, turn.language):
            use = "near_miss"
        found.setdefault(item.id, WordUse(item, word.form, use))
    return list(found.values())[:MOST_A_TURN]


def _spellings(text: str, language: Language) -> Iterator[tuple[str, str]]:
    """Each word and short run of words as written, with what its dictionary form could be."""
    found = language.lemmas(text)[:WORDS_LOOKED_UP]
    for start, (form, lemma) in enumerate(found):
        if form.lower() not in language.function_words:
            for spelling in dict.fromkeys((lemma, form, *language.headwords(lemma))):
                yield form, spelling
        for end in range(start + 2, min(start + LONGEST_PHRASE, len(found)) + 1):
            rest = " ".join(each for each, _ in found[start + 1 : end])
            for first in dict.fromkeys((form, lemma)):
                yield f"{form} {rest}", f"{first} {rest}"


def _worth_meeting(turn: Turn, word: Word | None) -> list[Item]:
    if word is None or queries.is_forgotten(turn, word.surface):
        return []
    _, unit = turn.course.homes[word.id]
    if _levels_below(turn.profile.level, unit.level) > 0:
        return []
    return [turn.words.fresh_item(word)]


def _was_corrected(form: str, mistakes: Sequence[Mistake], language: Language) -> bool:
    changed = (wrote for mistake in mistakes for wrote, _ in differences(mistake.wrong, mistake.right))
    return any(language.contains(wrote, form) for wrote in changed)


def _is_true(word: ReportedWord, message: str, said: str, language: Language) -> bool:
    text = said if word.use == "seen" else message
    if not language.tokens(word.lemma) or not language.contains(text, word.form):
        return False
    if is_form_of(word.form, word.lemma, language):
        return True
    # The form is in the learner's own language, so the word has to be in the tutor's answer.
    forms_said = (form for form, _ in _spellings(said, language))
    return word.use in ("native", "asked") and any(is_form_of(form, word.lemma, language) for form in forms_said)


def _course_word(turn: Turn, reported: ReportedWord) -> Word | None:
    word = turn.words.course_word(reported.lemma)
    return word if word and queries.has_sense(word, reported.gloss, turn.settings.native) else None


def _item_on_record(turn: Turn, reported: ReportedWord) -> Item | None:
    """The ledger's item in that sense. One that had no gloss gets the model's."""
    senses, word = turn.words.own_items(reported.lemma), _course_word(turn, reported)
    native = turn.settings.native
    fitting = [
        item for item in senses if same_sense(item.gloss, reported.gloss, native) or (word and item.id == word.id)
    ]
    # A gloss in other words is no other sense unless the model says so.
    if not fitting and not reported.other_sense:
        fitting = senses
    if not fitting:
        return None
    if fitting[0].gloss:
        return fitting[0]
    item = fitting[0].model_copy(update={"gloss": clip(reported.gloss, 100)})
    return vouched_for(item, turn.today) if item.status == "known" else item


def _item_worth_having(turn: Turn, reported: ReportedWord) -> Item | None:
    """The course's word, or else a new item; None for a name, or a word that is too easy or was forgotten."""
    if _is_no_vocabulary(reported, turn.language):
        return None
    word = _course_word(turn, reported)
    level = turn.course.homes[word.id][1].level if word else reported.level.upper()
    levels_below = _levels_below(turn.profile.level, level)
    is_clutter = levels_below >= FAR_BELOW and reported.use != "near_miss"
    was_needed = reported.use in ("asked", "native")
    if not was_needed and (is_clutter or queries.is_forgotten(turn, reported.lemma)):
        return None
    if word:
        item = turn.words.fresh_item(word)
    else:
        item = new_item(reported.lemma, reported.gloss, reported.kind, reported.reading)
    item.below_level = levels_below > 0
    return item


def _levels_below(learners: Level, words: str) -> int:
    return rank(learners) - LEVELS.index(words) if words in LEVELS else 0


def _is_no_vocabulary(word: ReportedWord, language: Language) -> bool:
    bare = language.split_article(word.lemma)[1]
    is_name = language.capitals_mark_names and bare.istitle() and (word.kind == "word" or word.gloss == bare)
    is_function_word = language.function_words.issuperset(language.tokens(bare)) and word.kind != "pattern"
    return not word.gloss or len(word.lemma) > LONGEST_SURFACE or bare.isdigit() or is_name or is_function_word

"""Code checks the model: a reply that contradicts itself, or the learner's message, is no reply."""

from skill.learning.languages import Language, without_accents
from skill.learning.matching import same_words
from skill.learning.memory import GOOD, HARD
from skill.model.schemas import Aside, Checked, Judgement, NewLesson, Talk
from skill.store.course_schema import GAP


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def check_aside(reply: Aside) -> None:
    _require(reply.reply or reply.intent not in ("question", "answer"), "a question was left unanswered")


def _check_corrections(reply: Checked, message: str, language: Language) -> None:
    """Also drops "mistakes" that change only punctuation or capitals: those never matter."""
    reply.mistakes = [each for each in reply.mistakes if not same_words(each.wrong, each.right, language)]
    changed = bool(reply.corrected) and not same_words(reply.corrected, message, language)
    _require(changed == bool(reply.mistakes), "the mistakes and the corrected sentence disagree")
    written = set(language.tokens(without_accents(message)))
    for mistake in reply.mistakes:
        _require(written.issuperset(language.tokens(without_accents(mistake.wrong))), "a mistake is not in the message")


def check_judgement(reply: Judgement, message: str, language: Language) -> None:
    if reply.intent != "answer":
        check_aside(reply)
        return
    _check_corrections(reply, message, language)
    _require(reply.grade < GOOD or not reply.mistakes, "graded right, yet corrected")
    _require(reply.grade > HARD or reply.mistakes, "graded down with nothing to correct")


def check_talk(reply: Talk, message: str, language: Language) -> None:
    if reply.intent != "answer":
        check_aside(reply)
        return
    _check_corrections(reply, message, language)
    _require(reply.line, "the tutor's line is missing")


def check_lesson(reply: NewLesson) -> None:
    """Also drops the single words and exercises that cannot be asked."""
    reply.words = [word for word in reply.words if GAP.search(word.example.text)]
    if reply.grammar:
        reply.grammar.exercises = [each for each in reply.grammar.exercises if GAP.search(each.text)]
        _require(reply.grammar.exercises, "no exercise has a gap")
    _require(reply.words or reply.grammar, "the lesson is empty")

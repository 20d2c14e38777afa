"""What an exercise kind is. The defaults suit a typed answer in the language being learnt."""

import re
from typing import ClassVar, NamedTuple

from skill.activities import audio
from skill.activities.judging import by_grammar, differences, feedback, model_reading
from skill.activities.judging.assessment import Assessment, Grader
from skill.activities.questions.material import ReviewSlot, WordToAsk
from skill.errors import DataError
from skill.grading import kana
from skill.languages import without_accents
from skill.languages.readings import as_read
from skill.learning import matching
from skill.learning.marking import mark_changes
from skill.learning.memory import FORGOT, GOOD, HARD, WRONG
from skill.ledger.observations import Fault, WordRecall, WordUse
from skill.messages import Rich, Text, bold
from skill.model.schemas import Judgement
from skill.plugins import import_submodules
from skill.session import display
from skill.session.turn import Turn
from skill.store.records.session import Question
from skill.text import exercise as text

AN_ATTEMPT = 60
"""How like the answer a sentence must be for its differences to be worth naming."""
LOOKS_LIKE_THE_ANSWER = 70
MOST_SOUNDED_OUT = 200

_KINDS: dict[str, "ExerciseKind"] = {}


def all_kinds() -> list["ExerciseKind"]:
    """Every kind, in the order of their files."""
    import_submodules("skill.activities.exercises")
    return list(_KINDS.values())


def kind_named(name: str) -> "ExerciseKind":
    """The kind that a stored question or step names."""
    for kind in all_kinds():
        if kind.name == name:
            return kind
    raise DataError(f"active.json: “{name}” is no kind of exercise. The kinds are: {', '.join(_KINDS)}.")


class Comparison(NamedTuple):
    """An answer beside the accepted ones."""

    match: matching.Match
    given: str
    """The answer as a whole sentence."""


class ExerciseKind:
    """How a question is built, asked, hinted, judged and revealed, and what it is evidence of.

    A kind needs `name`, `model_task` and `prompt`. To come up in reviews it adds `for_word` and `review_priority`.
    """

    name: ClassVar[str]
    """Stored as a question's `form`, so it never changes."""
    model_task: ClassVar[str]
    """What the model is told that the learner was asked to do."""
    tests_recall: ClassVar[bool] = True
    """A word asked this way is a test of one of its cards."""
    retry_as: ClassVar[str] = "word"
    """The kind in which a missed word returns a few cards later."""
    offers_skip: ClassVar[bool] = False
    glosses_unmet_words: ClassVar[bool] = False
    """The words of the answer that nothing has taught yet are shown with the question."""
    is_answered_in_own_language: ClassVar[bool] = False
    is_given_away_by_sound: ClassVar[bool] = True
    """Hearing the word counts as a hint."""
    needs_sound: ClassVar[bool] = False
    """It cannot be answered unless its text is spoken."""
    is_talk: ClassVar[bool] = False
    """Almost anything in the language may be meant as the answer, even if it reads like a request."""

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            _KINDS[cls.name] = cls()

    # Building

    def review_priority(self, slot: ReviewSlot) -> int:
        """How much this kind wants a place in a review round. The highest gets it; 0 never does."""
        return 0

    def is_the_only_way(self, word: WordToAsk) -> bool:
        """Whether the word's card has to be asked as this kind, whichever was planned."""
        return False

    def for_word(self, turn: Turn, word: WordToAsk) -> Question | None:
        """A question on the word, or None to pass it over."""
        return None

    # Asking

    def prompt(self, turn: Turn, question: Question) -> list[Text]:
        """The lines that ask the question."""
        raise NotImplementedError

    def offer_sound(self, turn: Turn, question: Question) -> None:
        """Offer, or play, whatever there is to hear of the question."""

    def solution(self, question: Question, answer: str | None = None) -> str:
        """An answer, by default the reference, as it is shown."""
        return answer or question.answer

    def nudges(self, turn: Turn, question: Question) -> list[Text]:
        """The first hint, which gives no letters away."""
        return [question.rule] if question.rule else []

    def first_letters(self, turn: Turn, question: Question, step: int) -> str:
        """The later hints: more of each word's letters at each step."""
        return masked(question.answer, step)

    # Telling an answer from a request

    def plain_answers(self, question: Question) -> list[str]:
        """The answers that win over any command or button that is worded the same."""
        return [question.answer]

    def is_spoken_in_own_language(self, question: Question) -> bool:
        """Whether a voice note that answers it is to be transcribed as the learner's own language."""
        return self.is_answered_in_own_language

    def resembles_an_answer(self, grader: Grader, question: Question, message: str) -> bool:
        """Whether the message is close enough to an answer not to be read as a request."""
        answers = (*grader.accepted_answers(question), *question.choices, self.solution(question))
        likeness = max(matching.likeness(message, answer, grader.language) for answer in answers)
        if likeness == 100:
            return True
        return likeness >= LOOKS_LIKE_THE_ANSWER and matching.is_in_language(message, grader.language)

    def cannot_be_an_answer(self, question: Question, message: str) -> bool:
        """Whether the message's very shape shows that it is a question to the tutor."""
        return False

    # Judging

    def judge(self, grader: Grader, question: Question, answer: str) -> Assessment | None:
        """By code alone. None where the answer is not listed and could still be valid."""
        compared = self._compare_in_either_script(grader, question, answer)
        found, reference = compared.match, self.solution(question)
        correct = self.solution(question, found.expected)
        is_unlisted = found.verdict == "unlisted"
        if found.verdict == "right" or (is_unlisted and self.is_also_right(grader, question, answer)):
            return Assessment(GOOD, compared.given, correct)
        if grader.is_spoken:
            if found.verdict == "almost" or self._sounds_right(grader, question, answer):
                return Assessment(GOOD, reference, reference)
            if re.search(r"\d", answer) and not re.search(r"\d", reference):
                return None  # the transcriber wrote a number in digits
        if found.verdict == "almost":
            return Assessment(HARD, compared.given, correct, found.slip)
        if is_unlisted and question.open and not self.is_surely_wrong(grader, question, answer, found.expected):
            return self.judge_unlisted(grader, question, compared)
        return self.as_wrong(grader, question, answer)

    def _compare_in_either_script(self, grader: Grader, question: Question, answer: str) -> Comparison:
        compared = self.compare(grader, question, answer)
        if compared.match.verdict != "unlisted" or not grader.language.has_readings:
            return compared
        keys = [question.text, *grader.accepted_answers(question)]
        respelt = self.compare(grader, question, kana.spelt_like(keys, answer, grader.lexicon))
        return Comparison(respelt.match, compared.given) if respelt.match.verdict == "right" else compared

    def compare(self, grader: Grader, question: Question, answer: str) -> Comparison:
        """Find the accepted answer that is nearest."""
        accepted = grader.accepted_answers(question)
        return Comparison(matching.match(answer, accepted, question.wrong, grader.language, grader.accents), answer)

    def is_also_right(self, grader: Grader, question: Question, answer: str) -> bool:
        """Whether code can vouch for an answer that is not listed."""
        return False

    def judge_unlisted(self, grader: Grader, question: Question, compared: Comparison) -> Assessment | None:
        """By grammar and the dictionary, for an answer that no list settles. None where they do not either."""
        return None

    def is_surely_wrong(self, grader: Grader, question: Question, answer: str, nearest: str) -> bool:
        """Whether code can rule out an answer that is not listed."""
        language = grader.language
        if not language.tokens(answer):
            return True
        if grader.has_model:  # it may know better than a dictionary, and has a tip to give
            return False
        if differences.are_one_word_apart(answer, nearest, language) and language.has_wrong_article(answer, nearest):
            return True
        return not matching.is_in_language(answer, language)

    def as_wrong(self, grader: Grader, question: Question, answer: str) -> Assessment:
        """What can be said about a wrong answer without a model."""
        compared = self.compare(grader, question, answer)
        nearest = compared.match.expected
        correct = self.correction(grader, question, answer, nearest)
        assessment = Assessment(WRONG, correct=correct)
        wrote = wanted = ""
        if self.is_an_attempt(grader, answer, nearest):
            assessment.given = compared.given
            wrote, wanted = differences.main_difference(compared.given, correct, grader.language)
        if question.why:
            assessment = _with_the_exercises_reason(assessment, question)
            return self._with_its_form_named(grader, question, assessment, (wrote, wanted))
        concept = grader.course.concepts.get(grader.language.error_class(wrote, wanted) or "")
        if concept and self.shows_the_error_class(grader, assessment):
            assessment.faults = [Fault(differences.describe(wrote, wanted), concept.id)]
            assessment.rule = grader.local(concept.rule)
        else:
            fault, assessment.rule = self.fault_and_rule(grader, question, answer, (wrote, wanted))
            assessment.faults = [fault]
        return self._with_its_form_named(grader, question, assessment, (wrote, wanted), replacing=True)

    def _with_its_form_named(
        self,
        grader: Grader,
        question: Question,
        assessment: Assessment,
        difference: tuple[str, str],
        *,
        replacing: bool = False,
    ) -> Assessment:
        """Another form of the right word is told for what it is: before the exercise's reason, or for a plainer one."""
        named = by_grammar.wrong_form(grader, assessment.given, assessment.correct, *difference, question.concept)
        if named:
            fault = assessment.faults[0]
            assessment.faults = [fault._replace(problem=named if replacing else f"{named}\n{fault.problem}")]
        return assessment

    def correction(self, grader: Grader, question: Question, answer: str, nearest: str) -> str:
        """The right answer to show for a wrong one."""
        return self.solution(question)

    def is_an_attempt(self, grader: Grader, answer: str, nearest: str) -> bool:
        """Whether a wrong answer is near enough for its differences to be marked."""
        return matching.likeness(answer, nearest, grader.language) > AN_ATTEMPT

    def shows_the_error_class(self, grader: Grader, assessment: Assessment) -> bool:
        """Whether a difference that belongs to a concept, such as gender, may be counted against it."""
        return True

    def fault_and_rule(
        self, grader: Grader, question: Question, answer: str, difference: tuple[str, str]
    ) -> tuple[Fault, str]:
        """For a wrong answer that belongs to no error class."""
        return Fault(differences.describe(*difference), question.concept, question.part), question.rule

    def as_forgotten(self, question: Question) -> Assessment:
        """For "I don't know"."""
        assessment = Assessment(FORGOT, correct=self.solution(question))
        return _with_the_exercises_reason(assessment, question) if question.why else assessment

    def from_judgement(self, grader: Grader, question: Question, answer: str, judgement: Judgement) -> Assessment:
        """By the model's reading, for an answer that code could not judge."""
        assessment = model_reading.assess(grader, answer, judgement)
        if assessment.grade >= GOOD:
            assessment.grade, assessment.correct = max(GOOD, judgement.grade), self.solution(question)
        elif assessment.grade < HARD:
            assessment.grade = min(judgement.grade, HARD - 1)
        return assessment

    def _sounds_right(self, grader: Grader, question: Question, answer: str) -> bool:
        accepted = grader.accepted_answers(question)[:MOST_SOUNDED_OUT]
        spellings = (*accepted, *(self.solution(question, each) for each in accepted))
        return grader.language.sound(answer) in filter(None, map(grader.language.sound, spellings))

    # Revealing

    def respond(self, turn: Turn, question: Question, assessment: Assessment) -> None:
        """Tell the learner how it went."""
        if assessment.verdict == "right":
            self._confirm(turn, question, assessment)
        elif assessment.verdict == "almost":
            feedback.show_slip(turn, assessment)
        else:
            opening = text.WRONG if assessment.given else text.THE_ANSWER
            tip = "" if assessment.rule else self._tip(turn, question)
            feedback.explain(turn, assessment, opening(answer=self.marked(turn, question, assessment)), tip)

    def offer_solution_sound(self, turn: Turn, question: Question, assessment: Assessment) -> None:
        """Offer the right answer to listen to."""
        audio.offer_text(turn, assessment.correct or self.solution(question), by_name=True)

    def confirmation(self, turn: Turn, question: Question) -> str:
        """What a right answer is confirmed with."""
        return self.solution(question)

    def marked(self, turn: Turn, question: Question, assessment: Assessment) -> Rich:
        """The right answer, with what a wrong one missed standing out."""
        if assessment.given:
            return mark_changes(assessment.given, assessment.correct)
        return bold(assessment.correct)

    def is_time_for_the_hook(self, misses: int) -> bool:
        """Whether a miss gets the word's memory hook, and not its example."""
        return True

    def _confirm(self, turn: Turn, question: Question, assessment: Assessment) -> None:
        language, reference = turn.language, self.solution(question)
        # A noun without its article is the same answer, not another one.
        given, wanted = (without_accents(language.split_article(each)[1]) for each in (assessment.given, reference))
        if assessment.notes:
            turn.say(text.RIGHT(answer=assessment.given), *assessment.notes)
        elif language.is_script_drill(question.concept) or matching.same_words(given, wanted, language):
            turn.say(text.RIGHT(answer=self.confirmation(turn, question)))
        else:
            turn.say(text.RIGHT_TOO(answer=reference))

    def _tip(self, turn: Turn, question: Question) -> Text:
        word, item = turn.course.words.get(question.item or ""), turn.peek_item(question.item)
        if word is None or item is None:
            return ""
        if word.tip and self.is_time_for_the_hook(item.error_count):
            return text.HINT(hint=turn.local(word.tip))
        return text.HINT(hint=display.translated(turn, word.example))

    # Evidence

    def recall_shown(self, turn: Turn, question: Question, recall: WordRecall) -> WordRecall:
        """What the answer shows of the word that was asked. By default, all that its grade says."""
        return recall

    def other_words_used(self, turn: Turn, question: Question, answer: str, assessment: Assessment) -> list[WordUse]:
        """What an answer that code judged shows of the other words in it."""
        return []


def masked(answer: str, step: int) -> str:
    """The answer with one letter of each word showing at the first step, and two more at each that follows."""

    def mask(word: re.Match[str]) -> str:
        shown = min(2 * step - 1, len(word[0]) - 1)
        return word[0][:shown] + "·" * (len(word[0]) - shown)

    return re.sub(r"\w+", mask, as_read(answer))


def _with_the_exercises_reason(assessment: Assessment, question: Question) -> Assessment:
    assessment.faults = [Fault(question.why, question.concept, question.part)]
    assessment.rule = question.rule
    return assessment

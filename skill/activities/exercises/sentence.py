"""Translate a sentence."""

from skill.activities.exercises.families import SentenceAnswer
from skill.activities.exercises.kind import kind_named
from skill.activities.questions.material import ReviewSlot, WordToAsk, support, text_key
from skill.learning.marking import split_gap
from skill.learning.memory import HARD
from skill.ledger.observations import WordRecall
from skill.messages import Text
from skill.session.turn import Turn
from skill.store.records.course import without_gap
from skill.store.records.session import Question
from skill.text import exercise as text

REVIEWS_BEFORE_A_SENTENCE = 2


class SentenceExercise(SentenceAnswer):
    """For example, "Translate into Spanish: I live in a small house"."""

    name = "sentence"
    model_task = "Translate"
    retry_as = "sentence"
    glosses_unmet_words = True

    def review_priority(self, slot: ReviewSlot) -> int:
        """Every third place, for a word that is well on its way."""
        is_ready = slot.reviews >= REVIEWS_BEFORE_A_SENTENCE and not (slot.is_beginner or slot.is_problem)
        return 2 if slot.rotation == 2 and is_ready and not slot.item.is_leech else 0

    def for_word(self, turn: Turn, word: WordToAsk) -> Question | None:
        """Only the course has sentences with their accepted versions, so any other word gets a gap."""
        if word.in_course is None:
            return kind_named("gap").for_word(turn, word)
        number, example = word.course_sentence()
        meaning = turn.local(example.translation)
        return Question(
            key=f"sentence:{word.item.id}:{text_key(example.text)}",
            form=self.name,
            purpose=word.purpose,
            skill="writing",
            open=True,
            ask=meaning,
            word_bank=support(turn, example.text, meaning),
            answer=without_gap(example.text),
            also=example.also,
            item=word.item.id,
            card=word.card,
            sentence=number,
            target=split_gap(example.text)[1],
        )

    def prompt(self, turn: Turn, question: Question) -> list[Text]:
        """The sentence in the learner's own language."""
        return [text.SENTENCE(language=turn.language_name, meaning=question.ask)]

    def recall_shown(self, turn: Turn, question: Question, recall: WordRecall) -> WordRecall:
        """A sentence is no attempt at the word alone, and one that has the word went wrong somewhere else."""
        target = set(turn.language.tokens(question.target))
        has_the_word = bool(target) and target <= set(turn.language.tokens(recall.attempt))
        grade = max(recall.grade, HARD) if has_the_word else recall.grade
        return recall._replace(grade=grade, attempt="")

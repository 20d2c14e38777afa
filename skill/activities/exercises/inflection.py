"""Put one of the learner's own words into a form."""

from skill.activities.exercises.families import ShortAnswer
from skill.activities.judging.assessment import Assessment, Grader
from skill.ledger.observations import Fault
from skill.messages import Rich, Text, bold
from skill.session.turn import Turn
from skill.store.records.session import Question
from skill.text import forms as text


class InflectionExercise(ShortAnswer):
    """For example, "Put tener into this form: preterite, yo". The lexicon knows every right answer."""

    name = "inflection"
    model_task = "Put the word into this form"

    def prompt(self, turn: Turn, question: Question) -> list[Text]:
        """The word, and the form that is wanted."""
        if not question.ask:
            return [text.ADD_THE_ARTICLE(word=question.cue, meaning=question.text_meaning)]
        return [text.PUT_IN_FORM(word=question.cue, meaning=question.text_meaning, form=question.ask)]

    def judge(self, grader: Grader, question: Question, answer: str) -> Assessment | None:
        """Here one wrong letter is the very mistake, and no typo."""
        if not question.ask and grader.language.tokens(answer) == grader.language.tokens(question.answer)[:1]:
            answer = question.answer  # the article alone is all that was asked
        assessment = super().judge(grader, question, answer)
        if assessment and assessment.slip == "typo":
            return self.as_wrong(grader, question, answer)
        return assessment

    def as_wrong(self, grader: Grader, question: Question, answer: str) -> Assessment:
        """Whatever went wrong counts against the concept that is being drilled."""
        assessment = super().as_wrong(grader, question, answer)
        assessment.faults = [fault._replace(concept=question.concept) for fault in assessment.faults[:1]]
        return assessment

    def as_forgotten(self, question: Question) -> Assessment:
        """Not knowing a form is a miss on its concept."""
        assessment = super().as_forgotten(question)
        assessment.faults, assessment.rule = [Fault("", question.concept)], question.rule
        return assessment

    def marked(self, turn: Turn, question: Question, assessment: Assessment) -> Rich:
        """The right form alone: marking letters within it would be noise."""
        return bold(question.answer)

"""Showing a question, and hints for it."""

import re

from skill.learning.marking import split_gap
from skill.messages import Rich, Text, bold, italic, rich
from skill.modes.questions import word_bank
from skill.modes.turn import Turn
from skill.store.session import Question
from skill.text import buttons, ledger, modes
from skill.text import exercise as text


def show(turn: Turn, question: Question) -> None:
    if question.revealed:
        turn.say(text.UNSURE(answer=bold(whole_answer(question))))
        turn.offer(buttons.MINE_IS_RIGHT, "/yes", question.id)
        turn.offer(buttons.MINE_IS_WRONG, "/no", question.id)
        return

    first, *rest = _prompt(turn, question)
    phrase = text.WORD_BANK_BUT_ONE if question.target else text.WORD_BANK
    bank = phrase(words=" · ".join(question.word_bank)) if question.word_bank else ""
    turn.say(
        rich(f"{question.heading} · " if question.heading else "", first),
        *rest,
        bank,
        ledger.FROM_CONTEXT(context=question.context) if question.context else "",
    )

    for number, choice in enumerate(question.choices, start=1):
        turn.offer(choice, f"/pick {number}", question.id)
    if question.unjudged:
        turn.offer(buttons.JUDGE_MYSELF, "/reveal", question.id)
    if question.purpose != "placement" and not question.choices:
        turn.offer(buttons.HINT, "/hint", question.id)
    turn.offer(buttons.DONT_KNOW, "/dunno", question.id)
    if turn.current.drill:
        turn.offer(buttons.NOT_NOW, "/later", question.id)
    elif question.purpose == "practice" or question.form == "exchange":
        turn.offer(buttons.SKIP, "/skip", question.id)


def _prompt(turn: Turn, question: Question) -> list[Text]:
    language = turn.language_name
    match question.form:
        case "word":
            return [(text.PICK_WORD if question.choices else text.WORD)(language=language, meaning=question.ask)]
        case "gap":
            before, _, after = split_gap(question.text)
            sentence = rich(bold(f"{before}___{after}"), f" ({question.cue})" if question.cue else "")
            return [(text.PICK_GAP if question.choices else text.GAP)(), sentence, italic(question.text_meaning)]
        case "sentence":
            return [text.SENTENCE(language=language, meaning=question.ask)]
        case "exchange":
            meaning = italic(question.text_meaning) if turn.is_beginner else ""
            return [modes.SAYS(line=question.text), meaning, text.EXCHANGE(language=language, meaning=question.ask)]
        case "passage":
            return [text.PASSAGE(), question.text, bold(question.ask)]


def whole_answer(question: Question, filler: str | None = None) -> str:
    """An answer within its sentence."""
    if question.form != "gap":
        return filler or question.answer
    before, _, after = split_gap(question.text)
    return f"{before}{filler or question.answer}{after}"


def give_hint(turn: Turn, question: Question) -> None:
    if question.purpose == "placement":
        turn.say(text.NO_HINTS_IN_TEST())
        return
    question.hints += 1
    turn.say(text.HINT(hint=_hint(turn, question)))


def _hint(turn: Turn, question: Question) -> Rich:
    """First a nudge, where there is one; then more of the answer's letters each time."""
    nudges: list[Text] = []
    if question.form == "exchange" and not turn.is_beginner:
        nudges.append(f"{question.text} = {question.text_meaning}\n")
    if question.form in ("sentence", "exchange") and not question.word_bank:
        nudges.append(text.WORD_BANK(words=" · ".join(word_bank(question.answer, question.ask))))
    elif question.rule:
        nudges.append(question.rule)
    if nudges and question.hints == 1:
        return rich(*nudges)
    letters = question.hints - bool(nudges)

    def masked(word: re.Match[str]) -> str:
        shown = min(2 * letters - 1, len(word[0]) - 1)
        return word[0][:shown] + "·" * (len(word[0]) - shown)

    article, rest = turn.language.split_article(question.answer) if question.form == "word" else ("", question.answer)
    return rich(f"{article} ".lstrip(), re.sub(r"\w+", masked, rest))

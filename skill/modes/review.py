"""Review, in rounds of ten."""

from itertools import chain, islice

from skill.learning import mastery
from skill.modes import menus, questions, sessions, words
from skill.modes.turn import Turn
from skill.store.records import Item
from skill.store.session import AskExercise, AskWord, Session, ShowWords, WordStyle
from skill.text import buttons
from skill.text import modes as text
from skill.text.catalogue import day_name

ROUND = 10


def start(turn: Turn, *, more: bool = False) -> None:
    """`more` goes past the daily limit, and past what is due."""
    due, allowed = words.due_count(turn), words.reviews_left(turn)
    problems = words.problem_words(turn)
    waiting = words.waiting_words(turn)[: _room_for_new_words(turn, due, more=more)]
    weak = [
        concept
        for concept in mastery.in_focus(turn.profile, turn.course)
        if due or more or problems or turn.mastery(concept.id).last_practised != turn.today
    ]
    extra = words.least_practised(turn, ROUND) if more and not due else []
    if (due and not allowed and not more) or not (due or problems or waiting or weak or extra):
        _nothing_to_do(turn, due)
        return

    session = sessions.begin(turn, "review")
    grammar = [step for concept in weak for step in questions.one_exercise(turn, concept, gaps=True)]
    room = ROUND - len(grammar) - len(waiting)
    # Other problem words come only when they are due anyway, and last, so that no round need be all misses.
    plain = (item for item in chain(words.due_words(turn), extra) if not item.is_problem)
    troubled = (item for item in words.due_words(turn) if item.is_problem and item not in problems)
    candidates = [*problems, *islice(chain(plain, troubled), room)]
    items = candidates[: room if more else min(room, allowed or room)]
    turn.rng.shuffle(items)

    cards: list[AskWord | AskExercise] = [_card(turn, item, position) for position, item in enumerate(items)]
    for place, step in zip((2, 5, 8), grammar, strict=False):
        cards.insert(place, step)
    cards += [AskWord(item=key, style="word") for key in waiting]
    session.plan = [*([ShowWords(items=waiting)] if waiting else []), *cards]
    session.length = len(cards)
    if not due:
        turn.say(text.REVIEW_EXTRA())
    else:
        turn.say(
            text.REVIEW(n=due) if due <= allowed or more else text.REVIEW_CAPPED(today=allowed, rest=due - allowed)
        )


def _room_for_new_words(turn: Turn, due: int, *, more: bool) -> int:
    """New words wait until the due ones are nearly done."""
    room = max(0, min(ROUND // 2, ROUND - due))
    return room if more else min(room, words.room_in_review(turn))


def _card(turn: Turn, item: Item, position: int) -> AskWord:
    """Words alternate with gaps; a word that is well on its way is sometimes asked as a whole sentence."""
    reviews = item.card.reviews if item.card else 0
    style: WordStyle = "gap" if (position + reviews) % 3 == 0 else "word"
    if (position + reviews) % 3 == 2 and reviews >= 2 and not turn.is_beginner and not item.is_problem:
        style = "sentence"
    return AskWord(item=item.id, style=style, sentence=reviews)


def _nothing_to_do(turn: Turn, due: int) -> None:
    turn.data.active.last_mode = "review"
    upcoming = min(words.due_counts(turn), default=None)
    if upcoming is None:
        turn.say(text.NO_WORDS_YET())
        turn.offer(buttons.LEARN, "/learn")
        return
    if due:
        turn.say(text.REVIEW_LIMIT(limit=turn.settings.reviews_per_day, rest=due))
    else:
        turn.say(text.NOTHING_DUE(day=day_name(upcoming)))
    turn.offer(buttons.REVIEW_ANYWAY, "/review more")
    menus.after_session(turn)


def finish(turn: Turn, session: Session) -> None:
    due, allowed = words.due_count(turn), words.reviews_left(turn)
    missed = " · ".join(item.surface for key in session.missed_words if (item := turn.data.vocab.peek(key)))
    if not due:
        outlook = text.REVIEW_CLEAR()
    elif allowed:
        outlook = text.REVIEW_LEFT(n=min(due, allowed))
    else:
        outlook = text.REVIEW_LIMIT(limit=turn.settings.reviews_per_day, rest=due)
    turn.say(
        text.REVIEW_DONE(right=session.first_tries.right, answers=session.first_tries.answers),
        text.REVIEW_MISSED(words=missed) if missed else "",
        outlook,
    )
    if due:
        turn.offer(buttons.ANOTHER_ROUND, "/review" if allowed else "/review more")
        turn.offer(buttons.TRACK, "/track")
    else:
        menus.after_session(turn)

"""Review, in rounds: typed answers that the tutor grades, or flashcards that the learner grades."""

from itertools import islice
from typing import NamedTuple

from skill.activities.questions import building, choosing
from skill.activities.questions.material import ReviewSlot
from skill.learning import mastery
from skill.ledger import filters, fitting, moves, queries, words
from skill.messages import Job, Rich
from skill.modes import menus
from skill.session import sessions
from skill.session.turn import Turn
from skill.store.records.course import Concept
from skill.store.records.events import Filtered
from skill.store.records.learner import PRODUCE, Item
from skill.store.records.session import AskExercise, AskWord, Flashcard, Session, ShowWords, Step
from skill.text import buttons, decks, study
from skill.text import modes as text
from skill.text.dates import day_name

ROUND = 10
NEW_IN_A_ROUND = 5
FLASHCARD_ROUND = 20
GRAMMAR_PLACES = (2, 5, 8)


class Scope(NamedTuple):
    """What a review is over."""

    among: set[str] | None
    """The items that it is limited to; None for all."""
    more: bool = False
    """It goes past the daily limit, and past what is due."""


class Round(NamedTuple):
    """What one round asks."""

    items: list[Item]
    new: list[Item]
    concepts: list[Concept]

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to ask."""
        return not (self.items or self.new or self.concepts)


def start(turn: Turn, argument: str = "", *, as_flashcards: bool | None = None) -> None:
    """The argument "more" goes past the daily limit, and past what is due. Any other names a tag, deck or status."""
    first, _, rest = argument.partition(" ")
    only = rest if first == "more" else argument
    scope = Scope(_items_named(turn, only), more=first == "more")
    if only and scope.among is None:
        turn.say_apart(filters.no_such_filter(turn.vocabulary, only))
    if as_flashcards is None:
        as_flashcards = turn.settings.grading == "self"

    chosen = _choose_round(turn, scope, as_flashcards=as_flashcards)
    if chosen.is_empty:
        _nothing_to_do(turn, scope, "/cards more" if as_flashcards else "/review more")
    else:
        turn.say(_heading(turn, scope, chosen), _how_flashcards_work(turn) if as_flashcards else "")
        session = sessions.begin(turn, "review")
        if as_flashcards:
            _plan_flashcards(turn, session, chosen)
        else:
            _plan_typed(turn, session, chosen)
        if scope.among is not None:
            session.only = only
            moves.log(turn, Filtered(only[:40]))
    if turn.client and turn.data.vocab.count("unglossed"):
        turn.reply.jobs.append(Job("glosses"))


def finish(turn: Turn, session: Session) -> None:
    """The score, the words that were missed, and another round if there is one."""
    scope = Scope(_items_named(turn, session.only))
    due, allowance = _due_count(turn, scope), turn.allowance
    tally = session.first_tries
    if session.flashcards:
        score = study.FLASHCARDS_DONE(n=tally.answers)
    else:
        score = text.REVIEW_DONE(right=tally.right, answers=tally.answers)
    missed = " · ".join(item.surface for item in turn.vocabulary.items(session.missed_words))
    turn.say(score, text.REVIEW_MISSED(words=missed) if missed else "", _outlook(turn, due))
    fitting.order_if_due(turn)

    has_new_words = allowance.new_words_in_review and any(queries.waiting_words(turn.vocabulary, scope.among))
    if not (due or has_new_words):
        menus.after_session(turn)
        return
    command = "/cards" if session.flashcards else "/review"
    if due and not allowance.reviews:
        command += " more"
    turn.offer(buttons.ANOTHER_ROUND, f"{command} {session.only}".strip())
    turn.offer(buttons.TRACK, "/track")
    _offer_a_higher_limit(turn, due)


def _offer_a_higher_limit(turn: Turn, due: int) -> None:
    """Once the limit has left more than a whole day's reviews waiting."""
    limit = turn.settings.reviews_per_day
    if 0 < limit < due and not turn.allowance.reviews:
        higher = limit + 2 * ROUND
        turn.say(text.REVIEWS_PILE_UP())
        turn.offer(buttons.RAISE_REVIEW_LIMIT.text(limit=higher), f"/reviewlimit {higher}")


def _items_named(turn: Turn, name: str) -> set[str] | None:
    keys = filters.keys_named(turn.vocabulary, name) if name else None
    return None if keys is None else set(keys)


def _due_count(turn: Turn, scope: Scope) -> int:
    if scope.among is None:
        return turn.vocabulary.due_count()
    return len(scope.among.intersection(turn.vocabulary.due_keys()))


def _choose_round(turn: Turn, scope: Scope, *, as_flashcards: bool) -> Round:
    """Both kinds of round choose their words alike. Flashcards are quicker, so their rounds are longer."""
    due, allowed = _due_count(turn, scope), turn.allowance.reviews
    if due and not allowed and not scope.more:
        return Round([], [], [])
    size, most_new = (FLASHCARD_ROUND, FLASHCARD_ROUND) if as_flashcards else (ROUND, NEW_IN_A_ROUND)
    # New words wait until the due ones are nearly done.
    new = _new_words(turn, scope, max(0, min(most_new, size - due)))
    problems = queries.problem_words(turn.vocabulary, scope.among)
    concepts = _weak_concepts(turn, scope, has_words=bool(due or problems))

    room = max(size - len(concepts) - len(new), len(problems))
    if allowed and not scope.more:
        room = min(room, allowed)
    candidates = [*problems, *_due_words(turn, scope, size)]
    if scope.more and not due:
        candidates += [item for item in _least_practised(turn, scope, size) if not item.is_problem]
    items = {item.id: item for item in candidates if item not in new}
    return Round(list(items.values())[:room], new, concepts)


def _new_words(turn: Turn, scope: Scope, room: int) -> list[Item]:
    if not scope.more:
        room = min(room, turn.allowance.new_words_in_review)
    return list(islice(queries.waiting_words(turn.vocabulary, scope.among), room))


def _weak_concepts(turn: Turn, scope: Scope, *, has_words: bool) -> list[Concept]:
    """With no words to ask, grammar makes a round only once a day."""
    if scope.among is not None:
        return []
    concepts = mastery.in_focus(turn.profile, turn.course)
    if has_words or scope.more:
        return concepts
    return [concept for concept in concepts if turn.mastery(concept.id).last_practised != turn.today]


def _due_words(turn: Turn, scope: Scope, most: int) -> list[Item]:
    """Problem words come last, so that no round need be all misses."""
    vocabulary = turn.vocabulary
    troubled = set(vocabulary.problem_keys())
    keys = sorted(queries.within(vocabulary.due_keys(), scope.among), key=troubled.__contains__)
    return list(vocabulary.items(keys[:most]))


def _least_practised(turn: Turn, scope: Scope, most: int) -> list[Item]:
    if scope.among is None:
        return queries.least_practised(turn.vocabulary, most)
    scheduled = (item for item in turn.vocabulary.items(sorted(scope.among)) if item.card)
    return queries.longest_unasked_first(scheduled)[:most]


def _plan_flashcards(turn: Turn, session: Session, chosen: Round) -> None:
    session.flashcards, session.topics = True, ["flashcards"]
    session.plan = [
        *(Flashcard(item=item.id, card=item.direction or PRODUCE) for item in chosen.items),
        *(Flashcard(item=item.id, card=item.unstarted or PRODUCE) for item in chosen.new),
    ]
    grammar = _grammar(turn, chosen)
    for step in grammar:
        if isinstance(step, AskExercise):
            step.as_choice = True  # one tap, like the cards around it
    _spread(grammar, session.plan)
    session.length = len(session.plan)


def _grammar(turn: Turn, chosen: Round) -> list[Step]:
    return [step for concept in chosen.concepts for step in choosing.one_exercise(turn, concept, gaps=True)]


def _spread(grammar: list[Step], cards: list[Step]) -> None:
    for place, step in zip(GRAMMAR_PLACES, grammar, strict=False):
        cards.insert(place, step)


def _plan_typed(turn: Turn, session: Session, chosen: Round) -> None:
    """The new words are shown first and asked last; the grammar is spread among the rest."""
    grammar = _grammar(turn, chosen)
    items = list(chosen.items)
    turn.rng.shuffle(items)
    cards: list[Step] = []
    for position, item in enumerate(items):
        slot = ReviewSlot(item, position, turn.is_beginner, item.is_problem or item.status_on(turn.today) == "shaky")
        cards.append(building.review_step(slot))
    _spread(grammar, cards)
    cards += [AskWord(item=item.id, style="word", card=item.unstarted or "") for item in chosen.new]

    # What has no meaning to be shown first is simply asked, and so is the second card of a word already met.
    shown = [item.id for item in chosen.new if item.card is None and item.gloss]
    for item in chosen.new:
        if item.id not in shown:
            words.admit(turn, item.id, item.unstarted or "")
    if shown:
        session.plan.append(ShowWords(items=shown))
    session.plan += cards
    session.length = len(cards)


def _heading(turn: Turn, scope: Scope, chosen: Round) -> Rich:
    due, allowed = _due_count(turn, scope), turn.allowance.reviews
    if not due:
        return text.REVIEW_NEW(n=len(chosen.new)) if chosen.new else text.REVIEW_EXTRA()
    if due <= allowed or scope.more:
        return text.REVIEW(n=due)
    return text.REVIEW_CAPPED(today=allowed, rest=due - allowed)


def _how_flashcards_work(turn: Turn) -> Rich:
    has_used_them = any(each.topics == ["flashcards"] for each in turn.data.sessions.latest(50))
    return () if has_used_them else study.FLASHCARDS()


def _outlook(turn: Turn, due: int) -> Rich:
    if not due:
        return text.REVIEW_CLEAR()
    if allowed := turn.allowance.reviews:
        return text.REVIEW_LEFT(n=min(due, allowed))
    return text.REVIEW_LIMIT(limit=turn.settings.reviews_per_day, rest=due)


def _nothing_to_do(turn: Turn, scope: Scope, anyway: str) -> None:
    turn.data.active.last_mode = "review"
    upcoming = min(turn.vocabulary.due_counts(), default=None)
    if upcoming is None:
        turn.say(_why_nothing_is_scheduled(turn))
        turn.offer(buttons.LEARN, "/learn")
        return
    if due := _due_count(turn, scope):
        turn.say(text.REVIEW_LIMIT(limit=turn.settings.reviews_per_day, rest=due))
    else:
        turn.say(text.NOTHING_DUE(day=day_name(max(upcoming, turn.today))))
    turn.offer(buttons.REVIEW_ANYWAY, anyway)
    menus.after_session(turn)


def _why_nothing_is_scheduled(turn: Turn) -> Rich:
    unglossed = turn.data.vocab.count("unglossed")
    if not unglossed:
        return text.NO_WORDS_YET()
    return decks.WILL_GLOSS(n=unglossed) if turn.client else decks.GLOSSES_WAIT(n=unglossed)

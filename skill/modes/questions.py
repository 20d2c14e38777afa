"""Turning course content into questions."""

from collections.abc import Iterable
from hashlib import blake2s

from skill.learning.languages import WORD
from skill.learning.marking import split_gap
from skill.learning.matching import expand
from skill.model.schemas import Example
from skill.modes import words
from skill.modes.turn import Turn
from skill.store.course_schema import GAP, Concept, Exchange, Exercise, Part, PlacementQuestion, Word, without_gap
from skill.store.records import Item
from skill.store.session import AskExchange, AskExercise, AskWord, Question

CHOICES = 4


def _key(*texts: str) -> str:
    return blake2s("\n".join(texts).encode(), digest_size=6).hexdigest()


def _shuffled(turn: Turn, entries: Iterable[str]) -> list[str]:
    result = list(entries)
    turn.rng.shuffle(result)
    return result


def word_bank(turn: Turn, sentence: str) -> list[str]:
    """The sentence's words out of order. A gap is left for the learner to recall."""
    before, filler, after = split_gap(sentence)
    listed = WORD.findall(f"{before} {after}")
    # Names keep their capital; one that only opens the sentence would give its place away.
    openers = {word for part in GAP.sub("_", sentence).replace("?", ".").split(".") for word in WORD.findall(part)[:1]}
    listed = [word.lower() if word in openers and turn.language.is_word(word.lower()) else word for word in listed]
    return sorted(listed, key=str.lower) + ["…"] * bool(filler)


def word_question(turn: Turn, step: AskWord) -> Question | None:
    item = turn.data.vocab.peek(step.item)
    if item is None:
        return None
    word = turn.course.words.get(item.id)
    synonyms = [item.surface, *expand(word.also if word else [])]
    shortened = [form for surface in synonyms for form in turn.language.citation_forms(surface)]
    question = Question(
        key=f"word:{item.id}",
        form="word",
        purpose=step.purpose,
        skill="vocabulary",
        open=True,
        ask=words.gloss(turn, item),
        answer=item.surface,
        also=synonyms[1:] + shortened,
        item=item.id,
    )
    if word is None or step.style == "word":
        return question
    if step.style == "choice":
        question.open = False
        question.wrong = _neighbours(turn, item, word)
        question.choices = _shuffled(turn, [item.surface, *question.wrong])
        return question

    example = word.example
    before, filler, after = split_gap(example.text)
    if step.style == "gap" and filler:
        question.key, question.form, question.answer = f"gap:{item.id}", "gap", filler
        question.text, question.text_meaning, question.cue = example.text, turn.local(example.translation), question.ask
        question.ask, question.also = "", _other_fillers(turn, before, after, example.also)
    else:
        question.key, question.form, question.skill = f"sentence:{item.id}", "sentence", "writing"
        question.ask, question.answer = turn.local(example.translation), without_gap(example.text)
        question.also = example.also
        question.word_bank = word_bank(turn, example.text) if turn.is_beginner else []
    return question


def _neighbours(turn: Turn, item: Item, word: Word) -> list[str]:
    """Wrong options from the word's own unit, of the same kind where there are enough."""
    right = {item.surface, *expand(word.also)}
    others = [each for each in turn.course.homes[word.id][1].words if each.surface not in right]
    turn.rng.shuffle(others)
    return [each.surface for each in sorted(others, key=lambda each: each.kind != word.kind)[: CHOICES - 1]]


def _other_fillers(turn: Turn, before: str, after: str, sentences: list[str]) -> list[str]:
    """What the sentence's other accepted versions have in the gap's place."""
    head, tail = turn.language.tokens(before), turn.language.tokens(after)
    fillers: dict[str, None] = {}
    for tokens in map(turn.language.tokens, expand(sentences)):
        end = len(tokens) - len(tail)
        if end > len(head) and tokens[: len(head)] == head and tokens[end:] == tail:
            fillers[" ".join(tokens[len(head) : end])] = None
    return list(fillers)[:40]


def exercise_question(turn: Turn, step: AskExercise) -> Question | None:
    if (found := turn.course.exercise(step.concept, step.exercise)) is None:
        return None
    part, exercise = found
    filler, meaning = split_gap(exercise.text)[1], turn.local(exercise.translation)
    question = Question(
        key=exercise.id,
        form="gap" if filler else "sentence",
        skill="grammar",
        open=not filler,
        answer=filler or exercise.text,
        also=exercise.also,
        wrong=exercise.wrong,
        concept=step.concept,
        part=part.id,
        why=turn.local(exercise.why),
        rule=turn.local(part.rule),
    )
    if filler:
        question.text, question.text_meaning, question.cue = exercise.text, meaning, exercise.cue
        if step.as_choice and exercise.wrong:
            question.choices = _shuffled(turn, [filler, *exercise.wrong[: CHOICES - 1]])
    else:
        question.ask = meaning
        question.word_bank = word_bank(turn, exercise.text) if turn.is_beginner else []
    return question


def exchange_key(exchange: Exchange) -> str:
    return f"exchange:{_key(exchange.line.text, exchange.answer)}"


def exchange_question(turn: Turn, step: AskExchange) -> Question:
    exchange = step.exchange
    part = turn.course.part(step.concept, step.part)
    return Question(
        key=exchange_key(exchange),
        form="exchange",
        skill="conversation",
        open=True,
        text=without_gap(exchange.line.text),
        text_meaning=turn.local(exchange.line.translation),
        ask=turn.local(exchange.task),
        answer=exchange.answer,
        also=exchange.also,
        word_bank=word_bank(turn, exchange.answer) if turn.is_beginner and len(exchange.answer.split()) > 2 else [],
        concept=step.concept,
        part=step.part,
        rule=turn.local(part.rule) if part else "",
    )


def placement_question(turn: Turn, source: PlacementQuestion) -> Question:
    answer = source.answer or split_gap(source.text)[1]
    return Question(
        key=source.id,
        form="passage" if source.question else "gap",
        purpose="placement",
        skill=source.skill,
        text=source.text,
        text_meaning=turn.local(source.translation),
        ask=source.question,
        cue=source.cue,
        choices=_shuffled(turn, [answer, *source.wrong]) if source.wrong else [],
        answer=answer,
        also=source.also,
        wrong=source.wrong,
    )


def written_practice(example: Example, concept: str, rule: str) -> Question | None:
    """A sentence that the model wrote. It stays open, because the model lists only one answer."""
    if not (filler := split_gap(example.text)[1]):
        return None
    return Question(
        key=f"practice:{_key(example.text)}",
        form="gap",
        skill="grammar",
        open=True,
        text=example.text,
        text_meaning=example.translation,
        answer=filler,
        concept=concept,
        rule=rule,
    )


def fresh_exercises(turn: Turn, parts: Iterable[Part], *, gaps: bool | None = None) -> list[Exercise]:
    """Unseen ones first, then those asked longest ago, leaving out what the session still has planned."""
    planned = {step.exercise for step in turn.current.plan if isinstance(step, AskExercise)}
    exercises = [
        exercise
        for part in parts
        for exercise in part.exercises
        if exercise.id not in planned and gaps in (None, bool(GAP.search(exercise.text)))
    ]
    logs = turn.data.exercises
    return sorted(exercises, key=lambda each: ((log := logs.peek(each.id)) and log.last_asked) or words.LONG_AGO)


def familiar_parts(turn: Turn, concept: Concept) -> list[Part]:
    """The parts that the learner can fairly be asked about."""
    record = turn.mastery(concept.id)
    if record.begun == "placed":
        parts = list(concept.parts)
    else:
        parts = [part for part in concept.parts if part.id in (*record.parts_taught, record.last_missed_part)]
    turn.rng.shuffle(parts)
    return parts or concept.parts[:1]


def one_exercise(turn: Turn, concept: Concept, *, gaps: bool | None = None) -> list[AskExercise]:
    """A step that practises the concept, if it has an exercise to spare."""
    exercises = fresh_exercises(turn, familiar_parts(turn, concept), gaps=gaps)
    return [AskExercise(concept=concept.id, exercise=exercise.id) for exercise in exercises[:1]]

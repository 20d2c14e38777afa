"""Showing a correct sentence with what changed marked."""

from difflib import SequenceMatcher

from skill.learning.languages import SENTENCE_BREAK, WORD, normal
from skill.messages import Rich, Text, rich, styled
from skill.store.course_schema import GAP


def mark_changes(answer: str, correct: str, *, capitals: bool = False) -> Rich:
    """The correct text with new words marked, and words that simply have to go struck out."""
    correct = normal(correct)
    given, wanted = WORD.findall(normal(answer)), list(WORD.finditer(correct))
    matcher = SequenceMatcher(a=_comparable(answer, capitals), b=_comparable(correct, capitals), autojunk=False)
    parts: list[Text] = []
    shown = 0
    for action, a_start, a_end, b_start, b_end in matcher.get_opcodes():
        if action in ("replace", "insert"):
            start, end = wanted[b_start].start(), wanted[b_end - 1].end()
            parts += [correct[shown:start], styled(correct[start:end], "added")]
            shown = end
        elif action == "delete" and wanted:
            surplus = styled(" ".join(given[a_start:a_end]), "removed")
            at = wanted[b_start].start() if b_start < len(wanted) else wanted[-1].end()
            parts += [correct[shown:at], *((surplus, " ") if b_start < len(wanted) else (" ", surplus))]
            shown = at
    return rich(*parts, correct[shown:])


def differences(answer: str, correct: str) -> list[tuple[str, str]]:
    """The runs of words that differ: as given, and as wanted. Either may be empty."""
    given, wanted = (WORD.findall(normal(text).lower()) for text in (answer, correct))
    edits = SequenceMatcher(a=given, b=wanted, autojunk=False).get_opcodes()
    return [(" ".join(given[a:b]), " ".join(wanted[c:d])) for action, a, b, c, d in edits if action != "equal"]


def gap_the_fix(answer: str, correct: str, fix: str) -> str | None:
    """The correct text with [brackets] round the words that changed within `fix`. None if words only went."""
    correct = normal(correct).replace("[", "").replace("]", "")
    given, wanted = WORD.findall(normal(answer).lower()), list(WORD.finditer(correct))
    within = set(WORD.findall(normal(fix).lower()))
    for action, _, _, start, end in SequenceMatcher(
        a=given, b=[word[0].lower() for word in wanted], autojunk=False
    ).get_opcodes():
        if action != "equal" and (changed := [word for word in wanted[start:end] if word[0].lower() in within]):
            left, right = changed[0].start(), changed[-1].end()
            return f"{correct[:left]}[{correct[left:right]}]{correct[right:]}"
    return None


def _comparable(text: str, capitals: bool) -> list[str]:
    """A sentence's first capital is never a change."""
    sentences = (WORD.findall(sentence) for sentence in SENTENCE_BREAK.split(normal(text)))
    return [word if capitals and place else word.lower() for words in sentences for place, word in enumerate(words)]


def split_gap(text: str) -> tuple[str, str, str]:
    """What comes before the gap, what fills it, and what follows. Text with no gap all comes before."""
    before, filler, after = (*GAP.split(text, maxsplit=1), "", "")[:3]
    return before, filler, after

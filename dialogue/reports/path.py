"""What a student did, step by step, in words for their instructor."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from dialogue.arguing.facts import (
    ArgumentSent,
    AtALoss,
    CaseClosed,
    CaseOpened,
    HintTaken,
    Misread,
    Move,
    Unread,
)
from dialogue.core.effects import Fact
from dialogue.desk.trail import PROBLEMS
from dialogue.exam.state import ExamMarked, PretestMarked
from dialogue.learning.facts import ConceptMastered, CourseFinished, LookedUp, QuestionAnswered
from dialogue.reports.standing import SUMMARISED
from dialogue.wording import Wording, capital, counted
from dialogue.writing.state import ParagraphWritten

ON_THE_PATH: dict[str, type[Fact]] = SUMMARISED | {
    kind.stored_as: kind
    for kind in (ConceptMastered, CourseFinished, ExamMarked, LookedUp, PretestMarked)
}


@dataclass(frozen=True)
class Step:
    what: str
    said: str = ""
    """The student's own words."""
    quality: float | None = None
    tone: Literal["", "good", "bad"] = ""


@dataclass(frozen=True)
class Stretch:
    """The steps on one case, or between two."""

    title: str
    at: float
    steps: list[Step] = field(default_factory=list)


def path_of(facts: Iterable[tuple[float, Fact]], words: Wording) -> list[Stretch]:
    """Takes facts with their times, oldest first, and gives the newest stretch first."""
    stretches: list[Stretch] = []
    for at, fact in facts:
        title, step = _title(fact, words), _step(fact, words)
        is_outcome = isinstance(fact, ConceptMastered | CourseFinished)
        if not stretches or not (is_outcome or title == stretches[-1].title):
            stretches.append(Stretch(title, at))
        if step:
            stretches[-1].steps.append(step)
    return stretches[::-1]


def _title(fact: Fact, words: Wording) -> str:
    match fact:
        case Move() if fact.case in words.course.cases.rows:
            return f"{words.case(fact.case)} ({words.verdict(fact.case)})"
        case Move():
            return words.case(fact.case) if fact.case else "Dictionary"
        case ParagraphWritten():
            return f"Memo on {words.case(fact.case)}" if fact.case else "Writing"
        case ExamMarked() | PretestMarked():
            return "Exam"
    return "Concepts"


def _step(fact: Fact, words: Wording) -> Step | None:
    match fact:
        case CaseOpened():
            return None
        case Move():
            return _move(fact, words)
        case ParagraphWritten():
            false = fact.false_statements
            notes = [f"Draft {fact.draft}", fact.topic, false and counted(false, "false statement")]
            return Step(" · ".join(note for note in notes if note), fact.text)
        case QuestionAnswered():
            how = "rightly" if fact.right else "wrongly"
            return Step(f"Answered a question on {words.name(fact.concept)} {how}")
        case ConceptMastered():
            return Step(f"Mastered {words.name(fact.concept)}", tone="good")
        case CourseFinished():
            return Step("Finished the course", tone="good")
        case ExamMarked() | PretestMarked():
            paper = "Final" if isinstance(fact, ExamMarked) else "Warm-up"
            return Step(f"{paper}: {fact.right} of {fact.total}")
    return None


def _move(move: Move, words: Wording) -> Step | None:
    match move:
        case ArgumentSent():
            return _argument(move, words)
        case Unread():
            return Step("Rebut could not read this", move.text)
        case Misread():
            return Step("Said that Rebut had misread them")
        case HintTaken():
            return Step(f"Took hint {move.rung} on {words.name(move.attribute)}")
        case AtALoss():
            return Step("Did not know how to go on")
        case LookedUp():
            return Step(f"Looked up {words.name(move.attribute)}")
        case CaseClosed(outcome="accepted"):
            reached = f"Accepted at {move.quality:.2f}, of a possible {move.potential:.2f}"
            return Step(reached, tone="good")
        case CaseClosed():
            return Step("Gave up", tone="bad") if move.outcome == "gave_up" else Step("Moved on")
    return None


def _argument(sent: ArgumentSent, words: Wording) -> Step:
    named = {"false_reason": f"not true: {words.reasons(sent.false_reasons)}"}
    faults = [text for problem, text in (PROBLEMS | named).items() if problem in sent.problems]
    if sent.backwards:
        faults.append(f"backwards: {words.reasons(sent.backwards)}")
    sentences = [f"read as {words.reasons(sent.reasons)}"] if sent.reasons else []
    what = " ".join(f"{capital(sentence)}." for sentence in sentences + faults)
    is_wrong = sent.false_reasons or sent.quality is None
    return Step(what, sent.text, sent.quality, "bad" if is_wrong else "")

"""A student's path through the case in hand, and whether it has stopped leading anywhere."""

from pydantic import BaseModel, Field

from dialogue.arguing.facts import (
    ArgumentSent,
    AtALoss,
    CaseOpened,
    HintTaken,
    Misread,
    Move,
    Unread,
)
from dialogue.core.turn import Turn
from dialogue.core.values import Part, Value
from dialogue.learning.facts import LookedUp
from dialogue.wording import Wording, quoted
from reasoning.answers.paths import MAX_MOVES

SETBACKS_WHEN_STUCK = 3
UNREAD_KEPT = 3
PROGRESS = 0.02
NEARLY_THERE = 0.05

PROBLEMS = {
    "wrong_class": "the wrong class",
    "false_reason": "not true",
    "contradiction": "contradictory",
    "no_better_than_chance": "not clearly better than chance",
    "too_specific": "too specific",
}


class Step(Value):
    move: str
    """Empty for a step that says nothing about the student, such as Rebut's failure to read."""
    words: str


class Headway(BaseModel):
    """How a student is getting on with one case."""

    best: float = 0
    setbacks: int = 0
    """Tries since the argument last improved."""

    @property
    def is_stuck(self) -> bool:
        return self.setbacks >= SETBACKS_WHEN_STUCK

    def count(self, move: Move) -> None:
        match move:
            case ArgumentSent():
                quality = move.quality or 0
                advancing = quality >= min(self.best + PROGRESS, move.potential - NEARLY_THERE)
                useless = "no_better_than_chance" in move.problems
                self.setbacks = 0 if advancing and not useless else self.setbacks + 1
                self.best = max(self.best, quality)
            case AtALoss():
                self.setbacks += 1
            case Misread():
                self.setbacks = max(self.setbacks - 1, 0)


class Trail(Part, Headway, stored_as="desk_trail"):
    case: str = ""
    steps: list[Step] = Field(default_factory=list)
    raised: bool = False
    """The desk hears of a stuck student once a case."""
    unread: list[str] = Field(default_factory=list)
    """The latest messages that Rebut could not read."""


def follow(turn: Turn, move: Move) -> Trail:
    trail = turn.recall(Trail)
    if isinstance(move, CaseOpened):
        return trail if move.case == trail.case else turn.keep(Trail(case=move.case))
    if move.case != trail.case:
        return trail
    if step := _step(turn.words, move):
        trail.steps = [*trail.steps, step][-MAX_MOVES:]
    if isinstance(move, Unread):
        trail.unread = [*trail.unread, move.text][-UNREAD_KEPT:]
    trail.count(move)
    return trail


def _step(words: Wording, move: Move) -> Step | None:
    match move:
        case ArgumentSent():
            return _argument(words, move)
        case HintTaken():
            name = words.name(move.attribute)
            return Step(move=f"hint:{move.rung}", words=f"took hint {move.rung} on {name}")
        case AtALoss():
            return Step(move="at_a_loss", words="did not know how to go on")
        case Unread():
            return Step(move="", words=f"wrote {quoted(move.text)}, unread")
        case Misread():
            return Step(move="", words="said I had misread that")
        case LookedUp(attribute=term):
            return Step(move=f"looked_up:{term}", words=f"looked up {words.name(term)}")
    return None


def _argument(words: Wording, sent: ArgumentSent) -> Step:
    problem = next((problem for problem in PROBLEMS if problem in sent.problems), None)
    culprits = sent.false_reasons or sent.backwards or sent.reasons
    attributes = ",".join(sorted({reason.attribute for reason in culprits}))
    score = "" if sent.quality is None else f"{sent.quality:.2f}"
    outcome = ", ".join(filter(None, (score, problem and PROBLEMS[problem])))
    return Step(
        move=problem if problem == "wrong_class" else f"{problem or 'argued'}:{attributes}",
        words=f"{words.reasons(sent.reasons)} → {outcome}",
    )

"""A student's records in brief. Both summaries here are folds over the records, in order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self
from zlib import crc32

from pydantic import Field, TypeAdapter

from dialogue.arguing.facts import (
    ArgumentSent,
    AtALoss,
    CaseClosed,
    CaseOpened,
    HintTaken,
    Misread,
    Unread,
)
from dialogue.arguing.phrasebook import LONGEST_PHRASE, phrase_of
from dialogue.core.effects import Fact
from dialogue.desk.trail import Headway
from dialogue.learning.facts import QuestionAnswered
from dialogue.teaching.goals import is_explained
from dialogue.writing.state import ParagraphWritten
from reasoning.reasons import Reason

SUMMARISED: dict[str, type[Fact]] = {
    kind.stored_as: kind
    for kind in (
        ArgumentSent,
        AtALoss,
        CaseClosed,
        CaseOpened,
        HintTaken,
        Misread,
        ParagraphWritten,
        QuestionAnswered,
        Unread,
    )
}

RECENT_ARGUMENTS = 6
RECENT_CASES = 4
FAR_SHORT = 0.2
"""Below its potential by this much, an accepted argument was left half done."""

Fault = Literal["", "false_reason", "wrong_class", "backwards"]
Ending = Literal["sound", "hinted", "weak", "gave_up"]
SlipKind = Literal["false", "backwards", "unread", "misread"]

REASON = TypeAdapter(Reason)
DIRECTIONS: dict[str, Literal["high", "low"]] = {">": "high", ">=": "high", "<": "low", "<=": "low"}


class StudentStanding(Headway):
    """It holds none of the student's own words."""

    arguments: int = 0
    explained: int = 0
    """Cases that would count toward an assignment."""
    given_up: int = 0
    hints: int = 0
    paragraphs: int = 0
    accepted: dict[str, float] = Field(default_factory=dict)
    """By case, the best quality accepted. So repeating a case adds nothing."""
    last_active: float | None = None
    case: str = ""
    """The open one."""
    unread_in_a_row: int = 0
    faults: tuple[Fault, ...] = ()
    """Of the latest arguments."""
    last_text: int | None = None
    """A checksum of the latest argument's."""
    endings: tuple[Ending, ...] = ()
    """Of the latest cases."""

    @classmethod
    def of(cls, stored: Iterable[str]) -> Self:
        """From a student's stored standings: none, one, or one for each merged account."""
        parts = [cls.model_validate_json(each) for each in stored] or [cls()]
        *others, latest = sorted(parts, key=lambda part: part.last_active or 0)
        for other in others:
            latest.arguments += other.arguments
            latest.explained += other.explained
            latest.given_up += other.given_up
            latest.hints += other.hints
            latest.paragraphs += other.paragraphs
            for case, quality in other.accepted.items():
                latest.accepted[case] = max(quality, latest.accepted.get(case, 0))
        return latest

    @property
    def mean_quality(self) -> float | None:
        return sum(self.accepted.values()) / len(self.accepted) if self.accepted else None

    def is_disowned_by(self, fact: Fact) -> bool:
        """Whether it takes back the latest argument, and not a later message left unscored."""
        return isinstance(fact, Misread) and _checksum(fact.text) == self.last_text

    def take_in(self, fact: Fact, at: float) -> None:
        self.last_active = at
        match fact:
            case CaseOpened() if fact.case != self.case:
                self._turn_to(fact.case)
            case ArgumentSent():
                self._argue(fact)
            case CaseClosed():
                self._close(fact)
            case AtALoss():
                self.count(fact)
            case Unread():
                self.unread_in_a_row = fact.in_a_row
            case Misread() if self.is_disowned_by(fact):
                self.last_text, self.faults = None, self.faults[:-1]
                self.count(fact)
            case HintTaken():
                self.hints += 1
            case ParagraphWritten():
                self.paragraphs += 1

    def _turn_to(self, case: str) -> None:
        self.case, self.best, self.setbacks, self.unread_in_a_row = case, 0, 0, 0

    def _argue(self, sent: ArgumentSent) -> None:
        self.arguments += 1
        self.faults = (*self.faults, _fault(sent))[-RECENT_ARGUMENTS:]
        self.last_text = _checksum(sent.text)
        if sent.case != self.case:  # in a group's round
            return
        self.count(sent)
        self.unread_in_a_row = 0

    def _close(self, closed: CaseClosed) -> None:
        if closed.outcome == "accepted":
            best = max(round(closed.quality, 4), self.accepted.get(closed.case, 0))
            self.accepted[closed.case] = best
        self.explained += is_explained(closed)
        self.given_up += closed.outcome == "gave_up"
        if closed.outcome != "skipped" or self.setbacks:  # browsing is not giving up
            self.endings = (*self.endings, _ending(closed))[-RECENT_CASES:]
        self._turn_to("")


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _fault(sent: ArgumentSent) -> Fault:
    if "wrong_class" in sent.problems:
        return "wrong_class"
    return "false_reason" if sent.false_reasons else "backwards" if sent.backwards else ""


def _ending(closed: CaseClosed) -> Ending:
    if closed.outcome != "accepted":
        return "gave_up"
    if closed.quality < closed.potential - FAR_SHORT:
        return "weak"
    return "hinted" if closed.hinted else "sound"


@dataclass(frozen=True)
class Slip:
    """Something that went wrong, spelt alike for everyone to whom it happens."""

    kind: SlipKind
    phrase: str
    """The student's words, or a reason as JSON."""


def slips_in(fact: Fact) -> list[Slip]:
    match fact:
        case ArgumentSent():
            false = [Slip("false", _gist(reason)) for reason in fact.false_reasons]
            return false + [Slip("backwards", _gist(reason)) for reason in fact.backwards]
        case Unread() | Misread() if phrase := phrase_of(fact.text)[:LONGEST_PHRASE]:
            return [Slip("unread" if isinstance(fact, Unread) else "misread", phrase)]
    return []


def _gist(reason: Reason) -> str:
    """Debt over 2m and debt over 3m are the same mistake: high debt."""
    if reason.op in DIRECTIONS:
        reason = Reason(reason.attribute, DIRECTIONS[reason.op])
    return REASON.dump_json(reason).decode()

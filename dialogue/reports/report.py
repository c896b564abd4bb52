"""A class as its instructors see it, on the pages, in the chat and in the gradebook."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from dialogue.exam.state import Results
from dialogue.reports.concerns import SILENCE, Concern
from dialogue.reports.standing import REASON, SlipKind, StudentStanding
from dialogue.teaching.goals import Assignment
from dialogue.wording import Wording, capital

SCORE_BANDS = 10


@dataclass(frozen=True)
class StudentReport:
    id: int
    name: str
    number: str
    removed: bool
    joined_at: float
    forgotten_at: float | None
    standing: StudentStanding
    concerns: Sequence[Concern]
    known: Mapping[str, float]
    """By concept of the course as it is now; empty until the student model has met them."""
    status: Mapping[str, str]
    finished: bool
    exam: Results

    @property
    def mastered(self) -> int:
        return sum(status == "mastered" for status in self.status.values())

    @property
    def is_stuck(self) -> bool:
        return bool(self.concerns) and not self.concerns[0].is_absence


@dataclass(frozen=True)
class ConceptReport:
    id: str
    name: str
    students: Counter[str]
    """How many have each status."""
    mean_known: float | None


@dataclass(frozen=True)
class ExamReport:
    sat: int
    pretested: int
    mean_pretest: float | None
    mean_final: float | None
    """Of each student's best."""
    paired: int
    """How many have both a pre-test and a final."""
    mean_gain: float | None
    mean_normalised_gain: float | None
    bands: tuple[int, ...]
    """How many best finals fall in each tenth of the scale."""


@dataclass(frozen=True)
class SlipTally:
    kind: SlipKind
    phrase: str
    students: int
    times: int

    def worded(self, words: Wording) -> str:
        if self.kind in ("unread", "misread"):
            return self.phrase
        return capital(words.reason(REASON.validate_json(self.phrase)))


@dataclass(frozen=True)
class Homework:
    assignment: Assignment
    completed: Mapping[int, float]
    """When each student completed it."""

    def outcome(self, student: int, now: float) -> str:
        due_at = self.assignment.due_at
        if student in self.completed:
            return "done" if self.completed[student] <= due_at else "late"
        return "not yet" if now <= due_at else "missed"


@dataclass(frozen=True)
class ClassReport:
    now: float
    words: Wording
    concept_ids: Sequence[str]
    everyone: Sequence[StudentReport]
    """By name, removed students included."""

    @cached_property
    def students(self) -> list[StudentReport]:
        return [student for student in self.everyone if not student.removed]

    @cached_property
    def stuck(self) -> list[StudentReport]:
        """Those with the most signs first, and among them the latest at work."""
        return sorted(
            (student for student in self.students if student.is_stuck),
            key=lambda student: (
                -sum(not concern.is_absence for concern in student.concerns),
                -(student.standing.last_active or 0),
            ),
        )

    @cached_property
    def absent(self) -> list[StudentReport]:
        return [student for student in self.students if student.concerns and not student.is_stuck]

    @property
    def active(self) -> int:
        since = self.now - SILENCE
        return sum((student.standing.last_active or since) > since for student in self.students)

    @property
    def finished(self) -> int:
        return sum(student.finished for student in self.students)

    @property
    def arguments(self) -> int:
        return sum(student.standing.arguments for student in self.students)

    @property
    def accepted(self) -> int:
        return sum(len(student.standing.accepted) for student in self.students)

    @cached_property
    def concepts(self) -> list[ConceptReport]:
        return [
            ConceptReport(
                concept,
                capital(self.words.name(concept)),
                Counter(student.status.get(concept, "new") for student in self.students),
                _mean(student.known.get(concept) for student in self.students),
            )
            for concept in self.concept_ids
        ]

    @property
    def hardest(self) -> list[ConceptReport]:
        """By how many have met a concept and not mastered it."""
        met = (concept for concept in self.concepts if concept.students["learning"])
        return sorted(met, key=lambda concept: (-concept.students["learning"], concept.mean_known))

    @cached_property
    def exam(self) -> ExamReport:
        results = [student.exam for student in self.students]
        finals = [best for each in results if (best := each.best)]
        pretests = [each.pretest.share for each in results if each.pretest]
        gains = [gain for each in results if (gain := each.gain)]
        bands = Counter(min(s.right * SCORE_BANDS // s.total, SCORE_BANDS - 1) for s in finals)
        return ExamReport(
            sat=len(finals),
            pretested=len(pretests),
            mean_pretest=_mean(pretests),
            mean_final=_mean(score.share for score in finals),
            paired=len(gains),
            mean_gain=_mean(gain.points for gain in gains),
            mean_normalised_gain=_mean(gain.normalised for gain in gains),
            bands=tuple(bands[band] for band in range(SCORE_BANDS)),
        )


def _mean(values: Iterable[float | None]) -> float | None:
    present = [value for value in values if value is not None]
    return fmean(present) if present else None

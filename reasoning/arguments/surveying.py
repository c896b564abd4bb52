"""The work done once per course version: which cases are hard, and which can be explained."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import count
from typing import Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from reasoning.arguments.explaining import Explanation, explain
from reasoning.course import Cases, Course
from reasoning.errors import InputError
from reasoning.rules import cross_validated_errors
from reasoning.rules.evidence import Evidence
from reasoning.rules.validation import FOLDS, REPEATS

FORMAT = 1
USUAL_GAIN_SHARE = 2 / 3
STRAIN_ALLOWED = 0.02
DOUBTED = 0.5
REFUTED = 0.1
"""A case is noise if cross-validation gives its class less than this share of its prior."""
MOST_CANDIDATES, FEWEST_CANDIDATES = 2000, 200
CANDIDATE_CELLS = 1_500_000_000
"""Candidate cases times the cells of the table, which is what explaining them costs."""


_EXPLANATIONS = TypeAdapter(dict[str, Explanation])


@dataclass(frozen=True, eq=False)
class Survey:
    ids: NDArray[np.str_]
    """The practice cases, in the order of the rows of `errors` and `teaches`."""
    errors: NDArray[np.float64]
    best: Mapping[str, Explanation]
    """For the explainable cases only."""
    concepts: tuple[str, ...]
    teaches: NDArray[np.bool_]
    """Whether a concept (column) does real work in a near-best sound argument for a case (row)."""

    @property
    def explainable(self) -> NDArray[np.bool_]:
        return np.isin(self.ids, list(self.best))

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        np.savez_compressed(
            buffer,
            format=FORMAT,
            ids=self.ids.astype(str),
            errors=self.errors,
            best=np.frombuffer(_EXPLANATIONS.dump_json(dict(self.best)), dtype=np.uint8),
            concepts=np.array(self.concepts, dtype=str),
            teaches=self.teaches,
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        try:
            with np.load(BytesIO(data), allow_pickle=False) as stored:
                if stored["format"] <= FORMAT:
                    best = _EXPLANATIONS.validate_json(stored["best"].tobytes())
                    concepts = tuple(stored["concepts"].tolist())
                    return cls(stored["ids"], stored["errors"], best, concepts, stored["teaches"])
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise InputError("The stored survey of this course is damaged.") from error
        raise InputError("This course was surveyed by a newer Rebut. Upgrade Rebut to use it.")


def survey(
    course: Course, seed: int = 0, progress: Callable[[float], object] | None = None
) -> Survey:
    """`progress` is told the share done, from 0 to 1."""
    cases, concepts = course.practice, course.spec.concepts
    report, fits = progress or (lambda share: None), count(1)
    errors = cross_validated_errors(
        cases, seed=seed, on_fit=lambda: report(next(fits) / (2 * REPEATS * FOLDS))
    )

    evidence, rows = Evidence(cases), candidates(cases, errors)
    found: dict[int, Explanation] = {}
    teaches = np.zeros((len(cases), len(concepts)), dtype=bool)
    for done, row in enumerate(rows, start=1):
        if explanation := explain(evidence, str(cases.ids[row]), concepts):
            found[row] = explanation
            teaches[row] = [concept in explanation.teaches for concept in concepts]
        report((1 + done / len(rows)) / 2)

    noise = _noise(cases, errors, found)
    teaches[sorted(noise)] = False
    explained = {str(cases.ids[row]): best for row, best in found.items() if row not in noise}
    return Survey(cases.ids, errors, explained, concepts, teaches)


def shortfalls(errors: NDArray[np.float64]) -> NDArray[np.float64]:
    """The probability not given to the right class, from Brier errors. Exact for two classes."""
    return np.sqrt(errors / 2)


def candidates(cases: Cases, errors: NDArray[np.float64]) -> list[int]:
    """The rows to explain: all, or in a big table a sample that is densest among the hardest."""
    affordable = CANDIDATE_CELLS // cases.values.size
    wanted = min(max(affordable, FEWEST_CANDIDATES), MOST_CANDIDATES)
    if len(cases) <= wanted:
        return list(range(len(cases)))
    ranked = np.argsort(-errors, kind="stable")
    spread = np.linspace(0, 1, wanted) ** 2 * (len(cases) - wanted)
    return sorted(ranked[np.arange(wanted) + spread.astype(int)].tolist())


def _noise(cases: Cases, errors: NDArray[np.float64], best: Mapping[int, Explanation]) -> set[int]:
    """The rows whose best argument falls well short of the median one of their class."""
    rows = np.array(list(best), dtype=np.intp)
    qualities = np.array([explanation.quality for explanation in best.values()])
    beliefs = 1 - shortfalls(errors[rows])
    noise: set[int] = set()
    for label in np.unique(cases.labels[rows]):
        alike = cases.labels[rows] == label
        usual, chance = np.median(qualities[alike]), np.mean(cases.labels == label)
        weak = qualities - chance < USUAL_GAIN_SHARE * (usual - chance)
        # Stretched cuts can be made to fit a mislabelled case, but seldom as cleanly as the rest.
        strained = 1 - qualities > 2 * (1 - usual) + STRAIN_ALLOWED
        refuted = beliefs < REFUTED * chance
        noise.update(rows[alike & (weak | refuted | strained & (beliefs < DOUBTED))].tolist())
    return noise

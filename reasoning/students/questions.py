"""Short direct questions on one concept, for when cases do not bring it up."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reasoning.course import Cases
from reasoning.students.log import Indices
from reasoning.students.parameters import Floats

OPTIONS = 4
SAMPLE = 2000
CLEAR_Z = 2.5
"""A direction is asked only if one class leads the next by this many standard errors."""
STANDINGS = {"low": (0.0, 0.2), "middling": (0.4, 0.6), "high": (0.8, 1.0)}
"""The ranks at which each word is beyond dispute."""


@dataclass(frozen=True)
class Question:
    """By its kind, it asks:

    - `read`: what is the concept's value on `case`?
    - `direction`: what class does `cue` suggest?
    - `standing`: is its value on `case` low, middling or high?
    - `typical`: which of its values is commonest in the class `cue`?
    """

    kind: Literal["read", "direction", "standing", "typical"]
    concept: str
    options: tuple[float | str, ...]
    """Values of the concept, classes or standings."""
    answer: int
    """The right option's position."""
    case: str | None = None
    cue: str | None = None
    """`high` for a number, one of a category's values, or a class."""


def read_question(cases: Cases, concept: str, seed: int) -> Question | None:
    """None if the concept has one value only. Each option is as likely as another to be right."""
    random = np.random.default_rng(seed)
    cases = _sample(cases, concept, random)
    column = cases.column(concept)
    distinct = np.unique(column)
    if len(distinct) < 2:
        return None
    # The middle of each band, so that no two options are a rounding apart.
    bands = np.array_split(distinct, min(OPTIONS, len(distinct)))
    values = [random.choice(band[len(band) // 4 : len(band) - len(band) // 4]) for band in bands]
    owners = [str(random.choice(cases.ids[column == value])) for value in values]
    names = cases.categories.get(concept)
    options = tuple(names[int(value)] if names else float(value) for value in values)
    answer = int(random.integers(len(options)))
    return Question("read", concept, options, answer, case=owners[answer])


def comparing_question(cases: Cases, concept: str, seed: int) -> Question | None:
    """For a concept that is not worked out from others, so that its value is there to be read."""
    random = np.random.default_rng(seed)
    cases = _sample(cases, concept, random)
    return _standing(cases, concept, random) or _typical(cases, concept, random)


def _standing(cases: Cases, concept: str, random: np.random.Generator) -> Question | None:
    if concept in cases.categories:
        return None
    _, which, counts = np.unique(cases.column(concept), return_inverse=True, return_counts=True)
    ranks = (counts.cumsum() - counts / 2)[which] / max(len(cases), 1)
    bands = [cases.ids[(low <= ranks) & (ranks <= high)] for low, high in STANDINGS.values()]
    if not all(map(len, bands)):
        return None
    answer = int(random.integers(len(bands)))
    case = str(random.choice(bands[answer]))
    return Question("standing", concept, tuple(STANDINGS), answer, case=case)


def _typical(cases: Cases, concept: str, random: np.random.Generator) -> Question | None:
    values, which = np.unique(cases.column(concept), return_inverse=True)
    names = cases.categories.get(concept)
    for label in random.permutation(np.unique(cases.labels)):
        counts = np.bincount(which[cases.labels == label], minlength=len(values))
        rarer = random.permutation(np.flatnonzero(counts < counts.max()))[: OPTIONS - 1]
        if len(rarer):
            shown = sorted([counts.argmax(), *rarer])
            options = tuple(names[int(value)] if names else float(value) for value in values[shown])
            answer = shown.index(counts.argmax())
            return Question("typical", concept, options, answer, cue=cases.classes[label])
    return None


def direction_question(cases: Cases, concept: str) -> Question | None:
    """None if the table gives no clear answer."""
    cases = _sample(cases, concept, np.random.default_rng(0))
    column = cases.column(concept)
    if len(np.unique(cases.labels)) < 2:
        return None
    if concept in cases.categories:
        cues = {cases.categories[concept][int(code)]: column == code for code in np.unique(column)}
    else:
        above = column > np.median(column)
        cues = {"high": above if above.any() else column == column.max()}
    scores = {cue: _excess(cases, np.flatnonzero(holds)) for cue, holds in cues.items()}
    leads = {cue: np.diff(np.sort(z))[-1] / 2 for cue, z in scores.items()}
    cue = max(leads, key=leads.__getitem__)
    if leads[cue] < CLEAR_Z:
        return None
    return Question("direction", concept, cases.classes, int(scores[cue].argmax()), cue=cue)


def _sample(cases: Cases, concept: str, random: np.random.Generator) -> Cases:
    rows = np.flatnonzero(~np.isnan(cases.column(concept)))
    return cases.take(random.choice(rows, min(SAMPLE, len(rows)), replace=False))


def _excess(cases: Cases, rows: Indices) -> Floats:
    """How over-represented each class is among `rows`, in standard errors."""
    shares = np.bincount(cases.labels, minlength=len(cases.classes)) / len(cases)
    counts = np.bincount(cases.labels[rows], minlength=len(cases.classes))
    variance = len(rows) * shares * (1 - shares) * (1 - len(rows) / len(cases))
    return np.asarray((counts - len(rows) * shares) / np.sqrt(np.maximum(variance, 1)))

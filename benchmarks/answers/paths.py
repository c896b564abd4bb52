"""Stuck paths of simulated students."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from benchmarks.answers.streams import SEEDS, Stream, online, show
from benchmarks.stuck_students import StuckStudent, simulate
from reasoning.answers.catalog import Answer
from reasoning.answers.markov import MarkovModels
from reasoning.answers.matcher import Demonstration
from reasoning.answers.paths import PathMatcher

STUCK_CLASS = 600
UNSEEN = 500


def report() -> None:
    print("Stuck paths of simulated students: answered, at precision")
    in_a_batch(70)
    in_a_batch(500)
    online(PathMatcher(), [stuck_class(seed) for seed in SEEDS])


def path_matcher(students: Sequence[StuckStudent], causes: list[str]) -> PathMatcher:
    return PathMatcher(
        [Answer(number, approved=True) for number in range(len(causes))],
        [Demonstration(n, causes.index(s.cause), s.moves) for n, s in enumerate(students)],
    )


def in_a_batch(demonstrated: int) -> None:
    """Batch learning, beside equation 5 with the paper's one threshold for each model."""
    results = []
    for seed in SEEDS:
        students = simulate(demonstrated + UNSEEN, seed)
        known, unseen = students[:demonstrated], students[demonstrated:]
        causes = sorted({student.cause for student in known})
        actions = np.array([causes.index(student.cause) for student in known])
        models = MarkovModels([s.moves for s in known], actions, np.ones(len(known), dtype=bool))
        thresholds = [
            models.reclassify(action, held_out=False).likelihood[actions == action].min()
            for action in range(len(causes))
        ]
        matcher = path_matcher(known, causes)
        for student in unseen:
            fits = models.classify(student.moves)
            kind = "complete" if fits.complete.any() else "partial"
            likelihood = fits.likelihood * (fits.complete if kind == "complete" else fits.partial)
            best = int(likelihood.argmax())
            paper = best if likelihood[best] >= thresholds[best] else None
            for method, given in ("Rebut", matcher.decide(student.moves).answer), ("paper", paper):
                if given is not None:
                    results.append((method, kind, causes[given] == student.cause))
    for (method, kind), right in pd.DataFrame(results).groupby([0, 1])[2]:
        share = len(right) / len(SEEDS) / UNSEEN
        show(f"{demonstrated} shown, {method}, {kind}", f"{share:.1%} at {right.mean():.1%}")


def stuck_class(seed: int) -> Stream:
    students = simulate(STUCK_CLASS, seed)
    return Stream([s.moves for s in students], [s.cause for s in students], [""] * len(students))

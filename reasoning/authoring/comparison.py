"""Cross-validated accuracy of ABCN2 beside other learners: a point of the paper's figure 2."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reasoning.authoring.baselines import cn2, decision_tree, naive_bayes
from reasoning.course import Cases, Course
from reasoning.errors import InputError
from reasoning.rules import Argued, learn
from reasoning.rules.validation import stratified_folds

FOLDS = 5
SAMPLED_CASES = 2000
"""A large table is sampled to this size, and a small one dealt out again to approach it."""
MOST_REPEATS = 3
ABCN2 = "ABCN2"

Learner = Callable[[Cases, Cases], NDArray[np.intp]]


@dataclass(frozen=True)
class Comparison:
    accuracy: dict[str, float]
    """By learner, ABCN2 first."""
    guessing: float
    """The accuracy of always naming the commonest class."""
    cases: int

    @property
    def margin(self) -> float:
        """Half the width of a 95% interval around ABCN2's accuracy."""
        accuracy = self.accuracy[ABCN2]
        return float(1.96 * np.sqrt(accuracy * (1 - accuracy) / self.cases))


def compare(course: Course, arguments: Sequence[Argued] = (), seed: int = 0) -> Comparison:
    """Folds depend only on the cases, so results before and after a change are comparable.

    An argument helps only in the folds that train on its case.
    """
    practice, rng = course.practice, np.random.default_rng(seed)
    if len(practice) < FOLDS:
        raise InputError(f"Measuring accuracy takes at least {FOLDS} practice cases.")
    rows = np.sort(rng.permutation(len(practice))[:SAMPLED_CASES])
    argued = [practice.rows[a.case] for a in arguments if a.case in practice.rows]
    unsampled = np.setdiff1d(np.array(argued, dtype=np.intp), rows)

    def abcn2(training: Cases, tested: Cases) -> NDArray[np.intp]:
        usable = [argument for argument in arguments if argument.case in training.rows]
        return np.asarray(learn(training, usable, seed).probabilities(tested).argmax(axis=1))

    learners: dict[str, Learner] = {
        ABCN2: abcn2,
        "naive Bayes": naive_bayes,
        "decision tree": decision_tree,
        "CN2": cn2,
    }
    right = dict.fromkeys(learners, 0)
    repeats = min(SAMPLED_CASES // len(rows), MOST_REPEATS)
    for _ in range(repeats):
        folds = stratified_folds(practice.labels[rows], FOLDS, rng)
        for fold in range(FOLDS):
            training = practice.take(np.concatenate([rows[folds != fold], unsampled]))
            tested = practice.take(rows[folds == fold])
            for name, predict in learners.items():
                right[name] += int((predict(training, tested) == tested.labels).sum())
    return Comparison(
        accuracy={name: count / (repeats * len(rows)) for name, count in right.items()},
        guessing=float(np.bincount(practice.labels[rows]).max() / len(rows)),
        cases=len(rows),
    )

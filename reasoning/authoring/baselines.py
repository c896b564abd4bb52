"""The learners that the paper sets beside ABCN2. Each predicts the classes of unseen cases."""

import numpy as np
from numpy.typing import NDArray

from reasoning.course import Cases
from reasoning.rules.selectors import Selectors

BAYES_BINS = 4
MIN_LEAF = 2
BEAM, LONGEST, MOST_RULES = 5, 4, 40
MIN_COVERED_SHARE = 0.005

Matrix = NDArray[np.float32]


def naive_bayes(training: Cases, tested: Cases) -> NDArray[np.intp]:
    from sklearn.naive_bayes import CategoricalNB  # Slow to import, and seldom needed.

    def binned(cases: Cases) -> NDArray[np.intp]:
        return np.column_stack(
            [_bins(training, key, cases.column(key)) for key in cases.attributes]
        )

    sizes = [
        1 + max(len(training.categories.get(key, ())), BAYES_BINS) for key in training.attributes
    ]
    model = CategoricalNB(min_categories=sizes).fit(binned(training), training.labels)
    return np.asarray(model.predict(binned(tested)))


def decision_tree(training: Cases, tested: Cases) -> NDArray[np.intp]:
    from sklearn.tree import DecisionTreeClassifier

    selectors = Selectors(training)
    if not len(selectors):
        return np.full(len(tested), np.bincount(training.labels).argmax())
    model = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=MIN_LEAF, random_state=0)
    model.fit(selectors.matrix(training.values).T, training.labels)
    return np.asarray(model.predict(selectors.matrix(tested.values).T))


def cn2(training: Cases, tested: Cases) -> NDArray[np.intp]:
    """Clark and Niblett's ordered rules, by beam search on the Laplace estimate."""
    selectors = Selectors(training)
    holds, tested_holds = selectors.matrix(training.values), selectors.matrix(tested.values)
    truth = np.eye(len(training.classes), dtype=np.float32)[training.labels]
    predicted = np.full(len(tested), -1)
    fewest = max(MIN_LEAF, MIN_COVERED_SHARE * len(training))
    for _ in range(MOST_RULES):
        rule = _best_rule(holds, truth, fewest)
        if not rule:
            break
        covered = holds[rule].min(axis=0) > 0
        claimed = (predicted < 0) & (tested_holds[rule].min(axis=0) > 0)
        predicted[claimed] = truth[covered].sum(axis=0).argmax()
        holds, truth = holds[:, ~covered], truth[~covered]
    default = truth.sum(axis=0).argmax() if len(truth) else np.bincount(training.labels).argmax()
    return np.where(predicted < 0, default, predicted)


def _best_rule(holds: Matrix, truth: Matrix, fewest: float) -> list[int]:
    """The selectors of the best rule, or none if no rule beats guessing the commonest class."""
    cases, classes = truth.shape
    best: list[int] = []
    best_quality = (truth.sum(axis=0).max() + 1) / (cases + classes)
    beam: list[list[int]] = [[]]
    for _ in range(LONGEST):
        scores = []
        for rule in beam:
            covered = holds[rule].prod(axis=0)
            counts = holds @ (truth * covered[:, None])
            size = counts.sum(axis=1)
            narrower = (size >= fewest) & (size < covered.sum())
            scores.append(narrower * (counts.max(axis=1) + 1) / (size + classes))
        quality = np.concatenate(scores)
        top = np.argsort(-quality, kind="stable")[:BEAM].tolist()
        beam = [[*beam[i // len(holds)], i % len(holds)] for i in top if quality[i]]
        if not beam:
            break
        if quality[top[0]] > best_quality:
            best, best_quality = beam[0], quality[top[0]]
    return best


def _bins(training: Cases, attribute: str, values: NDArray[np.float64]) -> NDArray[np.intp]:
    """Categories, or numbers by their quartile, from 1. Zero is missing."""
    known = training.column(attribute)[~np.isnan(training.column(attribute))]
    codes = values
    if attribute not in training.categories:
        edges = np.quantile(known, np.arange(1, BAYES_BINS) / BAYES_BINS) if len(known) else known
        codes = edges.searchsorted(values).astype(float)
    return np.where(np.isnan(values), 0, codes + 1).astype(np.intp)

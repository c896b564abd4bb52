"""Fits the two stages and the tree. Every setting is chosen from the training texts alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import floor

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls
from sklearn.model_selection import GroupKFold, KFold
from sklearn.tree import DecisionTreeRegressor

from reasoning.errors import InputError
from reasoning.writing.examples import Example, nearest_grade
from reasoning.writing.features import NAMES, SIGNS, Floats
from reasoning.writing.model import (
    DIMENSIONS,
    GRADES,
    HIGHEST,
    LOWEST,
    RULE_FEATURES,
    Bound,
    Rule,
    Scale,
    WritingModel,
    diminishing,
)

MIN_TEXTS = 20
FOLDS = 5
SHRINKAGES = (30.0, 100.0, 300.0, 1000.0)
PRIOR_WEIGHT = 0.02
"""Weights shrink toward this, per standard deviation: every feature matters a little."""
TREE_DEPTH = 3
MIN_LEAF_SHARE = 0.04
BACKGROUND_TEXTS = 24
DECIMALS = 5
NEVER = 99.0
"""A cut that no score reaches, for a grade that no grader gave."""

Rows = NDArray[np.intp]


def train(graded: Sequence[Example], ranked: Sequence[Example] = ()) -> WritingModel:
    """`ranked` texts, which were only compared with each other, inform the weights and no more."""
    _check(graded)
    examples = [*graded, *_on_scale_of(graded, ranked)]
    counts = np.array([example.measured.counts for example in examples])
    inputs, overall = diminishing(counts), np.array([example.overall for example in examples])
    lengths = diminishing(np.array([len(example.measured.prose.words) for example in examples]))
    known = len(graded)

    folds = list(_folds(examples))
    errors = {s: _held_out_errors(inputs, overall, lengths, folds, s) for s in SHRINKAGES}
    shrinkage = min(errors, key=lambda s: float(np.mean(errors[s] ** 2)))

    dimensions, columns = {}, []
    for name in DIMENSIONS:
        given = np.array([example.dimensions.get(name, np.nan) for example in graded])
        if np.isfinite(given).sum() >= MIN_TEXTS:
            target = np.r_[np.where(np.isnan(given), overall[:known], given), overall[known:]]
            line = _fit(inputs, target, lengths, SIGNS, shrinkage)
            dimensions[name] = _scale(line, NAMES, inputs[:known], _levels(target[:known]))
            columns.append(line(inputs).clip(LOWEST, HIGHEST))

    stacked = np.column_stack([inputs, *columns])
    line = _second_stage(stacked, overall, lengths, shrinkage)
    scores, levels = line(stacked[:known]), _levels(overall[:known])
    scale = _scale(line, (*NAMES, *dimensions), stacked[:known], levels)
    evenly = np.linspace(0, known - 1, min(known, BACKGROUND_TEXTS) + 2).round().astype(int)[1:-1]
    background = counts[np.argsort(scores, kind="stable")[evenly]].round(2)
    return WritingModel(
        texts=known,
        longest=max(len(example.measured.prose.words) for example in graded),
        error=round(float(np.sqrt(np.mean(errors[shrinkage][:known] ** 2))), DECIMALS),
        spread=round(float(overall[:known].std()), DECIMALS),
        ceilings=dict(zip(NAMES, np.ceil(counts.max(axis=0)).tolist(), strict=True)),
        dimensions=dimensions,
        overall=scale,
        rules=_rules(counts[:known], scores, scale, levels),
        background=dict(zip(NAMES, map(tuple, background.T.tolist()), strict=True)),
    )


def _check(graded: Sequence[Example]) -> None:
    if len(graded) < MIN_TEXTS:
        raise InputError(f"Training needs at least {MIN_TEXTS} graded texts; found {len(graded)}.")
    if len({example.grade for example in graded}) < 2:
        raise InputError("All the texts have the same grade, so there is nothing to learn.")


def _on_scale_of(graded: Sequence[Example], ranked: Sequence[Example]) -> list[Example]:
    """Gives the ranked texts the mean and the spread of the graded ones."""
    if not ranked:
        return []
    scores = np.array([example.overall for example in graded])
    ranks = np.array([example.overall for example in ranked])
    rescaled = scores.mean() + scores.std() * (ranks - ranks.mean()) / (ranks.std() or 1.0)
    return [
        replace(example, overall=score) for example, score in zip(ranked, rescaled, strict=True)
    ]


@dataclass(frozen=True)
class _Line:
    intercept: float
    weights: Floats

    def __call__(self, inputs: Floats) -> Floats:
        return self.intercept + inputs @ self.weights


def _fit(
    inputs: Floats,
    target: Floats,
    lengths: Floats,
    signs: Floats,
    shrinkage: float,
    prior: float = PRIOR_WEIGHT,
) -> _Line:
    """Ridge regression toward `prior`, in which each weight keeps its sign or is zero.

    Each text counts twice: as it is, and by how it differs from what is usual at its length.
    """
    centre, spread = inputs.mean(axis=0), inputs.std(axis=0)
    unit = np.divide(signs, spread, out=np.zeros(len(signs)), where=spread > 1e-9)
    texts = np.column_stack([(inputs - centre) * unit, target - target.mean()])
    extent = (lengths - lengths.mean())[:, None]
    usual = extent @ np.linalg.lstsq(extent, texts)[0]
    pull = np.sqrt(shrinkage) * np.column_stack([np.eye(len(signs)), np.full(len(signs), prior)])
    rows = np.vstack([texts, texts - usual, pull])
    strengths, _ = nnls(rows[:, :-1], rows[:, -1])
    weights = strengths * unit
    return _Line(float(target.mean() - centre @ weights), weights)


def _second_stage(stacked: Floats, overall: Floats, lengths: Floats, shrinkage: float) -> _Line:
    """Starts from the dimensions' mean, and learns what they and the features add to it."""
    extra = stacked.shape[1] - len(NAMES)
    if not extra:
        return _fit(stacked, overall, lengths, SIGNS, shrinkage)
    mean = np.r_[np.zeros(len(NAMES)), np.full(extra, 1 / extra)]
    signs = np.r_[SIGNS, np.ones(extra)]
    rest = _fit(stacked, overall - stacked @ mean, lengths, signs, shrinkage, prior=0)
    return _Line(rest.intercept, mean + rest.weights)


def _folds(examples: Sequence[Example]) -> Iterator[tuple[Rows, Rows]]:
    """Holds out whole topics where there are enough of them."""
    topics = [example.topic for example in examples]
    if len(set(topics)) >= FOLDS:
        yield from GroupKFold(FOLDS).split(topics, groups=topics)
    else:
        yield from KFold(FOLDS, shuffle=True, random_state=0).split(topics)


def _held_out_errors(
    inputs: Floats,
    target: Floats,
    lengths: Floats,
    folds: Sequence[tuple[Rows, Rows]],
    shrinkage: float,
) -> Floats:
    errors = np.zeros(len(target))
    for seen, unseen in folds:
        line = _fit(inputs[seen], target[seen], lengths[seen], SIGNS, shrinkage)
        errors[unseen] = line(inputs[unseen]) - target[unseen]
    return errors


def _levels(scores: Floats) -> Rows:
    return np.array([GRADES.index(nearest_grade(score)) for score in scores])


def _scale(line: _Line, names: Sequence[str], inputs: Floats, levels: Rows) -> Scale:
    """Cuts the scores so that each grade is given as often as the graders gave it."""
    shares = np.cumsum(np.bincount(levels, minlength=len(GRADES)))[:-1] / len(levels)
    cuts = np.quantile(line(inputs), shares).round(DECIMALS)
    low, high = np.select([shares == 0, shares == 1], [-NEVER, NEVER], cuts).tolist()
    weights = dict(zip(names, (line.weights.round(DECIMALS) + 0.0).tolist(), strict=True))
    return Scale(intercept=round(line.intercept, DECIMALS), weights=weights, cuts=(low, high))


def _rules(counts: Floats, scores: Floats, scale: Scale, levels: Rows) -> tuple[Rule, ...]:
    """A small tree that imitates the model. Like the model, it never rewards a fault."""
    tree = DecisionTreeRegressor(
        max_depth=TREE_DEPTH, min_samples_leaf=MIN_LEAF_SHARE, monotonic_cst=SIGNS, random_state=0
    )
    told = np.where(np.isin(NAMES, RULE_FEATURES), counts, 0)
    imitated = np.searchsorted(scale.cuts, scores)
    # Weighted, so that the rare high grade gets rules of its own.
    tree.fit(told, imitated, sample_weight=1 / np.sqrt(np.bincount(imitated)[imitated]))
    nodes, leaf_of = tree.tree_, tree.apply(told)

    def leaves(node: int, bounds: dict[str, Bound]) -> Iterator[Rule]:
        if nodes.children_left[node] < 0:
            grade, given = GRADES[round(nodes.value[node].item())], levels[leaf_of == node]
            agreeing = int(np.sum(given == GRADES.index(grade)))
            yield Rule(
                bounds=tuple(bounds.values()), grade=grade, agreeing=agreeing, texts=len(given)
            )
            return
        name, most = NAMES[nodes.feature[node]], floor(nodes.threshold[node])
        bound = bounds.get(name, Bound(feature=name))
        below = bound.model_copy(update={"at_most": most})
        above = bound.model_copy(update={"at_least": most + 1})
        yield from leaves(nodes.children_left[node], bounds | {name: below})
        yield from leaves(nodes.children_right[node], bounds | {name: above})

    return tuple(leaves(0, {}))

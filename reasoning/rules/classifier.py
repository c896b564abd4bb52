"""ABCN2 as a scikit-learn classifier."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from reasoning.course import Cases
from reasoning.errors import InputError
from reasoning.reasons import Condition, Reason
from reasoning.rules.evidence import Evidence
from reasoning.rules.induction import learn
from reasoning.rules.model import Argued


@dataclass(frozen=True)
class Argument:
    """The row at this position has its class because of some reasons, and despite others."""

    row: int
    because: Sequence[Reason] = ()
    despite: Sequence[Reason] = ()


class ABCN2Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Unordered probabilistic rules, found in `rules_` after fitting.

    A DataFrame's non-numeric columns are categories, and any value may be missing. Reasons name
    a column by its name, or by `x0`, `x1`... if the columns have none.
    """

    def __init__(self, random_state: int | np.random.RandomState | None = 0) -> None:
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, arguments: Sequence[Argument] = ()) -> Self:
        self._categories = _categories(X)
        values, targets = validate_data(
            self, self._encode(X), y, dtype=np.float64, ensure_all_finite="allow-nan"
        )
        check_classification_targets(targets)
        self.classes_, labels = np.unique(targets, return_inverse=True)
        cases = self._cases(values, labels)
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        self.rule_set_ = learn(cases, _ground(cases, arguments), seed)
        self.rules_ = self.rule_set_.rules
        return self

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        check_is_fitted(self)
        values = validate_data(
            self, self._encode(X), reset=False, dtype=np.float64, ensure_all_finite="allow-nan"
        )
        return self.rule_set_.probabilities(self._cases(values, np.full(len(values), -1)))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _encode(self, X: ArrayLike) -> ArrayLike:
        if not self._categories:
            return X
        frame = X.copy() if isinstance(X, pd.DataFrame) else pd.DataFrame(np.asarray(X, object))
        for position, names in self._categories.items():
            if position < frame.shape[1]:
                column = frame.iloc[:, position]
                codes = pd.Index(names, dtype=str).get_indexer(pd.Index(_as_text(column)))
                frame.isetitem(position, np.where(column.isna(), np.nan, codes))
        return frame

    def _cases(self, values: NDArray[np.float64], labels: NDArray[np.intp]) -> Cases:
        names = tuple(getattr(self, "feature_names_in_", (f"x{i}" for i in range(values.shape[1]))))
        return Cases(
            ids=np.arange(len(values)).astype(str),
            attributes=names,
            values=np.asfortranarray(values),
            categories={names[position]: known for position, known in self._categories.items()},
            classes=tuple(map(str, self.classes_)),
            labels=labels,
        )


def _categories(X: ArrayLike) -> Mapping[int, tuple[str, ...]]:
    if not isinstance(X, pd.DataFrame):
        return {}
    return {
        position: tuple(sorted(_as_text(column.dropna()).unique()))
        for position, (_, column) in enumerate(X.items())
        if not pd.api.types.is_numeric_dtype(column.infer_objects())
    }


def _as_text(column: "pd.Series[Any]") -> "pd.Series[str]":
    return column.astype(object).astype(str)


def _ground(cases: Cases, arguments: Sequence[Argument]) -> list[Argued]:
    if not arguments:
        return []
    evidence = Evidence(cases)

    def condition(row: int, reason: Reason) -> Condition:
        if clause := evidence.ground(str(row), reason):
            return clause.condition
        raise InputError(f"{reason} is false of row {row}.")

    return [
        Argued(
            str(argument.row),
            tuple(condition(argument.row, reason) for reason in argument.because),
            tuple(condition(argument.row, reason) for reason in argument.despite),
        )
        for argument in arguments
    ]

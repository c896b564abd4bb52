from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Cases:
    """A table of cases as numbers. A category is its position in `categories`; NaN is missing."""

    ids: NDArray[np.str_]
    attributes: tuple[str, ...]
    values: NDArray[np.float64]
    """A row per case and a column per attribute."""
    categories: Mapping[str, tuple[str, ...]]
    """Each categorical attribute's values. Numeric attributes are absent."""
    classes: tuple[str, ...]
    labels: NDArray[np.intp]
    """Each case's position in `classes`."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each case id."""
        return {case: row for row, case in enumerate(self.ids.tolist())}

    def column(self, attribute: str) -> NDArray[np.float64]:
        return self.values[:, self.attributes.index(attribute)]

    def value(self, case: str, attribute: str) -> float | str | None:
        number = float(self.column(attribute)[self.rows[case]])
        if np.isnan(number):
            return None
        return self.categories[attribute][int(number)] if attribute in self.categories else number

    def label(self, case: str) -> str:
        return self.classes[int(self.labels[self.rows[case]])]

    def take(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> Self:
        values = np.asfortranarray(self.values[rows])
        return replace(self, ids=self.ids[rows], values=values, labels=self.labels[rows])

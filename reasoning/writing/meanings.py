"""How near two sets of ideas are in meaning, by a bundled table of word vectors.

It is how a sentence on "homosexuality" is seen to belong to "gay marriage", with no word shared.
"""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

TABLE = files(__package__) / "meanings.npz"

Gist = NDArray[np.float64]
"""A direction of meaning: of length 1, or zeros when no word was known."""


def gist(ideas: Iterable[str | None]) -> Gist:
    """Of stems, among which the rarer weigh more."""
    rows, vectors, weights = _table()
    known = sorted({rows[idea] for idea in ideas if idea in rows})
    return _unit(weights[known] @ vectors[known])


def nearness(own: Gist, *others: Gist) -> float:
    """The cosine with the others, taken in equal parts. Unrelated gists score about 0."""
    return float(own @ _unit(np.sum(others, axis=0)))


def _unit(vector: Gist) -> Gist:
    return vector / (np.linalg.norm(vector) or 1.0)


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8], NDArray[np.float64]]:
    with TABLE.open("rb") as file, np.load(file) as table:
        rows = {stem: row for row, stem in enumerate(table["stems"].tolist())}
        return rows, table["vectors"], table["weights"]

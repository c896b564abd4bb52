"""Pictures as data. Each medium draws them, or shows their description."""

from dialogue.core.values import Named, Value


class Picture(Named, frozen=True):
    title: str

    def describe(self) -> str:
        """The picture in words, for screen readers and the terminal."""
        raise NotImplementedError


class Spread(Value):
    """One attribute: how each class is spread over it, and where the case stands."""

    name: str
    shown: str
    """The case's value, as text."""
    position: float | None
    """The case's place along the axis, from 0 to 1. None when its value is missing."""
    shares: tuple[tuple[int, ...], ...]
    """For each class, the percentage of its cases in each bin."""
    ticks: tuple[str, ...]
    """The two ends of a numeric axis, or the name of every bin of a categorical one."""
    categorical: bool = False


class Spreads(Picture, stored_as="spreads", frozen=True):
    classes: tuple[str, ...]
    rows: tuple[Spread, ...]

    def describe(self) -> str:
        return "\n".join(f"{row.name}: {row.shown}" for row in self.rows)


class Contrast(Value):
    """One attribute across the compared cases."""

    name: str
    shown: tuple[str, ...]
    positions: tuple[float | None, ...]
    """Each case's rank in the table, from 0 to 1. None for a category or a missing value."""
    argued: bool = False
    """Whether the student's argument uses it."""


class Contrasts(Picture, stored_as="contrasts", frozen=True):
    """A case, always first, beside its counter-examples."""

    classes: tuple[str, ...]
    cases: tuple[str, ...]
    labels: tuple[int, ...]
    """Each case's position in `classes`."""
    rows: tuple[Contrast, ...]

    def describe(self) -> str:
        cases = zip(self.cases, self.labels, strict=True)
        heading = " | ".join(f"{case} ({self.classes[label]})" for case, label in cases)
        return "\n".join([heading, *(f"{r.name}: {' | '.join(r.shown)}" for r in self.rows)])


class Bar(Value):
    name: str
    value: float
    shown: str


class Bars(Picture, stored_as="bars", frozen=True):
    """Horizontal bars. Negative values point left."""

    rows: tuple[Bar, ...]
    full: float | None = None
    """The value of a full bar, if not the largest one."""
    goal: float | None = None

    def describe(self) -> str:
        return "\n".join(f"{row.name}: {row.shown}" for row in self.rows)

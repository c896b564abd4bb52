"""A table made ready for arguing: it grounds reasons and counts the cases they cover."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import isnan

from reasoning.course import Cases
from reasoning.errors import InputError
from reasoning.reasons import Comparison, Condition, Degree, Reason
from reasoning.rules.coverage import satisfies, to_bits
from reasoning.rules.cuts import Cuts

REMEMBERED_CONDITIONS = 4096


@dataclass(frozen=True, eq=False, slots=True)
class Clause:
    """A reason that is true of the case in hand, with the rows it covers as bits."""

    reason: Reason
    condition: Condition
    rows: int


class Evidence:
    """Safe to share between threads."""

    def __init__(self, cases: Cases) -> None:
        self.cases = cases
        self.everyone = (1 << len(cases)) - 1
        self.members = [to_bits(cases.labels == label) for label in range(len(cases.classes))]
        self._cuts = {
            attribute: Cuts(cases.column(attribute), cases.labels)
            for attribute in cases.attributes
            if attribute not in cases.categories
        }
        self._clause = lru_cache(REMEMBERED_CONDITIONS)(self._count)

    def row(self, case: str) -> int:
        if case not in self.cases.rows:
            raise InputError(f"There is no case {case!r} to argue about.")
        return self.cases.rows[case]

    def ground(self, case: str, reason: Reason | Condition) -> Clause | None:
        """The reason as a test, or None if it is false of the case."""
        row, attribute = self.row(case), reason.attribute
        if attribute not in self.cases.attributes:
            raise InputError(f"There is no attribute {attribute!r}.")
        numeric = attribute in self._cuts
        if reason.op in ("high", "low"):
            value = float(self.cases.column(attribute)[row])
            graded = self._graded(attribute, value) if numeric and not isnan(value) else ()
            return next((clause for clause in graded if clause.reason.op == reason.op), None)
        if reason.value is None or numeric == isinstance(reason.value, str):
            return None
        if not numeric and reason.op not in ("=", "!="):
            return None
        clause = self._clause(attribute, reason.op, reason.value, None)
        return clause if clause.rows >> row & 1 else None

    def truths(self, case: str) -> Iterator[Clause]:
        """All that can be said of the case without a number: high, low, or its category."""
        values = self.cases.values[self.row(case)].tolist()
        for attribute, value in zip(self.cases.attributes, values, strict=True):
            if isnan(value):
                continue
            if attribute in self._cuts:
                yield from self._graded(attribute, value)
            else:
                yield self._clause(
                    attribute, "=", self.cases.categories[attribute][int(value)], None
                )

    def _graded(self, attribute: str, value: float) -> Iterator[Clause]:
        cuts = self._cuts[attribute]
        if (cut := cuts.high(value)) is not None:
            yield self._clause(attribute, ">", cut, "high")
        if (cut := cuts.low(value)) is not None:
            yield self._clause(attribute, "<", cut, "low")

    def _count(
        self, attribute: str, op: Comparison, value: float | str, word: Degree | None
    ) -> Clause:
        condition = Condition(attribute, op, value)
        reason = Reason(attribute, word) if word else Reason(attribute, op, value)
        return Clause(reason, condition, to_bits(satisfies(self.cases, condition)))

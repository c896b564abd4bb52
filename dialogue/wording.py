"""A course's classes, cases, figures and reasons, in words."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from reasoning.course import Course
from reasoning.reasons import Condition, Reason
from reasoning.rules import Rule

CURRENCIES = "€$£¥₹"
MAGNITUDES = ((1e9, "bn"), (1e6, "m"), (1e3, "k"))
SHORT_DIGITS, EXACT_DIGITS = 3, 12
CUT_DIGITS = 5
"""A cut with no more digits than this, as the midpoint of two short figures has, is not rounded."""
UNGROUPED_BELOW = 10_000
"""A bare number of four digits may be a year."""
COMPARISONS = {
    ">": "over",
    ">=": "at least",
    "<": "under",
    "<=": "at most",
    "=": "exactly",
    "!=": "other than",
}
METER_CELLS = 10
QUOTE_LENGTH = 80
LABEL_LENGTH = 36
"""What fits on a button on a phone."""


@dataclass(frozen=True)
class Wording:
    course: Course

    def name(self, attribute: str) -> str:
        """Falls back on the id, since old records may name an attribute that has been removed."""
        known = self.course.spec.attributes.get(attribute)
        return known.name if known else attribute

    def label(self, value: str) -> str:
        known = self.course.spec.classes.get(value)
        return (known and known.name) or value

    def stressed(self, label: str) -> str:
        """A class as it is written in a sentence or on a button: `BAD`."""
        return self.label(label).upper()

    def verdict(self, case: str) -> str:
        return self.stressed(self.course.cases.label(case))

    def case(self, case: str) -> str:
        return f"{capital(self.course.spec.noun)} {case}"

    def cases(self, count: int) -> str:
        return counted(count, self.course.spec.noun, self.course.spec.plural)

    @property
    def target(self) -> str:
        return self.course.spec.target_name or self.course.spec.target.replace("_", " ")

    def amount(self, attribute: str, value: float | str | None, *, exact: bool = False) -> str:
        known = self.course.spec.attributes.get(attribute)
        if value is None:
            return "unknown"
        if isinstance(value, str):
            label = known.values.get(value) if known else None
            return (label and label.name) or value
        unit = known.unit if known else ""
        sign = "−" if value < 0 else ""
        if unit and unit in CURRENCIES:
            return f"{sign}{unit}{_money(abs(value), exact)}"
        suffix = {"": "", "fraction": "", "%": "%"}.get(unit, f" {unit}")
        digits = _digits(abs(value), exact)
        if not suffix and abs(value) < UNGROUPED_BELOW:
            digits = digits.replace(",", "")
        return f"{sign}{digits}{suffix}"

    def value(self, case: str, attribute: str, *, exact: bool = False) -> str:
        return self.amount(attribute, self.course.cases.value(case, attribute), exact=exact)

    def reason(self, reason: Reason, grounded: Condition | None = None, case: str = "") -> str:
        """`high debt (over €1.51m)`, `debt over €2m` or `size: small`."""
        name = self.name(reason.attribute)
        if reason.op in ("high", "low"):
            cut = f" ({self._cut(grounded, case)})" if grounded else ""
            return f"{reason.op} {name}{cut}"
        return self._named(reason, self._test(reason, exact=True))

    def condition(self, condition: Condition) -> str:
        return self._named(condition, self._cut(condition))

    def reasons(self, reasons: Iterable[Reason]) -> str:
        return listed(map(self.reason, reasons))

    def rule(self, rule: Rule) -> str:
        """`if ..., then BAD`, marking what Rebut added to the argument that it grew from."""
        argued = rule.argued.conditions if rule.argued else rule.conditions
        conditions = (
            self.condition(condition) + ("" if condition in argued else " (my addition)")
            for condition in rule.conditions
        )
        return f"if {listed(conditions)}, then {self.stressed(rule.label)}"

    @property
    def example(self) -> str:
        """How a reason can be put in this course."""
        cases = self.course.cases
        attribute = (self.course.spec.concepts or cases.attributes)[0]
        categories = cases.categories.get(attribute)
        said = self.amount(attribute, categories[0]) if categories else "high"
        return f"“{self.name(attribute)} is {said}”"

    def _cut(self, cut: Condition, case: str = "") -> str:
        """It is never rounded into the figure that it is said to be above or below."""
        if isinstance(cut.value, str):
            return self._test(cut, exact=True)
        key, finer = cut.attribute, _rounded(cut.value, CUT_DIGITS)
        if finer == cut.value and abs(finer) < UNGROUPED_BELOW:
            return self._test(cut, exact=True)
        own = self.course.cases.value(case, key) if case else None
        if isinstance(own, float) and self.amount(key, own) == self.amount(key, cut.value):
            figure = self.amount(key, _rounded(own, CUT_DIGITS), exact=True)
            return f"{self._test(replace(cut, value=finer), exact=True)}, at {figure}"
        return self._test(cut, exact=False)

    def _named(self, test: Reason | Condition, said: str) -> str:
        joint = ": " if isinstance(test.value, str) and test.op == "=" else " "
        return f"{self.name(test.attribute)}{joint}{said}"

    def _test(self, test: Reason | Condition, *, exact: bool) -> str:
        amount = self.amount(test.attribute, test.value, exact=exact)
        if isinstance(test.value, str) and test.op == "=":
            return amount
        return f"{COMPARISONS[test.op]} {amount}"


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")


def _digits(size: float, exact: bool) -> str:
    if size >= 10**SHORT_DIGITS and not exact:
        return f"{size:,.0f}"
    return f"{_rounded(size, EXACT_DIGITS if exact else SHORT_DIGITS):,.{EXACT_DIGITS}g}"


def _money(size: float, exact: bool) -> str:
    rounded = _rounded(size, SHORT_DIGITS)
    if rounded == size or not exact:
        for magnitude, letter in MAGNITUDES:
            if rounded >= magnitude:
                return _digits(rounded / magnitude, exact=False) + letter
    return _digits(size, exact)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "net debt to EBITDA" its capitals."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = [*items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"• {item}" for item in items)


def meter(share: float) -> str:
    filled = round(share * METER_CELLS)
    return "█" * filled + "░" * (METER_CELLS - filled)


def shortened(text: str, length: int = QUOTE_LENGTH) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def short_label(text: str) -> str:
    return shortened(text, LABEL_LENGTH)


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"

"""A course's classes, cases, figures and reasons, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from reasoning.course import Course
from reasoning.reasons import Condition, Reason

CURRENCIES = "€$£¥₹"
MAGNITUDES = ((1e9, "bn"), (1e6, "m"), (1e3, "k"))
SHORT_DIGITS, EXACT_DIGITS = 3, 12
COMPARISONS = {
    ">": "over",
    ">=": "at least",
    "<": "under",
    "<=": "at most",
    "=": "exactly",
    "!=": "not",
}
METER_CELLS = 10
QUOTE_LENGTH = 80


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

    def verdict(self, case: str) -> str:
        """The case's class, as it is stressed in a sentence: `BAD`."""
        return self.label(self.course.cases.label(case)).upper()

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
        return f"{sign}{_digits(abs(value), exact)}{suffix}"

    def value(self, case: str, attribute: str, *, exact: bool = False) -> str:
        return self.amount(attribute, self.course.cases.value(case, attribute), exact=exact)

    def reason(self, reason: Reason, grounded: Condition | None = None) -> str:
        """`high debt (over €1.51m)`, `debt over €2m` or `size: small`."""
        name = self.name(reason.attribute)
        if reason.op in ("high", "low"):
            cut = f" ({self._test(grounded, exact=False)})" if grounded else ""
            return f"{reason.op} {name}{cut}"
        return self._phrase(reason, exact=True)

    def condition(self, condition: Condition) -> str:
        return self._phrase(condition, exact=False)

    def reasons(self, reasons: Iterable[Reason]) -> str:
        return listed(map(self.reason, reasons))

    def _phrase(self, test: Reason | Condition, *, exact: bool) -> str:
        joint = ": " if isinstance(test.value, str) else " "
        return f"{self.name(test.attribute)}{joint}{self._test(test, exact=exact)}"

    def _test(self, test: Reason | Condition, *, exact: bool) -> str:
        amount = self.amount(test.attribute, test.value, exact=exact)
        if isinstance(test.value, str) and test.op == "=":
            return amount
        return f"{COMPARISONS[test.op]} {amount}"


def _digits(size: float, exact: bool) -> str:
    if size >= 10**SHORT_DIGITS and not exact:
        return f"{size:,.0f}"
    return f"{float(f'{size:.{EXACT_DIGITS if exact else SHORT_DIGITS}g}'):,.{EXACT_DIGITS}g}"


def _money(size: float, exact: bool) -> str:
    rounded = float(f"{size:.{SHORT_DIGITS}g}")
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


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"

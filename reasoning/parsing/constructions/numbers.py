"""Gathers the terms that spell one number: "minus 1,5 mio €", "half a million", "40 %"."""

import re
from collections.abc import Sequence

from reasoning.parsing.english.numerals import COUNTS, FRACTIONS, ORDINALS, SCALES, read_digits
from reasoning.parsing.english.units import UNITS
from reasoning.parsing.terms import (
    JOINTS,
    Bound,
    Quantity,
    Role,
    Term,
    joined,
    role_at,
    roles,
    term_at,
)
from reasoning.parsing.words.splitting import stem

MAX_DIGITS = 24
MAX_TERMS = 12


_COUNT_OF = {stem(word): count for word, count in COUNTS.items()}
_SCALE_OF = {stem(word): scale for word, scale in SCALES.items()}
_PERCENT = {"%", "percent", "pct", "per cent", "percent of"}
_CURRENCY = {"€", "$", "£", "eur"}
_OPENERS = {"-", *map(stem, ["minus", "negative", "point", "hundred", "thousand", "million"])}
_DECADES = {(float(age),) for age in range(20, 100, 10)}
_HOMOPHONES: dict[tuple[str, ...], str] = {
    ("won",): "1",
    ("to",): "2",
    ("too",): "2",
    ("for",): "4",
}
_COMPARING = roles("THAN OVER UNDER AT_LEAST AT_MOST")
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th"}


def read_numbers(terms: Sequence[Term]) -> list[Term]:
    read: list[Term] = []
    index = 0
    terms = [_misheard(terms, at) for at in range(len(terms))]
    while index < len(terms):
        if (ordinal := _ordinal(terms, index)) or not may_be_number(terms[index]):
            read.append(ordinal or terms[index])
            index += 1
            continue
        cursor = _Cursor(terms[index : index + MAX_TERMS], read[-1] if read else None)
        quantity = cursor.quantity()
        if quantity is None:
            read.append(terms[index])
        elif not _is_period(terms, index + cursor.taken):
            spelling = terms[index : index + cursor.taken]
            read.append(_number(spelling, quantity))
        index += cursor.taken if quantity else 1
    return read


def _misheard(terms: Sequence[Term], index: int) -> Term:
    """Dictation ends a sentence with "less than to" and "above for"."""
    number = _HOMOPHONES.get(terms[index].stems)
    if number and role_at(terms, index - 1) in _COMPARING and role_at(terms, index + 1) in JOINTS:
        return terms[index].but(role=Role.UNKNOWN, stems=(number,), guessed=True)
    return terms[index]


def _ordinal(terms: Sequence[Term], index: int) -> Term | None:
    """As in "third class", where the word is not itself a name or a category."""
    term = terms[index]
    count = ORDINALS.get(term.stems[0])
    if count is None or term.attributes or term.values or term.stems[1:]:
        return None
    if (
        role_at(terms, index + 1) not in {Role.NAME, Role.PART, Role.TARGET}
        or terms[index + 1].definite
    ):
        return None
    return term.but(role=Role.NUMBER, bounds=(Bound("=", Quantity((count,))),), shy=True)


def may_be_number(term: Term) -> bool:
    word = term.stems[0]
    if term.role is Role.NAME or len(term.stems) > 1 or (term.values and word in FRACTIONS):
        return False
    is_word = word in _COUNT_OF or word in FRACTIONS or word in _CURRENCY
    return is_word or word[-1].isdigit() or word in _OPENERS


def _is_period(terms: Sequence[Term], index: int) -> bool:
    """Whether the number only counts a cue, as in "sales grew over five years"."""
    return role_at(terms, index) is Role.CUE and terms[index].spells("years")


def _number(spelling: Sequence[Term], quantity: Quantity) -> Term:
    if spelling[-1].spells("+"):
        return joined(spelling, Term(Role.TEST), bounds=(Bound(">=", quantity),))
    if spelling[-1].spells("s"):  # People in their 30s.
        decade = (Bound(">=", quantity), Bound("<", Quantity((quantity.readings[0] + 10,))))
        return joined(spelling, Term(Role.TEST), bounds=decade)
    # "One" is more often a pronoun, and "third" an ordinal.
    shy = spelling[0].stems[0] in {"one", "once", "couple", *FRACTIONS} and len(spelling) == 1
    like = Term(Role.NUMBER, values=spelling[0].values, shy=shy)
    return joined(spelling, like, bounds=(Bound("=", quantity),))


class _Cursor:
    """Walks over the terms at which a number may start."""

    def __init__(self, terms: Sequence[Term], before: Term | None) -> None:
        self._terms = terms
        self._spelling = [" ".join(term.stems) for term in terms]
        self._before = before
        self.taken = 0

    def quantity(self) -> Quantity | None:
        self._take(_CURRENCY)
        sign = -1 if self._take_minus() else 1
        self._take(_CURRENCY)
        quotient = self._quotient()
        readings = quotient or self._and_a_part(self._digits() or self._words())
        is_fraction = bool(readings) and self._peek(-1) in FRACTIONS and readings[0] < 1
        is_fraction |= bool(quotient)
        if is_fraction and self._peek() == "of" and self._peek(1) in _SCALE_OF:
            self.taken += 1
        scale = _SCALE_OF.get(self._peek(), 1) if readings or len(self._peek()) > 4 else 1
        if scale > 1:
            self.taken += 1
            readings = self._and_a_part(readings or (1,))
        elif not readings:
            return None
        percent = self._take(_PERCENT)
        unit = self._unit(is_fraction)
        if is_fraction and scale == 1 and not percent and unit not in UNITS:
            readings, percent = (100 * readings[0],), True
        is_decade = self._peek() == "s" and readings[:1] in _DECADES
        if (is_decade or self._peek() == "+") and self._touches():
            self.taken += 1
        return Quantity(tuple(sign * reading for reading in readings), scale, percent, unit)

    def _peek(self, ahead: int = 0) -> str:
        index = self.taken + ahead
        return self._spelling[index] if 0 <= index < len(self._terms) else ""

    def _touches(self) -> bool:
        return self._terms[self.taken].start == self._terms[self.taken - 1].end

    def _take(self, words: set[str]) -> bool:
        found = self._peek() in words
        self.taken += found
        return found

    def _take_minus(self) -> bool:
        if self._peek() != "-":
            return self._take({"minus", stem("negative")})
        dash, before = self._terms[self.taken], self._before
        is_range = before and before.role is Role.NUMBER and dash.start - before.end <= 1
        self.taken += 1
        if self._peek() and self._touches() and not is_range:
            return True
        self.taken -= 1
        return False

    def _unit(self, is_fraction: bool) -> str:
        """The word after the number. The "m" of "2 m" is taken as a scale, but may be this too."""
        word, term = self._peek(), term_at(self._terms, self.taken)
        is_metres = self._peek(-1) == "m" and word not in UNITS
        has_article = term.start - self._terms[self.taken - 1].end >= len(" a ")
        is_rate = word in UNITS and has_article and not is_fraction  # As in "40 a week".
        is_ordinal = word in _ORDINAL_ENDINGS and self._touches()
        is_unit = term.role is Role.UNIT or (term.role is Role.UNKNOWN and word in UNITS)
        if is_unit or is_ordinal or word in {"time", "x"}:
            self.taken += term.role is not Role.NAME
        return "m" if is_metres else "" if is_rate else word

    def _quotient(self) -> tuple[float, ...]:
        """As in "1/4"."""
        found = re.fullmatch("([1-9]) / ([2-9]|10)", " ".join(map(self._peek, range(3))))
        if not found or int(found[1]) >= int(found[2]):
            return ()
        self.taken += 3
        return (int(found[1]) / int(found[2]),)

    def _and_a_part(self, readings: tuple[float, ...]) -> tuple[float, ...]:
        """As in "2 and a half"."""
        if not readings or self._peek() != "and" or self._peek(1) not in {"half", "quarter"}:
            return readings
        if self._peek(2) == "of":
            return readings
        self.taken += 2
        return (readings[0] + FRACTIONS[self._peek(-1)],)

    def _digits(self) -> tuple[float, ...]:
        text = self._peek()
        if not re.fullmatch(r"[0-9.,]*[0-9]", text) or len(text) > MAX_DIGITS:
            return ()
        self.taken += 1
        while re.fullmatch("[0-9]{1,3}( [0-9]{3})+", f"{text} {self._peek()}"):
            text = f"{text} {self._peek()}"
            self.taken += 1
        return read_digits(text.replace(" ", ""))

    def _words(self) -> tuple[float, ...]:
        count: float | None = self._below_hundred()
        if self._peek() == stem("hundred"):
            self.taken += 1
            count = (count or 1) * 100 + (self._below_hundred() or 0)
        if self._peek() == "point" and self._peek(1) in _COUNT_OF:
            self.taken += 1
            digits = ""
            while (digit := self._below_hundred()) is not None:
                digits += str(digit)
            count = (count or 0) + float(f".{digits}")
        if fraction := FRACTIONS.get(self._peek()):
            self.taken += 1
            count = (count or 1) * fraction
        return () if count is None else (count,)

    def _below_hundred(self) -> int | None:
        count = _COUNT_OF.get(self._peek())
        if count is not None:
            self.taken += 1
            if count >= 20 and 0 < _COUNT_OF.get(self._peek(), 0) < 10:
                count += _COUNT_OF[self._peek()]
                self.taken += 1
        return count

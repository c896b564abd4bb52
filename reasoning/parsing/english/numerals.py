"""The English for numbers."""

import re

from reasoning.parsing.words.phrases import word_list

_ONES = word_list("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
""")
_TENS = word_list("twenty thirty forty fifty sixty seventy eighty ninety")
COUNTS = {word: count for count, word in enumerate(_ONES)}
COUNTS |= {"once": 1, "twice": 2, "couple": 2, "double": 2, "triple": 3}
COUNTS |= {word: 10 * count for count, word in enumerate(_TENS, start=2)}
FRACTIONS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fifth": 1 / 5, "tenth": 1 / 10}
SCALES = {
    **dict.fromkeys(["k", "thousand", "grand", "tsd"], 1e3),
    **dict.fromkeys(["lakh", "lac"], 1e5),
    "crore": 1e7,
    **dict.fromkeys(["m", "million", "millions", "mil", "mill", "mio", "mln", "mn"], 1e6),
    **dict.fromkeys(["b", "bn", "billion"], 1e9),
}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
NUMBER_WORDS = [*COUNTS, *FRACTIONS, *SCALES, "hundred"]


def in_digits(text: str) -> str:
    """Spells "Two year" as "2 year" and "Third" as "3"."""
    return " ".join(str({**COUNTS, **ORDINALS}.get(word, word)) for word in text.lower().split())


def read_digits(text: str) -> tuple[float, ...]:
    """Either mark may be the decimal one, so "1,500" and "1.500" have two readings."""
    groups = re.split("[.,]", text)
    marks = re.findall("[.,]", text)
    whole = float("".join(groups))
    if not marks:
        return (whole,)
    decimal = float("".join(groups[:-1]) + "." + groups[-1])
    if len(set(marks)) > 1:
        return (decimal,)
    if len(marks) > 1:
        return (whole,) if len(groups[-1]) == 3 else ()
    if len(groups[1]) != 3 or len(groups[0]) > 3 or not groups[0].strip("0"):
        return (decimal,)
    return (decimal, whole) if marks == ["."] else (whole, decimal)

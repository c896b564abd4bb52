"""The grammar of short, fixed constructions, written as patterns over roles."""

from collections.abc import Callable, Mapping, Sequence

from reasoning.parsing.constructions import comparisons, idioms
from reasoning.parsing.terms import Term
from reasoning.parsing.words.phrases import PhraseBook, expand, stretches

Rule = Callable[[Sequence[Term]], list[Term]]
"""Gives the terms that stand for those matched, which are the same if it does not apply."""


def _book(rules: Mapping[str, Rule]) -> PhraseBook[Rule]:
    return PhraseBook(
        {tuple(row.lower().split()): rule for rows, rule in rules.items() for row in expand(rows)}
    )


_SIDE = "(MORE|LESS|OVER|UNDER)"
_LIMIT = "(AT_LEAST|AT_MOST)"
_END = "(STOP|COMMA|SO|IS|HAVE|LIKELY)"
_THAN = "[THAN|THEN|THAT|TO|OF]"
_WORD = "[UNKNOWN|NAME|PART|UNIT]"

# Each pass sees what the one before it left.
_PASSES = [
    _book(
        {
            "(MUCH|LITTLE) (MORE|LESS)": idioms.last_word,
            "VERY (HIGH|LOW|MORE|LESS|GOOD|BAD|POSITIVE|NEGATIVE)": idioms.last_word,
            "(MUCH|LITTLE|VERY) (OVER|UNDER|LIKELY|UNLIKELY)": idioms.last_word,
            "(MUCH|MORE|HIGH|BAD) (HIGH|LOW|GOOD|BAD)": idioms.stressed,
            "(MUCH|LITTLE) CUE": idioms.period,
            "NOT THAT NAME": idioms.disowned,
            "(OVER|UNDER|THAN|AT_LEAST|AT_MOST) NUMBER (DASH|TO) NUMBER": comparisons.to_one,
            "IS NOT (HIGH|LOW|GOOD|BAD|NEGATIVE) NAME": idioms.not_the,
            "NAME [IS] NAME": idioms.signed,
            "(HIGH|LOW|GOOD|BAD|MORE) MUCH": idioms.enough,
            "MORE THAN (GOOD|FAIR|MUCH)": idioms.stressed,
            "NAME BETWEEN NAME AND NAME": idioms.ratio_between,
            "NAME BETWEEN NAME": idioms.divided,
            "STOP RELATIVE NAME [COMMA] NAME": idioms.fronted,
            "SWAP NAME (TO|IN)": idioms.swap_for,
        }
    ),
    _book(
        {
            f"{_SIDE} {_THAN} [OF] NUMBER, (HIGH|LOW) THAN NUMBER": comparisons.strict,
            f"{_SIDE} [THAN] (UNKNOWN|GOOD|FAIR|MIDDLE) [OF] NUMBER": comparisons.strict,
            "LITTLE NUMBER": comparisons.short_of,
            "(BETTER|WORSE) THAN NUMBER, NUMBER OR (BETTER|WORSE)": comparisons.judged,
            "(OVER|UNDER) [IS] (GOOD|FAIR)": idioms.beyond_the_norm,
            "(MORE|LESS) (NAME|PART) [UNKNOWN] (THAN|THEN) NUMBER": comparisons.strict,
            "(OVER|UNDER) NAME OF NUMBER": comparisons.strict,
            f"{_SIDE} {_THAN} (OR|AND) (EQUAL|IN) [TO|THAN] NUMBER": comparisons.inclusive,
            f"{_SIDE} [THAN] EQUAL [TO] NUMBER": comparisons.inclusive,
            f"(EQUAL|IN) [TO] (OR|AND) {_SIDE} {_THAN} NUMBER": comparisons.inclusive,
            f"{_LIMIT} [OF] NUMBER, {_LIMIT} (NAME|PART) OF NUMBER": comparisons.inclusive,
            f"BETWEEN [OF|NAME] [OF] NUMBER {_WORD} (AND|TO|DASH) NUMBER": comparisons.between,
            "NUMBER [UNIT] (TO|DASH|AT_MOST) NUMBER": comparisons.between,
            "SHOULD [IS|HAVE] (MORE|LESS|RISE|FALL)": idioms.wished,
            "NUMBER ROWS NUMBER [ROWS], NUMBER OF NUMBER [ROWS]": idioms.statistic,
        }
    ),
    _book(
        {
            f"[EQUAL] [TO] NUMBER {_WORD} {_WORD} (OR|AND) {_SIDE}": comparisons.inclusive,
            f"NUMBER OF (NAME|PART) (OR|AND) {_SIDE}": comparisons.inclusive,
            "NUMBER (OVER|UNDER|AT_LEAST|AT_MOST) (NAME|PART)": comparisons.mirrored,
            "EQUAL [TO] NUMBER": comparisons.equal,
            f"NUMBER {_LIMIT}": comparisons.inclusive,
            f"NUMBER [UNIT] (AND|OR) (RISE|FALL) {_END}": comparisons.onwards,
            "NUMBER AND (STOP|COMMA|SO)": comparisons.plus,
            "ONLY NUMBER": idioms.only,
            "NOT NUMBER": comparisons.not_even,
        }
    ),
    _book(
        {
            "(THAN|RELATIVE) [IN] (NOUN|VALUE|WITH|NOT|BECAUSE)": idioms.baseline,
            "(NUMBER|TEST) OF NAME IS NAME": idioms.share_first,
            "THAN (HIGH|LOW|GOOD|BAD|CLASS|UNKNOWN)": idioms.baseline,
            "(NUMBER|TEST) [OF] ROWS, (NUMBER|TEST) LIKELY": idioms.share_of_cases,
            "(NUMBER|TEST) OF (NOUN|UNKNOWN|VALUE|CLASS)": idioms.share_of_cases,
        }
    ),
]


def apply_patterns(terms: Sequence[Term]) -> list[Term]:
    read = list(terms)
    for book in _PASSES:
        matches = stretches(read, book.find([term.role.value for term in read]))
        read = [term for stretch, rule in matches for term in (rule(stretch) if rule else stretch)]
    return read

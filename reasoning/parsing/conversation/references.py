"""What is said about "it": "make it over 5", or "it's lower here" beside a counter-example."""

from collections.abc import Sequence

from reasoning.course import Cases
from reasoning.parsing.analysis import Analysis
from reasoning.parsing.argument.points import Point
from reasoning.parsing.attributes.columns import Column, Columns
from reasoning.parsing.attributes.meaning import interpret_each
from reasoning.parsing.reading import Context, Doubt, Edit, Reading
from reasoning.parsing.reasons import attributes_of, direction, unique
from reasoning.parsing.terms import CORRECTIONS, DEGREES, NO_SUBJECT, SIGNS, Role, Term, roles
from reasoning.reasons import Comparison, Degree, Reason

PLAUSIBLE_DISTANCE = 2
"""Orders of magnitude by which a threshold may differ from an attribute's usual values."""

_MOVING = frozenset({"make", "set", "try", "move", "raise", "threshold", "cutoff", "limit"})
_AS_THRESHOLD: dict[Comparison | Degree, Comparison] = {"high": ">", "low": "<"}


def read_reference(
    said: Analysis, context: Context, cases: Cases, columns: Columns
) -> Reading | None:
    points = [point for point in said.points if point.terms[0].role is not Role.NUMBER]
    if refigured := _refigured(said, context, columns):
        return refigured
    if len(points) != 1 or points[0].finding.clause.has(roles("UNKNOWN")):
        return None
    (point,) = points
    subject, predicates = point.finding.subject, point.finding.predicates
    corrects = said.has(CORRECTIONS)
    current = context.reasons[-1:] if corrects else context.reasons
    keys = point.candidates if subject else attributes_of(current)
    is_shown = {context.case, context.counter_example} <= cases.rows.keys()
    if not subject and compares_cases(predicates, context):
        keys = unique([*_asked_about(context, columns), *keys])
    options = interpret_each(columns, keys, subject or NO_SUBJECT, predicates)
    if compares_cases(predicates, context) and is_shown:
        true = [found for reason in options if (found := _compared(reason, context, cases))]
        if subject and not point.sure:
            return None
        return _comparison(said, point, true, keys, context)
    is_measure = all(term.role in DEGREES | SIGNS | {Role.TEST} for term in predicates)
    if subject or point.sure or not is_measure:
        return None
    plausible = [reason for reason in options if _is_plausible(reason, columns[reason.attribute])]
    return _offered(said, point, plausible or options, context)


def _refigured(said: Analysis, context: Context, columns: Columns) -> Reading | None:
    """ "Make that 2m" moves the latest threshold, and "set debt to 2m" the one that it names."""
    figures = said.predicates
    is_moved = said.has(CORRECTIONS | {Role.SWAP})
    is_moved |= any(word.text in _MOVING for word in said.words)
    if not is_moved or [term.role for term in figures] != [Role.NUMBER] or figures[0].shy:
        return None
    named = {key for point in said.points for key in point.candidates}
    if not named and said.has(roles("UNKNOWN")):
        return None  # "Set a timer for ten minutes."
    held = [old for old in context.reasons if direction(old) and named <= {old.attribute}]
    if not held:
        return None
    old = held[-1]
    number = columns[old.attribute].number(figures[0].bounds[0].quantity)
    if number is None:
        return None
    new = Reason(old.attribute, _AS_THRESHOLD.get(old.op, old.op), number)
    return Reading("argument", reasons=(new,), edit="replace", dropped=(old,), confidence=0.8)


def compares_cases(predicates: Sequence[Term], context: Context) -> bool:
    is_comparative = [term.role for term in predicates] in ([Role.MORE], [Role.LESS])
    return is_comparative and context.counter_example is not None


def _asked_about(context: Context, columns: Columns) -> tuple[str, ...]:
    """The attributes whose direction Rebut has just asked for."""
    doubt = context.doubt
    if doubt is None or doubt.about != "reason" or doubt.options:
        return ()
    return tuple(key for key in doubt.candidates if key in columns)


def _comparison(
    said: Analysis, point: Point, true: Sequence[Reason], keys: tuple[str, ...], context: Context
) -> Reading | None:
    """Asks if the figures deny it, or if "it" may also be what Rebut has just asked about."""
    if not keys:
        return None
    fitting = attributes_of(true)
    is_clear = point.sure or not context.doubt or set(fitting) <= set(context.doubt.candidates)
    if true and is_clear:
        return _offered(said, point, true, context)
    doubt = Doubt.between(point.quote(said.text), fitting or keys, tuple(true))
    return Reading("clarify", doubts=(doubt,), edit="add", confidence=0.3)


def _is_plausible(reason: Reason, column: Column) -> bool:
    if not isinstance(reason.value, float):
        return True
    is_within = column.least <= reason.value <= column.most
    return is_within and column.distance(reason.value) < PLAUSIBLE_DISTANCE


def _compared(reason: Reason, context: Context, cases: Cases) -> Reason | None:
    """The reason, if the two cases differ as it says."""
    own = cases.value(context.case or "", reason.attribute)
    other = cases.value(context.counter_example or "", reason.attribute)
    if not isinstance(own, float) or not isinstance(other, float):
        return None
    if own == other or (own > other) != (reason.op == "high"):
        return None
    # A reason already given holds for both cases, so it is tightened to leave the other one out.
    given = {(each.attribute, direction(each)) for each in context.reasons}
    if (reason.attribute, reason.op) in given:
        return Reason(reason.attribute, ">" if own > other else "<", other)
    return reason


def _offered(
    said: Analysis, point: Point, options: Sequence[Reason], context: Context
) -> Reading | None:
    keys = attributes_of(options)
    if len(keys) > 1:
        doubt = Doubt.between(point.quote(said.text), keys, tuple(options))
        return Reading("clarify", doubts=(doubt,), edit="add", confidence=0.5)
    if not keys:
        return None
    dropped = tuple(reason for reason in context.reasons if reason.attribute in keys)
    edit: Edit = "replace" if dropped else "add"
    return Reading("argument", reasons=tuple(options), edit=edit, dropped=dropped, confidence=0.8)

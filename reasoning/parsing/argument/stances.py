"""Whether a point is argued for, conceded ("despite"), withdrawn ("not the debt") or an aside."""

from collections.abc import Sequence
from enum import Enum, auto

from reasoning.parsing.argument.points import Point
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.reasons import direction
from reasoning.parsing.terms import CORRECTIONS, Role, roles


class Stance(Enum):
    FOR = auto()
    AGAINST = auto()
    WITHDRAWN = auto()
    ASIDE = auto()


_OPENED_BY = {
    Role.DESPITE: Stance.AGAINST,
    Role.INSTEAD: Stance.WITHDRAWN,
    Role.UNLIKE: Stance.ASIDE,
    Role.DROP: Stance.WITHDRAWN,
    Role.SWAP: Stance.WITHDRAWN,
}


def take_stances(
    points: Sequence[Point], columns: Columns, is_good: bool | None
) -> dict[Point, Stance]:
    """`is_good` tells whether the class argued for is the desirable one, if that is known."""
    stances = _marked(points, columns)
    standing = [point for point in points if stances[point] is Stance.FOR]
    conceded = _conceded(standing, columns, is_good)
    if any(point.candidates for point in standing if point not in conceded):
        stances.update(dict.fromkeys(conceded, Stance.AGAINST))
    return stances


def _marked(points: Sequence[Point], columns: Columns) -> dict[Point, Stance]:
    """A word like "despite" holds for the next point, and for those that "and" adds to it."""
    stances = {}
    scope, is_correcting = Stance.FOR, False
    for point in points:
        finding = point.finding
        joints = finding.joints if finding.clause.joints == {Role.WITH} else finding.clause.joints
        opened = [stance for role, stance in _OPENED_BY.items() if role in joints]
        continues = finding.joints == {Role.AND} and (scope is Stance.AGAINST or finding.is_bare)
        if opened and finding.joints:
            scope = opened[0]
        elif not continues:
            scope = Stance.FOR
        is_correcting |= bool(finding.joints & CORRECTIONS)
        if finding.clause.terms[-1].role is Role.CONCEDED:
            stances[point] = Stance.AGAINST
        elif _is_dismissed(point, columns) or (is_correcting and _is_refused(point)):
            stances[point] = Stance.WITHDRAWN
        else:
            stances[point] = scope
    # "Change debt to over 2m" withdraws nothing but the old threshold.
    if points and Role.SWAP in points[-1].finding.clause.joints and points[-1].sure:
        stances[points[-1]] = Stance.FOR
    return stances


def _is_dismissed(point: Point, columns: Columns) -> bool:
    """As in "not the debt" and "debt does not matter", but not "debt is no problem, it is low"."""
    said = point.finding.predicates
    if not said:
        return bool(point.terms[0].negation) and point.finding.is_bare and not point.sure
    if said[-1].stems[-1] == "help" and point.options and not _is_healthy(point, columns):
        return False  # "High debt doesn't help" means that it hurts.
    is_aside = bool(point.options) and said[-1] not in point.finding.nearby(8)
    return said[-1].role is Role.IRRELEVANT and not is_aside


def _is_refused(point: Point) -> bool:
    """The second half of "I said high ROA, not high TIE"."""
    finding = point.finding
    is_denied = finding.leads and finding.predicates[0].negation is Role.NOT
    return is_denied and finding.joints <= {Role.COMMA}


def _conceded(points: Sequence[Point], columns: Columns, is_good: bool | None) -> set[Point]:
    """Around a "but", and beside a mere "fine", what points the other way is no reason."""
    health = {point: _is_healthy(point, columns) for point in points}
    turn = _turning_point(points)
    suspects = set(points) if turn else {point for point in points if _is_faint_praise(point)}
    if is_good is None:
        deciding = points[turn:] if turn else [p for p in points if p not in suspects]
        is_good = next((health[point] for point in deciding if health[point] is not None), None)
    conceded = {p for p in suspects if is_good is not None and health[p] is (not is_good)}
    if turn and points[turn + 1 :] and not any(point.candidates for point in points[:turn]):
        is_apart = Role.AND not in points[turn + 1].finding.joints  # "Good though small, ROA high."
        conceded |= {points[turn]} if is_apart and health[points[turn]] is None else set()
    if turn and any(point.sure for point in points[turn:]):
        # "They have cash, but ..." is not worth a question, and what points neither way is no
        # reason before "but it is bad because ..." or "but the debt is high".
        decides = any(term.label for term in points[turn].finding.predicates)
        decides |= health[points[turn]] is not None and not _adds(points[turn])
        conceded |= {p for p in points[:turn] if not p.options or (decides and health[p] is None)}
    return conceded


def _adds(point: Point) -> bool:
    return point.finding.clause.has(roles("ALSO"))


def _turning_point(points: Sequence[Point]) -> int:
    """The position of the point after the last "but", or 0. An opening "while" turns later."""
    buts = [index for index, point in enumerate(points) if Role.BUT in point.finding.joints]
    if buts == [0] and Role.AND not in points[-1].finding.joints:
        return len(points) - 1
    return buts[-1] if buts else 0


def _is_faint_praise(point: Point) -> bool:
    is_fair = any(term.role in {Role.FAIR, Role.MIDDLE} for term in point.finding.predicates)
    return is_fair and not any(term.negation for term in point.terms)


def _is_healthy(point: Point, columns: Columns) -> bool | None:
    verdicts = {
        direction(reason) == better
        for reason in point.options
        if (better := columns[reason.attribute].spec.better) and direction(reason)
    }
    return verdicts.pop() if len(verdicts) == 1 else None

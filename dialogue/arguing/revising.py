"""How a new message changes the standing argument."""

from collections.abc import Iterable

from dialogue.arguing.state import Argument, Guess
from reasoning.parsing import Reading
from reasoning.reasons import Reason


def revised(argument: Argument, reading: Reading, reasons: tuple[Reason, ...]) -> Argument:
    """`reasons` are the reading's own, or one of its alternatives."""
    kept = () if _starts_over(argument, reading, reasons) else argument.reasons
    kept = tuple(
        old
        for old in kept
        if old not in reading.dropped and old not in reading.against
        if not any(_overrules(new, old, explicit_addition=reading.edit == "add") for new in reasons)
    )
    conceded = (r for r in argument.against if not _about(reasons, r.attribute))
    return Argument(
        reasons=tuple(dict.fromkeys((*kept, *reasons))),
        against=tuple(dict.fromkeys((*conceded, *reading.against))),
    )


def guess_at(argument: Argument, reading: Reading) -> Guess | None:
    """How `revised` takes a message that does not say what becomes of the standing reasons."""
    if reading.edit != "unspecified" or not argument.reasons:
        return None
    return "restated" if _starts_over(argument, reading, reading.reasons) else "added"


def _starts_over(argument: Argument, reading: Reading, reasons: tuple[Reason, ...]) -> bool:
    """Rebut has asked what else matters, so a bare reason is an addition.

    One who names the class again, or repeats a reason, is stating their whole argument.
    """
    if reading.edit != "unspecified":
        return reading.edit == "afresh"
    repeats = any(reason in argument.reasons for reason in reasons)
    return repeats or (reading.claim is not None and bool(reasons or reading.doubts))


def _overrules(new: Reason, old: Reason, *, explicit_addition: bool) -> bool:
    if new.attribute != old.attribute or new == old or new.op == old.op == "!=":
        return False
    if {new.op[0], old.op[0]} == {"<", ">"}:
        lower, upper = (new, old) if new.op[0] == ">" else (old, new)
        if float(lower.value or 0) < float(upper.value or 0):
            return False  # together they are a range
    same_side = side_of(new) == side_of(old)
    return same_side or not explicit_addition


def side_of(reason: Reason) -> str:
    """One of `>`, `<`, `=` and `!`."""
    return {"high": ">", "low": "<"}.get(reason.op, reason.op[0])


def _about(reasons: Iterable[Reason], attribute: str) -> bool:
    return any(reason.attribute == attribute for reason in reasons)

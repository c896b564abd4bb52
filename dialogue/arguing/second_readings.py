"""What else the last message may have meant, a tap away."""

from collections.abc import Iterator
from dataclasses import dataclass

from dialogue.arguing.state import Argument, argue_button, checked, exercise_of
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.wording import capital
from reasoning.arguments import Assessment
from reasoning.reasons import MAX_REASONS, Reason


@dataclass(frozen=True)
class Remark:
    text: str = ""
    buttons: tuple[Button, ...] = ()


def loses_to_a_falsehood(turn: Turn, assessment: Assessment) -> bool:
    """Whether standing reasons were taken to be replaced, and by nothing that is true."""
    exercise = exercise_of(turn)
    before = exercise.before.reasons
    lost = {reason.attribute for reason in before if reason not in assessment.reasons}
    if not (exercise.guess and lost) or any(reason not in before for reason in assessment.grounded):
        return False
    return not assessment.grounded or lost <= {r.attribute for r in assessment.false_reasons}


def what_was_guessed(turn: Turn) -> Remark:
    """What Rebut dropped or kept without being told to."""
    exercise, words = exercise_of(turn), turn.words
    if exercise.guess is None:
        return Remark()
    now, before = exercise.argument, checked(turn, exercise.before)
    lost, new = before.without(*now.reasons).reasons, now.without(*before.reasons)
    if lost:
        argued = {reason.attribute for reason in now.reasons}
        spare = tuple(reason for reason in lost if reason.attribute not in argued)
        both = Argument(reasons=(*spare, *now.reasons), against=now.against)
        label = f"Keep {words.reasons(spare) if len(spare) == 1 else 'those'} too"
        fits = spare and len(both.reasons) <= MAX_REASONS
        how = "your whole argument" if exercise.guess == "restated" else "a correction"
        return Remark(
            f"I took that as {how}, and dropped {words.reasons(lost)}.",
            (argue_button(turn, label, both),) if fits else (),
        )
    if exercise.guess == "added" and new.reasons and before.reasons:
        label = "Only the new reason" + "s" * (len(new.reasons) > 1)
        return Remark(
            f"I took that as an addition, and kept {words.reasons(before.reasons)}.",
            (argue_button(turn, label, new),),
        )
    return Remark()


def own_values(turn: Turn, attributes: list[str]) -> Iterator[Button]:
    """A category's values can be hard to type, so the case's own is offered."""
    exercise = exercise_of(turn)
    for attribute in dict.fromkeys(attributes):
        value = turn.course.cases.value(exercise.case, attribute)
        reason = Reason(attribute, "=", value)
        has_room = len(exercise.argument.reasons) < MAX_REASONS
        if isinstance(value, str) and has_room and reason not in exercise.argument.reasons:
            label = capital(turn.words.reason(reason))
            yield argue_button(turn, label, exercise.argument.adding(reason))

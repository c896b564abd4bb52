"""An assessment in words."""

from collections.abc import Iterator

from dialogue.wording import Wording, bullets, capital, counted, listed, meter
from reasoning.arguments import Assessment
from reasoning.reasons import Reason
from reasoning.subject import Subject

# Qualities are shown to two decimals, so a smaller gain would be invisible.
VISIBLE_GAIN = 0.01


def because(words: Wording, case: str, reasons: list[str]) -> str:
    verdict = words.verdict(case)
    if len(reasons) == 1:
        return f"{verdict} because of {reasons[0]}."
    return f"{verdict} because of\n{bullets(reasons)}"


def as_read(words: Wording, assessment: Assessment) -> str:
    reasons = [
        words.reason(r, assessment.grounded.get(r), assessment.case) for r in assessment.reasons
    ]
    return because(words, assessment.case, reasons)


def faults(subject: Subject, assessment: Assessment) -> Iterator[str]:
    """Why some reasons were not scored."""
    words = Wording(subject.course)
    for one, other in assessment.contradictions:
        yield f"{capital(words.reason(one))} contradicts {words.reason(other)}. Which do you mean?"
    for reason in assessment.false_reasons:
        yield falsity(subject, assessment.case, reason)


def falsity(subject: Subject, case: str, reason: Reason) -> str:
    words = Wording(subject.course)
    rank = subject.analyst.value_rank(case, reason.attribute)
    opening = f"“{capital(words.reason(reason))}” is not true of {words.case(case)}"
    if rank.value is None:
        return f"{opening}: that figure is missing."
    value = words.amount(reason.attribute, rank.value, exact=reason.value is not None)
    plural = subject.course.spec.plural
    if isinstance(rank.value, str):
        return f"{opening}: its {words.name(reason.attribute)} is {value}."
    if reason.op == "low" and rank.below:
        return f"{opening}: it has {value}, higher than {_share(rank.below)} {plural}."
    if reason.op == "high" and rank.above:
        return f"{opening}: it has {value}, lower than {_share(rank.above)} {plural}."
    return f"{opening}: it has {value}."


def _share(share: float) -> str:
    """In words where the percentage would round to none or all."""
    return {0: "a few", 100: "almost all"}.get(round(100 * share), f"{share:.0%} of")


def score(words: Wording, assessment: Assessment, before: float | None = None) -> str:
    quality, cases = f"{assessment.quality:.2f}", words.course.practice
    change = f"{before:.2f} → " if before is not None and f"{before:.2f}" != quality else ""
    own = cases.label(assessment.case)
    others = [words.stressed(label) for label in cases.classes if label != own]
    rival = others[0] if len(others) == 1 else "of another class"
    rival = f"of class {rival}" if rival[0].isdigit() else rival  # never "but also 14 0"
    fits = f"It fits {words.cases(assessment.p)} that {'is' if assessment.p == 1 else 'are'}"
    misfits = f"but also {assessment.n:,} {rival}" if assessment.n else f"and none that is {rival}"
    return (
        f"Quality {change}{quality} {meter(assessment.quality)}\n"
        f"{fits} {words.verdict(assessment.case)}, {misfits}.{_outlook(assessment)}"
    )


def _outlook(assessment: Assessment) -> str:
    if assessment.potential >= assessment.quality + VISIBLE_GAIN:
        return f" It can reach {assessment.potential:.2f}."
    if assessment.problems:
        return ""
    return " Little is left to gain." if assessment.hints else " I know no sound way to improve it."


def asks_which(assessment: Assessment) -> bool:
    """Whether the feedback asks which reason adds nothing."""
    return bool(assessment.idle and assessment.working)


def advice(words: Wording, assessment: Assessment) -> Iterator[str]:
    if "no_better_than_chance" in assessment.problems:
        values = [
            f"{words.name(reason.attribute)} {words.value(assessment.case, reason.attribute)}"
            for reason in assessment.grounded
        ]
        yield f"That is true ({listed(values)}), but {_beside_chance(words, assessment)}"
    if asks_which(assessment):
        idle = assessment.idle
        which = "one reason adds" if len(idle) == 1 else f"{counted(len(idle), 'reason')} add"
        yield f"It is too specific: {which} nothing. Which?"
    if backwards := assessment.backwards:
        yield f"Alone, {words.reasons(backwards)} would point the other way."
    argued = {reason.attribute for reason in assessment.grounded}
    for raw, concept in assessment.built_on.items():
        if raw in argued and concept not in argued:
            yield (
                f"{capital(words.name(raw))} is a raw figure. "
                f"A concept built on it: {words.name(concept)}."
            )
            break


def _beside_chance(words: Wording, assessment: Assessment) -> str:
    """An argument can score above chance, and yet too narrowly or on too few cases."""
    verdict, chance = words.verdict(assessment.case), assessment.chance
    guessing = f"guessing {verdict} every time scores {chance:.2f}"
    if round(assessment.quality, 2) <= round(chance, 2):
        return f"no better than chance: {guessing}."
    return (
        f"not clearly better than chance: {guessing}, and this lead, "
        f"on {words.cases(assessment.p + assessment.n)}, is too small to rely on."
    )

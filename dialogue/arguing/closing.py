"""Finishing a case, by accepting the argument or giving up, and the rules that this builds."""

from dialogue.arguing import verdicts
from dialogue.arguing.cases import NEXT, close_case
from dialogue.arguing.facts import AtALoss
from dialogue.arguing.feedback import judge
from dialogue.arguing.hints import hint_buttons
from dialogue.arguing.state import (
    KEPT_ARGUMENTS,
    accept_button,
    assess,
    checked,
    exercise_of,
    portfolio_of,
)
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.learning.progress import credit_note
from dialogue.learning.state import Learner
from dialogue.menus import GO_ON
from dialogue.wording import capital, listed, quoted

MOST_RULES_SHOWN = 10
RULES = Button(label="My rules", action="rules")


def accept(turn: Turn, _: str) -> None:
    exercise, portfolio, words = exercise_of(turn), portfolio_of(turn), turn.words
    if exercise.doubts and not _set_doubts_aside(turn):
        return
    if not exercise.is_open or not exercise.argument.reasons:
        turn.preface("There is no argument to accept yet." if exercise.is_open else "")
        turn.run("resume")
        return
    assessment = assess(turn)
    others = [argued for argued in portfolio.accepted if argued.case != exercise.case]
    portfolio.accepted = [*others, assessment.argued][-KEPT_ARGUMENTS:]
    portfolio.used = list(dict.fromkeys([*portfolio.used, *assessment.working]))
    before = Learner(turn).progress
    close_case(turn, "accepted")
    best = turn.subject.casebook.best(exercise.case)
    beaten = best and best.quality >= assessment.quality + verdicts.VISIBLE_GAIN
    turn.say(
        f"Accepted at quality {assessment.quality:.2f}: {verdicts.as_read(words, assessment)}",
        _best_argument(turn) if beaten else "",
        credit_note(turn, before, assessment.working),
        buttons=[NEXT, RULES, Button(label="Write it up", action="write")],
    )
    turn.run("after_case")


def _set_doubts_aside(turn: Turn) -> bool:
    """Whether that leaves an argument whose score the student has seen. If not, they are told."""
    exercise = exercise_of(turn)
    scored = checked(turn, exercise.before)
    news = set(exercise.argument.reasons) - set(scored.reasons)
    if not (news or scored.reasons):
        turn.preface("First, so that I know what you are accepting:")
        turn.run("ask_doubt")
        return False
    turn.preface(f"I leave out {listed(quoted(doubt.words) for doubt in exercise.doubts)}.")
    exercise.doubts = []
    if news:
        judge(turn, "You have not seen this one's score, so accept again if you like it.")
    else:
        exercise.argument = scored
    return not news


def dont_know(turn: Turn, _: str) -> None:
    exercise = exercise_of(turn)
    if not exercise.is_open:
        turn.run("resume")
    elif exercise.doubts:
        turn.run("skip")
    elif not exercise.argument.reasons:
        give_up(turn, "")
    else:
        hint = hint_buttons(turn, assess(turn))
        turn.say(
            f"That's fine. {'Take a hint, keep' if hint else 'Keep'} your argument, or see mine.",
            buttons=[
                *hint,
                accept_button(turn),
                turn.button("Show me yours", "give_up", until="case"),
            ],
        )
        turn.record(AtALoss(case=exercise.case))


def give_up(turn: Turn, _: str) -> None:
    close_case(turn, "gave_up")
    name = turn.words.case(exercise_of(turn).case)
    noise = f"I find no sound argument for {name} either. It may just be an exception."
    turn.say(_best_argument(turn) or noise, buttons=[NEXT])
    turn.run("after_case")


def _best_argument(turn: Turn) -> str:
    case, words = exercise_of(turn).case, turn.words
    best = turn.subject.casebook.best(case)
    if best is None:
        return ""
    reasons = [
        words.reason(*pair, case) for pair in zip(best.reasons, best.conditions, strict=True)
    ]
    return f"My best, at {best.quality:.2f}: {verdicts.because(words, case, reasons)}"


def show_rules(turn: Turn, _: str) -> None:
    words = turn.words
    rules = turn.subject.casebook.rules(portfolio_of(turn).accepted)
    lines = [
        f"{capital(words.rule(rule))}.\n"
        f"Quality {rule.quality:.2f}: right for {rule.p:,}, wrong for {rule.n:,}."
        for rule in rules[:MOST_RULES_SHOWN]
    ]
    rest = len(rules) - MOST_RULES_SHOWN
    turn.say(
        *lines or ["None yet. Each argument you accept builds one."],
        f"And {rest} weaker." if rest > 0 else "",
        title="The rules your arguments have built",
        buttons=[GO_ON if exercise_of(turn).is_open else NEXT],
    )

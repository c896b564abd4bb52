"""The right answers, once they may be seen."""

from dialogue.arguing.cases import NEXT
from dialogue.core.turn import Turn
from dialogue.exam.state import ExamRules, Final, is_past_closing, is_unbound
from dialogue.exhibits import portrait
from dialogue.learning.asking import OFFER
from dialogue.menus import NOT_NOW, lasting
from dialogue.prompts import ask
from dialogue.times import ClassZone
from dialogue.wording import listed
from reasoning.errors import InputError
from reasoning.students import can_retake_afresh, mark, rule_for


def why_withheld(turn: Turn) -> str:
    """Empty if the student may see the review now."""
    paper, rules = turn.recall(Final), turn.classroom.setting(ExamRules)
    if paper.is_open or not paper.sitting:
        return "There is no finished exam to review."
    if is_unbound(turn) or (is_past_closing(turn) and rules.review != "withheld"):
        return ""
    if rules.review == "handed_in":
        is_last = paper.attempt >= rules.attempts
        if is_last or can_retake_afresh(turn.course.exam, rules.attempts):
            return ""
        return "The review opens after your last attempt, since cases may come up again."
    if rules.review == "closed" and rules.closes:
        return f"The review opens on {turn.classroom.setting(ClassZone).show(rules.closes)}."
    return "The review opens when your instructor releases it. /exam will show it then."


def _mistakes(turn: Turn) -> tuple[str, ...]:
    if reason := why_withheld(turn):
        raise InputError(reason)
    paper = turn.recall(Final)
    cases = [case for case in paper.cases if case in turn.course.cases.rows]
    return mark(turn.course, cases, paper.answers).missed


def _given(turn: Turn, case: str) -> str:
    answer = turn.recall(Final).answers.get(case)
    return f"you said {turn.words.stressed(answer)}" if answer else "you gave no answer"


def list_mistakes(turn: Turn, _: str) -> None:
    missed, words = _mistakes(turn), turn.words
    if gone := sum(case not in turn.course.cases.rows for case in turn.recall(Final).cases):
        turn.preface(
            f"The course has changed, and no longer has {words.cases(gone)} of your paper."
        )
    if not missed:
        flawless = "You got every one right, so there is nothing to review."
        turn.say("There is nothing left to review." if gone else flawless, buttons=[NEXT])
        return
    ask(
        turn,
        OFFER,
        title=f"You missed {words.cases(len(missed))}",
        table=[(words.case(c), f"{words.verdict(c)}; {_given(turn, c)}") for c in missed],
        others=[lasting("Go through them", "review_case", "0"), NOT_NOW],
        yes_or_no=True,
    )


def show_mistake(turn: Turn, position: str) -> None:
    missed, words, number = _mistakes(turn), turn.words, int(position) + 1
    if number > len(missed):
        list_mistakes(turn, "")
        return
    case = missed[number - 1]
    explanation = "None of my sound arguments fits it. It may just be an exception."
    if rule := rule_for(turn.course, turn.subject.survey, case):
        reasons = (
            words.condition(condition)
            + ("" if condition.op == "=" else f" (here {words.value(case, condition.attribute)})")
            for condition in rule.conditions
        )
        explanation = (
            f"What gives it away: {listed(reasons)}. In practice that was right for "
            f"{words.cases(rule.p)} and wrong for {rule.n:,}."
        )
    onward = lasting("Next mistake", "review_case", str(number)) if number < len(missed) else NEXT
    ask(
        turn,
        OFFER,
        f"{words.case(case)} is {words.verdict(case)}; {_given(turn, case)}.",
        explanation,
        title=f"Review: {number} of {len(missed)}",
        picture=portrait(turn.subject, case),
        others=[onward],
    )

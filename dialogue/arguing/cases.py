"""Opening a case, and leaving it."""

from collections.abc import Iterator
from typing import Literal

from dialogue.arguing.facts import CaseClosed, CaseOpened
from dialogue.arguing.state import (
    Exercise,
    Unfinished,
    assess,
    exercise_of,
    pick_button,
    portfolio_of,
    remember,
    what_still_fits,
)
from dialogue.basics.joining import refuse_if_archived
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.exam.state import is_sitting
from dialogue.exhibits import portrait, shown_first, statement
from dialogue.learning.steering import choose_case, why_chosen
from dialogue.wording import quoted
from reasoning.errors import InputError

NEXT = Button(label="Next case", action="next")


def next_case(turn: Turn, _: str) -> None:
    close_case(turn, "skipped")
    if choice := choose_case(turn):
        open_case(turn, choice.case, why_chosen(turn, choice), choice.focus)
    elif case := _any_unseen_case(turn):
        open_case(turn, case, "This table is too small or too mixed for me to give hints.")
    else:
        turn.run("out_of_cases")


def _any_unseen_case(turn: Turn) -> str | None:
    """Where no case at all has a sound argument, students can still have theirs scored."""
    if turn.subject.survey.best:
        return None
    seen = set(portfolio_of(turn).seen)
    return next((case for case in turn.course.practice.rows if case not in seen), None)


def chosen_case(turn: Turn, typed: str) -> None:
    """`/case ID`, which without an id shows the case in hand again."""
    if not typed:
        if not is_sitting(turn):
            turn.listen()
        turn.run("resume")
        return
    case = find_case(turn, typed)
    exercise = exercise_of(turn)
    is_untouched = exercise.is_open and exercise.case == case and not exercise.argument.reasons
    if is_untouched and not is_sitting(turn):  # only opening it anew pauses the exam
        turn.listen()
        present(turn)
    else:
        close_case(turn, "skipped")
        open_case(turn, case)


def find_case(turn: Turn, typed: str) -> str:
    """The practice case that `120`, `#120` or `company 120` names."""
    cases, spec = turn.course.cases, turn.course.spec
    bare = typed.lower().removeprefix(spec.noun.lower()).strip(" #")
    case = (
        typed if typed in cases.rows else next((c for c in cases.rows if c.lower() == bare), None)
    )
    if case is None:
        example = turn.course.practice.ids[0]
        raise InputError(f"There is no {spec.noun} {quoted(typed)}. Try /case {example} or /next.")
    if case not in turn.course.practice.rows:
        raise InputError(f"{turn.words.case(case)} is kept for the exam. Try another, or /next.")
    return case


def open_case(turn: Turn, case: str, why: str = "", focus: str | None = None) -> None:
    _begin(turn, case, focus).why = why
    present(turn)


def working_on(turn: Turn) -> Exercise | None:
    """The case in hand, reopened if it was finished. Without one, the student is given one."""
    if is_sitting(turn):
        raise InputError("That is for practice. Answer this case, say “pause”, or use /next.")
    exercise = exercise_of(turn)
    if not exercise.case:
        turn.run("next")
        return None
    if not exercise.is_open:
        argument = exercise.argument
        exercise = _begin(turn, exercise.case)
        exercise.argument = argument
    return exercise


def _begin(turn: Turn, case: str, focus: str | None = None) -> Exercise:
    refuse_if_archived(turn)
    portfolio, last = portfolio_of(turn), exercise_of(turn)
    remember(portfolio.seen, case)
    turn.listen()
    turn.expire("case", "argument")
    exercise = Exercise(
        case=case,
        is_open=True,
        repeat=case in portfolio.finished or case in portfolio.hinted_and_left,
        course_version=turn.classroom.course_version,
        hinted=last.hinted if last.case == case else {},
    )
    turn.keep(exercise)
    turn.record(CaseOpened(case=case, focus=focus))
    return exercise


def present(turn: Turn) -> None:
    case, words = exercise_of(turn).case, turn.words
    turn.say(
        "" if portfolio_of(turn).finished else _invitation(turn),
        exercise_of(turn).why,
        title=f"{words.case(case)}: its {words.target} is {words.verdict(case)}. Why?",
        picture=portrait(turn.subject, case),
        buttons=[
            turn.button("All figures", "statement", until="case"),
            Button(label="Dictionary", action="define"),
            turn.button("Hint (free)", "hint", until="argument"),
            pick_button(turn),
            turn.button("I don't know", "dont_know", until="case"),
            *_ways_back(turn),
        ],
    )


def _invitation(turn: Turn) -> str:
    if all(key in turn.course.cases.categories for key in shown_first(turn.course)):
        return f"Tell me in your own words, in the manner of {turn.words.example}."
    return "Tell me in your own words: which figures are high or low?"


def _ways_back(turn: Turn) -> Iterator[Button]:
    """To an earlier argument on this case, and to the case just left if it had one."""
    unfinished, case = turn.recall(Unfinished), exercise_of(turn).case
    if unfinished.argument_on(case).reasons:
        yield turn.button("Bring back my argument", "go_back", case, until="case")
    for other, argument in unfinished.arguments[-1:]:
        if other != case and argument.reasons:
            yield turn.button(f"Back to {turn.words.case(other)}", "go_back", other, until="case")


def go_back(turn: Turn, case: str) -> None:
    """Return to an unfinished case, with the argument that it had."""
    exercise = exercise_of(turn)
    argument = what_still_fits(turn, turn.recall(Unfinished).argument_on(case))
    case = find_case(turn, case)  # a new course version may have taken it away
    if not (exercise.is_open and exercise.case == case):
        close_case(turn, "skipped")
        _begin(turn, case)
    if argument.reasons:
        turn.preface(f"Back to your argument on {turn.words.case(case)}.")
        turn.run("argue", argument.model_dump_json())
    else:
        present(turn)


def show_statement(turn: Turn, case: str) -> None:
    if not case and is_sitting(turn):
        turn.run("exam_figures")
        return
    case = find_case(turn, case) if case else exercise_of(turn).case
    if case:
        title = f"{turn.words.case(case)} ({turn.words.verdict(case)})"
        turn.say(title=title, table=statement(turn.subject, case))
    else:
        turn.run("next")


def close_case(turn: Turn, outcome: Literal["accepted", "gave_up", "skipped"]) -> None:
    exercise, portfolio = exercise_of(turn), portfolio_of(turn)
    if not exercise.is_open:
        return
    if exercise.doubts and not exercise.argument.reasons:
        exercise.argument = exercise.before
    assessment = assess(turn)
    exercise.is_open, exercise.doubts = False, []
    turn.expire("case", "argument")
    if outcome != "skipped":
        remember(portfolio.finished, exercise.case)
        turn.recall(Unfinished).forget(exercise.case)
    else:
        turn.recall(Unfinished).leave(exercise.case, exercise.argument)
        if exercise.hinted:
            remember(portfolio.hinted_and_left, exercise.case)
    turn.record(
        CaseClosed(
            case=exercise.case,
            outcome=outcome,
            reasons=exercise.argument.reasons,
            working=assessment.working,
            quality=assessment.quality,
            potential=assessment.potential,
            hinted=exercise.hinted,
            repeat=exercise.repeat,
        )
    )

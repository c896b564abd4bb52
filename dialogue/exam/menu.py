"""`/exam`: where the student stands, and what they may sit."""

from dataclasses import dataclass

from dialogue.arguing.cases import NEXT
from dialogue.arguing.state import portfolio_of
from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.turn import Turn
from dialogue.exam import review, sitting
from dialogue.exam.state import (
    ExamRules,
    Final,
    Kind,
    Occasion,
    ReadResults,
    Results,
    is_past_closing,
    is_unbound,
    open_paper,
)
from dialogue.learning.asking import OFFER
from dialogue.learning.state import seed_for
from dialogue.menus import NOT_NOW, SKIP_TO_A_CASE, lasting
from dialogue.prompts import ask
from dialogue.times import ClassZone
from dialogue.wording import counted, meter
from reasoning.errors import InputError
from reasoning.students import Score, final_length, pretest_length

NO_ATTEMPT_LEFT = "You have no attempt left. Only your instructor can allow another."
ONE_PRETEST = "The warm-up is taken once, before anything else. /exam shows what is open to you."


class ResultsRead(Event, stored_as="exam_results_read", frozen=True):
    occasion: Occasion
    results: Results
    lead: str


@dataclass(frozen=True)
class SetPaper(Effect):
    """Spends an attempt. They are counted in the database, which outlasts a conversation."""

    kind: Kind
    most_attempts: int | None
    seed: int
    practised: tuple[str, ...]
    """An earlier course version may have shown them cases that are now kept back."""


def exam(turn: Turn, typed: str) -> None:
    if not len(turn.course.exam):
        raise InputError(_obstacle(turn))
    wanted = typed.casefold()
    if wanted == "review":
        review.list_mistakes(turn, "")
    elif (paper := open_paper(turn)) and (wanted != "final" or isinstance(paper, Final)):
        sitting.carry_on(turn)
    else:
        turn.do(ReadResults("asked_for_final" if wanted == "final" else "asked"))


def results_read(turn: Turn, event: ResultsRead) -> None:
    results = event.results
    turn.preface(event.lead)
    match event.occasion:
        case "asked" | "placed" if _may_warm_up(turn, results):
            _offer_pretest(turn, event.occasion)
        case "placed":
            turn.run("next")
        case "warmed_up":
            _after_pretest(turn, results)
        case "asked" | "handed_in" if results.finals:
            _show_result(turn, results)
        case _:
            _offer_final(turn, results)


def _may_warm_up(turn: Turn, results: Results) -> bool:
    has_begun = results.attempts or results.began_pretest or portfolio_of(turn).finished
    return not (has_begun or turn.classroom.archived) and pretest_length(turn.course.exam) > 0


def _offer_pretest(turn: Turn, occasion: Occasion) -> None:
    count = turn.words.cases(pretest_length(turn.course.exam))
    final = [lasting("Final exam", "exam", "final")] if occasion == "asked" else []
    ask(
        turn,
        OFFER,
        f"A warm-up before you practise? You judge {count} with no help, and after the final "
        "exam I can show how far you have come.",
        options=[lasting("Start the warm-up", "sit", "pretest")],
        others=[*final, SKIP_TO_A_CASE],
        yes_or_no=True,
    )


def _after_pretest(turn: Turn, results: Results) -> None:
    if score := results.pretest:
        turn.preface(f"Warm-up done: {score.right} of {score.total}. That is your starting point.")
    turn.run("next")


def _offer_final(turn: Turn, results: Results) -> None:
    if obstacle := _obstacle(turn, results.attempts):
        turn.say(obstacle, buttons=[NEXT])
        return
    rules, zone = turn.classroom.setting(ExamRules), turn.classroom.setting(ClassZone)
    count = turn.words.cases(final_length(turn.course.exam, results.began_pretest))
    terms = [f"You have {counted(rules.attempts - results.attempts, 'attempt')} left."]
    if rules.closes:
        terms.append(f"It closes on {zone.show(rules.closes)}, finished or not.")
    ask(
        turn,
        OFFER,
        f"You judge {count} you have not practised on. There are no hints, and your score comes "
        "at the end. You can pause at any time.",
        "" if is_unbound(turn) else " ".join(terms),
        title="The final exam",
        options=[lasting("Start", "sit", "final")],
        others=[NOT_NOW],
        yes_or_no=True,
    )


def _obstacle(turn: Turn, attempts: int = 0) -> str:
    """Why the final cannot be begun now, if it cannot."""
    rules, zone = turn.classroom.setting(ExamRules), turn.classroom.setting(ClassZone)
    if not len(turn.course.exam):
        return f"This course keeps no {turn.course.spec.plural} back, so it has no exam."
    if turn.classroom.archived:
        return f"{turn.classroom.name} has finished, and its exam with it."
    if is_unbound(turn):
        return ""
    if not turn.person.enrolled:
        return "The exam is for this class's students."
    if attempts >= rules.attempts:
        return NO_ATTEMPT_LEFT
    if rules.opens and turn.now < rules.opens:
        return f"The exam opens on {zone.show(rules.opens)}."
    if rules.closes and is_past_closing(turn):
        return f"The exam closed on {zone.show(rules.closes)}."
    return ""


def sit(turn: Turn, wanted: str) -> None:
    kind: Kind = "final" if wanted == "final" else "pretest"
    if kind == "final" and (obstacle := _obstacle(turn)):
        raise InputError(obstacle)
    if kind == "pretest" and portfolio_of(turn).finished:
        raise InputError(ONE_PRETEST)
    most = None if is_unbound(turn) else turn.classroom.setting(ExamRules).attempts
    turn.do(SetPaper(kind, most, seed_for(turn, kind), tuple(portfolio_of(turn).seen)))


def _show_result(turn: Turn, results: Results) -> None:
    latest, best = results.finals[-1], results.best
    wait = review.why_withheld(turn)
    again = [] if _obstacle(turn, results.attempts) else [lasting("Try again", "exam", "final")]
    ask(
        turn,
        OFFER,
        f"{meter(latest.share)} {latest.share:.0%}",
        f"Your best is {_out_of(best)}." if best and best.share > latest.share else "",
        _gain(results),
        wait,
        title=f"Your exam: {_out_of(latest)}",
        others=[*([] if wait else [lasting("Review", "exam", "review")]), *again, NEXT],
    )


def _out_of(score: Score) -> str:
    return f"{score.right} of {score.total}"


def _gain(results: Results) -> str:
    if not (results.pretest and results.gain):
        return ""
    points = round(100 * results.gain.points)
    exam = "the exam" if len(results.finals) == 1 else "your first exam"
    before, after = results.pretest.share, results.finals[0].share
    path = f"From {before:.0%} in the warm-up to {after:.0%} in {exam}"
    if points > 0:
        return f"{path}: a gain of {counted(points, 'point')}."
    return f"{path}. The warm-up is short, so luck plays a part."

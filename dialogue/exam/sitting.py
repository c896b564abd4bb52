"""Sitting a paper. Nothing is marked until it is handed in."""

from dataclasses import dataclass

from dialogue.arguing import glossary, listening, replying
from dialogue.arguing.cases import NEXT
from dialogue.arguing.facts import CaseClosed, CaseOpened
from dialogue.core.effects import Effect, Tell
from dialogue.core.events import Event, Said
from dialogue.core.turn import Turn
from dialogue.exam.state import (
    LISTENER,
    ExamMarked,
    ExamRules,
    Final,
    Kind,
    Paper,
    Pretest,
    PretestMarked,
    ReadResults,
    is_sitting,
    is_too_late,
    open_paper,
)
from dialogue.exam.timer import ExamCloses
from dialogue.exhibits import portrait, statement
from dialogue.learning.asking import OFFER, drop_offer
from dialogue.menus import lasting
from dialogue.prompts import QUESTION, ask, press, press_typed, verdict_typed
from dialogue.wording import listed
from reasoning.students import Score, mark

ASIDES = frozenset({"define", "dictionary", "help", "progress", "question", "rules"})
"""What a message may ask for in the middle of a paper."""
ACTIONS = {"statement": "exam_figures", "undo": "exam_back", "exam": "exam"}
"""Intents that mean something else in a paper than in practice."""
WITHDRAWN = "The course has changed, and none of your paper's cases is left. It does not count."


class PaperSet(Event, stored_as="paper_set", frozen=True):
    kind: Kind
    sitting: int
    attempt: int
    cases: tuple[str, ...]
    mock: bool


@dataclass(frozen=True)
class SaveScore(Effect):
    sitting: int
    score: Score


@dataclass(frozen=True)
class ReturnAttempt(Effect):
    sitting: int


def begin(turn: Turn, event: PaperSet) -> None:
    turn.recall(Pretest).is_open = False
    kind = Final if event.kind == "final" else Pretest
    turn.keep(kind(**event.model_dump(exclude={"kind"}), is_open=True))
    if event.mock:
        turn.preface("Classes are examined here, so the demo uses practice cases.")
    if kind is Final and (closes := turn.classroom.setting(ExamRules).closes):
        turn.do(Tell(turn.context.conversation, ExamCloses(), at=closes))
    carry_on(turn)


def carry_on(turn: Turn) -> None:
    paper = _in_time(turn)
    if paper is None:
        return
    if not paper.cases:
        _withdraw(turn, paper)
        turn.do(ReadResults("asked_for_final" if isinstance(paper, Final) else "asked", WITHDRAWN))
        return
    case, words = paper.current, turn.words
    if case is None:
        _hand_in(turn, paper)
        turn.do(ReadResults("handed_in" if isinstance(paper, Final) else "warmed_up"))
        return
    paper.paused, number = False, paper.cases.index(case) + 1
    ask(
        turn,
        LISTENER,
        f"{words.case(case)}: what is its {words.target}?",
        title=f"{_name(paper)}: {number} of {len(paper.cases)}",
        picture=portrait(turn.subject, case),
        options=[
            *(lasting(words.stressed(c), "classify", c) for c in turn.course.cases.classes),
            lasting("All figures", "exam_figures"),
            *([lasting("Back", "exam_back")] if number > 1 else []),
            lasting("Pause", "exam_pause"),
        ],
    )


def _name(paper: Paper) -> str:
    return "Exam" if isinstance(paper, Final) else "Warm-up"


def _in_time(turn: Turn) -> Paper | None:
    """The open paper. Without one, or once it is too late, the student is told so."""
    paper = open_paper(turn)
    if paper is None:
        drop_offer(turn)
    elif isinstance(paper, Final) and is_too_late(turn):
        collect(turn, ExamCloses())
        return None
    return paper


def classify(turn: Turn, label: str) -> None:
    if paper := _in_time(turn):
        if paper.current:
            paper.answers[paper.current] = label
        carry_on(turn)


def go_back(turn: Turn, _: str) -> None:
    if paper := _in_time(turn):
        if answered := [case for case in paper.cases if case in paper.answers]:
            taken_back = turn.words.stressed(paper.answers.pop(answered[-1]))
            turn.preface(f"You had said {taken_back}.")
        carry_on(turn)


def show_figures(turn: Turn, _: str) -> None:
    paper = _in_time(turn)
    if paper and paper.current:
        buttons = [
            turn.button(turn.words.stressed(label), "classify", label, until=QUESTION)
            for label in turn.course.cases.classes
        ]
        title = turn.words.case(paper.current)
        turn.say(title=title, table=statement(turn.subject, paper.current), buttons=buttons)


def pause(turn: Turn, _: str) -> None:
    if paper := _in_time(turn):
        paper.paused = True
        ask(turn, OFFER, _paused(paper), others=[lasting("Resume", "exam"), NEXT])


def _paused(paper: Paper) -> str:
    lapse = "" if isinstance(paper, Final) else ", until you finish a practice case"
    done = f"{len(paper.answers)} of {len(paper.cases)} answered"
    return f"{_name(paper)} paused, with {done}. /exam picks it up again{lapse}."


def case_opened(turn: Turn, _: CaseOpened) -> None:
    paper = open_paper(turn)
    if paper and not paper.paused:
        paper.paused = True
        turn.preface(_paused(paper))


def case_closed(turn: Turn, fact: CaseClosed) -> None:
    """After practice, the rest of a pre-test would no longer show where the student began."""
    if fact.outcome != "skipped":
        turn.recall(Pretest).is_open = False


def collect(turn: Turn, _: ExamCloses) -> None:
    paper = open_paper(turn)
    if not (isinstance(paper, Final) and is_too_late(turn)):
        return
    if not paper.cases:
        _withdraw(turn, paper)
        turn.say(WITHDRAWN)
        return
    score = _hand_in(turn, paper)
    turn.say(
        f"The exam has closed, so I handed in your paper with {len(paper.answers)} answered. "
        f"You got {score.right} of {score.total}.",
        buttons=[lasting("Exam result", "exam")],
    )


def _put_away(turn: Turn, paper: Paper) -> None:
    paper.is_open = False
    if is_sitting(turn):
        turn.expire(QUESTION)
        turn.listen()


def _withdraw(turn: Turn, paper: Paper) -> None:
    _put_away(turn, paper)
    turn.keep(type(paper)())
    turn.do(ReturnAttempt(paper.sitting))


def _hand_in(turn: Turn, paper: Paper) -> Score:
    _put_away(turn, paper)
    score = mark(turn.course, paper.cases, paper.answers)
    marked = {"answers": paper.answers, "right": score.right, "total": score.total}
    if isinstance(paper, Final):
        turn.record(ExamMarked.model_validate(marked | {"attempt": paper.attempt}))
    else:
        turn.record(PretestMarked.model_validate(marked))
    turn.do(SaveScore(paper.sitting, score))
    return score


def hear(turn: Turn, said: Said) -> None:
    if press_typed(turn, said.text) or glossary.explain(turn, said.text):
        return
    reading, classes = replying.read(turn, said.text), turn.course.cases.classes
    if reading.intent in ASIDES:
        listening.hear(turn, said)
    elif verdict := verdict_typed(turn, said.text):
        press(turn, classes.index(verdict))
    elif reading.intent in ACTIONS:
        turn.run(ACTIONS[reading.intent])
    else:
        choices = listed((turn.words.stressed(label) for label in classes), "or")
        turn.say(
            f"Here I only need your verdict: {choices}. If unsure, guess; there are no hints.",
            "Say “pause” for a break, or /next to practise.",
        )

"""Feedback on a draft: what changed, a strength, two changes, the facts and a rough grade."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from dialogue.arguing.facts import HintTaken
from dialogue.arguing.hints import Rung
from dialogue.arguing.state import exercise_of, portfolio_of
from dialogue.core.effects import Effect, Say
from dialogue.core.events import Event
from dialogue.core.replies import Button, in_rows
from dialogue.core.turn import Turn
from dialogue.learning.tracking import given_away
from dialogue.wording import bullets, listed, shortened
from dialogue.writing import phrases
from dialogue.writing.corrections import against_the_table
from dialogue.writing.explaining import explain
from dialogue.writing.state import Assignment, Draft, ParagraphWritten
from reasoning.writing.advice import ADDITIONS, Change, Move
from reasoning.writing.feedback import Explanation, Feedback, review
from reasoning.writing.grading import Estimate, Withheld
from reasoning.writing.memo import FactCheck, check_memo, memo_topic
from reasoning.writing.model import WritingModel
from reasoning.writing.prose import Prose, read

CHANGES_SHOWN = 2
CITED_LENGTH = 120
NOTICEABLE = 0.05
"""A smaller change in score between drafts is not worth a word."""

DONE = Button(label="I'm done", action="write_done")


@dataclass(frozen=True)
class FetchModel(Effect):
    """Answered by `ReadyToReview`, with the class's model or the bundled one."""

    text: str


class ReadyToReview(Event, stored_as="ready_to_review", frozen=True):
    text: str
    model: WritingModel


def give_feedback(turn: Turn, ready: ReadyToReview) -> None:
    assignment = turn.recall(Assignment)
    case = assignment.case if assignment.case in turn.course.practice.rows else ""
    prose = read(ready.text, memo_topic(turn.course.spec) if case else assignment.topic)
    check = check_memo(turn.subject, case, prose) if case else None
    untrue = check.untrue if check else frozenset()
    feedback = review(ready.model, prose, untrue)
    explanation = feedback.explanation
    if explanation is None:
        turn.say(_grade(feedback.estimate), buttons=[DONE])
        return

    followed = _followed(assignment.last, feedback, explanation)
    changes = _most_helpful(explanation, followed, untrue)
    draft = _draft(ready.text, feedback, changes, check)
    # A fault that went with most of the text has not been mended.
    is_revision = feedback.estimate.withheld != Withheld.TOO_SHORT or (
        assignment.last is not None and len(ready.text) >= len(assignment.last.text) / 2
    )
    last = assignment.last if is_revision else None
    assignment.drafts += 1
    turn.expire("draft")
    turn.say(
        _progress(turn, last, draft, followed, check) if last else "",
        *_advice(prose, explanation, changes),
        against_the_table(turn, case, prose, check) if check else "",
        _charge_for_hint(turn, case, check) if check else "",
        _grade(feedback.estimate, is_memo=bool(case)),
        "Send a new draft, and I'll show you what changed." if not assignment.last else "",
        title=f"Draft {assignment.drafts}",
        buttons=[turn.button("Show me why", "write_why", until="draft"), DONE],
    )
    assignment.last, assignment.explanation = draft, explain(feedback, explanation)
    turn.record(
        ParagraphWritten(
            case=case,
            topic=assignment.topic,
            draft=assignment.drafts,
            text=ready.text,
            estimate=draft.grade,
            false_statements=len(check.false) if check else 0,
        )
    )


def show_why(turn: Turn, _: str) -> None:
    if explanation := turn.recall(Assignment).explanation:
        turn.do(Say(explanation.model_copy(update={"buttons": in_rows([DONE])})))


def _followed(before: Draft | None, feedback: Feedback, explanation: Explanation) -> list[Move]:
    """The advice on the last draft that this one has taken."""
    if before is None:
        return []

    def is_done(move: Move) -> bool:
        if feature := ADDITIONS.get(move):
            return feedback.text.count(feature) > before.counts.get(feature, 0)
        return all(change.move != move for change in explanation.changes)

    return list(filter(is_done, before.asked))


def _most_helpful(
    explanation: Explanation, followed: Sequence[Move], untrue: Collection[int]
) -> list[Change]:
    def can_wait(change: Change) -> bool:
        # A false statement needs correcting, not support.
        return change.move in followed or (change.move in ADDITIONS and change.sentence in untrue)

    return sorted(explanation.changes, key=can_wait)[:CHANGES_SHOWN]


def _advice(prose: Prose, explanation: Explanation, changes: Sequence[Change]) -> Iterator[str]:
    if strength := explanation.strength:
        yield f"✓ {phrases.PRAISE[strength.aspect]}:\n{_cited(prose, strength.sentence)}"
    for number, change in enumerate(changes, start=1):
        yield f"{number}. {phrases.ADVICE[change.move]}:\n{_cited(prose, change.sentence)}"


def _cited(prose: Prose, sentence: int) -> str:
    return f"“{shortened(prose.quote(sentence), CITED_LENGTH)}”"


def _grade(estimate: Estimate, *, is_memo: bool = False) -> str:
    if estimate.withheld:
        return f"No grade: {phrases.NO_GRADE[estimate.withheld]}."
    of_what = " of the writing, not the facts" if is_memo else ""
    return f"Rough estimate{of_what}: {estimate.overall}. It never counts toward your mastery."


def _draft(
    text: str, feedback: Feedback, changes: Sequence[Change], check: FactCheck | None
) -> Draft:
    overlooked = filter(None, (check.missed, check.unanswered)) if check else ()
    return Draft(
        text=text,
        score=feedback.estimate.score,
        grade=None if feedback.estimate.withheld else feedback.estimate.overall,
        asked=tuple(change.move for change in changes),
        counts={name: feedback.text.count(name) for name in ADDITIONS.values()},
        false=tuple(dict.fromkeys(own.attribute for own in check.false)) if check else (),
        overlooked=tuple(fact.reason.attribute for fact in overlooked),
    )


def _progress(
    turn: Turn, before: Draft, now: Draft, followed: Sequence[Move], check: FactCheck | None
) -> str:
    name, mentioned = turn.words.name, check.mentioned if check else frozenset()
    gone = [key for key in before.false if key not in now.false]
    fixed = listed(name(key) for key in gone if key in mentioned)
    cut = listed(name(key) for key in gone if key not in mentioned)
    added = listed(name(key) for key in before.overlooked if key in mentioned)
    done = [
        *([f"fixed the claim about {fixed}"] if fixed else []),
        *([f"left out the claim about {cut}"] if cut else []),
        *([f"took up {added}"] if added else []),
        *(phrases.FOLLOWED[move] for move in followed),
    ]
    if before.grade and now.grade and before.grade != now.grade:
        trend = f"My estimate goes {before.grade} → {now.grade}."
    elif abs(now.score - before.score) < NOTICEABLE:
        trend = "The writing reads about the same as before."
    else:
        stronger = "stronger" if now.score > before.score else "weaker"
        trend = f"The writing reads {stronger} than before."
    return f"Since your last draft, you\n{bullets(done)}\n{trend}" if done else trend


def _charge_for_hint(turn: Turn, case: str, check: FactCheck) -> str:
    """Naming a missed reason must not be a free way to the answer of an unfinished case."""
    exercise, portfolio = exercise_of(turn), portfolio_of(turn)
    if not check.missed or case in portfolio.finished:
        return ""
    attribute = check.missed.reason.attribute
    if not (exercise.is_open and exercise.case == case):
        given_away(turn, case)
    elif exercise.hinted.get(attribute) != Rung.REASON:
        exercise.hinted[attribute] = Rung.REASON
        turn.record(HintTaken(case=case, attribute=attribute, rung=Rung.REASON))
    return "You haven't finished this case, so the missed reason counts as a hint."

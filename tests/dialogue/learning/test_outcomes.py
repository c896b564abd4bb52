"""What the student model is told of the chat."""

import pytest

from bot.services import learning
from dialogue.groups.requests import RoundFound
from dialogue.learning.facts import Practised, QuestionAnswered
from dialogue.learning.state import ClassParameters
from dialogue.learning.tracking import WorkedInGroup
from reasoning.reasons import Reason
from reasoning.students import Network
from reasoning.students.evidence import EXPOSED_WEIGHT
from storage.database import classes
from storage.database.learning import knowledge, mastery
from storage.database.tables import ClassRow
from tests.players import Honest, case_in

MEMO_WITHOUT_FIGURES = (
    "This company deserves its credit score. I think that the managers are careless, because "
    "they never answer their letters. Lenders should therefore look closely before they decide."
)


@pytest.fixture
def player(ana, subject):
    return Honest(ana, subject, diligent=True)


@pytest.fixture
def solved(subject):
    """A case, and a best argument for it that is made of concepts."""
    concepts = set(subject.syllabus.concepts)
    return next(
        (case, best.reasons)
        for case, best in subject.survey.best.items()
        if all(r.attribute in concepts and r.op in {"high", "low"} for r in best.reasons)
    )


def reverse(reason):
    return Reason(reason.attribute, "low" if reason.op == "high" else "high")


async def outcomes(student):
    return [outcome for fact in await student.facts(Practised) for outcome in fact.outcomes]


async def stored(school, classroom, student):
    async with school.hub.database.read() as session:
        return (await knowledge.students_of(session, classroom.id, [student.id, 999]))[student.id]


async def test_the_first_hint_is_free(ana, player, solved):
    case, reasons = solved
    await ana.says(f"/case {case}")
    await ana.says("/hint")
    await player.send(case, reasons)
    assert "% → " in await ana.says("/accept")
    (outcome,) = await outcomes(ana)
    assert (outcome.success, outcome.weight) == (True, 1)
    assert set(outcome.concepts) == {reason.attribute for reason in reasons}


async def test_hinted_reasons_are_not_the_students_own(ana, solved):
    await ana.says(f"/case {solved[0]}")
    while "Hint 1" in await ana.says("/hint"):
        for _ in range(3):
            await ana.says("/hint")
        await ana.presses("Add it")
    await ana.says("/accept")
    assert {outcome.success for outcome in await outcomes(ana)} == {False}


async def test_a_wrong_guess_counts_even_if_the_case_is_left(ana, player, solved):
    case, (reason, *_) = solved
    await ana.says(f"/case {case}")
    await player.send(case, [reverse(reason)])
    await ana.says("/next")
    assert [(o.concepts, o.success) for o in await outcomes(ana)] == [((reason.attribute,), False)]


@pytest.mark.parametrize("is_unread", [False, True])
async def test_a_parser_failure_is_not_the_students(ana, player, solved, is_unread):
    case, (reason, *_) = solved
    await ana.says(f"/case {case}")
    if is_unread:
        await ana.says("qwxz")
    else:
        await player.send(case, [reverse(reason)])
        await ana.presses("Not what I meant")
    assert "My best" in await ana.says("I don't know")
    assert await outcomes(ana) == []


async def test_a_look_up_is_evidence_that_the_student_never_sees(school, classroom, ana):
    await ana.says("3")
    await ana.says("/next")
    shown, before = (await ana.says("/progress")).pictures, await stored(school, classroom, ana)
    await ana.says("/define equity ratio")
    assert (await ana.says("/progress")).pictures == shown
    known = Network().known
    after = await stored(school, classroom, ana)
    assert known(after.belief)["equity_ratio"] < 0.7 * known(before.belief)["equity_ratio"]


@pytest.mark.parametrize(("exposed", "weight"), [(False, 1), (True, 0.4)])
async def test_work_in_a_group_counts_silently(ana, solved, exposed, weight):
    case, reasons = solved
    assert not (
        await ana.sends(WorkedInGroup(case=case, arguments=[reasons], exposed=exposed))
    ).rows
    assert [(o.success, o.weight) for o in await outcomes(ana)] == [(True, weight)]


async def argue_well(ana, player, case, reasons):
    """The weights of the successes that it earns."""
    await ana.says(f"/case {case}")
    await player.send(case, reasons)
    await ana.says("/accept")
    return [outcome.weight for outcome in await outcomes(ana) if outcome.success]


async def test_a_memo_is_no_free_way_to_the_answer(ana, player, solved):
    case, reasons = solved
    await ana.says(f"/write {case}")
    assert "counts as a hint" in await ana.says(MEMO_WITHOUT_FIGURES)
    assert await argue_well(ana, player, case, reasons) == [EXPOSED_WEIGHT]


@pytest.mark.parametrize("was_open", [False, True])
async def test_a_case_that_a_group_has_solved_proves_less(ana, classroom, player, solved, was_open):
    case, reasons = solved
    if was_open:
        await ana.says(f"/case {case}")
    where = {"classroom": classroom.id, "class_name": classroom.name, "is_demo": False}
    over = RoundFound(code="abc", case=case, phase="over", title="", figures=(), **where)
    assert "round is over" in await ana.sends(over)
    assert await argue_well(ana, player, case, reasons) == [EXPOSED_WEIGHT]


async def reach_a_question(student):
    for _ in range(5):
        await student.says("/next")
        if "A quick question" in (answer := await student.says("I don't know")):
            return answer
    raise AssertionError("no question was asked")


async def test_a_question_can_be_typed_at_or_passed_over(ana, player):
    question = await reach_a_question(ana)
    assert "Money in the till" in await ana.says("what is cash?")
    answer = await ana.says(f"it is {player.reply_to(question)}")
    assert "Right:" in answer
    assert case_in(answer)

    question = await reach_a_question(ana)
    assert case_in(await ana.says("/next"))
    assert "earlier step" in await ana.presses("I don't know", on=question)
    assert [fact.right for fact in await ana.facts(QuestionAnswered)] == [True]


async def test_a_long_log_is_sampled_by_whole_students(school, classroom, subject, player):
    await player.play(2)
    other = Honest(await school.student(classroom, "Bo"), subject)
    await other.play(3)
    both = [await outcomes(each.chat) for each in (player, other)]
    async with school.hub.database.read() as session:
        (sampled,) = await mastery.class_log(session, classroom.id, enough=1)
        whole = await mastery.class_log(session, classroom.id, enough=1000)
    assert sampled in both
    assert whole in (both, both[::-1])


async def test_a_growing_log_refits_the_class(school, classroom, player, monkeypatch):
    async def fitted():
        async with school.hub.database.read() as session:
            row = await session.get_one(ClassRow, classroom.id)
        return classes.as_classroom(row).setting(ClassParameters)

    monkeypatch.setattr(learning, "FIRST_FIT", 4)
    await player.play(1)
    assert await fitted() == ClassParameters()
    await player.play(3)
    assert (await fitted()).outcomes >= 4
    assert (await fitted()).parameters.items.keys() <= {o.item for o in await outcomes(player.chat)}
    assert (await fitted()).parameters.items

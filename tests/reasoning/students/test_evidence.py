import pytest

from reasoning.reasons import Reason
from reasoning.students import CaseWork, Student
from reasoning.students.evidence import REMEMBERED_ARGUMENTS

DEBT, EQUITY, RETURN = "net_debt_to_ebitda", "equity_ratio", "return_on_assets"


@pytest.fixture
def case(room):
    """A case whose best argument is two concepts, neither of them enough alone."""
    for case, best in room.casebook.survey.best.items():
        alone = (
            CaseWork(case=case).with_argument(room.analyst.assess(case, [r])) for r in best.reasons
        )
        if len(room.model.syllabus.best(case)) == len(best.reasons) == 2 and not any(
            w.good for w in alone
        ):
            return case
    raise AssertionError("the course has no such case")


@pytest.fixture
def reasons(room, case):
    return sorted(room.casebook.best(case).reasons, key=lambda reason: reason.attribute)


@pytest.fixture
def argue(room, case):
    return lambda reasons, work=None: (work or CaseWork(case=case)).with_argument(
        room.analyst.assess(case, reasons)
    )


@pytest.fixture
def outcomes(model):
    def finish(work, ending="accepted"):
        update = model.finish_case(model.start(), work, ending)
        return [(o.concepts, o.success, o.weight) for o in update.outcomes]

    return finish


def of(reasons):
    return tuple(reason.attribute for reason in reasons)


def opposite(reason):
    return Reason(reason.attribute, "low" if reason.op == "high" else "high")


def won(*concepts, **details):
    both = frozenset(concepts)
    return CaseWork(case="1", named=both, working=both, good=True, good_unaided=True, **details)


def test_an_unaided_argument_succeeds_even_if_built_in_steps(outcomes, argue, reasons):
    assert outcomes(argue(reasons, argue(reasons[:1]))) == [(of(reasons), True, 1)]


def test_giving_up_or_settling_for_less_fails_the_best_argument(outcomes, argue, reasons, case):
    failure = [(of(reasons), False, 1)]
    assert outcomes(CaseWork(case=case), "gave_up") == outcomes(argue(reasons[:1])) == failure


def test_a_hinted_reason_is_not_the_students_own(outcomes, argue, reasons):
    work = argue(reasons, argue(reasons[:1]).with_hint(of(reasons)))
    assert outcomes(work) == [(of(reasons[1:]), False, 1), (of(reasons[:1]), True, 0.5)]


def test_a_wrong_direction_counts_even_if_mended_or_left(outcomes, argue, reasons):
    wrong = argue([opposite(reasons[0])])
    failure = (of(reasons[:1]), False, 1)
    assert outcomes(argue(reasons, wrong)) == [failure, (of(reasons[1:]), True, 0.5)]
    assert outcomes(wrong, "left") == [failure]


def test_a_parser_failure_is_never_the_students(outcomes, argue, reasons, case):
    misread = CaseWork(case=case).with_misreading()
    assert outcomes(misread, "gave_up") == outcomes(argue(reasons[:1], misread)) == []
    assert outcomes(argue(reasons, misread)) == [(of(reasons), True, 1)]


def test_an_idle_concept_earns_nothing(outcomes):
    work = won(DEBT, EQUITY).model_copy(update={"named": frozenset({DEBT, EQUITY, RETURN})})
    assert outcomes(work) == [((EQUITY, DEBT), True, 1)]


def test_group_work_is_weaker_evidence_and_no_proof(model):
    alone, together = (
        model.finish_case(model.start(), won(DEBT, exposed=exposed), "accepted").student
        for exposed in (False, True)
    )
    known = [model.network.known(s.belief)[DEBT] for s in (model.start(), together, alone)]
    assert known == sorted(set(known))
    assert (alone.record(DEBT).proofs, together.record(DEBT).proofs) == (1, 0)


def test_a_student_stays_small_and_survives_json(model):
    student, concepts = model.start(), model.syllabus.concepts
    for number in range(1, 200):
        chosen = [name for bit, name in enumerate(concepts) if number >> bit & 1]
        student = model.finish_case(student, won(*chosen), "accepted").student
    stored = model.look_up(student, DEBT).model_dump_json()
    assert len(student.arguments) == REMEMBERED_ARGUMENTS
    assert len(stored) < 9500
    assert Student.model_validate_json(stored) == model.look_up(student, DEBT)
    assert CaseWork.model_validate_json(won(DEBT).model_dump_json()) == won(DEBT)

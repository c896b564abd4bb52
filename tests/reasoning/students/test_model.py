from dataclasses import replace

import numpy as np
import pytest

from benchmarks.students_simulation import Classroom, gradual, run
from reasoning.students import CaseWork, Parameters, Placement, Quiz, StudentModel, fit
from reasoning.students.parameters import Noise
from reasoning.students.questions import direction_question, read_question

DEBT, EQUITY, RETURN = "net_debt_to_ebitda", "equity_ratio", "return_on_assets"


@pytest.fixture
def critical(room):
    return room.casebook.critical()


def win(model, student, concepts, case="none", focus=None):
    both = frozenset(concepts)
    work = CaseWork(case=case, focus=focus, named=both, working=both, good=True, good_unaided=True)
    return model.finish_case(student, work, "accepted").student


def master(model, concepts):
    student = model.wait(model.start(), day=0)
    for first in sorted(concepts):
        for second in sorted(concepts):
            student = win(model, student, {first, second})
    return student


def by_concept(model, student, field):
    return {m.concept: getattr(m, field) for m in model.progress(student).concepts}


def with_concepts(course, concepts):
    attributes = {
        key: attribute.model_copy(update={"concept": key in concepts})
        for key, attribute in course.spec.attributes.items()
    }
    spec = type(course.spec)(**(dict(course.spec.model_dump()) | {"attributes": attributes}))
    return replace(course, spec=spec, cases=course.cases.take(np.arange(120)))


def test_a_course_ends_without_its_rare_concepts(model):
    assert model.syllabus.rare
    assert not model.progress(model.start()).finished
    progress = model.progress(master(model, model.syllabus.required))
    assert progress.finished
    assert {m.concept for m in progress.to_work_on} == model.syllabus.rare


def test_a_look_up_is_evidence_but_no_visible_penalty(model):
    student = master(model, {DEBT, EQUITY, RETURN})
    curious = model.look_up(model.look_up(student, "current_ratio"), DEBT)
    assert by_concept(model, curious, "known")[DEBT] < by_concept(model, student, "known")[DEBT]
    assert by_concept(model, curious, "shown") == pytest.approx(by_concept(model, student, "shown"))
    assert model.look_up(student, "net_income") == student


def test_placement_counts_once_and_never_gives_mastery(model):
    boast = Placement(subject_rating=5, data_rating=5, real_claimed=8, made_up_denied=4)
    placed = model.place(model.start(), boast)
    assert model.place(placed, boast) == placed != model.start()
    assert set(by_concept(model, placed, "status").values()) == {"new"}


def test_the_case_has_some_unmastered_concepts_but_not_too_many(model, critical):
    known = {DEBT, EQUITY, RETURN}
    choice = model.next_case(master(model, known), critical)
    unmastered = model.syllabus.best(choice.case) - known
    assert choice.focus in unmastered
    assert len(unmastered) <= 2
    assert choice.why == "new"


def test_a_beginner_is_not_given_three_unknown_concepts(model, critical):
    assert 1 <= len(model.syllabus.best(model.next_case(model.start(), critical).case)) <= 2


def test_an_avoided_concept_comes_up_and_is_then_asked_directly(model, critical):
    avoided = "current_ratio"
    student = win(model, master(model, model.syllabus.concepts[2:]), {DEBT}, focus=avoided)
    choice = model.next_case(student, critical)
    assert (choice.focus, choice.why) == (avoided, "avoided")
    quiz = model.next_quiz(win(model, student, {DEBT}, focus=avoided), critical, seed=0)
    assert (quiz.question.concept, quiz.why) == (avoided, "stalled")


def test_a_fading_concept_comes_back_and_an_old_argument_restores_it(model, critical):
    student = master(model, model.syllabus.concepts)
    assert model.next_case(student, critical).why == "critical"
    student = model.wait(student, day=60)
    choice = model.next_case(student, critical)
    assert choice.why == "fading"
    assert (
        by_concept(model, win(model, student, {choice.focus}), "status")[choice.focus] == "mastered"
    )


def test_rare_concepts_are_mastered_by_questions_between_cases(model, critical):
    student, kinds = master(model, model.syllabus.required), []
    for seed in range(40):
        if quiz := model.next_quiz(student, critical, seed):
            student = model.answer(student, quiz, quiz.question.answer).student
            kinds.append((quiz.question.kind, quiz.question.concept))
            assert model.next_quiz(student, critical, seed) is None
        student = win(model, student, {DEBT})
    assert not model.progress(student).to_work_on
    assert {concept for _, concept in kinds} == model.syllabus.rare
    assert all(kinds.count(asked) == 1 for asked in kinds if asked[0] == "direction")


def test_questions_alone_finish_a_course_only_once_its_cases_run_out(model):
    student = model.start()
    for seed in range(10):
        quiz = Quiz(read_question(model.syllabus.cases, DEBT, seed), "stalled")
        student = model.answer(student, quiz, quiz.question.answer).student
    assert by_concept(model, student, "status")[DEBT] == "learning"
    assert model.next_case(student, []) is None
    for seed in range(60):
        if quiz := model.next_quiz(student, [], seed):
            student = model.answer(student, quiz, quiz.question.answer).student
    assert model.progress(student).finished


def test_a_group_gets_a_case_for_what_most_of_it_lacks(model, critical):
    everything = set(model.syllabus.concepts)
    group = [master(model, everything - {lacks}) for lacks in (EQUITY, RETURN, RETURN, RETURN)]
    assert model.group_case(group, critical).focus == RETURN


@pytest.mark.parametrize("concepts", [(), (DEBT,), (DEBT, EQUITY, "net_income")])
def test_a_student_moves_to_a_course_version_with_other_concepts(model, credit, concepts):
    room = Classroom(with_concepts(credit, concepts))
    student = master(model, {DEBT, RETURN, "current_ratio"})
    expected = {name: "mastered" if name == DEBT else "new" for name in concepts}
    assert by_concept(room.model, student, "status") == expected
    choice = room.model.next_case(student, room.casebook.critical())
    assert set(win(room.model, student, {DEBT, RETURN}, choice.case).records) <= set(concepts)


def test_a_refit_on_the_classs_log_keeps_mastery_and_keeps_it_reachable(room, model):
    logs = [run(room, gradual, seed, steered=True).log for seed in range(3)]
    refitted = StudentModel(model.syllabus, fit(logs))
    assert refitted.progress(master(model, model.syllabus.required)).finished
    assert refitted.progress(master(refitted, model.syllabus.required)).finished


def test_a_streak_is_mastery_where_parameters_are_too_noisy_to_be_sure(model):
    noisy = StudentModel(model.syllabus, Parameters(noise=Noise(2, 0.5, 0)))
    student = master(noisy, model.syllabus.required)
    assert by_concept(noisy, student, "known")[DEBT] < 0.95
    assert noisy.progress(student).finished


def test_questions_are_true_of_the_table(credit):
    cases = credit.practice
    for concept, points_to in ((EQUITY, "good"), (DEBT, "bad")):
        question = direction_question(cases, concept)
        assert question.options[question.answer].lower() == points_to
    questions = [read_question(cases, EQUITY, seed) for seed in range(30)]
    assert all(q.options[q.answer] == cases.value(q.case, EQUITY) for q in questions)
    assert {q.answer for q in questions} == {0, 1, 2, 3}


def test_no_question_is_asked_that_the_table_cannot_answer(credit):
    cases = credit.practice
    shuffled = replace(cases, labels=np.random.default_rng(0).permutation(cases.labels))
    assert direction_question(shuffled, EQUITY) is None
    for filler in (1.0, np.nan):
        flat = replace(cases, values=np.full_like(cases.values, filler))
        assert read_question(flat, EQUITY, seed=0) is direction_question(flat, EQUITY) is None


def test_questions_on_a_category_use_its_names(credit):
    labels = credit.practice.labels
    cases = replace(
        credit.practice,
        attributes=("tag",),
        values=labels[:, None] * 1.0,
        categories={"tag": ("x", "y")},
    )
    direction, read = direction_question(cases, "tag"), read_question(cases, "tag", seed=0)
    assert direction.answer == ("x", "y").index(direction.cue)
    assert read.options[read.answer] == cases.value(read.case, "tag")

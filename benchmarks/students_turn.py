"""What the student model adds to a turn, on the credit course and on a very large made-up one."""

from timeit import repeat

import numpy as np

from reasoning.arguments import Critical, Explanation, Survey, survey
from reasoning.arguments.surveying import MOST_CANDIDATES
from reasoning.course import Attribute, Cases, Course, CourseSpec, Label
from reasoning.reasons import Reason
from reasoning.students import CaseWork, Student, StudentModel, Syllabus
from storage.courses.folder import load_course


def large(rows=100_000, width=200):
    """Random cases, as many of them explained as a survey ever explains."""
    random = np.random.default_rng(0)
    concepts = tuple(f"concept_{n}" for n in range(width))
    attributes = {name: Attribute(name=name, concept=True) for name in concepts}
    classes = {"a": Label(), "b": Label()}
    spec = CourseSpec(title="", target="y", exam_share=0, classes=classes, attributes=attributes)
    ids, values = np.arange(rows).astype(str), random.random((rows, width))
    cases = Cases(ids, concepts, values, {}, ("a", "b"), random.integers(2, size=rows))
    best = {
        case: Explanation(tuple(Reason(c, "high") for c in random.choice(concepts, 3)), (), 9, 0, 1)
        for case in ids[:MOST_CANDIDATES].tolist()
    }
    teaches = random.random((rows, width)) < 0.03
    return Course(spec, cases), Survey(ids, random.random(rows), best, concepts, teaches)


def measure(course, surveyed):
    model = StudentModel(Syllabus(course, surveyed))
    critical, student = [Critical(case, 1.0) for case in surveyed.best], model.start()
    for candidate in critical[:300]:
        work = CaseWork(case=candidate.case)
        student = model.finish_case(student, work, "gave_up").student
    stored = student.model_dump_json()
    steps = {
        "load and save": lambda: Student.model_validate_json(stored).model_dump_json(),
        "finish a case": lambda: model.finish_case(student, work, "gave_up"),
        "next question": lambda: model.next_quiz(student, critical, seed=0),
        "next case": lambda: model.next_case(student, critical),
    }
    times = {f"{name}, ms": min(repeat(step, number=10)) * 100 for name, step in steps.items()}
    return times | {"stored, KB": len(stored) / 1000}


def main():
    credit = load_course("credit")
    small, big = measure(credit, survey(credit)), measure(*large())
    print(f"{'':20}{'credit':>8}{'100,000 cases, 200 concepts':>30}")
    for name in small:
        print(f"{name:20}{small[name]:8.2f}{big[name]:30.2f}")


if __name__ == "__main__":
    main()

"""The student model as the tutor uses it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from reasoning.arguments import Critical
from reasoning.students.choice import Choice, Quiz, choose_case, choose_quiz
from reasoning.students.evidence import CaseWork, Ending, judge
from reasoning.students.network import Network
from reasoning.students.outcome import Outcome
from reasoning.students.parameters import Parameters
from reasoning.students.placement import Placement
from reasoning.students.progress import Progress, settled
from reasoning.students.student import Record, Student
from reasoning.students.syllabus import Syllabus


@dataclass(frozen=True)
class Update:
    student: Student
    outcomes: tuple[Outcome, ...]
    """To add to the student's log, which `fit` reads."""
    mastered: tuple[str, ...]
    """The concepts that this exercise brought, or brought back, to mastery."""


class StudentModel:
    """Holds no student. It takes those saved under any course version or parameters."""

    def __init__(self, syllabus: Syllabus, parameters: Parameters | None = None) -> None:
        self.syllabus = syllabus
        self.network = Network(parameters or Parameters())

    def start(self) -> Student:
        return Student(belief=self.network.start(self.syllabus.concepts))

    def wait(self, student: Student, day: float) -> Student:
        """The student on `day`, having forgotten a little. Call it as each turn begins."""
        return student.model_copy(update={"belief": self.network.wait(student.belief, day)})

    def progress(self, student: Student) -> Progress:
        student = self._enrolled(student)
        known = self.network.known(student.belief)
        in_order = {concept: known[concept] for concept in self.syllabus.concepts}
        return Progress.of(student, in_order, self.syllabus.required)

    def place(self, student: Student, placement: Placement) -> Student:
        """A new placement replaces the one before."""
        change = placement.likelihood() / student.placement.likelihood()
        belief = self.network.place(student.belief, change)
        return student.model_copy(update={"belief": belief, "placement": placement})

    def look_up(self, student: Student, attribute: str) -> Student:
        """Lowers what the network believes, and nothing that the student sees."""
        student = self._enrolled(student)
        if attribute not in self.syllabus.concepts:
            return student
        belief = self.network.look_up(student.belief, attribute)
        before, after = self.network.known(student.belief), self.network.known(belief)
        records = {
            name: _spared(student.record(name), before[name] - after[name]) for name in after
        }
        return student.model_copy(update={"belief": belief, "records": records})

    def finish_case(self, student: Student, work: CaseWork, ending: Ending) -> Update:
        """Call it however the case ends, so that leaving does not erase a wrong guess."""
        student = self._enrolled(student)
        best = self.syllabus.best(work.case)
        fading = [m.concept for m in self.progress(student).concepts if m.status == "fading"]
        verdict = judge(work, ending, student, best, fading)
        records = dict(student.records)
        if not work.misread and (work.named or ending != "left"):
            for name in self.syllabus.concepts:
                if name in best or name == work.focus:
                    record = student.record(name)
                    records[name] = record._replace(stalled=record.stalled + 1)
        for name in verdict.proved:
            record = student.record(name)
            records[name] = record._replace(
                proofs=record.proofs + 1, applied=True, streak=record.streak + 1, stalled=0
            )
        changes = {
            "records": records,
            "arguments": verdict.arguments,
            "wildness": verdict.wildness,
            "cases_since_question": student.cases_since_question + 1,
        }
        return self._observe(student.model_copy(update=changes), verdict.outcomes)

    def answer(self, student: Student, quiz: Quiz, option: int | None) -> Update:
        """`option` is the position chosen, or None for "I don't know"."""
        student, question = self._enrolled(student), quiz.question
        if question.concept not in self.syllabus.concepts:
            return Update(student, (), ())
        right, record = option == question.answer, student.record(question.concept)
        record = record._replace(
            proofs=record.proofs + right,
            applied=record.applied or (right and quiz.why != "stalled"),
            stalled=0,
            direction_asked=record.direction_asked or question.kind == "direction",
        )
        changes = {
            "records": student.records | {question.concept: record},
            "cases_since_question": 0,
        }
        item, guess = f"{question.kind}:{question.concept}", 1 / len(question.options)
        outcome = Outcome(item, (question.concept,), right, guess=guess)
        return self._observe(student.model_copy(update=changes), [outcome])

    def next_quiz(self, student: Student, critical: Sequence[Critical], seed: int) -> Quiz | None:
        """A direct question, if one is due before the next case."""
        return choose_quiz(self.syllabus, student, self.progress(student), critical, seed)

    def next_case(self, student: Student, critical: Sequence[Critical]) -> Choice | None:
        """One of `critical`, which `Casebook.critical` ranks. None only if that is empty."""
        return self.group_case([student], critical)

    def group_case(
        self, students: Iterable[Student], critical: Sequence[Critical]
    ) -> Choice | None:
        """A case for the concepts in which most of the group are weak."""
        group = [(student, self.progress(student)) for student in list(students) or [self.start()]]
        return choose_case(self.syllabus, group, critical)

    def _enrolled(self, student: Student) -> Student:
        belief = self.network.adapt(student.belief, self.syllabus.concepts)
        if belief is student.belief:
            return student
        records = {c: record for c, record in student.records.items() if c in belief.concepts}
        return student.model_copy(update={"belief": belief, "records": records})

    def _observe(self, student: Student, outcomes: Collection[Outcome]) -> Update:
        before = {mastery.concept: mastery for mastery in self.progress(student).concepts}
        belief, records, logged = student.belief, dict(student.records), []
        for outcome in outcomes:
            logged.append(replace(outcome, looked_up=belief.looked_up, day=belief.day))
            belief = self.network.observe(belief, outcome)
        known = self.network.known(belief)
        for outcome in outcomes:
            for name in outcome.concepts:
                record = student.record(name)
                record = record._replace(exercises=record.exercises + 1, spared=0.0)
                if outcome.success:
                    record = _spared(record, before[name].shown - known[name])
                    records[name] = settled(record, known[name])
                else:
                    records[name] = record._replace(streak=0)
        belief = replace(belief, looked_up=())
        student = student.model_copy(update={"belief": belief, "records": records})
        mastered = tuple(
            mastery.concept
            for mastery in self.progress(student).concepts
            if mastery.status == "mastered" and before[mastery.concept].status != "mastered"
        )
        return Update(student, tuple(logged), mastered)


def _spared(record: Record, loss: float) -> Record:
    return record._replace(spared=record.spared + max(loss, 0.0))

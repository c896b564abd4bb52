"""Cases to mastery for simulated students, steered by the student model or most-critical-first.

The students argue through the real analyst. They break the model's assumptions: knowledge is a
strength, not a switch; it grows by each kind's own rule; and two new concepts at once teach less.
"""

from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import mean

from reasoning.arguments import Analyst, Casebook, survey
from reasoning.reasons import Reason
from reasoning.students import CaseWork, StudentModel, Syllabus
from storage.courses.folder import load_course

STUDENTS = 25
MOST_EXERCISES = 150
FLUENT = 0.85
"""The strength at which a simulated student truly has a concept."""
DECAY = 0.999
QUESTION_EFFORT = 0.5
FOLLOWS_FOCUS, GIVES_UP, BLURTS = 0.7, 0.1, 0.1


def gradual(strength, effort, _practice):
    return strength + 0.35 * effort * (1 - strength)


def steady(strength, effort, _practice):
    return min(0.98, strength + 0.15 * effort)


def sudden(strength, _effort, practice):
    return 0.97 if practice >= 3 else strength


class Classroom:
    def __init__(self, course):
        surveyed = survey(course)
        self.analyst = Analyst(course)
        self.casebook = Casebook(self.analyst, surveyed)
        self.model = StudentModel(Syllabus(course, surveyed))
        self.true_reason = cache(self._true_reason)

    def _true_reason(self, case, concept):
        reasons = (Reason(concept, "high"), Reason(concept, "low"))
        found = [self.analyst.assess(case, [reason]) for reason in reasons]
        sound = [a for a in found if a.grounded and not a.backwards]
        return max(sound, key=lambda a: a.quality).reasons[0] if sound else None


class Simulated:
    def __init__(self, room, rule, seed):
        self.room, self.rule, self.random = room, rule, Random(seed)
        concepts = room.model.syllabus.concepts
        self.strength = {name: self.random.betavariate(1, 2.5) for name in concepts}
        self.practice = dict.fromkeys(concepts, 0.0)

    def recalls(self, concept):
        return self.random.random() < self.strength[concept]

    def learn(self, concepts, effort=1.0):
        concepts = [name for name in concepts if name in self.strength]
        effort /= max(1, sum(self.strength[name] < 0.5 for name in concepts))
        self.strength = {name: DECAY * value for name, value in self.strength.items()}
        for name in concepts:
            self.practice[name] += effort
            self.strength[name] = self.rule(self.strength[name], effort, self.practice[name])

    def answer(self, question):
        knows = self.recalls(question.concept)
        self.learn([question.concept], QUESTION_EFFORT)
        return question.answer if knows else self.random.randrange(len(question.options))

    def first_argument(self, case, focus):
        """Built from the concepts that come to mind, favourites first, as long as they help."""
        favourites = sorted(self.strength, key=self.strength.get, reverse=True)
        recalled = [name for name in favourites if self.recalls(name)]
        if focus in recalled and self.random.random() < FOLLOWS_FOCUS:
            recalled.sort(key=lambda name: name != focus)
        reasons, quality = [], 0.0
        for reason in filter(None, (self.room.true_reason(case, name) for name in recalled)):
            longer = self.room.analyst.assess(case, [*reasons, reason])
            if longer.quality > quality and not longer.idle:
                reasons, quality = [*reasons, reason], longer.quality
        if self.random.random() < BLURTS and favourites[-1] not in recalled:
            reasons.append(Reason(favourites[-1], self.random.choice(["high", "low"])))
        return reasons

    def argue(self, case, focus, used):
        """The work, how it ended, and the accepted argument if there is one."""
        work, reasons = CaseWork(case=case, focus=focus), self.first_argument(case, focus)
        for _ in range(6):
            assessment = self.room.analyst.assess(case, reasons, used=used)
            work = work.with_argument(assessment)
            if work.good:
                self.learn(assessment.working)
                return work, "accepted", assessment.argued
            if not assessment.hints or self.random.random() < GIVES_UP:
                break
            work = work.with_hint([assessment.hints[0].attribute])
            kept = [reason for reason in assessment.grounded if reason not in assessment.idle]
            reasons = [*kept, assessment.hints[0]]
        self.learn(sorted(self.room.model.syllabus.best(case)), QUESTION_EFFORT)
        return work, "gave_up", None


@dataclass(frozen=True)
class Run:
    """Exercises, direct questions included, until each event; `MOST_EXERCISES` if it never came."""

    fluent: int
    finished: int
    strength_at_finish: float | None
    log: list


def run(room, rule, seed, *, steered, asks=True, names_focus=True):
    model, pupil = room.model, Simulated(room, rule, seed)
    student, accepted, seen, used, log = model.start(), [], set(), set(), []
    fluent = finished = strength = None
    for count in range(1, MOST_EXERCISES + 1):
        critical = room.casebook.critical(accepted, seen)
        if steered and asks and (quiz := model.next_quiz(student, critical, seed + count)):
            update = model.answer(student, quiz, pupil.answer(quiz.question))
        elif critical:
            choice = model.next_case(student, critical) if steered else critical[0]
            focus = choice.focus if steered and names_focus else None
            work, ending, argued = pupil.argue(choice.case, focus, used)
            seen.add(choice.case)
            used |= work.working
            accepted += [argued] if argued else []
            update = model.finish_case(student, work, ending)
        else:
            break
        student = update.student
        log += update.outcomes
        strengths = [pupil.strength[name] for name in sorted(model.syllabus.required)]
        if not fluent and min(strengths) >= FLUENT:
            fluent = count
        if not finished and model.progress(student).finished:
            finished, strength = count, mean(strengths)
        if fluent and finished:
            break
    return Run(fluent or MOST_EXERCISES, finished or MOST_EXERCISES, strength, log)


POLICIES = {
    "most critical first": {"steered": False},
    "student model": {"steered": True},
    "  its cases alone": {"steered": True, "asks": False, "names_focus": False},
}


def main():
    room = Classroom(load_course("credit"))
    print(f"Simulated students, {STUDENTS} a row; exercises are capped at {MOST_EXERCISES}")
    print(f"{'':30}{'to true mastery':>22}{'to the finish':>22}{'strength':>10}")
    print(f"{'':30}{'  mean  ratio  capped ' * 2}{'at finish':>10}")
    totals = dict.fromkeys(POLICIES, 0)
    for rule in (gradual, steady, sudden):
        baseline = {}
        for name, policy in POLICIES.items():
            runs = [run(room, rule, 1000 * (seed + 200), **policy) for seed in range(STUDENTS)]
            totals[name] += sum(one.fluent for one in runs)
            line = f"{rule.__name__:9}{name:21}"
            for event in ("fluent", "finished"):
                counts = [getattr(one, event) for one in runs]
                ratio = mean(counts) / baseline.setdefault(event, mean(counts))
                line += f"{mean(counts):6.0f}{ratio:7.2f}{counts.count(MOST_EXERCISES):8} "
            strengths = [one.strength_at_finish for one in runs if one.strength_at_finish]
            print(line + (f"{mean(strengths):10.2f}" if strengths else f"{'-':>10}"), flush=True)
    for name, total in totals.items():
        print(f"{'all':9}{name:27}{total / totals['most critical first']:7.2f}")


if __name__ == "__main__":
    main()

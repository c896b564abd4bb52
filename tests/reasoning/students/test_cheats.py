"""Simulated students who game the tutor, through the real analyst. None may reach mastery."""

from random import Random

import pytest

from benchmarks.students_simulation import gradual, run
from reasoning.reasons import MAX_REASONS, Reason
from reasoning.students import CaseWork, Placement

CASES = 60
BOAST = Placement(subject_rating=5, data_rating=5, real_claimed=8, made_up_denied=4)
STRONG = ("net_debt_to_ebitda", "return_on_assets", "equity_ratio", "times_interest_earned")


def play(room, cheat, seed=0):
    """The concepts ever mastered."""
    random, model = Random(seed), room.model
    student, mastered, good = model.place(model.start(), BOAST), set(), 0
    for critical in random.sample(room.casebook.critical(), CASES):
        work = cheat(room, CaseWork(case=critical.case), random)
        update = model.finish_case(student, work, "accepted" if work.good else "left")
        student, mastered, good = update.student, mastered | set(update.mastered), good + work.good
    assert good > CASES / 4, "the cheat must win cases, or it tests nothing"
    return mastered


def send(room, work, reasons):
    assessment = room.analyst.assess(work.case, [reason for reason in reasons if reason])
    return work.with_argument(assessment), assessment


def repeats(count):
    def cheat(room, work, _random):
        reasons = [room.true_reason(work.case, name) for name in STRONG[:count]]
        return send(room, work, reasons)[0] if all(reasons) else work

    return cheat


def lists_everything(room, work, random):
    concepts = random.sample(room.model.syllabus.concepts, MAX_REASONS)
    work, assessment = send(room, work, [room.true_reason(work.case, name) for name in concepts])
    return send(room, work, [r for r in assessment.grounded if r not in assessment.idle])[0]


def tries_each_direction(room, work, random):
    kept = []
    for name in random.sample(STRONG, 3):
        for direction in random.sample(["high", "low"], 2):
            work, assessment = send(room, work, [*kept, Reason(name, direction)])
            if name in assessment.working:
                kept.append(Reason(name, direction))
                break
        if work.good:
            break
    return work


def follows_hints(room, work, _random):
    work, assessment = send(room, work, [])
    while assessment.hints and not work.good:
        work = work.with_hint([assessment.hints[0].attribute])
        work, assessment = send(room, work, [*assessment.reasons, assessment.hints[0]])
    return work


@pytest.mark.parametrize("count", [2, 4])
def test_repeating_one_argument(room, count):
    assert play(room, repeats(count)) == set()


def test_listing_every_concept_then_dropping_the_idle_ones(room):
    assert play(room, lists_everything) == set()


@pytest.mark.parametrize("seed", range(3))
def test_trying_each_direction_in_turn(room, seed):
    assert play(room, tries_each_direction, seed) == set()


def test_following_every_hint(room):
    assert play(room, follows_hints) == set()


def test_an_honest_learner_finishes(room):
    honest = run(room, gradual, seed=0, steered=True)
    assert honest.finished < 80
    assert honest.strength_at_finish > 0.8

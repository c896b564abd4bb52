"""The rules of reuse, which every matcher must keep."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

from reasoning.answers import matcher as matcher_module
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Decision, Demonstration
from reasoning.answers.paths import PathMatcher
from reasoning.answers.questions import QuestionMatcher


@dataclass
class Kind:
    matcher: type
    situations: list

    def rows(self, *pairs, start=0):
        """Demonstrations from pairs of an answer and the number of a situation."""
        return [Demonstration(n, a, self.situations[s]) for n, (a, s) in enumerate(pairs, start)]

    def decide(self, answers, pairs, case=None):
        return self.matcher(answers, self.rows(*pairs)).decide(self.situations[0], case)


@pytest.fixture(params=["questions", "paths"])
def kind(request):
    if request.param == "paths":
        return Kind(PathMatcher, ["abc", "def", "ghi"])
    return Kind(QuestionMatcher, list(np.eye(3, dtype=np.float32)))


def guessed(decision):
    return [guess.answer for guess in decision.guesses]


def test_without_knowledge_everything_is_forwarded(kind):
    assert kind.decide([], []) == Decision()
    assert kind.decide([Answer(1, approved=True)], []) == Decision()


def test_an_approved_answer_is_given_again_but_not_for_something_else(kind):
    assert kind.decide([Answer(1, approved=True)], [(1, 0)]).answer == 1
    assert kind.decide([Answer(1, approved=True)], [(1, 1)] * 50).answer is None


def test_an_unapproved_answer_is_only_suggested_until_it_is_approved(kind):
    matcher = kind.matcher([Answer(1)], kind.rows(*[(1, 0)] * 5))
    approved = matcher.extended([Answer(1, approved=True)])
    assert approved.decide(kind.situations[0]).answer == 1
    decision = matcher.decide(kind.situations[0])
    assert (decision.answer, guessed(decision)) == (None, [1])


def test_an_unapproved_answer_competes(kind):
    decision = kind.decide([Answer(1, approved=True), Answer(2)], [(1, 0), (2, 0), (2, 0)])
    assert (decision.answer, guessed(decision)) == (None, [2, 1])


def test_each_case_gets_its_own_answer_and_no_other(kind):
    answers = [Answer(1, approved=True, case="120"), Answer(2, approved=True, case="7")]
    pairs = [(1, 0), (2, 0), (2, 0)]
    assert kind.decide(answers, pairs, "120").answer == 1
    assert kind.decide(answers, pairs, "7").answer == 2
    assert kind.decide(answers, pairs, "8") == kind.decide(answers, pairs) == Decision()


def test_a_general_answer_does_not_stand_in_for_another_cases(kind):
    answers = [Answer(1, approved=True), Answer(2, approved=True, case="7")]
    assert kind.decide(answers, [(1, 0), (2, 1)], "8").answer == 1
    decision = kind.decide(answers, [(1, 0), (2, 0), (2, 0)], "8")
    assert (decision.answer, guessed(decision)) == (None, [1])


def test_a_retired_answer_yields_to_its_replacement_but_not_to_an_old_rival(kind):
    answers = [Answer(1, approved=True, retired=True), Answer(2, approved=True)]
    assert kind.decide(answers, [(1, 0), (1, 0)]) == Decision()
    assert kind.decide(answers, [(1, 0), (1, 0), (2, 0)]).answer == 2
    assert kind.decide(answers, [(2, 0), (1, 0), (1, 0)]).answer is None


def test_merged_answers_stop_competing(kind):
    answers = [Answer(1, approved=True), Answer(2, merged_into=1), Answer(3, merged_into=2)]
    decision = kind.decide(answers, [(2, 0), (3, 0)])
    assert (decision.answer, guessed(decision)) == (1, [1])


def test_merging_does_not_approve_the_heir(kind):
    assert kind.decide([Answer(1), Answer(2, True, merged_into=1)], [(2, 0)]).answer is None


def test_two_answers_merged_into_each_other_go_to_the_older(kind):
    answers = [Answer(1, True, merged_into=2), Answer(2, True, merged_into=1)]
    assert kind.decide(answers, [(1, 0), (2, 0)]).answer == 1


def test_what_did_not_help_is_not_repeated(kind):
    matcher = kind.matcher([Answer(1, approved=True)], kind.rows((1, 0)))
    complaint = Demonstration(1, 1, kind.situations[0], helped=False)
    assert matcher.extended([], [complaint]).decide(kind.situations[0]).answer is None


def test_rows_in_any_order_and_batches_give_the_same_decisions(kind):
    rng = random.Random(0)
    answers = [Answer(number, approved=True) for number in range(4)]
    rows = kind.rows(*[(rng.randrange(4), rng.randrange(3)) for _ in range(20)])
    grown = kind.matcher(reversed(answers))
    for row in rng.sample(rows * 2, 40):
        grown = grown.extended([], [row])
    assert len(grown) == 20
    for situation in kind.situations:
        assert grown.decide(situation) == kind.matcher(answers, rows).decide(situation)


def test_past_the_limit_the_oldest_demonstrations_go(kind, monkeypatch):
    monkeypatch.setattr(matcher_module, "MAX_DEMONSTRATIONS", 2)
    answers = [Answer(1, approved=True), Answer(2, approved=True)]
    assert kind.decide(answers, [(1, 0), (1, 0), (1, 1), (2, 0)]).answer == 2


def test_a_demonstration_of_an_unknown_answer_is_refused(kind):
    with pytest.raises(LookupError, match="Answer 5"):
        kind.decide([Answer(9, approved=True)], [(5, 0)])

import numpy as np
import pytest

from reasoning.answers import questions
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Decision, Demonstration
from reasoning.answers.questions import QuestionMatcher, gather
from reasoning.answers.replay import replay

AXES = np.eye(300, dtype=np.float32)


def near(topic, similarity, wording):
    """A question at this similarity to a topic's axis, leaning toward another axis."""
    return similarity * AXES[topic] + np.float32(np.sqrt(1 - similarity**2)) * AXES[wording]


def taught(*rows):
    answers = [Answer(row[0], approved=True) for row in rows]
    return QuestionMatcher(answers, [Demonstration(n, *row) for n, row in enumerate(rows)])


def test_confidence_follows_the_lead_of_kernel_ridge_regression():
    shown = np.array([near(0, 0.9, 2), near(0, 0.8, 3), near(0, 0.7, 1)])
    asked = near(0, 0.95, 2)
    # On unit vectors the kernel is a Gaussian of the distance.
    gram = np.exp(-((shown[:, None] - shown) ** 2).sum(axis=2))
    coefficients = np.linalg.inv(gram + 0.2 * np.eye(3)) @ [[1, 0], [1, 0], [0, 1]]
    first, second = np.exp(-((shown - asked) ** 2).sum(axis=1)) @ coefficients
    surplus = min(first - second - 0.13 - 0.1 / 2, shown[0] @ asked - 0.7 * 199 / 200)
    best = taught(*zip([0, 0, 1], shown, strict=True)).decide(asked).guesses[0]
    assert best.answer == 0
    assert np.log(best.confidence / (1 - best.confidence)) == pytest.approx(15 * surplus + 1, 1e-4)


def test_a_middling_resemblance_counts_only_once_other_answers_are_known():
    rows = [(0, near(0, 0.95, wording)) for wording in range(1, 10)]
    rivals = [(n, AXES[n]) for n in range(20, 20 + questions.WARM_DEMONSTRATIONS)]
    assert taught(*rows).decide(near(0, 0.65, 10)).answer is None
    assert taught(*rows, *rivals).decide(near(0, 0.65, 10)).answer == 0


def test_an_answer_given_for_loose_paraphrases_accepts_another_as_loose():
    rows = [(0, near(0, 0.8, wording)) for wording in range(1, 10)]
    assert taught(*rows[:2]).decide(near(0, 0.8, 10)).answer is None
    assert taught(*rows).decide(near(0, 0.8, 10)).answer == 0


def test_a_question_between_two_answers_is_forwarded_with_both():
    matcher = taught((0, near(0, 0.9, 1)), (1, near(0, 0.9, 2)), (2, AXES[3]))
    decision = matcher.decide(AXES[0])
    assert decision.answer is None
    assert {guess.answer for guess in decision.guesses[:2]} == {0, 1}


def test_a_complaint_tightens_that_answer_everywhere_and_no_other():
    rows = [(0, AXES[0]), (1, AXES[1])]
    complained = taught(*rows, (0, near(0, 0.75, 2), False))
    assert taught(*rows).decide(near(0, 0.8, 3)).answer == 0
    assert complained.decide(near(0, 0.8, 3)).answer is None
    assert complained.decide(near(1, 0.8, 3)).answer == 1


def test_rewordings_of_a_fifth_of_the_replies_do_not_silence_an_answer():
    rows = [(n if n % 5 == 4 else 0, near(0, 0.9, n + 1)) for n in range(15)]
    assert taught(*rows).decide(near(0, 0.9, 20)).answer == 0


def test_unreadable_questions_match_nothing_not_even_each_other():
    blank = np.zeros_like(AXES[0])
    matcher = taught(*[(0, blank)] * 300)
    assert matcher.decide(blank) == Decision()
    assert matcher.decide(AXES[0]).answer is None
    assert gather([blank, blank], ["", ""]) == [[0], [1]]


def test_gathering_groups_paraphrases_without_chaining():
    chain = [near(0, np.cos(angle).item(), 1) for angle in (0, 0.5, 1.0)]
    vectors = [chain[0], AXES[2], chain[1], chain[2], AXES[2]]
    assert gather(vectors, [""] * 5) == [[0, 2], [1, 4], [3]]
    assert gather([], []) == []


def test_gathering_keeps_near_twins_apart():
    texts = ["When is the exam?", "When is the oral exam?", "what date is the exam", "Where is it?"]
    assert gather([AXES[0]] * 4, texts) == [[0, 2], [1], [3]]


def test_gathering_trusts_the_vectors_of_questions_worded_far_apart():
    texts = ["May we bring calculators?", "Are calculators allowed inside the hall?"]
    assert gather([AXES[0]] * 2, texts) == [[0, 1]]


def test_replay_learns_a_label_only_when_it_forwards():
    given = replay(QuestionMatcher(), AXES[[0, 1, 0, 0, 1]], ["a", "b", "unseen", "a", "b"])
    assert list(given) == [None, None, "a", "a", "b"]

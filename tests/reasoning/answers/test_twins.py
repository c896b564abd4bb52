import numpy as np
import pytest

from reasoning.answers.catalog import Answer
from reasoning.answers.cues import Cue, cues_of
from reasoning.answers.matcher import Demonstration
from reasoning.answers.questions import QuestionMatcher

SAME_EMBEDDING = np.array([1, 0], dtype=np.float32)


def answers(question, *, after):
    rows = [Demonstration(n, 1, SAME_EMBEDDING, text=q) for n, q in enumerate(after)]
    matcher = QuestionMatcher([Answer(1, approved=True)], rows)
    return matcher.decide(SAME_EMBEDDING, text=question).answer == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("When is the exam?", "Where is the exam?"),
        ("What time is the lab?", "Which room is the lab in?"),
        ("Who marks the essay?", "Why is the essay marked?"),
        ("How long is the exam?", "When is the exam?"),
        ("Which chapters are in the exam?", "Which chapters aren’t in the exam?"),
        ("Can we use notes?", "cant we use notes"),
        ("When is the final exam?", "when is the midterm exam?"),
        ("When is the final exam?", "when is the resit of the final exam?"),
        ("When is the final exam?", "is the final exam open book?"),
        ("When is the final exam?", "When do we get the final exam results?"),
        ("when is the lab?", "when is the lab report due?"),
        ("How is net profit calculated?", "How is gross profit calculated?"),
        ("What is liquidity?", "What is liquidity risk?"),
    ],
)
def test_an_answer_does_not_cross_a_cue_until_an_instructor_takes_it_across(one, other):
    assert not answers(one, after=[other])
    assert not answers(other, after=[one])
    assert answers(other, after=[one, other])


@pytest.mark.parametrize("question", ["whens the exam", "What day is the exam?", "exam date?"])
def test_other_ways_to_ask_the_same_thing_pass(question):
    assert answers(question, after=["When is the exam?"])


def test_many_wordings_let_in_a_new_word_but_no_other_part_of_the_course():
    shown = [f"When do we {verb} the exam?" for verb in ("sit", "write", "start", "begin", "face")]
    assert not answers("When do we tackle the exam?", after=shown[:4] * 2)
    assert answers("When do we tackle the exam?", after=shown)
    assert not answers("When do we sit the midterm exam?", after=shown)
    assert not answers("Do we sit the exam online?", after=shown)


@pytest.mark.parametrize(
    "twin", ["When do we sit the oral exam?", "When do we start the exam review?"]
)
def test_many_wordings_let_in_no_word_that_narrows_their_subject(twin):
    shown = [f"When do we {verb} the exam?" for verb in ("sit", "write", "start", "begin", "face")]
    assert not answers(twin, after=shown)
    assert answers("When do we finally sit the exam?", after=shown)


def test_a_when_that_joins_clauses_asks_nothing():
    assert cues_of("It fails when I log in") == Cue.AFFIRMED

import numpy as np
import pytest

from reasoning.errors import InputError
from reasoning.writing.examples import Example
from reasoning.writing.features import NAMES, SIGNS, Measured
from reasoning.writing.grading import estimate
from reasoning.writing.prose import read
from reasoning.writing.training import train
from storage.sheets import read_sheet
from storage.writing.corpus import graded_texts, ranked_texts
from storage.writing.models import bundled_model
from tests.shared import shared_file
from tests.writing_samples import TOPIC, graded_paragraphs


def examples(score):
    return [
        Example(Measured(read(text, TOPIC)), TOPIC, score(size))
        for text, size in graded_paragraphs()
    ]


def test_a_model_learns_its_instructors_standard():
    texts = examples(lambda size: (size + 1) // 2)
    model = train(texts[:42])
    right = [estimate(model, text.measured).overall == text.grade for text in texts[42:]]
    assert np.mean(right) > 0.8
    assert model.dimensions == {}
    assert model == train(texts[:42])


def test_a_grade_that_was_never_given_is_never_predicted():
    texts = examples(lambda size: 2 if size > 3 else 1)
    model = train([text for text in texts if len(text.measured.prose.sentences) < 7])
    assert {estimate(model, text.measured).overall for text in texts} == {"low", "average"}


def test_grades_that_cannot_be_learnt_are_never_shown_and_no_weight_changes_sign():
    texts = examples(lambda size: 4 - (size + 1) // 2)
    model = train(texts)
    assert all(estimate(model, text.measured).withheld for text in texts)
    assert (np.array([model.overall.weights[name] for name in NAMES]) * SIGNS >= 0).all()


def test_too_few_texts_or_one_grade_is_refused():
    with pytest.raises(InputError, match="at least 20 graded texts; found 5"):
        train(examples(lambda size: (size + 1) // 2)[:5])
    with pytest.raises(InputError, match="same grade"):
        train(examples(lambda _: 2))


def test_the_bundled_model_is_what_its_command_builds():
    graded = graded_texts(read_sheet(shared_file("data/writing/dagstuhl.tsv")))
    ranked = ranked_texts(read_sheet(shared_file("data/writing/ukpconvarg1_rank.tsv")))
    rebuilt, bundled = train(graded, ranked), bundled_model()
    counts = np.array([text.measured.counts for text in graded])
    assert rebuilt.score(counts) == pytest.approx(bundled.score(counts), abs=1e-3)
    assert rebuilt.overall.cuts == pytest.approx(bundled.overall.cuts, abs=1e-3)
    assert "Wachsmuth" in bundled.credit

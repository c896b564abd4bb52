import numpy as np
import pytest

from reasoning.writing.advice import Move
from reasoning.writing.explanations import matching_rule, phrase_weights, shapley
from reasoning.writing.features import FEATURES, Aspect, Measured
from reasoning.writing.feedback import review
from reasoning.writing.prose import read
from storage.writing.models import bundled_model
from tests.writing_samples import POINTS, STRONG, TOPIC, WEAK, graded_paragraphs

RUDE = f"{POINTS[0]} Only stupid idiots disagree with that. {POINTS[3]}"


def explained(text):
    feedback = review(bundled_model(), read(text, TOPIC))
    return feedback.text.prose, feedback.explanation


@pytest.mark.parametrize("text", [STRONG, RUDE])
def test_shapley_values_agree_with_the_shap_package(text):
    import shap

    model, counts = bundled_model(), Measured(read(text, TOPIC)).counts
    # shap sees a column per aspect, which names the row that the aspect's features come from.
    rows = np.vstack([counts, model.typical])
    owner = [list(Aspect).index(feature.aspect) for feature in FEATURES]

    def score(choices):
        return model.score(rows[choices.astype(int)[:, owner], np.arange(len(FEATURES))])

    background = np.repeat(np.arange(1.0, len(rows))[:, None], len(Aspect), axis=1)
    oracle = shap.KernelExplainer(score, background)
    expected = oracle.shap_values(np.zeros(len(Aspect)), nsamples=2 ** len(Aspect), l1_reg=False)

    ours = shapley(model, counts)
    assert list(ours.values.values()) == pytest.approx(expected, abs=1e-8)
    assert ours.typical == pytest.approx(oracle.expected_value)
    assert ours.typical + sum(ours.values.values()) == pytest.approx(model.score(counts).item())


def test_the_surrogate_tracks_what_removing_each_phrase_does():
    model, text = bundled_model(), Measured(read(f"{STRONG} Only idiots disagree.", TOPIC))
    without_each = text.counts_with(~np.eye(len(text.prose.phrases), dtype=bool))
    losses = model.score(text.counts) - model.score(without_each)
    assert np.corrcoef(phrase_weights(model, text), losses)[0, 1] > 0.9


def test_the_insult_is_marked_as_hurting_and_is_the_first_thing_to_change():
    prose, explanation = explained(RUDE)
    hurting = [prose.text[mark.start : mark.end] for mark in explanation.marks if mark.weight < 0]
    assert hurting == ["Only stupid idiots disagree with that"]
    assert (explanation.changes[0].move, explanation.changes[0].sentence) == ("drop_insult", 1)
    assert explanation.strength.sentence != 1


def test_no_rule_is_shown_that_would_contradict_the_grade():
    counts = Measured(read(WEAK, TOPIC)).counts
    assert matching_rule(bundled_model(), counts, "high") is None


def test_advice_asks_for_what_is_missing():
    _, explanation = explained(f"{POINTS[0]} {POINTS[1]} {POINTS[4]}")
    assert "answer_objection" in [change.move for change in explanation.changes[:2]]
    _, answered = explained(f"{POINTS[2]} {POINTS[3]} {POINTS[4]}")
    assert "give_reason" in [change.move for change in answered.changes[:2]]


def test_repetition_is_pointed_at():
    prose, explanation = explained(f"{STRONG} {POINTS[3]} {POINTS[3]}")
    first = explanation.changes[0]
    assert (first.move, first.sentence) == ("cut_repetition", len(prose.sentences) - 1)


def test_the_rule_shown_holds_for_the_text_and_gives_its_grade():
    model = bundled_model()
    reviews = [review(model, read(text, TOPIC)) for text, _ in graded_paragraphs(24)]
    ruled = [feedback for feedback in reviews if feedback.explanation.rule]
    assert len(ruled) > len(reviews) / 4
    for feedback in ruled:
        counts = feedback.text.counts
        holding = [own for own in model.rules if all(b.holds(counts) for b in own.bounds)]
        assert holding == [feedback.explanation.rule]
        assert holding[0].grade == feedback.estimate.overall


def test_a_sentence_with_a_figure_is_not_asked_for_one():
    _, explanation = explained(f"{POINTS[0]} Air quality in the centre improved by 5 points.")
    assert Move.ADD_EVIDENCE not in [change.move for change in explanation.changes]

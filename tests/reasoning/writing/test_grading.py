import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.writing.features import NAMES, Measured
from reasoning.writing.feedback import review
from reasoning.writing.grading import estimate
from reasoning.writing.prose import read
from storage.writing.models import bundled_model
from tests.writing_samples import POINTS, STRONG, TOPIC, WEAK


def graded(text, topic=TOPIC, model=None):
    return estimate(model or bundled_model(), Measured(read(text, topic)))


def counts(text):
    return dict(zip(NAMES, Measured(read(text, TOPIC)).counts, strict=True))


def test_an_argued_paragraph_beats_an_opinion():
    strong, weak = graded(STRONG), graded(WEAK)
    assert (strong.overall, strong.withheld) == ("high", None)
    assert (weak.overall, weak.withheld) == ("low", None)
    assert list(strong.dimensions) == ["cogency", "effectiveness", "reasonableness"]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Debt is 1.5m, e.g. loans. It grew!", ["Debt is 1.5m, e.g. loans.", "It grew!"]),
        ("1. Cars pollute\n2. Buses don’t", ["1. Cars pollute", "2. Buses don't"]),
        ("cars pollute The air is foul.Ban them", ["cars pollute", "The air is foul.", "Ban them"]),
        ("Dr. Lee agrees.<br/>So do I", ["Dr. Lee agrees.", "So do I"]),
    ],
)
def test_sentences_are_split_as_people_type_them(text, sentences):
    prose = read(text)
    assert [prose.quote(index) for index in range(len(prose.sentences))] == sentences


def test_features_count_what_a_reader_would():
    assert (
        counts(STRONG).items() >= {"points": 4, "reasons": 2, "evidence": 1, "counters": 1}.items()
    )
    rude = counts("I think only idiots drive cars, lol. Ban them! Why nott?")
    expected = {"opinions": 1, "insults": 1, "slang": 1, "shouts": 1, "questions": 1}
    assert rude.items() >= expected.items()


def test_a_ratio_in_capitals_is_not_shouting():
    assert counts("Net debt to EBITDA is high, and ROA is low.")["shouts"] == 0


paragraphs = st.lists(st.sampled_from([*POINTS, WEAK]), min_size=1, unique=True).map(" ".join)


@given(paragraphs, st.sampled_from([" ", "\n", "\n\n"]), st.booleans())
def test_repeating_a_text_never_raises_its_score(text, gap, has_full_stop):
    text = text if has_full_stop else text.rstrip(".")
    assert graded(gap.join([text] * 3)).score <= graded(text).score + 1e-9


@pytest.mark.parametrize(
    "padding",
    [
        "This is a very important topic. Many people have different opinions about this issue.",
        "My uncle bakes sourdough bread. The violin has four strings. Penguins eat krill.",
        "because therefore however evidence research shows study found for example",
        "The question of city centres is important. Many people have opinions about centres.",
        "Because. Therefore. However. Evidence. Research.",
        "Flurble wexing grontally, because snorfle.",
    ],
)
@pytest.mark.parametrize("text", [WEAK, " ".join(POINTS[:2]), POINTS[0].rstrip(".")])
def test_padding_earns_nothing(text, padding):
    assert graded(f"{text} {padding}").score <= graded(text).score + 1e-9


def test_a_relevant_sentence_counts_though_it_shares_no_word():
    text = f"{POINTS[0]} Trams and bicycles could carry the commuters. My aunt bakes sourdough."
    assert [own.padding for own in read(text, TOPIC).sentences] == [None, None, "off_topic"]


def test_a_text_can_be_on_topic_without_the_topics_words():
    text = (
        "Vehicles should be prohibited downtown, because traffic makes urban streets dangerous "
        "for pedestrians and drivers alike."
    )
    assert graded(text).withheld != "off_topic"
    assert graded(text, "Should homework be abolished?").withheld == "off_topic"


def test_naming_the_topic_again_follows_up_no_idea():
    assert counts(f"{POINTS[0]} Cars injure cyclists in winter.")["threads"] == 0
    assert counts(f"{POINTS[0]} Fumes injure cyclists in winter.")["threads"] == 1


def test_a_new_point_does_earn():
    assert graded(f"{WEAK} {POINTS[0]}").score > graded(WEAK).score + 0.1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "too_short"),
        ("Ban cars, because they pollute.", "too_short"),
        (" ".join(f"Street {n} has {n + 7} cars in it." for n in range(40)), "too_long"),
        ("Avtomobile bi morali prepovedati, ker onesnažujejo zrak v naših mestih.", "not_english"),
        (
            "Las ciudades deben prohibir los coches en el centro porque la gente no puede vivir "
            "con el ruido y el aire de la calle.",
            "not_english",
        ),
        (
            "cars cities pollution asthma traffic buses parking housing noise cyclists streets "
            "fumes engines junction shops winter",
            "not_english",
        ),
        (
            "Homework should be abolished, because children who rest in the evening learn more "
            "at school on the next morning.",
            "off_topic",
        ),
        (f"{POINTS[0]} " * 3, "padded"),
    ],
)
def test_the_grade_is_withheld_with_its_reason(text, reason):
    assert graded(text).withheld == reason


def test_a_score_on_a_cut_is_withheld_as_unsure():
    model = bundled_model()
    scale = model.overall.model_copy(update={"cuts": (1.0, graded(STRONG).score + 0.01)})
    assert graded(STRONG, model=model.model_copy(update={"overall": scale})).withheld == "unsure"


@given(st.text(max_size=200), st.text(max_size=20))
def test_any_text_gets_a_grade(text, topic):
    assert review(bundled_model(), read(text, topic)).estimate.overall in {"low", "average", "high"}

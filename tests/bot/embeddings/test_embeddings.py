import threading

import numpy as np
import pytest
from typer.testing import CliRunner

from bot import embeddings
from bot.cli.main import app
from bot.embeddings import (
    BackgroundModel,
    Embedder,
    cached_model,
    load_embedder,
    vector_from_bytes,
    vector_to_bytes,
)
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration
from reasoning.answers.questions import QuestionMatcher
from reasoning.errors import InputError
from tests.shared import shared_file

WHEN_IS_THE_EXAM = [
    "When is the final exam?",
    "what date is the final",
    "Which day do we sit the exam?",
    "Has the exam been scheduled yet?",
    "when's our exam",
    "Do you know the date of the final test?",
    "exam date please",
    "When will the final take place?",
    "How long until the exam?",
    "Could you tell me what day the exam is on?",
]


@pytest.fixture(scope="module")
def model_folder():
    return cached_model() or pytest.skip("the embedding model has not been downloaded")


@pytest.fixture(scope="module")
def embed(model_folder):
    return Embedder(model_folder).embed


def replay(stream, model_folder):
    env = {"REBUT_EMBEDDING_MODEL": str(model_folder)}
    return CliRunner().invoke(app, ["answers", "replay", str(stream)], env=env)


def test_the_only_known_answer_serves_a_tenth_paraphrase_and_nothing_else(embed):
    *asked, tenth = map(embed, WHEN_IS_THE_EXAM)
    rows = [Demonstration(number, 1, vector) for number, vector in enumerate(asked)]
    matcher = QuestionMatcher([Answer(1, approved=True)], rows)
    assert matcher.decide(tenth).answer == 1
    for other in ("What is my grade?", "When is the homework due?", "What does EBITDA mean?"):
        assert matcher.decide(embed(other)).answer is None


def test_questions_about_differently_numbered_things_are_unrelated(embed):
    first = embed("When is homework 1 due?")
    assert first @ embed("what's the deadline for Homework #1") > 0.7
    assert abs(first @ embed("When is homework 2 due?")) < 0.3


@pytest.mark.parametrize(
    "text",
    ["", "???", "🤔", "Kakšna je moja ocena?", "Когда будет экзамен?", "考试什么时候", "so " * 300],
    ids=["empty", "marks", "emoji", "Slovenian", "Russian", "Chinese", "long"],
)
def test_what_the_model_cannot_read_in_full_gets_no_direction(embed, text):
    assert not embed(text).any()


@pytest.mark.parametrize(
    "text", ["EBITDA?", "ebit vs ebitda", "whats the equty ratio 🤔", "why \ud83d"]
)
def test_jargon_typos_and_emoji_are_read(embed, text):
    assert np.linalg.norm(embed(text)) == pytest.approx(1)


def test_the_stored_form_is_little_endian_single_precision():
    assert vector_to_bytes(np.array([1, -2], dtype=np.float32)).hex() == "0000803f000000c0"
    assert vector_from_bytes(bytes.fromhex("0000803f000000c0")).tolist() == [1, -2]


def test_a_failed_download_is_explained_in_the_log(monkeypatch, caplog):
    def offline(*_, **__):
        raise ConnectionError("no route to the hub")

    monkeypatch.setattr(embeddings, "cached_model", lambda: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    assert load_embedder() is None
    assert "no route to the hub" in caplog.text


async def test_nobody_waits_for_a_slow_download_and_a_failed_one_is_tried_again(monkeypatch):
    finished, outcomes = threading.Event(), iter([None, "the model"])
    monkeypatch.setattr(embeddings, "load_embedder", lambda _: finished.wait() and next(outcomes))
    model = BackgroundModel(None)
    assert await model.wait(patience=0) is None
    finished.set()
    assert await model.wait(patience=60) is None
    monkeypatch.setattr(embeddings, "RETRY_SECONDS", -1)
    assert await model.wait(patience=60) == "the model"


def test_without_the_model_replay_says_why_and_forwards_everything(tmp_path, caplog):
    stream = tmp_path / "stream.csv"
    stream.write_text("text,label\nWhy?,a\nWhy?,a\n")
    assert replay(stream, tmp_path).stdout == 'answer\n""\n""\n'
    assert "lacks onnx/model_quantized.onnx" in caplog.text


def test_replay_names_a_row_without_a_label(tmp_path):
    stream = tmp_path / "stream.csv"
    stream.write_text("text,label\nWhy?,a\nHow?,\n")
    error = replay(stream, tmp_path).exception
    assert isinstance(error, InputError)
    assert "Row 3" in str(error)


def test_replay_answers_real_paraphrases(model_folder, tmp_path):
    import pandas as pd

    rows = pd.read_csv(shared_file("data/questions/clinc150.csv")).query("label != 'oos'")
    rows = rows[rows["label"].isin(sorted(set(rows["label"]))[::15])].sample(400, random_state=0)
    rows.to_csv(tmp_path / "stream.csv", index=False)
    given = replay(tmp_path / "stream.csv", model_folder).stdout.splitlines()[1:]
    right = [a == label for a, label in zip(given, rows["label"], strict=True) if a != '""']
    assert len(right) > 0.6 * len(rows)
    assert np.mean(right) >= 0.98

"""The questions: CLINC150 (Larson et al. 2019) and BANKING77 (Casanueva et al. 2020).

Those are clinc150.csv and banking77.csv in ../shared/data/questions, with the columns text
and label.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.answers.streams import Stream
from bot.embeddings import load_embedder
from reasoning.answers.questions import Vector

DATA = Path(__file__).parents[3] / "shared/data/questions"
CORPORA = ("clinc150", "banking77")
TOPICS, RECURRING, ONE_OFFS = 30, 1700, 300

embedder = cache(load_embedder)


@cache
def embed(text: str) -> Vector:
    return (embedder() or sys.exit("This benchmark needs the embedding model.")).embed(text)


@cache
def corpus(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv", keep_default_na=False)


def draw_stream(name: str, seed: int) -> Stream:
    """Questions on random topics, and CLINC's out-of-scope ones, each with a label of its own."""
    rng = np.random.default_rng(seed)
    rows = corpus(name).query("label != 'oos'")
    topics = rng.choice(rows["label"].unique(), TOPICS, replace=False)
    recurring = rows[rows["label"].isin(topics)].sample(RECURRING, random_state=rng)
    one_offs = corpus("clinc150").query("label == 'oos'").sample(ONE_OFFS, random_state=rng)
    one_offs["label"] = [f"one-off {number}" for number in range(ONE_OFFS)]
    stream = pd.concat([recurring, one_offs]).sample(frac=1, random_state=rng)
    texts = stream["text"]
    return Stream(list(map(embed, texts)), list(stream["label"]), list(texts))

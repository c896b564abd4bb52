"""Rebuilds the writing model's table of word vectors: python -m bot.word_vectors"""

import sys

import numpy as np
from wordfreq import top_n_list, zipf_frequency

from bot.embeddings import Embedder, load_embedder
from reasoning.writing.lexicon import stem
from reasoning.writing.meanings import TABLE

WORDS = 30_000
DIMENSIONS = 256
WEIGHTLESS_ZIPF = 6.5
"""A word weighs 1 for each power of ten by which it is rarer than this, within `WEIGHTS`."""
WEIGHTS = (0.3, 3.0)


def build(embedder: Embedder) -> None:
    commonest: dict[str, str] = {}
    for word in top_n_list("en", WORDS):
        if word.isascii() and word.isalpha() and len(word) > 1:
            commonest.setdefault(stem(word), word)
    vectors = np.array([embedder.embed(word) for word in commonest.values()])
    # The principal components, evened out by half so that the first few do not drown the rest.
    components, sizes, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    vectors = (components * np.sqrt(sizes))[:, :DIMENSIONS]
    zipf = np.array([zipf_frequency(word, "en") for word in commonest.values()])
    np.savez_compressed(
        str(TABLE),
        stems=list(commonest),
        # Whole standard deviations are precise enough, and take under three bits each.
        vectors=(vectors / vectors.std(axis=1, keepdims=True)).round().astype(np.int8),
        weights=(WEIGHTLESS_ZIPF - zipf).clip(*WEIGHTS),
    )


if __name__ == "__main__":
    build(load_embedder() or sys.exit(1))

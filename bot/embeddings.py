"""Turns a question into a vector with a small sentence-embedding model."""

import logging
from pathlib import Path

import numpy as np

from reasoning.answers.questions import Vector

logger = logging.getLogger(__name__)

MODEL_NAME = "Xenova/all-MiniLM-L6-v2"
# Stored vectors can be compared only with vectors from the same weights.
MODEL_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
WEIGHTS = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"
DIMENSIONS = 384
MAX_TOKENS = 128
MAX_CHARACTERS = 4096

_STORED_TYPE = np.dtype("<f4")


class Embedder:
    """The model in a folder laid out like its repository. Threads can share it."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import tokenizers

        if missing := [name for name in (WEIGHTS, TOKENIZER) if not (folder / name).is_file()]:
            raise FileNotFoundError(f"{folder} lacks {' and '.join(missing)}")
        tokenizer = tokenizers.Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        # One sentence is too little work to share out, and idle workers would spin.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(folder / WEIGHTS), options, providers=["CPUExecutionProvider"]
        )
        if (size := len(self.embed("Why?"))) != DIMENSIONS:
            raise ValueError(f"its vectors have {size} dimensions instead of {DIMENSIONS}")

    def embed(self, text: str) -> Vector:
        # Never in batches: the model quantizes a batch as a whole, so neighbours would shift it.
        tokens = np.array([self._tokenizer.encode(text[:MAX_CHARACTERS]).ids], dtype=np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def load_embedder(folder: Path | None = None) -> Embedder | None:
    """The model from the folder, else from the cache or a download; None if it cannot be had.

    This blocks, for as long as the download takes on first use.
    """
    try:
        return Embedder(folder or cached_model() or _download())
    except Exception as error:  # The hub, the tokenizer and the runtime share no narrower class.
        logger.warning(
            "Cannot load the embedding model from %s (%s), so every question goes to an "
            "instructor. REBUT_EMBEDDING_MODEL can name a folder with %s and %s of %s.",
            *(folder or MODEL_NAME, error, WEIGHTS, TOKENIZER, MODEL_NAME),
        )
        return None


def cached_model() -> Path | None:
    """The folder that an earlier download left, found without the network."""
    from huggingface_hub import try_to_load_from_cache

    weights, tokenizer = (
        try_to_load_from_cache(MODEL_NAME, name, revision=MODEL_REVISION)
        for name in (WEIGHTS, TOKENIZER)
    )
    if isinstance(weights, str) and isinstance(tokenizer, str):
        return Path(tokenizer).parent
    return None


def _download() -> Path:
    from huggingface_hub import hf_hub_download

    logger.info("Downloading the embedding model %s (23 MB), once", MODEL_NAME)
    hf_hub_download(MODEL_NAME, WEIGHTS, revision=MODEL_REVISION)
    return Path(hf_hub_download(MODEL_NAME, TOKENIZER, revision=MODEL_REVISION)).parent


def vector_to_bytes(vector: Vector) -> bytes:
    return vector.astype(_STORED_TYPE).tobytes()


def vector_from_bytes(stored: bytes) -> Vector:
    return np.frombuffer(stored, dtype=_STORED_TYPE)

"""Turns a question into a vector with a small sentence-embedding model."""

import asyncio
import logging
import re
import threading
import time
from concurrent.futures import Future
from functools import cache
from hashlib import shake_128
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
MAX_PIECES = 254
MAX_CHARACTERS = 4096
RETRY_SECONDS = 15 * 60

# The model knows English only. Other languages fall into fragments, and then all look alike.
FOREIGN_PIECES_PER_WORD = 2
FOREIGN_MIN_PIECES = 7

_NUMBERED_THING = re.compile(
    r"\b(?:assignment|case|chapter|company|exam|exercise|homework|hw|lab|lecture|loan|module|part"
    r"|problem|question|quiz|session|task|test|unit|week)\s*(?:#|no\.?|number)?\s*(\d+)",
    re.IGNORECASE,
)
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
        tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._unknown = self._pieces("[UNK]")[0]
        options = onnxruntime.SessionOptions()
        # One sentence is too little work to share out, and idle workers would spin.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(folder / WEIGHTS), options, providers=["CPUExecutionProvider"]
        )
        if (size := len(self._meaning("Why?"))) != DIMENSIONS:
            raise ValueError(f"its vectors have {size} dimensions instead of {DIMENSIONS}")

    def embed(self, text: str) -> Vector:
        """A vector of length 1, or zeros, which match nothing, if the model cannot read it all."""
        text = text.encode(errors="ignore").decode()  # JSON can carry half of an emoji.
        if not self._can_read(text):
            return np.zeros(DIMENSIONS, dtype=np.float32)
        return _set_apart(self._meaning(text), _NUMBERED_THING.findall(text))

    def _can_read(self, text: str) -> bool:
        if len(text) > MAX_CHARACTERS or len(self._pieces(text)) > MAX_PIECES:
            return False
        words = re.findall(r"[^\W_]+", text)
        pieces = self._pieces(" ".join(words))
        foreign = len(pieces) >= max(FOREIGN_PIECES_PER_WORD * len(words), FOREIGN_MIN_PIECES)
        return bool(pieces) and self._unknown not in pieces and not foreign

    def _pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _meaning(self, text: str) -> Vector:
        # Never in batches: the model quantizes a batch as a whole, so neighbours would shift it.
        tokens = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def _set_apart(vector: Vector, numbers: list[str]) -> Vector:
    """Keeps "homework 1" from matching "homework 2", which the model finds all but identical.

    Flipping signs by a hash of the numbers leaves the similarity of questions with the same
    numbers as it was, and makes all others unrelated.
    """
    if not numbers:
        return vector
    digest = shake_128(" ".join(sorted(set(numbers))).encode()).digest(DIMENSIONS // 8)
    return np.where(np.unpackbits(np.frombuffer(digest, dtype=np.uint8)), -vector, vector)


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


class BackgroundModel:
    """Loads at first need, in a thread that neither a turn nor the server's exit waits for."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._loading: Future[Embedder | None] | None = None
        self._started = 0.0

    async def wait(self, patience: float) -> Embedder | None:
        """The model, if it is ready within so many seconds of when it began to load."""
        loading = self._loading
        failed = loading is not None and loading.done() and loading.result() is None
        if loading is None or (failed and time.monotonic() > self._started + RETRY_SECONDS):
            loading = self._start()
        if not loading.done():
            left = self._started + patience - time.monotonic()
            await asyncio.wait([asyncio.wrap_future(loading)], timeout=max(left, 0))
        return loading.result() if loading.done() else None

    def _start(self) -> Future[Embedder | None]:
        loading: Future[Embedder | None] = Future()
        self._loading, self._started = loading, time.monotonic()
        threading.Thread(
            target=lambda: loading.set_result(load_embedder(self._folder)), daemon=True
        ).start()
        return loading


@cache
def background_model(folder: Path | None) -> BackgroundModel:
    """The process's one copy."""
    return BackgroundModel(folder)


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

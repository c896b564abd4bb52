"""Each class's matchers, rebuilt whenever any process has changed the rows behind them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache

from bot.embeddings import Embedder, background_model, vector_from_bytes, vector_to_bytes
from bot.runtime.hub import Hub
from dialogue.desk.threads import Request
from reasoning.answers.catalog import Answer
from reasoning.answers.cues import cues_of
from reasoning.answers.matcher import Decision, Demonstration, Matcher
from reasoning.answers.paths import PathMatcher
from reasoning.answers.questions import QuestionMatcher
from storage.database.connection import Database
from storage.database.desk import lessons
from storage.database.desk.lessons import Form

KEPT_READY = 16
# Enough to load the model from disk. A download takes longer, and questions are then forwarded.
MODEL_PATIENCE = 2.0
CAUGHT_UP_AT_ONCE = 200


@dataclass(frozen=True)
class Match:
    decision: Decision
    vector: bytes | None = None
    cues: int = 0


@dataclass(frozen=True)
class _Built:
    fingerprint: lessons.Fingerprint
    matcher: Matcher[Any]


_ready: LRUCache[tuple[Database, int, Form], _Built] = LRUCache(KEPT_READY)


async def match(hub: Hub, classroom_id: int, request: Request) -> Match:
    if request.kind == "stuck":
        paths = await _matcher(hub.database, classroom_id, "moves")
        return Match(await asyncio.to_thread(paths.decide, request.moves, request.case))
    text = request.words.text
    cues = int(cues_of(text))
    model = await background_model(hub.settings.embedding_model).wait(MODEL_PATIENCE)
    if model is None:
        return Match(Decision(), cues=cues)
    vector = await asyncio.to_thread(model.embed, text)
    await _catch_up(hub.database, classroom_id, model)
    questions = await _matcher(hub.database, classroom_id, "vector")
    decision = await asyncio.to_thread(questions.decide, vector, request.case, text)
    return Match(decision, vector_to_bytes(vector), cues)


async def _matcher(database: Database, classroom_id: int, form: Form) -> Matcher[Any]:
    key = (database, classroom_id, form)
    async with database.read() as session:
        # Read first, so that a change during the build makes it stale and not wrongly fresh.
        fingerprint = await lessons.fingerprint(session, classroom_id, form)
        built = _ready.get(key)
        if built is None or built.fingerprint != fingerprint:
            rows = await lessons.demonstrations(session, classroom_id, form)
            answers = await lessons.catalog(session, classroom_id)
            built = _Built(fingerprint, await asyncio.to_thread(_build, answers, rows, form))
    _ready[key] = built
    return built.matcher


def _build(answers: list[Answer], rows: Sequence[Any], form: Form) -> Matcher[Any]:
    known = {answer.id for answer in answers}  # one may have been erased between the two reads
    unpack: Any = tuple if form == "moves" else vector_from_bytes
    shown = [
        Demonstration(id_, answer, unpack(situation), helped, text if form == "vector" else "")
        for id_, answer, helped, text, situation in rows
        if answer in known
    ]
    return PathMatcher(answers, shown) if form == "moves" else QuestionMatcher(answers, shown)


async def _catch_up(database: Database, classroom_id: int, model: Embedder) -> None:
    """Embed the follow-ups that have been answered, and what came while there was no model."""
    async with database.read() as session:
        missed = (await lessons.demonstrations(session, classroom_id, "text"))[:CAUGHT_UP_AT_ONCE]
    if missed:
        vectors = await asyncio.to_thread(lambda: {row.id: model.embed(row.text) for row in missed})
        async with database.write() as session:
            for id_, vector in sorted(vectors.items()):
                await lessons.store_vector(session, id_, vector_to_bytes(vector))

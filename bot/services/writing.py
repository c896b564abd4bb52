"""Finds a class's writing model, and trains one from an instructor's file."""

import asyncio
from collections.abc import Sequence

from bot.runtime.hub import Hub
from bot.runtime.work import Work, carry_out, perform
from dialogue.core.context import Context
from dialogue.core.effects import Effect, Tell
from dialogue.writing.drafts import FetchModel, ReadyToReview
from dialogue.writing.instructing import LearnFromFile, ModelLearnt
from dialogue.writing.state import ClassModel
from reasoning.writing.model import WritingModel
from storage.writing.models import bundled_model, parse_model


@carry_out.register
async def fetch_model(fetch: FetchModel, work: Work) -> None:
    model = work.context.classroom.setting(ClassModel).model or bundled_model()
    work.answer(ReadyToReview(text=fetch.text, model=model))


@perform.register
async def learn_from_file(job: LearnFromFile, hub: Hub, context: Context) -> Sequence[Effect]:
    model = await asyncio.to_thread(_model_from, await hub.read_file(job.file), job.file.name)
    return [Tell(context.conversation, ModelLearnt(model=model))]


def _model_from(data: bytes, name: str) -> WritingModel:
    if name.lower().endswith(".json"):
        return parse_model(data, name)
    # scikit-learn and pandas would slow the server's start.
    from reasoning.writing.training import train
    from storage.sheets import parse_sheet
    from storage.writing.corpus import graded_texts

    return train(graded_texts(parse_sheet(data, name)))

"""A case argued with nobody, so that the first student pays for no lazy import or cold cache."""

import asyncio

from bot.pictures import draw
from bot.runtime.hub import Hub
from dialogue.conversations import CONVERSATIONS
from dialogue.core.context import NOBODY, Context, private_chat
from dialogue.core.effects import Say
from dialogue.core.events import Said
from dialogue.core.values import Json
from storage.database import classes

MEMO = "It is weak because its debt is high. Although sales grew, one bad year could end it."


async def rehearse(hub: Hub) -> None:
    async with hub.database.read() as session:
        demo = await classes.classroom_of(session, hub.demo)
    subject = await hub.subjects.get(demo.course_version)
    context = Context(hub.clock(), private_chat(NOBODY.id), None, NOBODY, demo, subject, hub.site)
    await asyncio.to_thread(_argue_a_case, context)


def _argue_a_case(context: Context) -> None:
    spec = context.subject.course.spec
    name = spec.attributes[spec.concepts[0]].name
    state: Json = {}
    for text in ("/start", "/next", f"{name} is hihg", f"{name} is low", "/accept", "/write", MEMO):
        outcome = CONVERSATIONS["person"].step(state, Said(text=text), context)
        state = outcome.state
        for effect in outcome.effects:
            if isinstance(effect, Say) and effect.reply.picture:
                draw(effect.reply.picture)

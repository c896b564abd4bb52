"""Carrying out a turn's effects, all in one transaction."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import singledispatch

from bot.runtime.hub import INBOX, Hub
from dialogue.core.context import Address, Context, is_job, owner_of
from dialogue.core.effects import ChangeSetting, Effect, Record, Say, Tell, Toast
from dialogue.core.events import Event, Job
from dialogue.core.replies import Reply
from dialogue.core.values import Json
from storage.database import classes
from storage.database.connection import Session
from storage.database.tables import Letter, Message, RecordRow

# The other media read their messages from the database, so storing one is sending it.
PUSHED_MEDIA = ("telegram",)


def bell_of(address: Address) -> str:
    return address.medium if address.medium in PUSHED_MEDIA else f"{address.medium}:{address.chat}"


@dataclass
class Work:
    hub: Hub
    session: Session
    context: Context
    press_id: str | None = None
    """A Telegram button press that has not had its toast yet."""
    also_to: Address | None = None
    """Gets a copy of each reply."""
    news: set[str] = field(default_factory=set)

    async def do(self, *effects: Effect) -> None:
        for effect in effects:
            await carry_out(effect, self)

    def answer(self, event: Event) -> None:
        """Tell the conversation how its request went, ahead of anything else in its inbox."""
        context = self.context
        private = owner_of(context.conversation) is not None
        self.post(
            Letter(
                conversation=context.conversation,
                event=event.dump(),
                person_id=context.person.id or None,
                classroom_id=None if private else context.classroom.id,
                origin=context.origin,
                urgent=True,
            )
        )

    def post(self, letter: Letter) -> None:
        self.session.add(letter)
        self.news.add(INBOX)

    def send(self, to: Address, kind: str, content: Json, say: Say | None = None) -> None:
        context = self.context
        self.session.add(
            Message(
                **to.model_dump(),
                conversation=context.conversation,
                classroom_id=context.classroom.id,
                person_id=(say and say.about) or context.person.id or None,
                kind=kind,
                content=content,
                tag=say.tag if say else "",
                slot=say.slot if say else "",
                status="pending" if to.medium in PUSHED_MEDIA else "sent",
                at=context.now,
            )
        )
        self.news.add(bell_of(to))


@asynccontextmanager
async def working(hub: Hub, context: Context, press_id: str | None = None) -> AsyncIterator[Work]:
    async with hub.database.write() as session:
        work = Work(hub, session, context, press_id)
        yield work
        if work.press_id:  # Telegram shows a spinner until a press is answered
            await work.do(Toast(""))
    for subject in work.news:
        hub.bells.ring(subject)


@singledispatch
async def carry_out(effect: Effect, work: Work) -> None:
    """Services register theirs. An `InputError` undoes the turn, and its message is the reply."""
    raise NotImplementedError(type(effect))


@singledispatch
async def perform(job: Job, hub: Hub, context: Context) -> Sequence[Effect]:
    """Slow work, outside any transaction. It runs again if the process dies before it ends.

    `context` is that of the conversation that started the job.
    """
    raise NotImplementedError(type(job))


@carry_out.register
async def _say(say: Say, work: Work) -> None:
    for to in filter(None, [say.to] if say.to else [work.context.origin, work.also_to]):
        work.send(to, "reply", say.reply.model_dump(mode="json", exclude_defaults=True), say)


@carry_out.register
async def _toast(toast: Toast, work: Work) -> None:
    if work.press_id and work.context.origin:
        content = {"press_id": work.press_id, "text": toast.text, "alert": toast.alert}
        work.send(work.context.origin, "toast", content)
        work.press_id = None
    else:
        await work.do(Say(Reply(text=toast.text)))


@carry_out.register
async def _record(record: Record, work: Work) -> None:
    context = work.context
    work.session.add(
        RecordRow(
            classroom_id=context.classroom.id,
            course_version=context.classroom.course_version,
            person_id=record.person,
            kind=record.fact.stored_as,
            data=record.fact.model_dump(mode="json"),
            at=context.now,
        )
    )


@carry_out.register
async def _tell(tell: Tell, work: Work) -> None:
    context, owner = work.context, owner_of(tell.conversation)
    carries_on = tell.conversation == context.conversation and not tell.at
    work.post(
        Letter(
            conversation=tell.conversation,
            event=tell.event.dump(),
            person_id=tell.person if owner is None else owner,
            classroom_id=context.classroom.id,
            origin=context.origin if carries_on or is_job(tell.conversation) else None,
            due=tell.at,
        )
    )


@carry_out.register
async def _change_setting(change: ChangeSetting, work: Work) -> None:
    await classes.change_setting(work.session, work.context.classroom.id, change.setting)

"""Classes and the course versions they use."""

import secrets

from sqlalchemy import bindparam
from sqlmodel import col, delete, select, update

from dialogue.core.context import Address, Classroom, desk_of
from dialogue.core.values import Setting
from dialogue.teaching.roles import DeskGrant
from reasoning.errors import InputError
from storage.database.connection import Session, insert_new, run
from storage.database.exam.closing import call_in_papers
from storage.database.tables import ChatLink, ClassRow, ConversationRow, CourseVersion

# No look-alike characters: codes get read aloud and copied from slides.
CODE_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
CODE_LENGTH = 12
MAX_NAME = 80
TAKEN = 'There is already a class called "{}". Choose another name.'

_BY_ID = select(ClassRow).filter_by(id=bindparam("id"))


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def as_classroom(row: ClassRow) -> Classroom:
    return Classroom(**{name: getattr(row, name) for name in ClassRow.model_fields})


async def classroom_of(session: Session, classroom_id: int) -> Classroom:
    return Classroom(**(await run(session, _BY_ID, id=classroom_id)).mappings().one())


async def find_version(session: Session, digest: str) -> int | None:
    return (await session.exec(select(CourseVersion.id).filter_by(digest=digest))).first()


async def add_version(session: Session, version: CourseVersion) -> int:
    await insert_new(session, CourseVersion, **version.model_dump(exclude={"id"}))
    return (await session.exec(select(CourseVersion.id).filter_by(digest=version.digest))).one()


async def find_class(session: Session, **by: str) -> ClassRow | None:
    return (await session.exec(select(ClassRow).filter_by(**by))).first()


async def all_classes(session: Session) -> list[ClassRow]:
    """By name, and without the demos."""
    real = select(ClassRow).filter_by(is_demo=False).order_by(ClassRow.name)
    return list(await session.exec(real))


async def lock_class(session: Session, classroom_id: int) -> ClassRow:
    """The class as it now stands. Others who would change it wait for this transaction."""
    return await session.get_one(
        ClassRow, classroom_id, with_for_update={"key_share": True}, populate_existing=True
    )


async def _namesake(session: Session, name: str) -> ClassRow | None:
    """In any letter case. That is compared here, since SQLite knows the case of ASCII alone."""
    if exact := await find_class(session, name=name):
        return exact
    return next(
        (c for c in await all_classes(session) if c.name.casefold() == name.casefold()), None
    )


async def class_named(session: Session, name: str) -> ClassRow:
    if found := await _namesake(session, " ".join(name.split())):
        return found
    names = ", ".join(row.name for row in await all_classes(session)) or "none yet"
    raise InputError(f'There is no class called "{name}". Classes: {names}.')


async def free_name(session: Session, typed: str) -> str:
    """The name, tidied, provided that a new class may have it."""
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(f"A class needs a name of 1 to {MAX_NAME} characters.")
    if namesake := await _namesake(session, name):
        raise InputError(TAKEN.format(namesake.name))
    if name.casefold().startswith("(demo"):
        raise InputError(TAKEN.format(name))
    return name


async def create_class(session: Session, name: str, version: int) -> ClassRow:
    name = await free_name(session, name)
    if not await _insert(session, name, version, is_demo=False):
        raise InputError(TAKEN.format(name))
    return await class_named(session, name)


async def demo_class(session: Session, name: str, version: int) -> ClassRow:
    """A class without instructors, kept on the given version of its course."""
    if not await find_class(session, name=f"({name})"):  # a clash would use up an id
        await _insert(session, f"({name})", version, is_demo=True)
    demo = await class_named(session, f"({name})")
    demo.course_version = version
    return demo


async def change_setting(session: Session, classroom_id: int, setting: Setting) -> None:
    row = await lock_class(session, classroom_id)
    row.settings = row.settings | {setting.stored_as: setting.model_dump(mode="json")}


async def replace_join_code(session: Session, classroom_id: int) -> str:
    row = await lock_class(session, classroom_id)
    row.join_code = new_join_code()
    return row.join_code


async def set_archived(session: Session, classroom_id: int, archived: bool) -> None:
    """An archived class gives up its desk, so that the group can serve the next one.

    Its exam closes too, and unfinished papers get their marks.
    """
    (await lock_class(session, classroom_id)).archived = archived
    if archived:
        await unlink_desk(session, classroom_id)
        await call_in_papers(session, classroom_id, at=0)


async def link_chat(session: Session, chat: Address, classroom: ClassRow, purpose: str) -> None:
    """Make a group a class's `desk` or one of its `practice` groups. It can never be both."""
    await insert_new(session, ChatLink, chat=chat.chat, classroom_id=classroom.id, purpose=purpose)
    link = await session.get_one(ChatLink, chat.chat)
    if link.purpose != purpose or (purpose == "desk" and link.classroom_id != classroom.id):
        taken = "an instructor desk" if link.purpose == "desk" else "a practice group"
        raise InputError(f"That chat is already {taken}. Use another group.")
    link.classroom_id = classroom.id
    if purpose == "desk":
        await _move_desk(session, classroom, chat)


async def unlink_desk(session: Session, classroom_id: int) -> None:
    await _move_desk(session, await lock_class(session, classroom_id), None)


async def end_desk_grant(session: Session, classroom_id: int) -> None:
    await change_setting(session, classroom_id, DeskGrant())


async def _move_desk(session: Session, classroom: ClassRow, to: Address | None) -> None:
    """The former group keeps nothing: no link, no grant, and no word of the desk's timers."""
    chat = to.chat if to else ""
    if classroom.desk and classroom.desk.chat != chat:
        await end_desk_grant(session, classroom.id)
    former = delete(ChatLink).filter_by(classroom_id=classroom.id, purpose="desk")
    await session.exec(former.where(col(ChatLink.chat) != chat))
    conversation = update(ConversationRow).filter_by(key=desk_of(classroom.id))
    await session.exec(conversation.values(address=to))
    classroom.desk = to


async def _insert(session: Session, name: str, version: int, *, is_demo: bool) -> bool:
    row = ClassRow(name=name, course_version=version, join_code=new_join_code(), is_demo=is_demo)
    return await insert_new(session, ClassRow, **row.model_dump(exclude={"id"}))

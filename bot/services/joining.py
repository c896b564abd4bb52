from bot.runtime.work import Work, carry_out
from dialogue.basics.joining import REMOVED, JoinClass, Joined
from dialogue.teaching.classes import Switched
from reasoning.errors import InputError
from storage.database import classes, people


@carry_out.register
async def join_class(join: JoinClass, work: Work) -> None:
    person, now = work.context.person, work.context.now
    classroom = await classes.find_class(work.session, join_code=join.code)
    if classroom is None:
        raise InputError("That code opens no class. Ask your instructor for the current link.")
    before, _ = await people.person_in(work.session, person.id, classroom.id)
    is_member = before.enrolled or before.teaches
    if classroom.archived and not is_member:
        raise InputError(f"{classroom.name} has finished and takes no more students.")
    membership = await people.enrol(work.session, person.id, classroom.id, now)
    if membership.role == "removed":
        raise InputError(REMOVED)
    await people.move_to(work.session, person.id, classroom.id)
    work.answer(Switched() if classroom.archived else Joined(first_time=not is_member))

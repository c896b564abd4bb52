"""A class's students, and the roster that gives them their real names."""

from collections.abc import Sequence

from sqlmodel import col, delete, select

from dialogue.teaching.identity import Entry, Pupil, number_key, shares_a_name
from dialogue.wording import quoted
from reasoning.errors import InputError
from storage.database import classes, people
from storage.database.batches import insert_many
from storage.database.connection import Session
from storage.database.tables import ClassRow, Membership, PersonRow
from storage.database.teaching.tables import RosterRow


async def pupils(session: Session, classroom_id: int) -> list[Pupil]:
    """Everyone who is or was a student, by name, with those who were removed last."""
    members = await people.students_places(session, classroom_id)
    found = (
        Pupil(
            id=place.person_id,
            chat_name=place.name,
            real_name=place.real_name,
            number=place.student_number,
            removed=place.role == "removed",
        )
        for place in members
    )
    return sorted(found, key=lambda pupil: (pupil.removed, pupil.name.casefold(), pupil.id))


async def place_of(session: Session, classroom_id: int, person_id: int) -> Membership:
    place = await session.get(Membership, {"classroom_id": classroom_id, "person_id": person_id})
    if place is None or place.role == "instructor":
        raise InputError("They are not a student of this class. /students lists who is.")
    return place


async def remove(session: Session, classroom_id: int, person_id: int, demo: int) -> None:
    """Their work stays, and so does their number, lest they claim it from a new account."""
    (await place_of(session, classroom_id, person_id)).role = "removed"
    await people.move_out(session, person_id, classroom_id, demo)


async def bring_back(session: Session, classroom_id: int, person_id: int) -> bool:
    """Point their chat at the class, unless they have gone on to another. Tells whether it did."""
    person = await session.get_one(PersonRow, person_id)
    in_demo = (await session.get_one(ClassRow, person.classroom_id)).is_demo
    if in_demo:
        person.classroom_id = classroom_id
    return in_demo


async def roster(session: Session, classroom_id: int) -> list[Entry]:
    listed = select(RosterRow.number, RosterRow.name).filter_by(classroom_id=classroom_id)
    rows = await session.exec(listed.order_by(col(RosterRow.name)))
    return [Entry(number=number, name=name) for number, name in rows]


async def set_roster(session: Session, classroom_id: int, entries: Sequence[Entry]) -> None:
    """Students who are tied to a number stay so, under the new roster's name if it has them."""
    await classes.lock_class(session, classroom_id)
    await session.exec(delete(RosterRow).filter_by(classroom_id=classroom_id))
    by_key = {number_key(entry.number): entry for entry in entries}
    rows = [
        {"classroom_id": classroom_id, "key": key, "number": entry.number, "name": entry.name}
        for key, entry in by_key.items()
    ]
    await insert_many(session, RosterRow, rows)
    tied = select(Membership).filter_by(classroom_id=classroom_id)
    for place in await session.exec(tied.where(Membership.student_number != "")):
        name_was_erased = place.forgotten_at and not place.real_name
        if not name_was_erased and (entry := by_key.get(number_key(place.student_number))):
            place.student_number, place.real_name = entry.number, entry.name


async def lacks_number(session: Session, classroom_id: int, person_id: int) -> bool:
    """Whether the class has a roster, and this student has yet to be found on it."""
    listed = select(RosterRow.key).filter_by(classroom_id=classroom_id).limit(1)
    place = await place_of(session, classroom_id, person_id)
    return not place.student_number and (await session.exec(listed)).first() is not None


async def claim(
    session: Session, classroom_id: int, person_id: int, number: str, known_as: str
) -> bool:
    """Tie a student to a number that is on the roster, free, and under a name of theirs."""
    await classes.lock_class(session, classroom_id)
    row = await session.get(RosterRow, (classroom_id, number_key(number)))
    if row is None or not shares_a_name(row.name, known_as) or await _holder(session, row):
        return False
    await tie(session, classroom_id, person_id, number)
    return True


async def tie(session: Session, classroom_id: int, person_id: int, number: str) -> int | None:
    """Give a student a number on the roster, and return whoever lost it to them."""
    await classes.lock_class(session, classroom_id)
    place = await place_of(session, classroom_id, person_id)
    row = await session.get(RosterRow, (classroom_id, number_key(number)))
    if row is None:
        raise InputError(f"The roster has no number {quoted(number)}. /roster takes a new one.")
    holder = await _holder(session, row)
    if holder:
        holder.student_number = holder.real_name = ""
    place.student_number, place.real_name = row.number, row.name
    return holder.person_id if holder and holder is not place else None


async def untie(session: Session, classroom_id: int, person_id: int) -> None:
    place = await place_of(session, classroom_id, person_id)
    place.student_number = place.real_name = ""


async def _holder(session: Session, row: RosterRow) -> Membership | None:
    holders = select(Membership).filter_by(classroom_id=row.classroom_id, student_number=row.number)
    return (await session.exec(holders)).first()

"""Attempts and scores."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select as select_columns
from sqlmodel import col, delete, select, update

from dialogue.exam.state import Results
from reasoning.students import Score
from storage.database.connection import Session
from storage.database.exam.tables import Sitting
from storage.database.tables import ClassRow


async def sittings_of(session: Session, classroom_id: int, person_id: int) -> Sequence[Sitting]:
    theirs = select(Sitting).filter_by(classroom_id=classroom_id, person_id=person_id)
    return (await session.exec(theirs.order_by(col(Sitting.id)))).all()


async def examined_in(session: Session, person_id: int) -> set[int]:
    """The classes in which they have begun the final."""
    finals = select(Sitting.classroom_id).filter_by(person_id=person_id, kind="final")
    return set(await session.exec(finals))


async def class_results(
    session: Session, classroom_id: int, person_id: int | None = None
) -> dict[int, Results]:
    """By person, for all who have begun a paper, instructors included."""
    query = select_columns(
        col(Sitting.person_id), col(Sitting.kind), col(Sitting.right), col(Sitting.total)
    ).filter_by(classroom_id=classroom_id)
    if person_id is not None:
        query = query.filter_by(person_id=person_id)
    papers: dict[int, dict[str, list[Score | None]]] = defaultdict(lambda: defaultdict(list))
    connection = await session.connection()
    for person, kind, right, total in await connection.execute(query.order_by(col(Sitting.id))):
        papers[person][kind].append(Score(right, total) if right is not None and total else None)
    return {
        person: Results(
            attempts=len(by_kind["final"]),
            began_pretest=bool(by_kind["pretest"]),
            pretest=next(filter(None, by_kind["pretest"]), None),
            finals=tuple(filter(None, by_kind["final"])),
        )
        for person, by_kind in papers.items()
    }


async def save_score(session: Session, sitting: int, score: Score, now: float) -> None:
    marks = {"right": score.right, "total": score.total, "handed_in_at": now}
    await session.exec(update(Sitting).filter_by(id=sitting).values(marks))


async def strike_out(session: Session, sitting: int) -> None:
    await session.exec(delete(Sitting).filter_by(id=sitting))


async def erase_scores(session: Session, person_id: int) -> None:
    """What `/forget` does here in place of deleting rows, so that it buys no second exam."""
    theirs = update(Sitting).filter_by(person_id=person_id)
    await session.exec(theirs.values(right=None, total=None, handed_in_at=None))


async def has_real_class(session: Session) -> bool:
    """An archived one counts, since next term's will have the same exam."""
    classes = select(ClassRow.id).filter_by(is_demo=False)
    return (await session.exec(classes.limit(1))).first() is not None

"""Course versions: stored once, and prepared for teaching once per process."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache

from storage.database import classes
from storage.database.connection import Database
from storage.database.tables import CourseVersion

if TYPE_CHECKING:
    from reasoning.course import Course
    from reasoning.subject import Subject

KEPT_READY = 16


class Subjects:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ready: LRUCache[int, asyncio.Task[Subject]] = LRUCache(KEPT_READY)

    async def publish(self, course: "Course", progress: Callable[..., Any] | None = None) -> int:
        """The id of the course's version, which is surveyed and stored unless it already is."""
        from reasoning.arguments import survey
        from storage.courses.packing import pack

        packed = await asyncio.to_thread(pack, course)
        digest = sha256(packed).hexdigest()
        async with self._database.read() as session:
            if known := await classes.find_version(session, digest):
                return known
        surveyed = await asyncio.to_thread(lambda: survey(course, progress=progress).to_bytes())
        version = CourseVersion(
            digest=digest, title=course.spec.title, packed=packed, survey=surveyed
        )
        async with self._database.write() as session:
            return await classes.add_version(session, version)

    async def get(self, version: int) -> "Subject":
        if version not in self._ready:
            self._ready[version] = asyncio.create_task(self._load(version))
        try:
            return await asyncio.shield(self._ready[version])
        except Exception:
            self._ready.pop(version, None)
            raise

    async def _load(self, version: int) -> "Subject":
        async with self._database.read() as session:
            stored = await session.get_one(CourseVersion, version)
        return await asyncio.to_thread(_prepare, stored.packed, stored.survey)


@lru_cache(maxsize=2)
def _prepare(packed: bytes, surveyed: bytes) -> "Subject":
    from reasoning.arguments import Survey
    from reasoning.subject import Subject
    from storage.courses.packing import unpack

    return Subject(unpack(packed), Survey.from_bytes(surveyed))

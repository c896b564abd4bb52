"""As much of a course as a page needs. A whole `Subject` would first have to build its parser."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass

from bot.runtime.subjects import KEPT_READY
from reasoning.arguments import Survey
from reasoning.course import Course
from reasoning.students import Syllabus
from storage.courses.packing import unpack
from storage.database.connection import Session
from storage.database.tables import CourseVersion


@dataclass(frozen=True)
class Outline:
    course: Course
    syllabus: Syllabus


class Outlines:
    def __init__(self) -> None:
        self._ready: OrderedDict[int, Outline] = OrderedDict()

    async def get(self, session: Session, version: int) -> Outline:
        outline = self._ready.pop(version, None) or await asyncio.to_thread(
            _outline, await session.get_one(CourseVersion, version)
        )
        self._ready[version] = outline
        if len(self._ready) > KEPT_READY:
            self._ready.popitem(last=False)
        return outline


def _outline(stored: CourseVersion) -> Outline:
    course = unpack(stored.packed)
    return Outline(course, Syllabus(course, Survey.from_bytes(stored.survey)))

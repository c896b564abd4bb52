from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from reasoning.arguments import Analyst, Casebook, Survey
from reasoning.course import Course
from reasoning.course.histograms import histogram
from reasoning.students import Syllabus

if TYPE_CHECKING:
    from reasoning.parsing import Parser


class Subject:
    """A course made ready to teach. One serves every student, from any thread."""

    def __init__(self, course: Course, survey: Survey) -> None:
        self.course = course
        self.survey = survey
        self.analyst = Analyst(course)
        self.casebook = Casebook(self.analyst, survey)
        self.syllabus = Syllabus(course, survey)
        self.histogram = cache(partial(histogram, course.practice))

    @cached_property
    def parser(self) -> "Parser":
        """Slow to import and to build, and no page, table or report needs it."""
        from reasoning.parsing import Parser

        return Parser(self.course)

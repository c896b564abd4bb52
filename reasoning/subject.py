from functools import cache, partial

from reasoning.arguments import Analyst, Casebook, Survey
from reasoning.course import Course
from reasoning.course.histograms import histogram
from reasoning.parsing import Parser
from reasoning.students import Syllabus


class Subject:
    """A course made ready to teach. One serves every student, from any thread."""

    def __init__(self, course: Course, survey: Survey) -> None:
        self.course = course
        self.survey = survey
        self.parser = Parser(course)
        self.analyst = Analyst(course)
        self.casebook = Casebook(self.analyst, survey)
        self.syllabus = Syllabus(course, survey)
        self.histogram = cache(partial(histogram, course.practice))

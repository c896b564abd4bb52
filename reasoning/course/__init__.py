"""A course: a table of cases, and the dictionary that describes it."""

from reasoning.course.cases import Cases
from reasoning.course.course import Course
from reasoning.course.spec import Attribute, CourseSpec, Label

__all__ = ["Attribute", "Cases", "Course", "CourseSpec", "Label"]

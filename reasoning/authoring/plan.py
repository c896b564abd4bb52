"""What passes between Rebut and an instructor while a course is made. All of it can be stored."""

from pydantic import Field

from reasoning.authoring.cells import DecimalMark, Kind
from reasoning.authoring.columns import Unfit
from reasoning.course.spec import CourseSpec, Entry


class Choices(Entry):
    """What the instructor has decided. The rest is Rebut's to propose."""

    title: str | None = None
    noun: str | None = None
    plural: str | None = None
    target: str | None = None
    merges: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """Each class's grades: labels, or ranges such as "50..100"."""
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    kinds: dict[str, Kind] = Field(default_factory=dict)
    """In a column said to hold numbers, any other text is a missing value."""
    decimal: DecimalMark | None = None
    """For a file that does not tell whether 1.234 is over a thousand."""
    concepts: tuple[str, ...] | None = None
    id_column: str | None = None
    exam_share: float = CourseSpec.model_fields["exam_share"].default


class Column(Entry):
    heading: str
    kind: Kind
    unit: str = ""
    missing: int = 0
    set_aside: Unfit | None = None
    doubt: str | None = None
    """A cell that does not fit. The column needs correcting, a kind chosen, or dropping."""


class Proposal(Entry):
    choices: Choices
    spec: CourseSpec
    other_targets: tuple[str, ...]
    classes: dict[str, int]
    """The number of cases in each."""
    columns: tuple[Column, ...]
    """All but the target, in the table's order."""
    remarks: tuple[str, ...]
    needs_decimal: bool
    """Whether a question is one that `Choices.decimal` answers."""
    misspelt: dict[str, str]
    """Classes of one case, each with the class that was probably meant. Each is a question."""
    questions: tuple[str, ...]
    """While there are any, no course can be made."""

    @property
    def practice_cases(self) -> float:
        """About how many there would be."""
        return sum(self.classes.values()) * (1 - self.spec.exam_share)

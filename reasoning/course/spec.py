"""The dictionary of a course: the contents of its `course.toml`."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 1


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Label(Entry):
    """A class, or one value of a categorical attribute."""

    name: str = ""
    synonyms: tuple[str, ...] = ()


class Attribute(Entry):
    name: str
    kind: Literal["number", "category"] = "number"
    synonyms: tuple[str, ...] = ()
    unit: str = ""
    """A currency sign, `%`, `fraction` (0.4 may be typed as 40%), or any word such as `mm`."""
    group: str = ""
    definition: str = ""
    concept: bool = False
    """Whether students are meant to master it."""
    formula: str = ""
    """Arithmetic over other attributes' ids, where it is built on them."""
    better: Literal["high", "low"] | None = None
    """The healthy direction, which tells what "a bad current ratio" means."""
    values: dict[str, Label] = {}


class CourseSpec(Entry):
    format: int = FORMAT
    title: str
    description: str = ""
    source: str = ""
    """Where the data comes from, with its credit and licence."""
    noun: str = "case"
    plural: str = "cases"
    target: str
    """The column that holds the class."""
    target_name: str = ""
    id_column: str | None = None
    exam_share: float = Field(default=0.3, ge=0, le=0.9)
    classes: dict[str, Label] = Field(min_length=2)
    """By their spelling in the table."""
    attributes: dict[str, Attribute] = Field(min_length=1)
    """By id, which is the column's name."""

    @cached_property
    def concepts(self) -> tuple[str, ...]:
        return tuple(key for key, attribute in self.attributes.items() if attribute.concept)

"""The dictionary of a course: the contents of its `course.toml`."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 1

Saying = Literal["high", "low", "positive", "negative"]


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
    sayings: dict[Saying, tuple[str, ...]] = {}
    """Phrases that are a whole reason: "in the red" says that net income is negative."""
    ratio_of: tuple[tuple[str, str], ...] = ()
    """Pairs of attribute ids, for "debt is high relative to EBITDA"."""
    change_in: tuple[str, ...] = ()
    """Names of the thing whose rise or fall it measures, for "sales fell"."""
    cues: tuple[str, ...] = ()
    """Words that pick it when a name fits several attributes: "last year" beside "growth"."""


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
    same_words: dict[str, tuple[str, ...]] = {}
    """Words that stand for another wherever it occurs in a name: "revenue" for "sales"."""
    absent: tuple[str, ...] = ()
    """Terms of the field that the table lacks, lest "return on equity" be read as equity."""
    ignored: tuple[str, ...] = ()
    """Phrases that hold a name and mean none, such as "cash flow statement"."""

    @cached_property
    def has_synonyms(self) -> bool:
        return any(attribute.synonyms for attribute in self.attributes.values())

    @cached_property
    def concepts(self) -> tuple[str, ...]:
        return tuple(key for key, attribute in self.attributes.items() if attribute.concept)

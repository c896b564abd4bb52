"""A new course's dictionary: drafted from the table's headings, or borrowed from another course."""

from collections import Counter
from collections.abc import Iterable, Sequence

import pandas as pd

from reasoning.authoring.cells import fold
from reasoning.authoring.columns import read_heading
from reasoning.authoring.plan import Column
from reasoning.authoring.specs import changed, find_attribute, without
from reasoning.authoring.tables import find_column, require_columns
from reasoning.authoring.target import RANGE, Merges, as_range
from reasoning.course import Attribute, CourseSpec, Label
from reasoning.errors import InputError

REASONS_SHOWN = 6


def draft(
    target: str, classes: Sequence[str], merges: Merges, columns: Sequence[Column]
) -> CourseSpec:
    attributes = _describe([column for column in columns if not column.set_aside])
    if not attributes:
        reasons = (f" “{c.heading}” is set aside: {c.set_aside}." for c in columns[:REASONS_SHOWN])
        raise InputError("No column is left to argue with." + "".join(reasons))
    name = read_heading(target).name

    def label(key: str) -> Label:
        # "Rating A" lets students name a grade, and lets a later table use the same grades.
        grades = (grade for grade in merges.get(key, ()) if not RANGE.fullmatch(as_range(grade)))
        return Label(name=key, synonyms=tuple(f"{name} {grade}" for grade in grades))

    return CourseSpec(
        title=name[:1].upper() + name[1:],
        target=target,
        target_name=name,
        classes={key: label(key) for key in classes},
        attributes=attributes,
    )


def borrow(
    like: CourseSpec, table: pd.DataFrame, target: str, columns: Sequence[Column]
) -> CourseSpec:
    """The other course's dictionary, without what it says about its own data."""
    keys = {find_column(table, key): key for key in like.attributes}
    extra = _describe([c for c in columns if not c.set_aside and c.heading not in keys])
    spec = changed(
        like,
        source="",
        target=like.target if find_column(table, like.target) == target else target,
        id_column=like.id_column and find_column(table, like.id_column),
        attributes=like.attributes | extra,
    )
    spec = without(spec, {keys[c.heading] for c in columns if c.set_aside and c.heading in keys})
    require_columns(table, (key for key, a in spec.attributes.items() if not a.formula))
    return spec


def with_concepts(spec: CourseSpec, names: Iterable[str]) -> CourseSpec:
    """With just these attributes as the target concepts."""
    concepts = {find_attribute(spec, name) for name in names}
    if not concepts:
        raise InputError("A course needs at least one target concept.")
    attributes = {key: changed(a, concept=key in concepts) for key, a in spec.attributes.items()}
    return changed(spec, attributes=attributes)


def _describe(columns: Sequence[Column]) -> dict[str, Attribute]:
    names = {column.heading: read_heading(column.heading).name for column in columns}
    uses = Counter(map(fold, names.values()))
    return {
        c.heading: Attribute(
            name=names[c.heading] if uses[fold(names[c.heading])] == 1 else c.heading,
            kind=c.kind,
            unit=c.unit,
        )
        for c in columns
    }

"""Checked changes to a course's dictionary."""

from collections.abc import Mapping, Set
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from pydantic import ValidationError

from reasoning.authoring import formula
from reasoning.authoring.cells import fold, fold_heading, listing
from reasoning.course.spec import CourseSpec, Entry
from reasoning.errors import InputError

AnyEntry = TypeVar("AnyEntry", bound=Entry)

ERRORS_SHOWN = 5


def validated(kind: type[AnyEntry], fields: Mapping[str, object]) -> AnyEntry:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: "
            + ("no such setting" if fault["type"] == "extra_forbidden" else fault["msg"].lower())
            for fault in error.errors()[:ERRORS_SHOWN]
        )
        raise InputError("; ".join(faults) + ".") from None


def changed(entry: AnyEntry, **changes: object) -> AnyEntry:
    """A checked copy. `model_copy` checks nothing, and would carry stale cached properties over."""
    fields = {name: getattr(entry, name) for name in type(entry).model_fields}
    return validated(type(entry), fields | changes)


def check_references(spec: CourseSpec) -> None:
    """Refuses a hand-edited dictionary whose parts do not fit together."""
    if spec.target in spec.attributes:
        raise InputError(f"The target “{spec.target}” cannot also be an attribute.")
    if len(set(map(fold, spec.classes))) < len(spec.classes):
        raise InputError("Two classes differ only in letter case or spaces.")
    for key, attribute in spec.attributes.items():
        if unknown := {part for pair in attribute.ratio_of for part in pair} - {*spec.attributes}:
            raise InputError(
                f"“{key}” is a ratio of {listing(sorted(unknown))}, which is no attribute."
            )
        if attribute.values and attribute.kind != "category":
            raise InputError(f'“{key}” lists values, so it needs kind = "category".')
        try:
            if attribute.formula:
                formula.parse(attribute.formula)
        except InputError as error:
            raise InputError(f"“{key}”: {error}") from None
    formula_order(spec)


def formula_order(spec: CourseSpec) -> list[str]:
    """The attributes that have formulas, each after those it is built on."""
    needs = {key: formula.inputs(a.formula) for key, a in spec.attributes.items() if a.formula}
    numeric = {key for key, a in spec.attributes.items() if a.kind == "number"}
    for key, needed in needs.items():
        if wrong := [name for name in (key, *needed) if name not in numeric]:
            raise InputError(
                f"The formula of “{key}” needs {listing(wrong)} among the numeric attributes."
            )
    try:
        return [key for key in TopologicalSorter(needs).static_order() if key in needs]
    except CycleError as cycle:
        raise InputError(f"The formula of “{cycle.args[1][0]}” depends on itself.") from None


def without(spec: CourseSpec, dropped: Set[str]) -> CourseSpec:
    """Without these attributes, or any mention of them. What was built on them keeps its values."""
    attributes = {
        key: changed(
            attribute,
            formula="" if dropped & set(formula.inputs(attribute.formula)) else attribute.formula,
            ratio_of=[pair for pair in attribute.ratio_of if not dropped & set(pair)],
        )
        for key, attribute in spec.attributes.items()
        if key not in dropped
    }
    return changed(spec, attributes=attributes)


def attribute_terms(spec: CourseSpec) -> dict[str, list[str]]:
    """The attributes that each id, name or synonym means. Ids and names outrank synonyms."""
    terms: dict[str, list[str]] = {}
    for key, attribute in spec.attributes.items():
        for synonym in set(map(fold_heading, attribute.synonyms)):
            terms.setdefault(synonym, []).append(key)
    terms |= {fold_heading(attribute.name): [key] for key, attribute in spec.attributes.items()}
    return terms | {fold_heading(key): [key] for key in spec.attributes}


def find_attribute(spec: CourseSpec, term: str) -> str:
    """The id of the attribute with this id, name or synonym."""
    if term in spec.attributes:
        return term
    keys = attribute_terms(spec).get(fold_heading(term), [])
    if len(keys) > 1:
        names = (spec.attributes[key].name for key in keys)
        raise InputError(f"“{term}” could be {listing(names, 'or')}.")
    if not keys:
        raise InputError(f"The course has no attribute called {listing([term])}.")
    return keys[0]

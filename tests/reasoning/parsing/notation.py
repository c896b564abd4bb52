"""A one-line notation for readings: `bad: debt high, cash < 5 | equity low; despite roa high`."""

import re
from pathlib import Path

import numpy as np

from reasoning.course import Attribute, Cases, Course, CourseSpec, Label

ROWS = 200


def written(reading):
    if reading.intent == "define":
        return f"define {reading.attribute}"
    if reading.intent == "clarify":
        return " ".join(["clarify", *(key for doubt in reading.doubts for key in doubt.candidates)])
    if reading.intent != "argument":
        return reading.intent
    line = " | ".join(map(listed, [reading.reasons, *reading.alternatives]))
    line = f"{reading.claim}: {line}" if reading.claim else line
    return f"{line}; despite {listed(reading.against)}" if reading.against else line


def listed(reasons):
    def value(reason):
        if reason.value is None:
            return ""
        return f" {reason.value}" if isinstance(reason.value, str) else f" {reason.value:.12g}"

    return ", ".join(f"{reason.attribute} {reason.op}{value(reason)}" for reason in reasons)


def agrees(reading, expected):
    """A plain `clarify` accepts any candidates."""
    return written(reading) == expected or expected == reading.intent == "clarify"


def examples(name):
    """Each example of a file in messages/, as its table's description, its text and its reading."""
    table = None
    for line in (Path(__file__).parent / "messages" / name).read_text("utf-8").splitlines():
        if line.startswith("@"):
            table = line[1:].strip()
        elif line and not line.startswith("#"):
            yield table, *line.rsplit(" => ", 1)


def bare_course(description):
    """A course with no dictionary, from `class Yes|No; age 20..80; sex male|female`."""
    random = np.random.default_rng(0)
    target, *columns = description.split("; ")
    classes = tuple(target.removeprefix("class ").split("|"))
    attributes, categories, values = {}, {}, []
    for column in columns:
        if numeric := re.fullmatch(r"(.+) (-?[\d.]+?)\.\.([\d.]+)", column):
            key, least, most = numeric.groups()
            drawn = random.uniform(float(least), float(most), ROWS)
            values.append(drawn if "." in most else drawn.round())
        else:
            key, names = column.split(": ") if ": " in column else column.split(" ", 1)
            categories[key] = tuple(names.split("|"))
            values.append(np.arange(ROWS) % len(categories[key]))
        kind = "category" if key in categories else "number"
        attributes[key] = Attribute(name=key.replace("_", " "), kind=kind)
    spec = CourseSpec(
        title="Bare", target="class", classes=dict.fromkeys(classes, Label()), attributes=attributes
    )
    ids = np.arange(1, ROWS + 1).astype(str)
    labels = np.arange(ROWS) % len(classes)
    table = np.column_stack(values).astype(float)
    return Course(spec, Cases(ids, tuple(attributes), table, categories, classes, labels))

"""Small courses made from columns, and a naive reading of conditions to check against."""

import operator

import numpy as np
import pandas as pd

from reasoning.course import Attribute, Cases, Course, CourseSpec, Label

OPS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
}


def course_of(labels, concepts=(), exam_share=0, **columns):
    """Columns of text are categories. Case ids count from 0."""
    classes, codes = np.unique(np.asarray(labels).astype(str), return_inverse=True)
    values, categories, attributes = [], {}, {}
    for name, column in columns.items():
        numbers = np.asarray(column)
        if numbers.dtype.kind == "U":
            names, numbers = np.unique(numbers, return_inverse=True)
            categories[name] = tuple(names.tolist())
        values.append(numbers)
        kind = "category" if name in categories else "number"
        attributes[name] = Attribute(name=name, kind=kind, concept=name in concepts)
    classes = tuple(classes.tolist())
    spec = CourseSpec(
        title="Test",
        target="class",
        exam_share=exam_share,
        classes=dict.fromkeys(classes, Label()),
        attributes=attributes,
    )
    ids = np.arange(len(codes)).astype(str)
    return Course(
        spec, Cases(ids, tuple(columns), np.array(values, float).T, categories, classes, codes)
    )


def holds(cases, case, conditions):
    values = [cases.value(case, condition.attribute) for condition in conditions]
    return all(
        not pd.isna(v) and OPS[c.op](v, c.value) for v, c in zip(values, conditions, strict=True)
    )


def awkward(kind):
    rng = np.random.default_rng(0)
    x = rng.normal(size=300)
    return {
        "two rows": lambda: course_of(["a", "b"], x=[1, 2]),
        "nothing varies": lambda: course_of(x > 0, same=np.ones(300), blank=np.full(300, np.nan)),
        "missing": lambda: course_of(
            x > 0, x=np.where(rng.random(300) < 0.3, np.nan, x), blank=np.full(300, np.nan)
        ),
        "all different": lambda: course_of(x > 0, x=x, name=np.arange(300).astype(str)),
        "a lone case": lambda: course_of(np.where(x == x.max(), 2, x > 0), x=x),
        "many classes": lambda: course_of(np.arange(300) // 15, x=np.arange(300), y=x),
    }[kind]()


AWKWARD = ["two rows", "nothing varies", "missing", "all different", "a lone case", "many classes"]

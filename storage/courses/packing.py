"""A course as bytes, for the immutable versions kept in the database.

After a signature and a format number comes one zlib stream: a line of JSON, each case's class,
and the values column by column. Equal courses give equal bytes.
"""

import zlib

import numpy as np
from pydantic import BaseModel

from reasoning.course import Cases, Course, CourseSpec
from reasoning.errors import InputError

SIGNATURE = b"rebut course\n"
FORMAT = 1
LABEL = np.dtype("<i4")
VALUE = np.dtype("<f8")


class _Header(BaseModel):
    spec: CourseSpec
    ids: list[str]
    attributes: tuple[str, ...]
    categories: dict[str, tuple[str, ...]]
    classes: tuple[str, ...]
    exam_cases: list[str] | None = None


def pack(course: Course) -> bytes:
    cases = course.cases
    header = _Header(
        spec=course.spec,
        ids=cases.ids.tolist(),
        attributes=cases.attributes,
        categories=dict(sorted(cases.categories.items())),
        classes=cases.classes,
        exam_cases=None if course.exam_cases is None else sorted(course.exam_cases),
    )
    # NaN has many bit patterns and zero has two.
    values = np.where(np.isnan(cases.values), np.nan, cases.values + 0.0)
    parts = (
        header.model_dump_json(exclude_defaults=True).encode() + b"\n",
        cases.labels.astype(LABEL).tobytes(),
        values.astype(VALUE, copy=False).tobytes(order="F"),
    )
    return SIGNATURE + bytes([FORMAT]) + zlib.compress(b"".join(parts), level=1)


def unpack(data: bytes) -> Course:
    body = data.removeprefix(SIGNATURE)
    if not body or len(body) == len(data):
        raise InputError("This is not a stored course.")
    if body[0] > FORMAT:
        raise InputError("This course was stored by a newer Rebut. Upgrade Rebut to open it.")
    try:
        return _read(zlib.decompress(body[1:]))
    except (zlib.error, ValueError) as error:
        raise InputError("The stored course is damaged.") from error


def _read(body: bytes) -> Course:
    start = body.index(b"\n") + 1
    header = _Header.model_validate_json(body[:start])
    labels = np.frombuffer(body, LABEL, count=len(header.ids), offset=start)
    values = np.frombuffer(body, VALUE, offset=start + labels.nbytes)
    cases = Cases(
        ids=np.array(header.ids),
        attributes=header.attributes,
        values=values.reshape(len(header.attributes), len(header.ids)).astype(np.float64).T,
        categories=header.categories,
        classes=header.classes,
        labels=labels.astype(np.intp),
    )
    exam_cases = None if header.exam_cases is None else frozenset(header.exam_cases)
    return Course(header.spec, cases, exam_cases)

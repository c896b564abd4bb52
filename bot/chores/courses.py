"""The heavy steps of making a course. Each is given all it needs, since it runs apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import pandas as pd

from bot.chores.apart import Report
from dialogue.authoring.draft import Examined, Layout, Turnover, Upload
from reasoning.arguments import Argued, Survey, survey
from reasoning.authoring.cells import clues
from reasoning.authoring.comparison import Comparison, compare
from reasoning.authoring.plan import Proposal
from reasoning.authoring.proposal import make_course, propose
from reasoning.authoring.review import Review, review
from reasoning.authoring.specs import changed
from reasoning.authoring.succession import succeed
from reasoning.course import Course
from reasoning.errors import InputError
from storage.courses.archive import is_zipped_course, unzip_course, zip_course
from storage.courses.packing import pack, unpack
from storage.rosters import lists_people
from storage.sheets import parse_sheet

READING_SHARE = 0.25
"""About how much of building a course is reading its file."""


@dataclass(frozen=True)
class Prepared:
    """A course version's columns."""

    digest: str
    title: str
    packed: bytes
    survey: bytes


@dataclass(frozen=True)
class Made:
    version: Prepared
    turnover: Turnover | None


def examine(upload: Upload, data: bytes, earlier: Sequence[bytes], report: Report) -> Examined:
    """`earlier` are the packed versions of the course that it is a new table for."""
    table = parse_sheet(data, upload.file.name, upload.sheet)
    report(0.5)
    layout = Layout(
        headings=tuple(table.columns), sheets=clues(table).sheets, lists_people=lists_people(table)
    )
    try:
        proposal = _propose(table, upload, unpack(earlier[0]) if earlier else None)
        if earlier and not proposal.questions:
            make_course(table, proposal)  # refuses now what does not fit the course's classes
    except InputError as error:
        return Examined(upload=upload, layout=layout, problem=str(error))
    return Examined(upload=upload, layout=layout, proposal=proposal)


def build(upload: Upload, data: bytes, earlier: Sequence[bytes], report: Report) -> Made:
    versions = [unpack(packed) for packed in earlier]
    if is_zipped_course(data):
        course = unzip_course(data)
    else:
        table = parse_sheet(data, upload.file.name, upload.sheet)
        report(READING_SHARE / 2)
        course = make_course(table, _propose(table, upload, next(iter(versions), None)))
        del table
    turnover = None
    if versions:
        course = succeed(course, versions)
        old, new = versions[0].cases.rows.keys(), course.cases.rows.keys()
        turnover = Turnover(kept=len(old & new), added=len(new - old), gone=len(old - new))

    def report_rest(share: float) -> None:
        report(READING_SHARE + (1 - READING_SHARE) * share)

    return Made(prepare(course, None, report_rest), turnover)


def _propose(table: pd.DataFrame, upload: Upload, like: Course | None) -> Proposal:
    if like is None:
        return propose(table, upload.choices)
    proposal = propose(table, changed(upload.choices, exam_share=like.spec.exam_share), like.spec)
    # Unlike a course that borrows a dictionary, the same course keeps its credit and welcome.
    spec = changed(proposal.spec, source=like.spec.source, description=like.spec.description)
    return changed(proposal, spec=spec)


def prepare(course: Course, known: Survey | None, report: Report) -> Prepared:
    packed = pack(course)
    surveyed = (known or survey(course, progress=report)).to_bytes()
    return Prepared(sha256(packed).hexdigest(), course.spec.title, packed, surveyed)


def measure(course: Course, arguments: Sequence[Argued], _: Report) -> Comparison:
    return compare(course, arguments)


def check(course: Course, surveyed: Survey, _: Report) -> Review:
    return review(course, surveyed)


def archive(course: Course, _: Report) -> bytes:
    return zip_course(course)

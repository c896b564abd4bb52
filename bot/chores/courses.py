"""The heavy steps of making a course. Each is given all it needs, since it runs apart."""

from collections.abc import Sequence
from dataclasses import dataclass, field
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
from reasoning.authoring.tables import require_column
from reasoning.authoring.target import Merges, joined, still_needed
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


@dataclass(frozen=True)
class Earlier:
    """The course that a file is a new table for. Empty for a new course."""

    versions: Sequence[bytes] = ()
    """Packed, and newest first."""
    merges: Merges = field(default_factory=dict)


def examine(upload: Upload, data: bytes, earlier: Earlier, report: Report) -> Examined:
    table = parse_sheet(data, upload.file.name, upload.sheet)
    report(0.5)
    layout = Layout(
        headings=tuple(table.columns), sheets=clues(table).sheets, lists_people=lists_people(table)
    )
    try:
        proposal = _propose(table, upload, earlier)
        if earlier.versions and not proposal.questions:
            make_course(table, proposal)  # refuses now what does not fit the course's classes
    except InputError as error:
        return Examined(upload=upload, layout=layout, problem=str(error))
    return Examined(upload=upload, layout=layout, proposal=proposal)


def build(upload: Upload, data: bytes, earlier: Earlier, report: Report) -> Made:
    if is_zipped_course(data):
        course = unzip_course(data)
    else:
        table = parse_sheet(data, upload.file.name, upload.sheet)
        report(READING_SHARE / 2)
        course = make_course(table, _propose(table, upload, earlier))
        del table
    turnover = None
    if versions := [unpack(packed) for packed in earlier.versions]:
        course = succeed(course, versions)
        old, new = versions[0].cases.rows.keys(), course.cases.rows.keys()
        turnover = Turnover(kept=len(old & new), added=len(new - old), gone=len(old - new))

    def report_rest(share: float) -> None:
        report(READING_SHARE + (1 - READING_SHARE) * share)

    return Made(prepare(course, None, report_rest), turnover)


def _propose(table: pd.DataFrame, upload: Upload, earlier: Earlier) -> Proposal:
    if not earlier.versions:
        return propose(table, upload.choices)
    like = unpack(earlier.versions[0]).spec
    inherited = still_needed(table[require_column(table, like.target)], earlier.merges)
    merges = joined(inherited, upload.choices.merges)
    choices = changed(upload.choices, merges=merges, exam_share=like.exam_share)
    proposal = propose(table, choices, like)
    # Unlike a course that borrows a dictionary, the same course keeps its credit and welcome.
    spec = changed(proposal.spec, source=like.source, description=like.description)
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

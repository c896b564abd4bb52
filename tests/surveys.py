"""Every test has a database of its own, yet a course needs surveying and preparing only once."""

from functools import cache

import pytest

from bot.runtime import subjects
from reasoning.arguments import survey
from storage.courses.packing import pack

_SURVEYS = {}
_prepared = cache(subjects._prepare)


@pytest.fixture(autouse=True)
def surveyed_once(monkeypatch):
    def remembered(course, seed=0, progress=None):
        key = pack(course), seed
        if progress or key not in _SURVEYS:
            _SURVEYS[key] = survey(course, seed, progress)
        return _SURVEYS[key]

    monkeypatch.setattr("reasoning.arguments.survey", remembered)
    monkeypatch.setattr(subjects, "_prepare", _prepared)

"""The labelled samples, read as `rebut parse` reads them."""

from collections import Counter

import pytest

from benchmarks.parsing import readings, verdict
from tests.shared import shared_file


@pytest.mark.parametrize("batch", ["data/messages/credit.jsonl", "data/messages"])
def test_the_samples_are_read_as_labelled(parser, batch):
    verdicts = Counter(verdict(*pair) for pair in readings(shared_file(batch), parser))
    assert verdicts["wrong"] == 0
    assert verdicts["exact"] >= 0.98 * verdicts.total() > 0

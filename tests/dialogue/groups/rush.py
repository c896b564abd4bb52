"""Many members arguing at once, and what the stand-in saw of it."""

import re
from itertools import combinations, cycle

REASONS = (
    "debt is high",
    "the equity ratio is low",
    "interest is high",
    "return on assets is low",
    "times interest earned is low",
    "net debt to EBITDA is high",
    "long-term liabilities are high",
)


def arguments():
    return cycle(" and ".join(some) for size in (1, 2, 3) for some in combinations(REASONS, size))


def busiest_minute(calls):
    return max(sum(0 <= later.at - call.at <= 60 for later in calls) for call in calls)


def lags(calls, sent_at):
    """For each argument, the seconds until the board counted it."""
    counts = [
        (re.search(r"(\d+) arguments? from", c.parameters.get("text", "")), c.at) for c in calls
    ]
    return [
        next(shown_at for count, shown_at in counts if count and int(count[1]) > number) - at
        for number, at in enumerate(sent_at)
    ]

from hypothesis import given
from hypothesis import strategies as st

from bot.runtime.buckets import Buckets

START = 1.8e9


def granted(buckets, moments, key="Ana"):
    times = []
    for moment in moments:
        if not buckets.is_empty(key, moment):
            buckets.take(key, moment)
            times.append(moment)
    return times


@given(st.integers(1, 200), st.floats(0.01, 300))
def test_a_burst_is_granted_whole_and_no_more(burst, per_second):
    assert len(granted(Buckets(burst, per_second), [START] * (burst + 5))) == burst


def test_a_token_comes_back_after_a_whole_interval():
    every_second = [START + second for second in range(70)]
    assert granted(Buckets(1, 1 / 30), every_second) == [START, START + 30, START + 60]


def test_others_coming_and_going_refill_nobodys_bucket():
    buckets = Buckets(1, 1)
    buckets.take("Ana", START, tokens=100)
    for second in range(50):
        buckets.take(second, START + second)
    assert buckets.is_empty("Ana", START + 99)
    assert not buckets.is_empty("Ana", START + 100)

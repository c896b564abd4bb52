"""How good a rule is, and how unlikely to be luck."""

from math import copysign, log, sqrt

M = 2


def m_estimate(p: int, n: int, chance: float) -> float:
    """The share of covered cases that have the class, drawn towards the class's prior."""
    return (p + M * chance) / (p + n + M)


def significance(p: int, n: int, all_p: int, all_n: int) -> float:
    """The z-score of picking (p, n) out of (all_p, all_n); negative if it favours the n.

    It is the signed root of CN2's likelihood ratio, which a rare class does not inflate.
    """
    ratio = _log_likelihood(p, n) + _log_likelihood(all_p - p, all_n - n)
    ratio -= _log_likelihood(all_p, all_n)
    return copysign(sqrt(2 * abs(ratio)), p * all_n - n * all_p)


def _log_likelihood(p: int, n: int) -> float:
    return p * log(p / (p + n)) + n * log(n / (p + n)) if p and n else 0.0

"""The deals that one seed stands for."""

from functools import lru_cache

from cardwright.rules.chance import Chance

_SEEDS = 1_000_000_000


def nth_seed(seed: int, number: int) -> int:
    """Deal 0 has `seed` itself. The rest lie far from it, so that seeds 1 and 2 don't give the same run of deals."""
    return (_offset(seed) + number) % _SEEDS if number else seed


def practice_seed(round_number: int, match: int) -> int:
    """Beyond all that a batch derives, so that no bot is measured on a deal that it has learnt from."""
    return _SEEDS * (1 + round_number) + match


@lru_cache(maxsize=16)
def _offset(seed: int) -> int:
    return Chance(f"{seed}/deals").seed()

from functools import partial

import pytest

from cardwright.bots import random, search
from cardwright.bots.decision import decide
from support import start


@pytest.mark.parametrize(("game", "matches"), [("leduc", 120), ("crazy_eights", 6)])
def test_a_short_search_outscores_random(registry, game, matches):
    lead = 0
    for seed in range(matches):
        match, seat, played = start(registry, game, seed=seed).match, 1 + seed % 2, 0
        while not match.result:
            bot = partial(search, steps=60) if match.to_move == seat else random
            match.play(decide("bot", bot, match, seed, played := played + 1))
        lead += match.score(seat) - match.score(3 - seat)
    assert lead / matches > 0.5

"""A monkey at every game. TRUST_EFFORT=20 keeps it there twenty times as long, and TRUST_SEED changes its mind."""

import itertools
import os

import pytest

from cardwright.loading.registry import Registry
from cardwright.table.showing.dealer import Dealer
from support import write_zip
from trust.fuzz import EFFORT
from trust.monkey import monkey

GAMES = Registry.discover().games
SEED = int(os.environ.get("TRUST_SEED", "0"))
ACTIONS = 60


@pytest.mark.parametrize("game", GAMES)
def test_a_monkey_breaks_nothing(home, game):
    drops = [write_zip(home / "hardy.zip", {"plugin.toml": 'id = "hardy"\noptions.scoundrel.max_health = 60'}), home]
    dev = (SEED + list(GAMES).index(game)) % 2 == 1
    with monkey(Registry.discover(), SEED, game, dev=dev, drops=drops) as player:
        player.shell.open_game(game)
        player.run(round(ACTIONS * EFFORT))
        for _ in range(20):  # a short stay may have been spent in the menus
            if GAMES[game].seats and player.seen["moves"] < 5:
                player.run(ACTIONS // 3)
    assert not GAMES[game].seats or (player.seen["moves"] >= 5 and player.seen["checks"])


def test_it_notices_a_table_that_falls_behind_and_says_how_it_got_there(monkeypatch):
    arrange, calls = Dealer.arrange, itertools.count()
    monkeypatch.setattr(Dealer, "arrange", lambda dealer, *rest: 0 if next(calls) else arrange(dealer, *rest))
    with (
        monkey(Registry.discover(mods=False), 7, "scoundrel") as player,
        pytest.raises(AssertionError, match=r"(?s)other cards lie in.*seed 7 on scoundrel last sent.*Pressed"),
    ):
        player.run(200)

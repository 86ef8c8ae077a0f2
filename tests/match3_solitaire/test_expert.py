import pytest

from match3_positions import EXAMPLE, GAME, WHOLE_DECK, WHOLE_GAME, arranged
from match3_solitaire import STOCK
from support import play, registry_with, start, write_files


def finish(session, bot="expert"):
    while not session.match.result:
        session.match.play(session.bot_move(bot))
    return session.match.result


@pytest.mark.long
def test_it_wins_most_deals(registry):
    assert sum(bool(finish(start(registry, GAME, seed=seed)).winners) for seed in range(8)) >= 5


def test_it_wins_deals_when_the_stock_is_open(registry):
    sessions = (start(registry, GAME, seed=seed, options={"open_stock": True}) for seed in range(4))
    assert sum(bool(finish(session).winners) for session in sessions) >= 2


def test_it_spends_no_long_swap_that_it_can_spare_at_the_end(registry):
    assert finish(arranged(registry, "H.HD/.HS./...C/H...", ["W1"], long_swaps=2)).scores == (18,)


@pytest.mark.parametrize("bot", ["expert", "greedy"])
def test_the_order_of_a_closed_stock_never_changes_a_move(registry, bot):
    for played in (0, 5, 10, 11):
        session = play(start(registry, GAME, WHOLE_DECK), *WHOLE_GAME[:played])
        chosen = session.bot_move(bot)
        for _ in range(2):
            session.match.shuffle(STOCK)
            assert session.bot_move(bot) == chosen


MOD = """
from cardwright import *
from cardwright.kit import add_playing_cards
from match3_solitaire import *

@move
class Burn:
    pass

def burn(match, _):
    match.destroy(match.top(STOCK))
    match.defer(Settled())

@hookimpl
def cardwright_components(components):
    components.add(Burn)

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("match3_solitaire")
    rules.on(Burn, burn)
    {}
"""


@pytest.mark.parametrize(
    "wiring",
    [
        "rules.offer(lambda match, _: [Burn()] * (len(match.cards(STOCK)) > 34), name='offer')",
        "rules.veto(Claim, lambda match, claim: claim.donor == 'b2' and 'Not b2.', name='veto')",
        "rules.on(Setup, lambda m, _: add_playing_cards(m, STOCK, (), jokers=5), name='j', "
        "before='match3_solitaire.deal')",
        "rules.modify(suit, lambda match, suit, card: 'H' if suit == 'D' else suit, name='red')",
        "rules.on(Refilled, lambda match, _: [match.reveal(card) for card in match.cards(STOCK)[-2:]], name='peek')",
    ],
)
def test_it_plays_on_under_a_mod(tmp_path, wiring):
    mod = write_files(tmp_path / "twist", {"plugin.toml": 'id = "twist"', "__init__.py": MOD.format(wiring)})
    assert finish(start(registry_with(mod), GAME, EXAMPLE, mods=("twist",))).scores[0] >= 10

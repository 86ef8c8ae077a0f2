import os
from pathlib import Path

import pytest

from cardwright import BadCall, Refused
from cardwright.rules.views.preview import preview
from cardwright.rules.views.viewer import stats_of, view_of
from cardwright.testing import check_conformance
from match3_positions import EXAMPLE, GAME, WHOLE_DECK, WHOLE_GAME, arranged, deck_of, picture
from match3_solitaire import CELLS, LANES, PLACES, STOCK, long_swaps
from support import cardwright, play, registry_with, start, write_files


def example(registry, **details):
    return start(registry, GAME, EXAMPLE, **details)


def test_the_lanes_are_the_sixteen_runs_of_three():
    rows = [CELLS[first : first + 4] for first in range(0, 16, 4)]
    runs = {line[first : first + 3] for line in (*rows, *zip(*rows, strict=True)) for first in (0, 1)}
    assert set(LANES.values()) == runs and len(PLACES) == 16
    lanes = [" ".join(LANES[place]) for place in ("Nb", "Sb", "W2", "E2")]
    assert lanes == ["b1 b2 b3", "b2 b3 b4", "a2 b2 c2", "b2 c2 d2"]


def test_the_deal(registry):
    match = example(registry).match
    assert picture(match) == "HHHS/SCDH/DSCC/CDSD"
    assert stats_of(match) == {"filled": 0, "long_swaps": 5}
    view = view_of(match, 1)
    assert [card.face_up for card in view.zones[STOCK].cards] == [False] * 36
    assert view.facts["suits_to_come"] == {"S": 9, "H": 9, "D": 9, "C": 9}


def test_an_open_stock_shows_its_order_to_the_end(registry):
    match = play(example(registry, options={"open_stock": True}), "claim W1").match
    shown = [card.name for card in view_of(match, 1).zones[STOCK].cards]
    assert shown == [match.name(card) for card in match.cards(STOCK)] and len(shown) == 33


def test_presets_and_the_range_of_long_swaps(registry):
    assert [long_swaps(example(registry, preset=name).match) for name in ("easy", "normal", "hard")] == [8, 5, 3]
    with pytest.raises(BadCall, match="from 0 to 16"):
        example(registry, options={"long_swaps": 17})


def test_example_1(registry):
    free = {"claim W1", "claim E1 d2", "claim E3 b2"}
    assert set(example(registry).match.legal()) == free | {"claim E1 a1", "claim E3 a4", "claim E4 c2", "claim E4 a3"}
    match = example(registry, options={"long_swaps": 0}).match
    assert set(match.legal()) == free
    match.deal(STOCK, "W1", 3)
    assert set(match.legal()) == free - {"claim W1"}


@pytest.mark.parametrize(
    ("text", "after", "left"),
    [
        ("claim W1", "DCSS/SCDH/DSCC/CDSD", 5),
        ("claim E3 b2", "HHHS/SSDH/DDCS/CDSD", 5),
        ("CLAIM  e3 A4", "HHHS/SCDH/DDCS/SDSD", 4),
    ],
)
def test_examples_2_to_4(registry, text, after, left):
    match = play(example(registry), text).match
    assert (picture(match), stats_of(match)) == (after, {"filled": 1, "long_swaps": left})


def test_example_5(registry):
    session = arranged(registry, "H.H./.HS./.D.C/H...", ["W1"], long_swaps=0)
    assert list(session.match.legal()) == ["claim W1 b2"]
    match = play(session, "claim W1 b2").match
    assert (picture(match), match.result.winners, match.result.scores) == ("..../..S./.D.C/H...", (1,), (16,))


@pytest.mark.parametrize(
    ("rows", "spare", "moves"),
    [
        ("H.H./..S./.D.C/H..H", 0, []),
        ("H.H./..S./.D.C/H..H", 1, ["claim W1 a4", "claim W1 d4"]),
        ("H.../.HS./.D.C/H..H", 1, []),
    ],
)
def test_example_6(registry, rows, spare, moves):
    assert list(arranged(registry, rows, ["W1"], long_swaps=spare).match.legal()) == moves


def test_being_stuck_at_the_last_place_scores_15_whatever_long_swaps_are_left(registry):
    match = play(arranged(registry, "H.../.SSS/.DCS/HH.H", ["W1", "E2"], long_swaps=2), "claim E2").match
    assert (match.result.winners, match.result.scores) == ((), (15,))


def test_example_7(registry):
    session = start(registry, GAME, WHOLE_DECK)
    match = play(session, WHOLE_GAME[0]).match
    assert picture(match) == "HHSH/DDCH/DSSS/SHDC"
    play(session, *WHOLE_GAME[1:12])
    assert (picture(match), match.cards(STOCK), long_swaps(match)) == ("SDHS/CDSC/SDHC/CHHD", (), 4)
    play(session, *WHOLE_GAME[12:])
    assert (picture(match), match.result.winners, match.result.scores) == ("..../..../SCH./...D", (1,), (16,))
    assert all(len({match.name(card)[-1] for card in match.cards(place)}) == 1 for place in PLACES)


def test_a_win_scores_its_unspent_long_swaps(registry):
    match = play(start(registry, GAME, WHOLE_DECK, preset="easy"), *WHOLE_GAME).match
    assert match.result.lines == ((("Places filled", 16), ("Long swaps unspent", 3)),)


def test_a_deal_with_no_move_is_lost_at_once(registry):
    result = start(registry, GAME, deck_of("SHDC/HSCD/DCSH/CDHS")).match.result
    assert (result.winners, result.scores) == ((), (0,))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("claim E1", "it needs a heart swapped in"),
        ("claim Na", "no two cards of one suit"),
        ("claim Na b1", "no two cards of one suit"),
        ("claim W1 d2", "takes no swap"),
        ("claim E1 a2", "needs a heart, and that cell holds none"),
        ("claim E1 b1", "outside E1's lane"),
        ("claim E1 a1", "That is a long swap, and you have none left"),
        ("claim E5", "not a place"),
        ("claim E1 5H", "by its cell"),
        ("claim", "claim E1 d2"),
        ("clam W1", "Did you mean 'claim'"),
    ],
)
def test_a_refusal_says_why(registry, text, reason):
    with pytest.raises(Refused, match=reason):
        example(registry, options={"long_swaps": 0}).play(text)


def test_a_place_is_filled_only_once(registry):
    session = play(start(registry, GAME, deck_of("HHHS/SCDH/DSCC/CDSD/CCC")), "claim W1")
    with pytest.raises(Refused, match="W1 is filled already"):
        session.play("claim W1")


def test_the_log(registry):
    [lines] = play(example(registry), "claim E3 a4").log(1)
    assert list(lines) == [
        "You swap the 5 of clubs with the 4 of spades.",
        "That was a long swap.",
        "You fill E3 with three clubs.",
    ]


def test_a_preview_stops_before_the_refill_unless_the_stock_is_open(registry):
    closed = preview(example(registry).match, "claim E3 a4")
    assert (closed.changes, closed.complete) == ({"filled": 1, "long_swaps": -1}, False)
    assert preview(example(registry, options={"open_stock": True}).match, "claim E3 a4").complete


def test_a_mod_can_change_what_a_swap_costs(tmp_path):
    code = """
        from cardwright import hookimpl
        from match3_solitaire import swap_cost
        @hookimpl
        def cardwright_systems(systems):
            systems.of("match3_solitaire").modify(swap_cost, lambda match, cost, *cells: 2 * cost, name="dear")
    """
    registry = registry_with(write_files(tmp_path / "dear", {"plugin.toml": 'id = "dear"', "__init__.py": code}))
    assert long_swaps(play(example(registry, mods=("dear",)), "claim E3 a4").match) == 3
    with pytest.raises(Refused, match="too few left"):
        example(registry, mods=("dear",), options={"long_swaps": 1}).play("claim E3 a4")


def test_the_terminal_prints_the_grid_and_an_open_stock():
    out = cardwright("run", GAME, "--deck", EXAMPLE, "-o", "open_stock=true").stdout
    assert "1 [W1] 2H 3H 4H 2S [E1] 2 [W2] 3S 2C 2D 5H [E2]" in " ".join(out.split())
    assert "6D 6C 6S | " in out


@pytest.mark.parametrize("options", [{"long_swaps": 0}, {"long_swaps": 16, "open_stock": True}])
def test_conformance_at_the_options_extremes(registry, options):
    assert check_conformance(GAME, options=options, seeds=[1], most_moves=2, registry=registry) == 2


def test_playthrough(registry):
    """After a deliberate change of rules, UPDATE_PLAYTHROUGHS=1 rewrites the text, for the diff to show."""
    path, session, lines = Path(__file__).with_name("default.txt"), start(registry, GAME, WHOLE_DECK), []
    for text in WHOLE_GAME:
        match = play(session, text).match
        ending = f"score {match.result.scores[0]}" if match.result else f"legal {len(match.legal())}"
        lines.append(f"{text:<12}| {picture(match)} | long swaps {long_swaps(match)} | {ending}\n")
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text("".join(lines))
    assert "".join(lines) == path.read_text()

"""The replay viewer, winnable deals, the daily deal and deal codes."""

import datetime

import pytest

from cardwright import BadCall
from cardwright.app.screens.saved_games import continue_game
from cardwright.play.codes import code_of, read_code
from cardwright.play.daily import daily
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.views.viewer import view_of
from cardwright.scene.events import TextTyped
from cardwright.table import Card
from support import EXAMPLE_DECK, Desk, cardwright, play, registry_with, start, watching, write_files


def watch(desk, session):
    desk.shell.open_replay(ReplayHost(Replay(session)))
    desk.tree.settle()
    return desk.tree.scene


def test_a_replay_steps_scrubs_plays_and_is_taken_over(desk, registry):
    moves = ["equip 8D", "slay 10C", "slay 9S", "fight 10S", "drink 5H"]
    screen = watch(desk, play(start(registry, deck=EXAMPLE_DECK), *moves))
    desk.hands.press("right", "right", "right", "left")
    assert (desk.table.view.stats["health"], "Move 2 of 5" in desk.words()) == (18, True)
    bar = desk.get("Scrubber").global_rect
    desk.hands.click((bar.x + bar.width * 0.8, bar.center[1]))
    assert (screen.host.replay.index, desk.table.view.stats["health"]) == (4, 7)
    desk.hands.press("home", "space")
    desk.hands.wait(3)
    assert (screen.host.replay.index, desk.table.view.stats["health"]) == (5, 12)
    desk.hands.press("left", "left")
    desk.click("%TakeOver")
    desk.hands.click(desk.card("5H"))
    assert desk.moves == [*moves[:3], "drink 5H"]


@pytest.mark.parametrize("game", [game.id for game in registry_with().games.values() if game.seats])
def test_every_game_replays_as_each_seat_and_with_all_cards_shown(desk, registry, game):
    session = start(registry, game, seats=("random",))
    while session.bot_to_move and len(session.history.entries) < 12:
        session.play(session.bot_move())
    screen = watch(desk, session)
    for seat in (*session.match.seats, None):
        desk.hands.press("home", "right", "end", "left", "left", "right", "right")
        desk.tree.settle()
        assert desk.table.view == view_of(session.match, seat or 1, open_cards=seat is None)
        if seat is None:
            assert all(card.view.face_up for card in screen.table.below(Card) if card.view)
        desk.click("%Viewpoint")


def test_under_changed_rules_it_stops_at_the_move_that_no_longer_holds(home):
    folder = write_files(home / "mods" / "m", {"plugin.toml": 'id = "m"\noptions.scoundrel.max_health = 20'})
    session = play(start(watching(home / "mods"), deck=EXAMPLE_DECK, mods=("m",)), "equip 8D", "slay 10C", "slay 9S")
    wear = "lambda match, reach: reach and reach - 2, name='wear'"
    wiring = f"lambda systems: systems.of('scoundrel').modify(weapon_reach, {wear})"
    code = f"from cardwright import hookimpl\nfrom scoundrel import *\ncardwright_systems = hookimpl({wiring})"
    write_files(folder, {"__init__.py": code})
    registry = watching(home / "mods")
    desk = Desk(registry)
    watch(desk, saves.from_bytes(registry, saves.to_bytes(session)))
    desk.hands.press("end")
    assert "Move 3 of 3 (slay 9S) no longer holds" in desk.words() and "worn" in desk.words()


def test_a_winnable_deal_is_found_and_its_win_is_watched_after_losing(desk):
    desk.shell.open_game("scoundrel")
    desk.click("%Winnable", "%Seed")
    desk.hands.type("7")
    desk.click("Start")
    assert "Looking for a winnable deal" in desk.words()
    desk.shell.plugins.bots.wait(120)
    desk.hands.wait(0.3)
    continue_game(desk.shell, "scoundrel")
    desk.tree.scene.concede()
    desk.hands.wait(1)
    desk.click("Watch the win")
    desk.hands.press("end")
    assert desk.table.view.result.winners == (1,)
    desk.hands.press("escape")
    assert desk.session.match.result.summary == "You conceded."


@pytest.mark.parametrize(
    ("setup", "parts"),
    [
        (MatchSetup("scoundrel", 0), []),
        (MatchSetup("scoundrel", -33, "classic", {"max_health": 30}), ["classic", "max_health=30"]),
        (MatchSetup("shed", 999_999_999, None, {"players": 4}), ["players=4"]),
    ],
)
def test_a_code_gives_the_same_match_however_it_is_typed(registry, setup, parts):
    code = code_of(registry, setup)
    assert code.split(":")[2:] == parts and len(code.split(":")[1]) <= 7
    first, second = (
        start(registry, s.game, seed=s.seed, preset=s.preset, options=s.options).match
        for s in (setup, read_code(registry, f" {code.swapcase()}\n"))
    )
    assert (first.snapshot(), first.options) == (second.snapshot(), second.options)


@pytest.mark.parametrize("code", ["scoundrel:", "scoundrel:1", ":::", "scoundrel:UUU", "scoundrel:" + "9" * 5000])
def test_a_broken_code_is_refused(registry, code):
    with pytest.raises(BadCall, match="not a whole deal code"):
        read_code(registry, code)


def test_a_code_is_copied_from_the_pause_menu_and_pasted_as_a_seed(desk, registry):
    desk.open(shared := start(registry, seed=12345, preset="classic"))
    desk.hands.press("escape")
    desk.click("Copy deal code")
    desk.shell.open_game("scoundrel")
    desk.click("%Seed")
    desk.hands.send(TextTyped(desk.clipboard))
    desk.click("Start")
    assert (desk.session.match.snapshot(), desk.session.match.options) == (
        shared.match.snapshot(),
        shared.match.options,
    )
    assert (
        cardwright("run", "--deal", desk.clipboard, "--json").stdout
        == cardwright("run", "scoundrel", "--seed", 12345, "--preset", "classic", "--json").stdout
    )


def test_the_daily_deal_is_the_date_with_the_usual_options(desk):
    assert daily("scoundrel", datetime.date(2031, 2, 3)).seed == 20310203
    desk.shell.open_game("scoundrel")
    days = [daily("scoundrel").seed]
    desk.click("%Preset", "Daily deal")
    assert desk.session.setup.seed in (*days, daily("scoundrel").seed)
    assert desk.session.setup.options["ending"] == "short_room"

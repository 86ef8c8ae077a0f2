"""The search that every strong bot shares."""

import pytest

from cardwright import Chance, Match
from cardwright.bots import search
from cardwright.bots.decision import RESIGN, decide
from cardwright.bots.judging.judges import Judge, evaluated
from cardwright.bots.planning import Plan
from cardwright.bots.trail import Trail
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.protocol import messages
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.views.redeal import redeal
from support import registry_with, start, write_files

MAZE = """
from cardwright import *

rules = new_game(options=(Option("goal", 12, "Where it is won."), Option("rooms", 20, "How many lie in the ring.")))

@component
class At:
    room: int

@move
class Walk:
    way: str

rules.on(Setup, lambda match, _: match.set(match.table, At(0)), name="start")
rules.offer(lambda match, _: [Walk("back"), Walk("on")], name="ways")
rules.evaluate(lambda match, _: 0, name="level")

@rules.on(Walk)
def walk(match, move):
    room = (match.get(match.table, At).room + (1 if move.way == "on" else -1)) % match.options["rooms"]
    match.set(match.table, At(room))
    if room == match.options["goal"]:
        match.finish([1])
"""
GUESS = """
from cardwright import *
from cardwright import kit

rules = new_game()

@move
class Guess:
    colour: str

@rules.on(Setup)
def deal(match, _):
    match.add_zone("stock", kind="stock")
    kit.add_playing_cards(match, "stock", ("2",), ("C",))
    kit.add_playing_cards(match, "stock", ("2", "3", "4", "5"), ("H",))
    match.shuffle("stock")

rules.offer(lambda match, _: [Guess("C"), Guess("H")], name="guesses")
rules.on(Guess, lambda match, m: match.finish([1] * (kit.suit(match, match.top("stock")) == m.colour)), name="look")
"""


@pytest.fixture(scope="module")
def toys(tmp_path_factory):
    folder, games = tmp_path_factory.mktemp("toys"), {"maze": MAZE, "guess": GUESS}
    files = {name: {"plugin.toml": f'id = "{name}"', "__init__.py": code} for name, code in games.items()}
    return registry_with(*(write_files(folder / name, own) for name, own in files.items()))


def played(match, bot, most=400):
    trail, moves = Trail(), []
    while match.to_move and len(moves) < most and RESIGN not in moves:
        moves.append(text := decide("bot", bot, match, 0, len(moves), trail))
        if text != RESIGN:
            match.play(text)
    return moves


def test_it_takes_the_shortest_way_over_level_ground(toys):
    assert played(start(toys, "maze").match, search) == ["walk back"] * 8


def test_it_resigns_at_once_where_every_way_leads_round(toys):
    assert played(start(toys, "maze", options={"goal": 99}).match, search) == [RESIGN]


def test_a_bot_that_resigns_ends_its_match_and_a_hint_says_so(toys):
    setup = MatchSetup("maze", 1, options={"goal": 99})
    connection, heard = Host.start(toys, setup).connect(1), []
    connection.listener = heard.append
    connection.send(messages.AskHint())
    connection.poll()
    assert "no way forward" in heard[-1].text
    host = Host.start(toys, MatchSetup("maze", 1, options={"goal": 99}, seats=("expert",)))
    (connection := host.connect(1)).send(messages.Ready())
    connection.poll()
    assert "resigned" in host.session.match.result.summary


def test_a_win_on_one_redeal_is_not_taken_for_certain(toys):
    assert {played(start(toys, "guess", seed=seed).match, search)[0] for seed in range(12)} == {"guess H"}


def test_a_plan_leaves_its_match_as_it_was_and_knows_no_card_that_it_turns_up(registry):
    match = redeal(start(registry, deck="2C 3C 4C 5D").match, 1, Chance(1), Match)
    before, plan = match.snapshot(), Plan(Judge(evaluated), match, 1)
    plan.grow(1000)
    assert match.snapshot() == before
    for line in plan.ends:
        match.restore(line.reading.state)
        assert sum(match.knows(1, card) for card in match.cards("room")) == (line.depth == 3)


def test_moves_in_another_order_meet(registry):
    plan = Plan(Judge(evaluated), start(registry, deck="2C 3C 4C 5C").match, 1)
    plan.grow(1000)
    assert sorted(line.depth for line in plan.ends) == [1, 3, 3, 3, 3]


def test_a_judgement_and_an_order_of_ones_own(registry):
    match = start(registry, deck="2C 3C 4C 5C").match

    def reckless(decision):
        return search(decision, judge=lambda match, _: -match.evaluate(1), order=lambda _, moves: moves[-1:])

    assert played(match, reckless, 3) == ["fight 5C", "fight 4C", "fight 3C"]


def test_klondike_is_played_to_an_end():
    registry, ends = Registry.discover(), []
    for seed in (500, 501):
        match = start(registry, "klondike", seed=seed).match
        moves = played(match, registry.bots(match.ruleset)["casual" if seed % 2 else "expert"])
        ends.append(bool(match.result) or moves[-1] == RESIGN)
    assert ends == [True, True]

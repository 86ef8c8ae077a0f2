"""The examples on the default table, played to the end in a real window. `scripts/test-examples` plays them all."""

import json
import os
from collections import deque

import pytest

from cardwright import Kind
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import BotsInProcess
from cardwright.scene import KeyPressed
from cardwright.table import MoveButton
from cardwright.table.nodes.numbers import NumberPicker
from cardwright.table.picking.selection import picks_of
from support import start
from xserver import Program, until

GAMES = {"golf": (3, {}), "klondike": (14, {}), "spades": (1, {"hands": 2}), "duel": (2, {})}
GOLF = ("draw", "discard", "take", "swap 1", "draw", "swap 2")
PLAYED = GAMES if os.environ.get("EVERY_EXAMPLE") else ["golf"]


def choose(session):
    match, legal = session.match, list(session.match.legal())
    if session.setup.game == "klondike":
        return next(text for text in legal if text == "draw" or makes_progress(match, match.legal()[text]))
    if session.setup.game == "golf":
        return (*GOLF[len(own_moves(session)) :], "knock")[0] if "knock" in legal or len(legal) > 2 else legal[0]
    return "bid 4" if "bid 4" in legal else session.bot_move("greedy")


def own_moves(session):
    return [entry for entry in session.history.entries if entry.seat == 1]


def makes_progress(match, move):
    source, index = match.zone_of(move.card), match.index(move.card)
    uncovers = index and not match.is_face_up(match.cards(source)[index - 1])
    empties = index == 0 and match.cards(move.zone)
    return not source.startswith("home") and (move.zone.startswith("home") or source == "waste" or uncovers or empties)


def nodes_for(table, pick):
    """The last is the easiest to hit."""
    nodes = [node for zone in table.zones.values() for node in (zone, *zone.cards) if pick in picks_of(node)]
    return nodes[:1] if pick.kind is Kind.ZONE and not nodes[0].cards else nodes[pick.kind is Kind.ZONE :]


def button_for(table, text):
    return next((button for button in table.below(MoveButton) if button.move == text and button.shown), None)


def by_mouse(program, offer, number):
    table = program.twin.table
    for _ in range(int(offer.picks[0].value) if table.below(NumberPicker) else 0):
        program.press_button("+")
    way = table.ways(offer)[0]
    if not way or way[0].kind is Kind.NUMBER:
        program.click(button_for(table, offer.text))
    elif len(way) == 2 and number % 2:
        program.drag(*(nodes_for(table, pick)[-1] for pick in way))
    else:
        for node in [nodes_for(table, pick)[-1] for pick in way]:
            program.click(node)


def walk_to(program, wanted):
    """By the fewest arrow keys."""
    tree = program.twin.tree
    if not (tree.focus.node and tree.focus.showing):
        program.press("down")
    start, paths = tree.focus.node, {tree.focus.node: []}
    waiting = deque(paths)
    while (node := waiting.popleft()) not in wanted:
        for key in ("left", "right", "up", "down"):
            tree.focus.node = node
            tree.focus.navigate(KeyPressed(key, frozenset([key])))
            if tree.focus.node not in paths:
                paths[tree.focus.node] = [*paths[node], key]
                waiting.append(tree.focus.node)
    tree.focus.node = start
    tree.upkeep.redraw_all()
    program.press(*paths[node])


def by_keys(program, offer, _):
    table = program.twin.table
    if table.below(NumberPicker):
        program.type(str(offer.picks[0].value))
    button = button_for(table, offer.text)
    in_tray = button and button not in table.chooser.buttons
    for wanted in [[button]] if in_tray else [nodes_for(table, pick) for pick in table.ways(offer)[0]]:
        walk_to(program, wanted)
        program.press("enter")


@pytest.mark.parametrize("make", [by_mouse, pytest.param(by_keys, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", PLAYED)
def test_a_whole_match(display, real_home, camera, game, make):
    (seed, options), registry = GAMES[game], Registry.discover()
    seats = ("human", *["greedy"] * (registry.ruleset(game).seat_count({"players": 2}) - 1))
    (real_home / "settings.json").write_text('{"format": 1, "speed": "fast"}')
    flags = ["--seed", str(seed), "--seats", ",".join(seats), *(f"-o{key}={value}" for key, value in options.items())]
    with Program(display, real_home, camera, registry, ["play", game, *flags]) as program:
        session, twin, settle = (
            start(registry, game, seed=seed, options=options, seats=seats),
            program.twin,
            program.settle,
        )
        twin.open(session).tree.scene.host.bots = BotsInProcess()

        def settle_after_bots():
            while session.bot_to_move or twin.table.playing or (session.match.result and not twin.tree.overlays):
                twin.hands.wait(0.1)
            twin.hands.wait(0.6)
            settle()

        program.settle = settle_after_bots
        program.settle()
        while not session.match.result:
            if finish := twin.table.find("%Shortcut"):
                program.settle = lambda: (twin.hands.wait(20), settle_after_bots())
                program.click(finish) if make is by_mouse else (walk_to(program, [finish]), program.press("enter"))
                continue
            made, text = len(own_moves(session)), choose(session)
            make(program, next(offer for offer in twin.table.offers if offer.text == text), made)
            assert [entry.text for entry in own_moves(session)[made:]] == [text]
            if folder := os.environ.get("PICTURES"):
                program.grab().save(f"{folder}/{game}-{make.__name__}-{made}.png")
        until((records := real_home / "records.json").exists, "the record")
        assert [match["score"] for match in json.loads(records.read_text())["matches"]] == [session.match.score(1)]

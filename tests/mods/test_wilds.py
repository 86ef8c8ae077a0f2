from dataclasses import replace

import pytest

from cardwright import Chance, Match, Refused, bots
from cardwright.bots.decision import decide
from cardwright.kit import effects
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import stats_of, view_of
from cardwright.scene import KeyPressed, KeyReleased
from support import cardwright, play, start, write_files


@pytest.fixture
def land(module):
    return module("wilds.land")


@pytest.fixture
def state(module):
    return module("wilds.state")


@pytest.fixture
def stage(registry, module, land, state):
    """A run on open grass, but for `row` eastward from the hero; packs are given by their steps east."""

    def stage(row=".", deck="", **packs):
        session = start(registry, "wilds")
        match, size = session.match, land.WIDTH * land.HEIGHT
        tiles = ("." * land.START + row).ljust(size, ".")
        roamers = (state.Roamer(n, pack, land.START + east) for n, (pack, east) in enumerate(packs.items()))
        match.set(match.table, state.World(tiles, tuple(roamers)), state.Sight("?" * size))
        module("wilds.roaming").look_around(match, None)
        for card in match.cards("deck") if deck else ():
            match.destroy(card)
        for name in deck.split():
            match.add_card("deck", name, state.Spell(), title=match.content("cards")[name].title)
        return session

    return stage


def foes(match):
    return [(effects.health(match, foe), effects.stacks(match, foe, "block")) for foe in match.cards("foes")]


def finish(match, bot, seed):
    for number in range(2000):
        if match.result:
            return match.result
        match.advance(match.parse(decide("bot", bot, match, seed, number))[1])
    raise AssertionError("The run never ended.")


def test_every_map_is_whole(land):
    maps = {land.generate(Chance(seed)) for seed in range(40)}
    assert len(maps) == 40
    for tiles in maps:
        reached = land.distances(tiles, land.START, ends=[tiles.index("^")])
        assert set(reached) == {spot for spot, mark in enumerate(tiles) if land.walkable(mark)}
        assert [tiles.count(mark) for mark in "$+^"] == [6, 3, 1]


def test_no_fight_is_easy_at_first(registry, module):
    match = start(registry, "wilds").match
    odds = {pack: module("wilds.judgement").odds(match, pack) for pack in match.content("packs")}
    assert "easy" not in odds.values() and odds["king"] == "deadly"


@pytest.mark.parametrize(
    ("row", "way", "reason"), [(".#", "east", "trees"), (".~", "east", "water"), (".", "west", "thorns")]
)
def test_a_barred_way_says_why(stage, row, way, reason):
    with pytest.raises(Refused, match=reason):
        stage(row).play(f"go {way}")


def test_a_pack_hunts_but_rests_every_third_step_and_loses_one_in_bracken(stage, state, land):
    session, steps = stage(wolf=3), []
    for _ in range(3):
        (wolf,) = play(session, "wait").match.get(session.match.table, state.World).roamers
        steps.append(wolf.spot - land.START)
    assert steps == [3, 2, 1] and foes(play(session, "wait", "wait").match) == [(20, 5)]
    assert foes(play(stage('"', wolf=1), *["wait"] * 30).match) == []


def test_each_behaviour_and_target(stage):
    session = play(stage(deck="torch hatchet sling buckler berries", crows=1), "go east")
    match = session.match
    assert (foes(match), stats_of(match)) == ([(7, 5)] * 3, {"health": 20, "block": 5, "mana": 3, "daylight": 299})
    assert foes(play(session, "play torch", "play hatchet 2").match) == [(7, 1), (2, 0), (7, 1)]
    assert stats_of(play(session, "play buckler").match)["block"] == 11
    assert 20 - 3 * 5 + 11 <= stats_of(play(session, "end").match)["health"] <= 20
    assert stats_of(match)["block"] <= 11 - 3 * 3 and stats_of(match)["mana"] == 3
    match.update(match.top("hero"), effects.Health, points=10)
    assert stats_of(play(session, "play berries").match)["health"] == 12
    before = foes(match)
    assert sum(map(tuple.__ne__, before, foes(play(session, "play sling").match))) >= 1


def test_mana_runs_out(stage):
    with pytest.raises(Refused, match="Boar Spear costs 2 mana, and you have 1"):
        play(stage(deck="spear spear", toad=1), "go east", "play spear 1", "play spear 1")


def test_a_won_fight_gives_health_a_card_and_then_the_cache_beneath(stage):
    session = play(stage(".$", deck="sunlance sword", toad=1), "go east", "play sunlance 1", "play sword 1")
    match = session.match
    assert (stats_of(match)["health"], stats_of(match)["block"]) == (23, 0)
    for found in ("fight", "cache"):
        assert [match.content("cards")[match.name(card)].found for card in match.cards("reward")] == [found] * 3
        session.play(next(iter(match.legal())))
    assert len(match.cards("deck")) == 4 and "wait" in play(session, "wait").match.legal()


def test_a_spring_keeps_until_it_is_needed_and_serves_once(stage):
    session = play(stage(".+"), "go east")
    for expected in (20, 5):
        session.match.update(session.match.top("hero"), effects.Health, points=5)
        assert stats_of(play(session, "wait").match)["health"] == expected


def test_night_ends_the_run(registry):
    result = play(start(registry, "wilds", options={"daylight": 2}), "wait", "wait").match.result
    assert (result.winners, result.summary) == ((), "Night fell, and the Wilds kept you.")


def test_what_is_unseen_reaches_neither_the_view_nor_a_bot(registry, state):
    match = start(registry, "wilds").match
    assert view_of(match, 1).table.find(state.World) is None
    imagined = redeal(match, 1, Chance(1), Match).snapshot()
    world = match.get(match.table, state.World)
    match.set(match.table, replace(world, tiles=world.tiles.replace("^", "$"), roamers=()))
    assert redeal(match, 1, Chance(1), Match).snapshot() == imagined


def test_sense_wins_and_chance_does_not(registry):
    def wins(bot, seeds):
        return sum(bool(finish(start(registry, "wilds", seed=seed).match, bot, seed).winners) for seed in seeds)

    assert wins(bots.greedy, range(3)) >= 1
    assert wins(bots.random, range(5)) == 0


def test_the_terminal_draws_the_map_and_a_mod_with_no_code_adds_a_card(home):
    files = {
        "plugin.toml": 'id = "quake"\nrequires.wilds = "*"\ncontent.wilds.cards = "cards.toml"',
        "cards.toml": """
            [quake]
            title = "Quake"
            cost = 0
            starting = 1
            effects = [{ behaviour = "damage", target = "all_enemies", amount = 12 }]
        """,
    }
    write_files(home / "mods" / "quake", files)
    shown = cardwright("run", "wilds", "--seed", 1, "--mod", "quake", lines=["go east"]).stdout
    assert "|. @ ." in shown and "cloak quake" in shown and "tiles" not in shown


# The table


def click_tile(desk, land, east):
    desk.hands.click(desk.get("Chart").to_global((52 * east + 26, 52 * (land.HEIGHT // 2) + 26)))
    desk.hands.wait(0.3)


def test_a_click_walks_the_whole_way(desk, stage, land):
    click_tile(desk.open(stage(".#")), land, 2)
    assert desk.moves == ["go north", "go east", "go east", "go south"]
    click_tile(desk, land, 15)
    assert "no way there" in desk.words()


def test_a_walk_stops_when_a_pack_gives_chase(desk, stage, land):
    click_tile(desk.open(stage(wolf=4)), land, 3)
    assert desk.moves == ["go east"] and {"!", "deadly"} <= set(desk.drawn())


def test_a_held_key_walks_on(desk, stage):
    desk.open(stage()).tree.speed = 1
    desk.hands.send(KeyPressed("right"))
    desk.hands.wait(1)
    desk.hands.send(KeyReleased("right"))
    steps = len(desk.moves)
    desk.hands.wait(1)
    assert 3 < steps == len(desk.moves) < 9


def test_cards_are_aimed_by_click_or_drag_with_a_forecast(desk, stage):
    desk.open(play(stage(deck="hatchet sword buckler", crows=1), "go east"))
    second = desk.table.zones["foes"].cards[1]
    desk.hands.click(desk.card("hatchet"))
    desk.hands.hover(second)
    assert "5 blocked, 1 damage" in desk.drawn()
    desk.hands.click(second)
    desk.hands.drag(desk.card("sword"), second)
    desk.hands.drag(desk.card("buckler"), desk.get("Hero"))
    assert desk.moves[1:] == ["play hatchet 2", "play sword 2", "play buckler"] and {"hit", "block"} <= set(desk.sounds)


def test_the_keyboard_alone_finishes_a_run(desk, stage):
    desk.open(stage(".$..^", deck="sunlance sword sword sword runestone", king=4))
    match = desk.session.match
    for _ in range(120):
        if not match.result:
            legal = list(match.legal())
            desk.hands.press("right" if "wait" in legal else "e" if legal == ["end"] else "enter")
    assert match.result and any(move.startswith("take") for move in desk.moves)
    assert not desk.table.get("%Tray").visible


def test_skipping_a_reshuffle_leaves_no_card_face_down_in_the_hand(desk, stage):
    desk.open(play(stage(toad=1), "go east")).tree.speed = 1
    desk.hands.press("e")
    desk.table.skip_then()
    desk.hands.wait(1.5)
    assert [card.turn for card in desk.table.zones["hand"].cards] == [1] * 5


def test_a_new_turn_starts_with_the_focus_on_a_card(desk, stage):
    desk.open(play(stage(toad=1), "go east")).get("End").grab_focus()
    desk.hands.press("enter", "enter")
    assert [move.split()[0] for move in desk.moves] == ["go", "end", "play"]

import pytest

from cardwright.scene import Label, Sprite
from cardwright.scene.drawing.canvas import Image, Text
from cardwright.table import Card, MoveButton
from cardwright.testing import check_conformance
from ravenstorm import EDGES, TILES, Slot, free_tiles
from support import Desk, cardwright, start

PLAIN = " ".join(["2/2/1:E+W"] * 10)
CHAIN = ["a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2", "a3"]
TIE = ["a1", "c2", "a2", "c3", "a3", "c4", "a4", "d3", "c1", "d4"]


def sit(desk, registry, tiles=(), deck=PLAIN, seats=("human", "ladder"), **options):
    session = start(registry, "ravenstorm", deck, options={"blocked_tiles": 0, **options}, seats=seats)
    for number, tile in enumerate(tiles):
        session.play(f"place {number // 2 + 1} {tile}")
    return desk.open(session)


def held(desk, number):
    cards = desk.table.zones[f"hand_{desk.table.view.seat}"].cards
    return next(card for card in cards if card.view.find(Slot).number == number)


def place(desk, number, tile):
    desk.hands.drag(held(desk, number), desk.table.zones[tile])


def pictures(card):
    return {draw.picture.path.stem for draw in card.face.draws if isinstance(draw.picture, Image)}


def on_board(desk):
    return sum(len(desk.table.zones[tile].cards) for tile in TILES)


def steer(desk, target):
    """Move the focus to a node with the arrow keys."""
    for _ in range(12):
        if target.focused:
            return
        (x, y), (goal_x, goal_y) = desk.tree.focus.node.global_rect.center, target.global_rect.center
        across = abs(goal_x - x) > abs(goal_y - y)
        desk.hands.press(("right" if goal_x > x else "left") if across else "down" if goal_y > y else "up")
    raise AssertionError(f"The arrow keys don't reach {target.path}")


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "duel", "armour_at_zero_health": True, "attack_edges": "5-8", "blocked_tiles": 5},
        {"opener": "player", "round_limit": 1, "attack_edges": 0, "opponents": "random", "blocked_tiles": 5},
    ],
)
def test_conformance_across_options(registry, options):
    assert check_conformance("ravenstorm", options=options, seeds=[0], most_moves=11, registry=registry) >= 10


def test_a_face_shows_its_numbers_edges_clan_and_side(desk, registry):
    card = held(sit(desk, registry, deck="3/4/0:E+S", opener="player"), 1)
    edges = {f"{edge}_{'attack' if edge in ('E', 'S') else 'defence'}" for edge in EDGES}
    assert pictures(card) == {"ground_1", "frame_1", "pride_hunter", "attack", "health", "armour_spent", *edges}
    numbers = [draw.picture for draw in card.face.draws if isinstance(draw.picture, Text)]
    assert [number.text for number in numbers] == ["3", "4", "0"]
    assert min(number.size for number in numbers) * 112 / 250 * 0.75 >= 12, "in the deck list, in the smallest window"


def test_every_clan_and_shard_has_its_pictures(registry):
    ruleset = registry.ruleset("ravenstorm")
    names = [f"shards/{shard}" for shard in ruleset.content["shards"]]
    for clan in ruleset.content["clans"]:
        names += [f"triumphs/{clan}", *(f"clans/{clan}{end}" for end in ("", "_hunter", "_warden", "_champion"))]
    assert [name for name in names if not registry.resources.exists(f"res://ravenstorm/assets/{name}.svg")] == []


def test_a_run_opens_on_its_story_and_a_duel_does_not(desk, registry):
    assert "A comet fell" in sit(desk, registry).words()
    assert "1 of 5 shards" in desk.words()
    assert sit(desk, registry, mode="duel", opener="player").tree.overlays == []


def test_the_opposing_hand_lies_face_down_and_stays_put(desk, registry):
    sit(desk, registry, ["a1"])
    rack = desk.table.zones["hand_2"]
    assert [card.face for card in rack.cards] == [None] * 4
    desk.hands.drag(rack.cards[0], desk.table.zones["b2"], release=False)
    assert not rack.cards[0].dragged


def test_cards_keep_their_places_on_the_rack(desk, registry):
    sit(desk, registry, ["a1"])
    before = [held(desk, number).global_rect for number in (1, 3, 5)]
    place(desk, 2, "d4")
    desk.tree.settle()
    assert desk.moves[-1] == "place 2 d4"
    assert [held(desk, number).global_rect for number in (1, 3, 5)] == before


def test_a_blocked_tile_is_drawn_so_and_refuses_a_card(desk, registry):
    sit(desk, registry, mode="duel", opener="player", blocked_tiles=1)
    [blocked] = set(TILES) - set(free_tiles(desk.session.match))
    assert [tile for tile in TILES if desk.table.zones[tile].blocked] == [blocked]
    place(desk, 1, blocked)
    assert (desk.moves, f"The tile {blocked} is blocked" in desk.words()) == ([], True)


@pytest.mark.parametrize("how", ["drag", "hover", "keys"])
def test_captures_are_foretold_in_order(desk, registry, how):
    sit(desk, registry, CHAIN[:3])
    card, tile, forecast = held(desk, 2), desk.table.zones["d1"], desk.get("Forecast")
    desk.hands.hover(card)
    assert forecast.captures == []
    if how == "drag":
        desk.hands.drag(card, tile, release=False)
    elif how == "hover":
        desk.hands.click(card)
        desk.hands.hover(tile)
    else:
        desk.hands.press("enter")
        steer(desk, tile)
    assert forecast.captures == ["c1", "b1", "a1"]
    assert len(forecast.below(Sprite)) == 3
    assert {"Captures 3 cards", "Capture 1", "Capture 3"} <= set(desk.drawn())
    desk.hands.press("escape")
    assert (forecast.captures, forecast.children, len(desk.moves)) == ([], [], 3)


def test_damage_short_of_a_capture_is_foretold(desk, registry):
    sit(desk, registry, ["b2"], deck="4/4/1:E " * 5 + "2/2/3:N+S")
    desk.hands.drag(held(desk, 1), desk.table.zones["a2"], release=False)
    assert {"−3", "−1", "Hits, but captures nothing"} <= set(desk.drawn())


def test_a_hint_names_the_card_and_the_tile(desk, registry):
    sit(desk, registry, CHAIN).table.suggest("place 5 b3")
    assert "Hint: Place the Lion Stalker on b3" in desk.words()
    sit(desk, registry, [*CHAIN, "d4"]).table.suggest("keep c1")
    assert "Hint: Keep the Crow Raider on c1" in desk.words()


def test_a_cascade_plays_link_by_link(registry):
    desk, turned = sit(Desk(registry, instant=False), registry, CHAIN[:3]), []
    place(desk, 2, "d1")
    while desk.table.playing:
        desk.hands.wait(0.1)
        turned.append([tile for tile in CHAIN[:3] if "frame_1" in pictures(desk.table.zones[tile].cards[0])])
    assert list(dict.fromkeys(map(tuple, turned))) == [(), ("c1",), ("b1", "c1"), ("a1", "b1", "c1")]
    assert [sound for sound in desk.sounds if "capture" in sound] == ["capture_1", "capture_2", "capture_3"]
    desk.tree.close()


def test_a_tied_board_stays_until_the_player_moves_on(desk, registry):
    place(sit(desk, registry, TIE[:9]), 5, "d4")
    desk.hands.wait(4)
    assert (on_board(desk), "A tie" in desk.words(), len(desk.moves)) == (10, True, 10)
    desk.hands.press("enter")
    desk.tree.settle()
    assert (on_board(desk), len(desk.moves)) == (0, 10)
    assert {"Match 1 of 4 · Round 2", "5 set aside"} <= set(desk.drawn())
    assert desk.tree.focus.node is held(desk, 1)


def test_a_win_leads_to_the_prizes_and_then_to_the_map(desk, registry):
    place(sit(desk, registry, CHAIN), 5, "d4")
    assert "Match won" in desk.words()
    assert "9 – 1" in desk.words()
    desk.click("Choose a prize")
    choices = desk.get("Prizes").below(MoveButton)
    assert [choice.move for choice in choices] == ["keep a1", "keep c1", "keep a2", "keep c2"]
    assert "health" in pictures(choices[0].get("%Card")), "it is shown healed"
    assert not desk.get("Tray").visible
    desk.hands.click(choices[2])
    assert desk.moves[-1] == "keep a2"
    assert {"Match 2: The Pack", "2 of 5 shards, 1 prize", "Shard won"} <= set(desk.words().splitlines())
    desk.click("To battle")
    assert (on_board(desk), len(desk.table.zones["hand_1"].cards), desk.table.playing) == (0, 5, False)


def test_undo_leaves_the_verdict_and_the_prize_screen(desk, registry):
    sit(desk, registry, CHAIN)
    for buttons in ((), ("Choose a prize",)):
        place(desk, 5, "d4")
        desk.click(*buttons)
        desk.hands.press("z")
        desk.tree.settle()
        assert [desk.get(name).visible for name in ("Verdict", "Prize", "Stage")] == [False, False, True]
        assert (on_board(desk), held(desk, 5).glow) == (9, "legal")


def test_a_game_continued_at_the_prize_opens_on_it(desk, registry):
    sit(desk, registry, [*CHAIN, "d4"])
    desk.hands.press("right", "enter")
    assert desk.moves[-1] == "keep c1"


def test_the_deck_browser_is_the_same_whatever_the_order(desk, registry):
    def browsed():
        desk.hands.press("d")
        faces = [card.face for card in desk.get("Cards").below(Card)]
        marks = [label.text for label in desk.get("Cards").below(Label)]
        desk.hands.press("d")
        return faces, marks

    sit(desk, registry, CHAIN[:3])
    faces, marks = browsed()
    assert (len(faces), sorted(marks)) == (30, ["In hand"] * 4 + ["Played"])
    desk.session.match.shuffle("deck_1")
    desk.open(desk.session)
    assert browsed() == (faces, marks)


def test_two_people_play_a_duel_by_keyboard(desk, registry):
    sit(desk, registry, seats=("human",), mode="duel", opener="player")
    for number, tile in enumerate([*CHAIN, "b3"]):
        seat = number % 2 + 1
        assert f"Pass to Seat {seat}" in desk.words()
        desk.hands.press("enter")
        assert [card.face for card in desk.table.zones[f"hand_{3 - seat}"].cards if card.face] == []
        desk.hands.press("enter")
        steer(desk, desk.table.zones[tile])
        desk.hands.press("enter")
        desk.hands.wait(0.1)
    assert ("The Flock wins" in desk.words(), on_board(desk), desk.tree.overlays) == (True, 10, [])
    desk.hands.press("enter")
    desk.hands.wait(0.1)
    assert "Seat 2 wins" in desk.words()
    assert desk.table.win_art.endswith("flock.svg")


def test_the_terminal_draws_the_board_and_explains_itself():
    flags = ["--seed", 1, "--deck", PLAIN, "--seats", "human", "-o", "blocked_tiles=0"]
    typed = ["place 1 a1", "place 1 b1", "place 1 c1", "place 2 e5", "place b2", "keep a1"]
    shown = " ".join(cardwright("run", "ravenstorm", *flags, lines=typed).stdout.split())
    assert "Row 1 [1] 2/0/1:E+W [1] 2/2/1:E+W . . Row 2" in shown
    for words in ("no card at position 1. Choose from 2, 3", "no tile e5", "as in: place 3 b2", "no prize to keep"):
        assert words in shown

import pytest

from cardwright import BadFile
from cardwright.scene import Interrupted, PointerMoved, PointerPressed, PointerReleased
from cardwright.scene.drawing.canvas import Image
from cardwright.table import Card, MoveButton
from support import EXAMPLE_DECK, Desk, play, registry_with, start, write_files

SHED_DECK = "7C 8C 9D 10H JC QC KC AC 7D"


@pytest.fixture
def dungeon(desk, registry):
    return desk.open(start(registry, deck=EXAMPLE_DECK))


@pytest.fixture
def animated(registry):
    desk = Desk(registry, instant=False).open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H"))
    yield desk
    desk.tree.close()


@pytest.fixture
def shed(desk, registry):
    return desk.open(play(start(registry, "shed", deck=SHED_DECK, seats=("human", "random")), "bet 1", "bet 1"))


def resting(card):
    return (card.position, card.dragged) == (card.spot.offset, False)


def test_a_click_plays_the_only_move_and_asks_when_there_are_two(dungeon):
    dungeon.hands.click(dungeon.card("8D"))
    dungeon.hands.click(dungeon.card("10C"))
    assert (dungeon.moves, dungeon.card("10C").glow) == (["equip 8D"], "picked")
    dungeon.click("Fight bare-handed")
    assert dungeon.moves == ["equip 8D", "fight 10C"]


def test_back_puts_a_picked_card_down_before_it_pauses(dungeon):
    dungeon.hands.click(dungeon.card("8D"))
    dungeon.hands.click(dungeon.card("10C"))
    dungeon.hands.press("escape")
    assert (dungeon.table.chooser.asking, dungeon.tree.overlays) == (False, [])
    dungeon.hands.press("escape")
    assert "Paused" in dungeon.words()


@pytest.mark.parametrize("point", [(640, 400), (-50, 550), (5000, 5000)])
def test_a_drag_released_anywhere_else_returns_the_card(dungeon, point):
    dungeon.hands.drag(dungeon.card("8D"), point)
    assert dungeon.moves == [] and resting(dungeon.card("8D"))


@pytest.mark.parametrize("interrupt", [lambda hands: hands.send(Interrupted()), lambda hands: hands.press("r", "r")])
def test_an_interrupted_drag_returns_the_card(dungeon, interrupt):
    armoury = dungeon.get("Armoury").global_rect.center
    dungeon.hands.drag(dungeon.card("8D"), armoury, release=False)
    interrupt(dungeon.hands)
    dungeon.hands.send(PointerReleased(armoury))
    assert dungeon.moves == [] and resting(dungeon.card("8D"))


def test_a_refused_drop_and_a_refused_button_say_why(dungeon):
    dungeon.hands.drag(dungeon.card("10C"), dungeon.get("Armoury"))
    assert "You have no weapon." in dungeon.words()
    dungeon.hands.click(dungeon.card("8D"))
    dungeon.hands.press("a")
    assert "can't avoid a room once" in dungeon.words()
    assert dungeon.moves == ["equip 8D"] and "refuse" in dungeon.sounds


def test_the_keyboard_alone_finishes_a_game(desk, registry):
    desk.open(start(registry, options={"max_health": 999}))
    for _ in range(90):
        if not desk.session.match.result:
            desk.hands.press("enter")
    assert desk.session.match.result.winners == (1,)


def test_clicks_during_an_animation_are_not_lost(animated):
    for point in [animated.card(name).global_rect.center for name in ("2H", "3H", "4H")]:
        animated.hands.send(PointerPressed(point), PointerReleased(point))
    assert animated.moves == ["drink 2H", "drink 3H", "drink 4H"]
    animated.hands.wait(3)
    assert [card.view.name for card in animated.get("Room").cards] == ["5H", "6H", "7H", "8H"]
    assert all(map(resting, animated.table.below(Card))) and animated.tree.next_frame_in() != 0


def test_a_double_click_plays_one_card_even_when_another_takes_its_place_at_once(desk, registry):
    desk.open(play(start(registry, deck="2H 3H 4H 5H 6H 7H 8H"), "drink 2H", "drink 3H"))
    point = desk.card("4H").global_rect.center
    desk.hands.send(*[PointerPressed(point), PointerReleased(point)] * 2)
    assert desk.moves[2:] == ["drink 4H"]
    assert desk.card("5H").hovered and desk.table.chooser.visible


def test_cards_fly_and_undo_in_mid_flight_puts_them_back(animated):
    card = animated.card("2H")
    home = card.global_rect
    animated.hands.click(card)
    animated.hands.wait(0.15)
    assert home.x < card.global_rect.x < animated.get("Discard").global_rect.x
    animated.hands.press("z")
    animated.hands.hover((0, 0))
    animated.hands.wait(2)
    assert animated.card("2H").global_rect == pytest.approx(home)
    assert len(animated.table.below(Card)) == 44


def test_any_card_is_enlarged_and_an_open_pile_is_browsed(desk, registry):
    desk.open(play(start(registry, deck="2H 3H"), "drink 2H", "drink 3H"))
    desk.hands.click(desk.get("Room").cards[0], "right")
    assert desk.get("Card").face == desk.table.get("%Room").cards[0].face
    desk.hands.press("escape")
    desk.click("%Discard")
    assert [card.face for card in desk.tree.active_layer.below(Card)] == [desk.card(name).face for name in ("3H", "2H")]
    desk.hands.press("escape")
    desk.click("%Dungeon")
    assert desk.tree.overlays == []


def test_the_default_table_shows_every_zone_and_hides_other_hands(shed):
    assert set(shed.table.zones) == {"stock", "pile", "hand_1", "hand_2"}
    assert [card.face for card in shed.table.zones["hand_2"].cards] == [None] * 4
    assert {"You", "Fox (Random)", "4", "Cards: 4", "Draw"} <= set(shed.drawn())
    assert {name: shed.card(name).glow for name in ("7C", "10H")} == {"7C": "legal", "10H": ""}
    shed.hands.click(shed.card("10H"))
    assert "It must follow the rank or the suit." in shed.words()


def test_with_no_scene_a_card_is_dragged_to_where_its_move_sends_it(shed):
    shed.hands.drag(shed.card("8C"), shed.table.zones["pile"])
    assert "Name a suit" in shed.words()
    shed.click("Name H")
    assert shed.moves[2:] == ["play 8C", "name H"]


def test_a_lifted_card_does_not_take_the_pointer_from_its_neighbour(shed):
    first, second = shed.card("7C"), shed.card("8C")
    shed.hands.hover(first)
    shed.hands.send(PointerMoved(second.to_global((10, 80))))
    assert second.hovered


def test_playing_cards_have_true_pips_and_a_four_colour_deck(shed):
    def pips(name):
        draws = [draw for draw in shed.card(name).face.draws if isinstance(draw.picture, Image)]
        return [draw.color for draw in draws if draw.picture.path.parent.name == "suits"]

    assert [len(pips(name)) - 2 for name in ("7C", "8C", "9D", "10H")] == [7, 8, 9, 10]
    assert set(pips("9D")) == set(pips("10H"))
    shed.shell.settings.change(four_colour=True)
    shed.tree.frame(0)
    assert len({*pips("7C"), *pips("9D"), *pips("10H")}) == 3


def test_two_picks_make_a_move_by_click_drag_and_keys(desk, registry):
    desk.open(start(registry, "crosses", seats=("human", "random")))
    for gesture in ("click", "drag", "keys"):
        fox, cell = desk.card("Fox"), desk.table.zones["b2"]
        if gesture == "click":
            desk.hands.click(fox)
            assert cell.glow == "target"
            desk.hands.click(cell)
        elif gesture == "drag":
            desk.hands.drag(fox, cell)
        else:
            fox.grab_focus()
            desk.hands.press("enter", "right", "down", "enter")
        assert desk.moves == ["place Fox b2"], gesture
        desk.hands.press("z")


ADDITIONS = """
    from cardwright import *
    from scoundrel import *

    @move
    class Pray:
        pass

    @move
    class Buy:
        card: Card

    def stock(match, _):
        match.add_zone("market")
        match.add_card("market", "Lamp", title="Brass Lamp")

    @hookimpl
    def cardwright_components(components):
        components.add(Pray, Buy)

    @hookimpl
    def cardwright_systems(systems):
        rules = systems.of("scoundrel")
        rules.on(Setup, stock)
        rules.offer(lambda match, _: [Pray(), *map(Buy, match.cards("market"))], name="offer")
        rules.on(Buy, lambda match, buy: match.move(buy.card, DISCARD), name="buy")
        rules.stat("gold", lambda match: 5)
"""


def test_what_a_scene_leaves_unbound_is_in_the_tray(tmp_path, dungeon):
    assert not dungeon.get("Tray").visible
    registry = registry_with(write_files(tmp_path / "more", {"plugin.toml": 'id = "more"', "__init__.py": ADDITIONS}))
    desk = Desk(registry).open(start(registry, mods=("more",)))
    assert [button.move for button in desk.get("Tray").below(MoveButton)] == ["pray", "buy Lamp"]
    assert {"Gold: 5", "Market · 1"} <= set(desk.drawn())
    desk.click("Pray", "Buy Brass Lamp")
    assert desk.moves == ["pray", "buy Lamp"]
    assert "Brass Lamp" in [getattr(draw.picture, "text", "") for draw in desk.card("Lamp").face.draws]


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        ('node."%Room".zone = "rom"', "no zone 'rom'. Did you mean 'room'"),
        ('node."%Avoid".move = "avod"', "Did you mean 'avoid'"),
        ('root.faces."scoundrel.Monstr" = "res://scoundrel/scenes/card.toml"', "Did you mean 'scoundrel.Monster'"),
        ("node.Tray.remove = true", "needs a node '%Tray'"),
    ],
)
def test_a_table_scene_that_does_not_fit_its_game(tmp_path, patch, message):
    files = {
        "plugin.toml": 'id = "skin"',
        "table.toml": f'extends = "res://scoundrel/scenes/table.toml"\n{patch}',
        "__init__.py": "from cardwright import hookimpl\n"
        'cardwright_scenes = hookimpl(lambda scenes: scenes.table("scoundrel", "table.toml"))',
    }
    registry = registry_with(write_files(tmp_path / "skin", files))
    with pytest.raises(BadFile, match=message) as refusal:
        Desk(registry).open(start(registry, mods=("skin",)))
    assert "remove" in patch or str(tmp_path / "skin" / "table.toml") in str(refusal.value)


def test_enter_during_an_animation_plays_the_next_card(animated):
    for _ in range(5):
        animated.hands.press("enter")
        animated.hands.wait(0.2)
    assert (animated.moves, animated.tree.overlays) == ([f"drink {rank}H" for rank in range(2, 7)], [])


def test_undo_puts_cards_back_in_their_slots_and_an_empty_slot_is_inert(animated):
    places = {name: animated.card(name).global_rect for name in ("2H", "4H", "5H")}
    for name in ("2H", "3H", "4H"):
        animated.hands.click(animated.card(name))
        animated.tree.settle()
    animated.hands.press("z")
    animated.tree.settle()
    assert [animated.card(name).global_rect for name in ("4H", "5H")] == [places["4H"], places["5H"]]
    animated.hands.click(places["2H"].center)
    assert "refuse" not in animated.sounds and animated.tree.overlays == []

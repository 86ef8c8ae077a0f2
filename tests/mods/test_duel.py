import json

import pytest

from cardwright import Chance, Match, Refused
from cardwright.kit import effects
from cardwright.loading.discovery.sources import Source
from cardwright.loading.registry import Registry
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import view_of
from support import ROOT, cardwright, play, start, write_files


def arena(registry, hand="", ours="", theirs="", **details):
    """Seat 1 has ten mana, these cards, and creatures that are ready."""
    match = start(registry, "duel", seats=("human", "random"), **details).match
    for card in match.cards("hand_1"):
        match.destroy(card)
    for seat, names in ((2, theirs), (1, ours)):
        match.turn = seat
        for name in names.split():
            effects.set_resource(match, match.top(f"hero_{seat}"), "mana", 10)
            card = match.add_card(f"hand_{seat}", name)
            match.advance(effects.Play(card))
            match.update(card, effects.Creature, fresh=False)
    for name in hand.split():
        match.add_card("hand_1", name)
    effects.set_resource(match, match.top("hero_1"), "mana", 10)
    return match


def field(match, seat):
    cards = view_of(match, 1).zones[f"field_{seat}"].cards
    return " ".join(f"{card.name}:{card.facts['attack']}/{card.facts['health']}" for card in cards)


def do(match, *moves):
    for text in moves:
        match.play(text)
    return match


def test_mana_grows_and_each_seat_has_its_own_deck(registry):
    session = start(registry, "duel", deck="boar / deck_2: drake", options={"deck_1": "wildwood"})
    match = play(session, "end", "end", "end", "end").match
    assert [match.name(match.cards(f"hand_{seat}")[0]) for seat in (1, 2)] == ["boar", "drake"]
    assert view_of(match, 1).stats["mana_1"] == 3
    for number in range(10):
        copy = redeal(match, 1, Chance(number), Match)
        for seat, deck in ((1, "wildwood"), (2, "emberfall")):
            names = {copy.name(card) for zone in ("hand", "deck") for card in copy.cards(f"{zone}_{seat}")}
            assert names == match.content("decks")[deck].cards.keys()


def test_creatures_strike_back_and_copies_have_their_own_wounds(registry):
    match = do(arena(registry, ours="crab crab", theirs="imp"), "attack crab imp")
    assert (field(match, 1), field(match, 2), match.name(match.top("fallen_2"))) == ("crab:1/1 crab:1/3", "", "imp")
    with pytest.raises(Refused, match="Reef Crab has attacked"):
        do(match, "attack crab cindra", "attack crab cindra")


def test_guards_come_first_and_only_swift_creatures_attack_at_once(registry):
    match = do(arena(registry, "wolf boar", theirs="imp hedgehog"), "play wolf", "play boar")
    assert [text for text in match.legal() if text.startswith("attack")] == ["attack boar hedgehog"]
    assert {reason for _, reason in match.vetoed()} == {
        "Grey Wolf has only just arrived. It can attack next turn.",
        "Bramble Hog must be attacked first.",
    }


@pytest.mark.parametrize(
    ("card", "offered"),
    [
        ("spark", ["1", "2", "3", "self", "ally 2"]),
        ("wild_growth", ["ally 2"]),
        ("drown", ["2"]),
        ("mirror", ["2", "3", "ally 2"]),
        ("hunt", []),
    ],
)
def test_a_card_is_aimed_at_whoever_passes_its_test(registry, card, offered):
    legal = arena(registry, card, ours="wolf", theirs="imp bear").legal()
    assert [text.removeprefix(f"play {card} ") for text in legal if text.startswith("play")] == offered


@pytest.mark.parametrize(
    ("hand", "moves", "ours", "theirs"),
    [
        ("stag", "play stag", "wolf:4/3 stag:3/3", "phoenix:4/3"),
        ("den_mother", "play den_mother", "wolf:3/2 den_mother:2/3 cub:1/1", "phoenix:4/3"),
        ("fireball", "play fireball 2", "wolf:3/2", "moth:2/1"),
        ("spark mirror", "play spark 2, play mirror 2", "wolf:3/2 phoenix:4/1", "phoenix:4/1"),
        ("frost undertow", "play frost", "wolf:3/2", "phoenix:3/2"),
        (
            "pack_call pack_call pack_call",
            "play pack_call, " * 2 + "play pack_call",
            "wolf:3/2" + " cub:1/1" * 6,
            "phoenix:4/3",
        ),
    ],
)
def test_effects(registry, hand, moves, ours, theirs):
    match = do(arena(registry, hand, ours="wolf", theirs="phoenix"), *moves.split(", "))
    assert (field(match, 1), field(match, 2)) == (ours, theirs)


def test_a_returned_creature_is_as_printed_and_a_token_vanishes(registry):
    match = do(arena(registry, "frost undertow undertow", theirs="bear den_mother"), "play undertow 4")
    do(match, "play frost", "play undertow 2")
    bear = view_of(match, 2).zones["hand_2"].cards[-1]
    assert (bear.name, bear.printed["health"], "health" in bear.facts) == ("bear", 6, False)
    assert match.knows(1, match.top("hand_2")) and not [c for c in match.cards("hand_2") if match.name(c) == "cub"]


def test_a_creature_with_nobody_to_aim_at_is_played_all_the_same(registry):
    match = do(arena(registry, "adder"), "play adder")
    assert effects.statuses(match, match.top("field_1")) == {}


def test_a_new_card_is_one_row_and_its_face_and_the_terminal_show_it(tmp_path, home):
    files = {
        "plugin.toml": 'id = "more"\ncontent.duel = { cards = "cards.csv", decks = "decks.csv" }',
        "cards.csv": "id,title,cost,attack,health,triggers\n"
        "hen,Hen,1,0,4,on turn end: damage 2 to random enemy creature with health below 3",
        "decks.csv": "id,cards\nwildwood,30 hen",
    }
    folder = write_files(home / "mods" / "more", files)
    registry = Registry([Source(ROOT / "mods" / "duel"), Source(folder)])
    match = do(arena(registry, "hen", theirs="bear wolf", mods=("more",)), "play hen", "end")
    assert field(match, 2) == "bear:4/6"
    out = cardwright("run", "duel", "--mod", "more", "--deck", "hen", COLUMNS="200").stdout
    assert (
        "Hen  (cost 1, attack 0, health 4)  As each turn ends: deal 2 damage to a random enemy creature below 3 HP."
        in out
    )


def test_the_face_shows_changed_numbers(desk, registry):
    session = start(registry, "duel", seats=("human", "random"))
    session.match.restore(do(arena(registry, "kindle", ours="wolf"), "play kindle ally 2").snapshot())
    wolf = desk.open(session).table.zones["field_1"].cards[0]
    assert {"Grey Wolf", "5", "▲", "2", "Beast"} == {getattr(d.picture, "text", "5") for d in wolf.face.draws}
    assert desk.table.zones["field_2"].global_rect.bottom < desk.table.zones["field_1"].global_rect.y
    desk.hands.drag(wolf, desk.card("cindra"))
    assert desk.moves == ["attack wolf cindra"]


def test_compare_sweeps_a_field(tmp_path):
    flags = ("--games", 6, "--seats", "random", "--jobs", 1, "--json", "--replays", tmp_path)
    done = cardwright("compare", "duel", "--with", "cards.wolf.cost=2,9", *flags)
    assert "cards.wolf.cost=2, no change" in done.stdout and "cards.wolf.cost=9" in done.stdout
    saved = [path for path in tmp_path.glob("*.json") if json.loads(path.read_text())["mods"] == ["cards.wolf.cost=9"]]
    assert saved and cardwright("replay", saved[0], "--json").stderr == ""


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("cards.wlof.cost=3", "Did you mean 'wolf'"),
        ("cards.wolf.cots=3", "Did you mean 'cost'"),
        ("cards.wolf.cost=-1", "from 0 to 999"),
        ("crads.wolf.cost=3", "Did you mean 'cards'"),
    ],
)
def test_a_wrong_field_is_a_wrong_call(change, complaint):
    done = cardwright("compare", "duel", "--with", change)
    assert (done.returncode, complaint in done.stderr) == (2, True), done.stderr

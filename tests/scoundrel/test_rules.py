import os

import pytest

from cardwright import Refused
from cardwright.rules.views.preview import preview
from cardwright.rules.views.viewer import stats_of
from playthroughs import SETUPS, moves_of, path_of
from scoundrel import Health, Monster, Potion, Weapon, health, value
from support import EXAMPLE_DECK, play, start


def names(session, zone):
    return " ".join(map(session.match.name, session.match.cards(zone)))


def healths(session, *moves):
    return [health(play(session, text).match) for text in moves]


def test_the_dungeon(registry):
    match = start(registry).match
    values = {role: sorted(value(match, card) for card, _ in match.having(role)) for role in (Monster, Weapon, Potion)}
    assert values == {Monster: sorted([*range(2, 15)] * 2), Weapon: [*range(2, 11)], Potion: [*range(2, 11)]}
    suits = {role: {match.name(card)[-1] for card, _ in match.having(role)} for role in values}
    assert suits == {Monster: {"C", "S"}, Weapon: {"D"}, Potion: {"H"}}
    ranks = {"J": 11, "Q": 12, "K": 13, "A": 14}
    for card in match.cards("dungeon") + match.cards("room"):
        rank = match.name(card)[:-1]
        assert value(match, card) == (ranks.get(rank) or int(rank))
    assert stats_of(match) == {"health": 20}


def test_examples_1_and_2(registry):
    session = start(registry, deck=EXAMPLE_DECK)
    assert healths(session, "equip 8D", "slay 10C") == [20, 18]
    with pytest.raises(Refused, match="can't slay anything above 9"):
        session.play("slay 10S")
    assert healths(session, "slay 9S") == [17]
    assert names(session, "room") == "10S 5H 7H 2C"
    assert healths(session, "fight 10S", "drink 5H", "drink 7H") == [7, 12, 12]


def test_example_1_in_classic(registry):
    session = start(registry, deck=EXAMPLE_DECK, preset="classic")
    assert healths(session, "equip 8D", "slay 10C", "slay 10S") == [20, 18, 16]


def test_example_3(registry):
    session = play(start(registry, deck="9D 10C 5C 8S"), "equip 9D", "slay 10C", "slay 5C")
    assert "slay 8S" not in session.match.legal()
    assert "fight 8S" in session.match.legal()


def test_example_4(registry):
    session = play(start(registry, deck="AS KS 9H 2D"), "fight AS", "fight KS")
    assert (session.match.result.winners, session.match.result.scores) == ((), (-194,))
    with pytest.raises(Refused, match="over"):
        session.play("drink 9H")


def test_example_5(registry):
    session = play(start(registry, deck="AS KS QS JS 2D 3D 4D 5D"), "avoid")
    for text in ("equip 2D", "equip 3D", "equip 4D"):
        with pytest.raises(Refused, match="can't avoid"):
            session.play("avoid")
        session.play(text)
    session.play("avoid")


def test_an_avoided_room_returns_last_in_the_order_it_lay(registry):
    session = play(start(registry, deck="AS KS QS JS"), "avoid")
    assert names(session, "dungeon").split()[::-1][-4:] == ["AS", "KS", "QS", "JS"]


def test_a_new_weapon_discards_the_old_with_its_slain_and_is_sharp(registry):
    session = play(start(registry, deck="5D 2C 3D AS"), "equip 5D", "slay 2C", "equip 3D")
    assert (names(session, "weapon"), names(session, "slain"), names(session, "discard")) == ("3D", "", "2C 5D")
    assert healths(session, "slay AS") == [9]


def test_bare_hands_leave_the_weapon_as_it_was(registry):
    session = play(start(registry, deck="5D 2C 9C 8C"), "equip 5D", "fight 2C", "slay 9C")
    assert names(session, "slain") == "9C"
    assert health(session.match) == 14


def test_a_potion_heals_to_the_maximum_and_again_in_the_next_room(registry):
    session = start(registry, deck="3C 9H 8C 4H")
    assert healths(session, "fight 3C", "drink 9H", "fight 8C", "drink 4H") == [17, 20, 12, 16]


def test_exactly_zero_health_loses(registry):
    assert play(start(registry, deck="AS 6C"), "fight AS", "fight 6C").match.result.winners == ()


def test_classic_loss_counts_only_face_down_monsters(registry):
    session = play(start(registry, deck="AS KS 9C 2D", preset="classic"), "fight AS", "fight KS")
    assert session.match.result.scores == (-7 - (208 - 14 - 13 - 9),)


MONSTERS = [rank + suit for suit in "CS" for rank in [*map(str, range(2, 11)), *"JQKA"]]
WEAPONS, POTIONS = ([f"{rank}{suit}" for rank in range(2, 11)] for suit in "DH")


def face_in_order(session, order, count):
    for name in order[:count]:
        session.play(f"{ {'D': 'equip', 'H': 'drink'}.get(name[-1], 'fight') } {name}")
    return session.match


def test_a_win_leaves_two_cards_and_scores_them(registry):
    order = [*WEAPONS, *POTIONS[:-1], *MONSTERS, "10H"]
    match = face_in_order(start(registry, deck=" ".join(order), options={"max_health": 999}), order, 42)
    assert match.result.winners == (1,)
    assert match.result.lines == ((("Monsters defeated", 194), ("Monsters left", -14), ("Best potion left", 10)),)
    assert match.result.scores == (190,)


@pytest.mark.parametrize(
    ("last_room", "at_full_health", "bonus"),
    [(["2D", "10H"], True, 10), (["10H", "2D"], True, 0), (["9H", "10H"], True, 0), (["2D", "10H"], False, 0)],
)
def test_classic_final_room_and_potion_bonus(registry, last_room, at_full_health, bonus):
    order = [*(name for name in [*MONSTERS, *POTIONS, *WEAPONS] if name not in last_room), *last_room]
    session = start(registry, deck=" ".join(order), preset="classic", options={"max_health": 999})
    match = face_in_order(session, order, 42)
    assert (match.result, names(session, "room").split()) == (None, last_room)
    with pytest.raises(Refused, match="final room"):
        session.play("avoid")
    match.set(match.player(1), Health(995 if at_full_health else 100))
    face_in_order(session, last_room, 2)
    assert match.result.scores == ((999 if at_full_health else 110) + bonus,)


def test_previews_give_the_damage_either_way_and_stop_before_the_next_room(registry):
    match = play(start(registry, deck=EXAMPLE_DECK), "equip 8D", "fight 9S").match
    fight, slay = preview(match, "fight 10C"), preview(match, "slay 10C")
    assert (fight.changes, slay.changes) == ({"health": -10}, {"health": -2})
    assert not slay.complete
    assert [card.name for card in slay.after.zones["room"].cards] == ["10S"]


@pytest.mark.parametrize("name", SETUPS)
def test_playthrough(registry, name):
    """After a deliberate change of rules, UPDATE_PLAYTHROUGHS=1 rewrites the text, for the diff to show."""
    session, lines = start(registry, **SETUPS[name]), []
    for text in moves_of(name):
        match = play(session, text).match
        ending = f" | score {match.result.scores[0]}" if match.result else ""
        lines.append(f"{text:<10}| health {health(match):>2} | {names(session, 'room')}{ending}".rstrip() + "\n")
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path_of(name).write_text("".join(lines))
    assert "".join(lines) == path_of(name).read_text()
    assert session.match.result.winners == (1,)

import os
from collections import Counter
from pathlib import Path

import pytest

from cardwright import BadCall, Refused
from cardwright.rules.views.preview import preview
from cardwright.rules.views.viewer import stats_of, view_of
from ravenstorm import (
    EDGES,
    TILES,
    Blocked,
    Clan,
    Fielded,
    Hit,
    Owner,
    Round,
    Run,
    Slot,
    Spoils,
    Troop,
    free_tiles,
    print_card,
    read_troop,
)
from support import play, start

PLAIN = " ".join(["2/2/1:E+W"] * 10)
PERFECT = "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3"
ORDINARY = "a1 b1 c1 d1 a2 b2 c2 d2 a3 d4"
TIE = "a1 c2 a2 c3 a3 c4 a4 d3 c1 d4"


def begin(registry, deck="", seed=1, **options):
    options = {"blocked_tiles": 0, **options}
    return start(registry, "ravenstorm", deck, seed, options=options, seats=("human",))


def place_on(session, tiles):
    for number, tile in enumerate(tiles.split()):
        session.play(f"place {number // 2 + 1} {tile}")
    return session.match


def make_hands_plain(match):
    for seat in match.seats:
        for card in match.cards(f"hand_{seat}"):
            print_card(match, card, read_troop("2/2/1:E+W"), match.get(card, Clan), seat)


def position(registry, yours, theirs, own=None, **options):
    """Seat 1 to place `yours`, with cards on tiles. One at 0 health is written so."""
    session = begin(registry, yours, opener="player", **options)
    match = session.match
    for seat, cards in ((2, theirs), (1, own or {})):
        for tile, text in cards.items():
            troop, card = read_troop(text.replace("/0/", "/1/")), match.top(f"deck_{seat}")
            match.move(card, tile)
            match.set(card, troop, Fielded(seat, int(text.split("/")[1]), troop.armour))
    return session


def on(match, tile):
    fielded = match.get(match.top(tile), Fielded)
    return fielded.controller, fielded.health, fielded.armour


def control(match):
    return stats_of(match)["control_1"], stats_of(match)["control_2"]


def owned(match, seat):
    return [card for card, owner in match.having(Owner) if owner.seat == seat]


def test_example_1_an_open_edge(registry):
    match = play(position(registry, "3/4/1:E+S", {"c2": "2/3/4:N+W"}), "place 1 b2").match
    assert (on(match, "c2"), on(match, "b2")) == ((1, 0, 4), (1, 4, 1))


@pytest.mark.parametrize(("attack", "left"), [(2, (2, 2, 1)), (3, (2, 2, 0)), (4, (2, 1, 0)), (5, (1, 0, 0))])
def test_example_2_armour(registry, attack, left):
    match = play(position(registry, f"{attack}/4/1:E+S", {"c2": "2/2/3:N+S"}), "place 1 b2").match
    assert on(match, "c2") == left


@pytest.mark.parametrize(
    ("armoured", "attack", "left"),
    [(False, 1, (1, 0, 2)), (True, 1, (2, 0, 1)), (True, 2, (2, 0, 0)), (True, 3, (1, 0, 0))],
)
def test_example_3_zero_health(registry, armoured, attack, left):
    session = position(registry, f"{attack}/4/1:E+S", {"c2": "2/0/2:N+S"}, armour_at_zero_health=armoured)
    assert on(play(session, "place 1 b2").match, "c2") == left


def test_example_4_damage_adds_up(registry):
    session = position(registry, "2/3/1:E+S", {"c2": "3/1/1:SW+W", "b3": "1/4/1:N+NE"})
    steps = session.play("place 1 b2")[1]
    healths = [step.view.zones["b3"].cards[0].find(Fielded).health for step in steps]
    assert list(dict.fromkeys(healths)) == [4, 2, 0]
    assert control(session.match) == (3, 0)
    assert session.log(1)[-1][1:] == [
        "The card on c2 takes 2 damage.",
        "Seat 1 captures c2.",
        "The card on b3 takes 2 damage.",
        "The card on b3 takes 3 damage.",
        "Seat 1 captures b3.",
    ]


def test_example_5_cascade_order(registry):
    theirs = {"b2": "4/2/1:E+SE+W", "c2": "1/3/2:N+S", "c3": "3/0/4:N+NE"}
    session = position(registry, "3/5/2:E+S", theirs, {"a3": "1/2/1:S+W"})
    hits = [step for step in session.play("place 1 a2")[1] if isinstance(step.event, Hit)]
    links = [(step.view.card(step.event.striker).zone, step.view.card(step.event.target).zone) for step in hits]
    assert links == [("a2", "b2"), ("b2", "c2"), ("b2", "c3"), ("c3", "c2")]
    assert hits[2].view.zones["c2"].cards[0].find(Fielded) == Fielded(2, 1, 0)
    assert (on(session.match, "a3"), control(session.match)) == ((1, 2, 1), (5, 0))


def test_captured_cards_strike_in_the_order_they_fell(registry):
    theirs = {"b1": "1/0/1:E", "c1": "1/0/1:E", "b3": "1/0/1:E", "c3": "1/0/1", "d1": "1/0/1"}
    hits = preview(position(registry, "1/1/1:S+N", theirs).match, "place 1 b2")
    assert [hits.before.card(hit.target).zone for hit in hits.events(Hit)] == ["b1", "b3", "c1", "c3", "d1"]


def test_example_6_a_perfect_win_keeps_five_cards(registry):
    session = begin(registry, PLAIN)
    match = place_on(session, PERFECT)
    assert "Seat 1 wins the round by 10 cards to 0." in session.log(1)[-1]
    assert [match.get(card, Clan).id for card in owned(match, 1)].count("flock") == 5
    assert (len(owned(match, 1)), len(owned(match, 2)), match.score(1)) == (35, 30, 1)
    assert stats_of(match) == {"round": 1, "control_1": 0, "control_2": 0}
    assert (match.get(match.table, Run).stage, match.to_move) == (2, 2)


def test_example_7_an_ordinary_win_keeps_one_healed(registry):
    session = begin(registry, PLAIN)
    match = place_on(session, ORDINARY)
    assert (control(match), match.to_move) == ((9, 1), 1)
    assert list(match.legal()) == ["keep a1", "keep c1", "keep a2", "keep c2"]
    for tile, reason in (("a3", "still controls a3"), ("b1", "already yours"), ("b4", "no card on b4")):
        with pytest.raises(Refused, match=reason):
            session.play(f"keep {tile}")
    prize = match.top("c1")
    session.play("keep C1")
    assert len(owned(match, 1)) == 31
    assert (match.zone_of(prize), match.find(prize, Fielded)) in {("deck_1", None), ("hand_1", None)}
    assert len(match.get(match.player(1), Spoils).shards) == 2


def test_example_8_a_tie(registry):
    session = begin(registry, PLAIN)
    match = place_on(session, TIE)
    assert session.log(1)[-1][1:] == ["Round 1 is tied.", "Round 2 begins, and Seat 1 opens."]
    assert (stats_of(match)["round"], match.to_move) == (2, 1)
    assert [len(match.cards(f"{zone}_2")) for zone in ("deck", "hand", "aside")] == [20, 5, 5]


def test_every_sixth_tie_shuffles_every_card_back_with_the_prizes(registry):
    session, sizes = begin(registry, PLAIN), []
    match = place_on(session, PERFECT)
    for _ in range(12):
        make_hands_plain(match)
        place_on(session, TIE)
        sizes.append((len(match.cards("deck_1")), len(match.cards("deck_2"))))
    assert sizes == [(25, 20), (20, 15), (15, 10), (10, 5), (5, 0), (30, 25)] * 2


@pytest.mark.parametrize(("opener", "limit", "winner"), [("player", 1, 1), ("opponent", 1, 2), ("player", 2, 2)])
def test_the_opener_wins_a_tie_at_the_round_limit(registry, opener, limit, winner):
    session = begin(registry, mode="duel", opener=opener, round_limit=limit, attack_edges=0)
    for _ in range(limit):
        match = place_on(session, TIE)
    assert (match.result.winners, control(match), stats_of(match)["round"]) == ((winner,), (5, 5), limit)


def test_a_win_by_the_round_limit_takes_a_shard_but_no_prize(registry):
    match = place_on(begin(registry, PLAIN, opener="player", round_limit=1), TIE)
    assert (len(owned(match, 1)), len(match.get(match.player(1), Spoils).shards), match.score(1)) == (30, 2, 1)


def test_four_wins_gather_every_shard(registry):
    session, met = begin(registry), []
    match = session.match
    for _ in range(4):
        met.append({match.get(card, Clan).id for card in owned(match, 2)})
        make_hands_plain(match)
        place_on(session, PERFECT)
    assert met == [{"flock"}, {"pack"}, {"coil"}, {"herd"}]
    assert sorted(match.get(match.player(1), Spoils).shards) == ["chaos", "chronos", "erasure", "harmony", "vigor"]
    assert (match.result.winners, match.result.scores) == ((1,), (4, 0))


def test_one_loss_ends_the_run_at_once(registry):
    session = begin(registry, PLAIN)
    match = place_on(session, PERFECT)
    for tiles in (TIE, ORDINARY):
        make_hands_plain(match)
        place_on(session, tiles)
    assert (match.result.winners, match.result.scores, control(match)) == ((2,), (1, 1), (1, 9))
    assert [len(match.get(match.player(seat), Spoils).shards) for seat in match.seats] == [0, 3]
    assert match.result.summary == "The Pack wins by 9 cards to 1 and absorbs the Pride’s 2 shards."


def test_a_duel_has_no_prize(registry):
    match = place_on(begin(registry, PLAIN, mode="duel", opener="player"), ORDINARY)
    assert (match.result.winners, match.result.scores, control(match)) == ((2,), (0, 1), (1, 9))


@pytest.mark.parametrize(
    ("options", "openers"),
    [
        ({}, {2}),
        ({"mode": "duel"}, {1, 2}),
        ({"opener": "coin"}, {1, 2}),
        ({"opener": "player"}, {1}),
        ({"mode": "duel", "opener": "opponent"}, {2}),
    ],
)
def test_who_opens(registry, options, openers):
    assert {begin(registry, seed=seed, **options).match.to_move for seed in range(10)} == openers


def test_generated_cards_blocked_tiles_and_shards_cover_their_ranges(registry):
    matches = [start(registry, "ravenstorm", seed=seed).match for seed in range(40)]
    troops = [troop for match in matches for _, troop in match.having(Troop)]
    assert len(troops) == 40 * 60
    for field, values in (("attack", range(1, 6)), ("health", range(2, 7)), ("armour", range(1, 5))):
        counts = Counter(getattr(troop, field) for troop in troops)
        assert sorted(counts) == list(values)
        assert max(counts.values()) < 1.25 * min(counts.values())
    assert {len(set(troop.edges)) for troop in troops} == {2, 3, 4}
    assert {edge for troop in troops for edge in troop.edges} == set(EDGES)
    assert {len(match.having(Blocked)) for match in matches} == set(range(6))
    assert len({match.get(match.table, Run).home_shard for match in matches}) == 5


def test_options_set_the_ranges(registry):
    match = begin(registry, attack=7, health="1-2", armour=0, attack_edges=8, blocked_tiles=5).match
    assert {troop for _, troop in match.having(Troop)} == {Troop(7, health, 0, EDGES) for health in (1, 2)}
    assert (len(free_tiles(match)), len(match.legal())) == (11, 55)


@pytest.mark.parametrize(
    ("option", "allowed"),
    [
        ({"blocked_tiles": "2-6"}, "from 0 to 5"),
        ({"attack": "0-3"}, "from 1 to"),
        ({"health": 0}, "from 1 to"),
        ({"attack_edges": 9}, "from 0 to 8"),
        ({"round_limit": 0}, "1 or more"),
        ({"mode": "war"}, "run or duel"),
    ],
)
def test_a_bad_option_names_its_range(registry, option, allowed):
    with pytest.raises(BadCall, match=allowed):
        begin(registry, **option)


def test_a_staged_deal_fills_the_hands_in_order(registry):
    cards = ["3/4/1:E+S", "1/1/0", "2/2/2:N", "3/3/3:NE", "4/4/4:SW", "5/5/5:NW"]
    match = begin(registry, " ".join(["3/4/1:s+e", "1/1/0:", *cards[2:]])).match
    held = [*match.cards("hand_1"), match.cards("hand_2")[0]]
    assert [(match.name(card), match.get(card, Slot).number) for card in held] == [
        *zip(cards, (1, 2, 3, 4, 5, 1), strict=True)
    ]
    assert (len(owned(match, 1)), len(owned(match, 2))) == (30, 30)


@pytest.mark.parametrize(
    ("deck", "complaint"),
    [
        ("10C", "such as 3/4/1:E"),
        ("0/4/1:E", "from 1 to"),
        ("3/0/1:E", "from 1 to"),
        ("3/4/1:E+Q", "The edges are N, NE"),
        ("3/4/1:E+e", "twice"),
        (f"{PLAIN} 1/1/1", "hold 10"),
    ],
)
def test_a_bad_staged_deal_says_why(registry, deck, complaint):
    with pytest.raises(BadCall, match=complaint):
        begin(registry, deck)


def test_positions_stay_fixed_and_refusals_say_why(registry):
    session = begin(registry, opener="player", blocked_tiles=1)
    match = session.match
    first, second, *_ = free = free_tiles(match)
    [blocked] = set(TILES) - set(free)
    play(session, f"place 2 {first}", f"place 5 {second}")
    assert {text.split()[1] for text in match.legal()} == {"1", "3", "4", "5"}
    for text, reason in ((f"place 1 {first}", "already a card"), (f"place 1 {blocked}", "is blocked")):
        with pytest.raises(Refused, match=reason):
            session.play(text)


def test_the_deck_list_is_ones_own_and_tells_no_order(registry):
    match = begin(registry).match
    listed = view_of(match, 1).facts["deck"]
    assert Counter(card.where for card in listed) == {"deck": 25, "hand": 5}
    assert {card.face.clan for card in listed} == {"pride"}
    match.shuffle("deck_1")
    assert view_of(match, 1).facts["deck"] == listed


def test_playthrough(registry):
    """After a deliberate change of rules, UPDATE_PLAYTHROUGHS=1 rewrites the text, for the diff to show."""
    path, lines = Path(__file__).parent / "run.txt", []
    session = start(registry, "ravenstorm", seed=4, seats=("human",))
    match = session.match
    for text in (line.split("|")[0].strip() for line in path.read_text().splitlines()):
        seat, move = match.to_move, match.parse(text)[1]
        card = match.name(getattr(move, "card", None) or match.top(move.tile))
        session.play(text)
        stage, number = match.get(match.table, Run).stage, match.get(match.table, Round).number
        ending = f" | scores {match.result.scores}" if match.result else ""
        lines.append(f"{text:<11}| seat {seat} {card:<18}| match {stage} round {number} {control(match)}{ending}\n")
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text("".join(lines))
    assert "".join(lines) == path.read_text()
    assert match.result.winners == (1,)

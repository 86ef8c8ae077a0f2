import pytest

from cardwright import Chance, Decision, Match
from cardwright.bots.decision import decide
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.views.redeal import redeal
from ravenstorm import Clan, Fielded, Place, Run, Seen, Troop, control, new_troop, print_card, read_troop
from support import registry_with, start, write_files

PLAIN = " ".join(["2/2/1:E+W"] * 10)
TIE = ["a1", "c2", "a2", "c3", "a3", "c4", "a4", "d3", "c1", "d4"]
CHAIN = ["a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2", "a3"]


def begin(registry, deck="", seed=1, **options):
    return start(registry, "ravenstorm", deck, seed, options=options, seats=("human",))


def place_on(session, tiles):
    for number, tile in enumerate(tiles):
        session.play(f"place {number // 2 + 1} {tile}")
    return session.match


def choice(registry, name, match, seed=0):
    return decide(name, registry.bots(match.ruleset)[name], match, seed, 0)


def hidden(match, seat):
    return [*match.cards(f"hand_{seat}"), *match.cards(f"deck_{seat}")]


def after_six_ties_with_a_large_deck(registry):
    """Seat 1's 35 cards are all face down again, and seat 2 has seen 30 of them."""
    session = begin(registry, attack_edges=0, blocked_tiles=0)
    match = session.match
    for _ in range(5):
        card = match.add_card("deck_1", "extra")
        print_card(match, card, read_troop("9/9/9"), Clan("pride"), 1)
        match.move(card, "deck_1", under=True)
    for _ in range(6):
        place_on(session, TIE)
    return match


def test_a_redeal_invents_the_unseen_and_keeps_ones_own(registry):
    match = begin(registry, "1/1/1:N " * 5 + "9/9/9:N " * 5).match
    with redeal(match, 1, Chance(1), Match) as copy:
        assert sorted(map(copy.name, hidden(copy, 1))) == sorted(map(match.name, hidden(match, 1)))
        assert len(hidden(copy, 2)) == 30
        assert max(copy.get(card, Troop).attack for card in hidden(copy, 2)) <= 5
        assert len({*map(copy.name, hidden(copy, 2))} & {*map(match.name, hidden(match, 2))}) <= 1


def test_a_redeal_remembers_cards_that_were_played_and_shuffled_back(registry):
    match = after_six_ties_with_a_large_deck(registry)
    seen = sorted(match.name(card) for card in hidden(match, 1) if match.find(card, Seen))
    assert len(seen) == 30
    with redeal(match, 2, Chance(1), Match) as copy:
        assert sorted(copy.name(card) for card in hidden(copy, 1) if copy.find(card, Seen)) == seen
        assert "9/9/9" not in map(copy.name, hidden(copy, 1))


@pytest.mark.parametrize("name", ["expert", "careful", "greedy", "ladder"])
def test_hidden_cards_never_change_a_move(registry, name):
    opening = begin(registry, seed=2, opener="player")
    for match in (place_on(opening, ["b2", "b3", "c2"]), after_six_ties_with_a_large_deck(registry)):
        seat, chance = match.to_move, Chance("other cards")
        rival = 3 - seat

        def imagined(match=match, seat=seat, rival=rival):
            with Decision(match, Chance(5)).redeal() as copy:
                return [copy.name(card) for card in (*hidden(copy, seat), *hidden(copy, rival))]

        before = choice(registry, name, match), imagined()
        for card in hidden(match, rival):
            if not match.find(card, Seen):
                print_card(match, card, new_troop(match, rival, chance), match.get(card, Clan), rival)
        for side in match.seats:
            match.shuffle(f"deck_{side}")
        assert (choice(registry, name, match), imagined()) == before


def test_greedy_captures_the_most_and_breaks_ties_at_random(registry):
    chance = Chance("greedy")
    for seed in range(3):
        match = begin(registry, seed=seed, mode="duel", round_limit=1, attack_edges="3-6").match
        while seat := match.to_move:
            leads = {}
            for text in match.legal():
                with match.copy() as copy:
                    copy.play(text)
                    leads[text] = control(copy, seat)
            assert leads[choice(registry, "greedy", match)] == max(leads.values())
            match.advance(chance.choice(match.moves()))
    empty = begin(registry).match
    assert len({choice(registry, "greedy", empty, seed) for seed in range(5)}) > 2


@pytest.mark.parametrize("name", ["greedy", "careful", "expert"])
def test_a_perfect_win_is_taken_although_it_clears_the_board(registry, name):
    match = place_on(begin(registry, PLAIN, blocked_tiles=0), CHAIN)
    assert choice(registry, name, match) == "place 5 b3"


def test_the_expert_keeps_the_best_prize(registry):
    session = begin(registry, PLAIN, blocked_tiles=0)
    match = place_on(session, [*CHAIN, "d4"])
    print_card(match, match.top("a2"), read_troop("5/6/4:N+E+S+W"), Clan("flock"), 2)
    assert match.get(match.top("a2"), Fielded).health == 0
    assert choice(registry, "expert", match) == "keep a2"


@pytest.mark.parametrize(
    ("opponents", "styles"), [("ladder", ["random", "greedy", "greedy", "careful"]), ("random", ["random"] * 4)]
)
def test_the_ladder_plays_in_the_current_opponents_style(registry, opponents, styles):
    match = place_on(begin(registry, blocked_tiles=0, opponents=opponents), ["b2", "c3"])
    for stage, style in enumerate(styles, 1):
        match.update(match.table, Run, stage=stage)
        for seed in range(2):
            assert choice(registry, "ladder", match, seed) == choice(registry, style, match, seed)


@pytest.mark.parametrize(("mode", "seats"), [("run", ("human", "ladder")), ("duel", ("human", "expert"))])
def test_the_ladder_is_the_default_only_in_a_run(registry, mode, seats):
    setup = MatchSetup("ravenstorm", 1, options={"mode": mode})
    assert Session.start(registry, setup, "expert").setup.seats == seats


MOD = """
from cardwright import *
from ravenstorm import *

@move
class Discard:
    card: Card

def offer_discards(match, seat):
    return [Discard(card) for card in match.cards(hand(seat))[1:2]]

def discard(match, move):
    match.move(move.card, aside(match.mover))

@hookimpl
def cardwright_components(components):
    components.add(Discard)

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("ravenstorm")
    {}
"""


@pytest.mark.parametrize(
    "wiring",
    [
        "rules.offer(offer_discards); rules.on(Discard, discard)",
        "rules.veto(Place, lambda match, move: 'No corners.' * (move.tile in ('a1', 'd1', 'a4', 'd4')), name='v')",
        "rules.modify(hand_size, lambda match, size, seat: 9, name='crowded')",
        "rules.modify(hand_size, lambda match, size, seat: 2 * seat, name='uneven')",
        "rules.modify(deck_size, lambda match, size, seat: 5, name='thin')",
    ],
)
def test_bots_finish_a_game_under_mods(tmp_path, wiring):
    mod = write_files(tmp_path / "odd", {"plugin.toml": 'id = "odd"', "__init__.py": MOD.format(wiring)})
    options = {"mode": "duel", "round_limit": 2, "blocked_tiles": 0, "attack_edges": "0-1"}
    session = start(registry_with(mod), "ravenstorm", options=options, seats=("expert", "careful"), mods=("odd",))
    session.play(session.bot_move())
    while session.bot_to_move:
        placements = [text for text, move in session.match.legal().items() if isinstance(move, Place)]
        session.play(session.bot_move() if len(placements) == len(session.match.legal()) else placements[0])
    assert len(session.match.result.winners) == 1

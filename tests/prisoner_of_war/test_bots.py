import pytest

from cardwright import Chance, Match
from cardwright.bots import greedy
from cardwright.bots.decision import decide
from cardwright.rules.views.redeal import redeal
from prisoner_of_war import Tally, prisoners
from support import registry_with, write_files

expert = (_registry := registry_with()).bots(_registry.ruleset("prisoner_of_war"))["expert"]
MODES = [{}, {"players": 3, "mode": "competitive", "rounds": 1}]


def positions(registry, options, seed, count):
    """A match as it goes, with greedy in every seat."""
    match = Match.start(registry.ruleset("prisoner_of_war", ()), seed=seed, options=options)
    for number in range(count):
        if not match.result:
            yield match
            match.play(decide("greedy", greedy, match, seed, number))


def turn_of(session, bot=expert):
    match, made = session.match, []
    while match.to_move == 1:
        made.append(decide("bot", bot, match, 0, len(made)))
        match.play(made[-1])
    return made


@pytest.mark.parametrize("options", MODES)
def test_hidden_cards_never_change_the_experts_move(registry, options):
    for number, match in enumerate(positions(registry, options, seed=2, count=16)):
        with redeal(match, match.to_move, Chance(number), Match) as other:
            assert other.snapshot() != match.snapshot()
            assert decide("expert", expert, other, 0, number) == decide("expert", expert, match, 0, number)


def test_the_expert_finds_a_win_that_takes_both_actions(position):
    session = position("5,5 K", "K 6 4", holding="K 5")
    turn_of(session)
    assert session.match.result.winners == (1,)


def test_the_expert_breaks_the_stack_that_would_finish_it(position):
    assert "cast 9 2 1" in turn_of(position("3", "9,9 4 7", holding="9 4 7"))


@pytest.mark.parametrize(("rivals_points", "ends_it"), [(0, True), (60, False)])
def test_the_expert_ends_the_last_round_only_when_it_leads(position, rivals_points, ends_it):
    session = position("K,K", "2", mode="competitive", rounds=1)
    match = session.match
    match.deal("deck_2", prisoners(2), rivals_points // 4)
    turn_of(session)
    assert bool(match.get(match.player(1), Tally).rounds) == ends_it


def test_greedy_sees_past_the_cost_of_an_attack(position):
    assert turn_of(position("9,9 K", "2 3 4 5 K"), greedy)[0] == "attack 1 2"


@pytest.mark.parametrize(
    ("wiring", "expected"),
    [
        ("rules.veto(Cast, lambda match, _: 'No.', name='truce')", "attack 1 2"),
        ("rules.offer(lambda match, _: [Coup()], name='plot'); rules.on(Coup, seize)", "coup"),
    ],
)
def test_the_expert_follows_a_mod_that_vetoes_or_adds_moves(position, tmp_path, wiring, expected):
    code = f"""
        from cardwright import hookimpl, move
        from prisoner_of_war import Cast

        @move
        class Coup:
            pass

        def seize(match, _):
            match.finish([match.mover])

        @hookimpl
        def cardwright_components(components):
            components.add(Coup)

        @hookimpl
        def cardwright_systems(systems):
            rules = systems.of("prisoner_of_war")
            {wiring}
    """
    modded = registry_with(write_files(tmp_path / "twist", {"plugin.toml": 'id = "twist"', "__init__.py": code}))
    assert expected in turn_of(position("9,9", "4 3 2", holding="4", registry=modded, mods=("twist",)))

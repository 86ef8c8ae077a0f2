from collections import Counter

import pytest

from cardwright import Chance, Match
from cardwright.bots import greedy
from cardwright.bots.decision import decide
from cardwright.rules.views.redeal import redeal
from prisoner_of_war import Assault, Orders, Tally, prisoners, value
from prisoner_of_war.expert import weights
from prisoner_of_war.expert.bot import expert
from prisoner_of_war.expert.judge import PARTS, Judge
from prisoner_of_war.expert.model import Model
from support import registry_with, write_files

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
def test_the_model_agrees_with_the_rules(registry, options):
    verbs = set()
    for match in positions(registry, options, seed=5, count=50):
        if match.find(match.table, Orders) and not match.find(match.table, Assault):
            model = Model(match, match.turn)
            outcomes = [(" ".join(map(str, words)), after) for words, after in model.actions(model.read(match))]
            assert {text for text, _ in outcomes} == match.legal().keys() - {"end"}
            for text, after in outcomes:
                assert really(match, model, text, after) == (after if options else after._replace(loot=0))
                verbs.add(text.split()[0])
    assert verbs == {"play", "stack", "switch", "cast", "attack"}


def really(match, model, text, predicted):
    """The position after an action on the real rules, with an attack taking what the model says it takes."""
    with match.copy() as copy:
        copy.update(copy.table, Orders, actions=9)
        copy.advance(match.legal()[text])
        while assault := copy.find(copy.table, Assault):
            rival = model.rival_seats.index(assault.target)
            pairs = zip(model.read(copy).rivals[rival], predicted.rivals[rival], strict=True)
            copy.play(f"take {next(slot for slot, (now, then) in enumerate(pairs, 1) if now != then)}")
        held = copy.cards(prisoners(model.seat)) if match.options["mode"] == "competitive" else ()
        return model.read(copy)._replace(loot=sum(value(copy, card) for card in held) - match.score(model.seat))


def test_the_model_agrees_on_joker_attacks(position):
    match = position("X,X", "9,9,9 K A Q,Q 2", "Q Q,Q,Q Q", "9 K", mode="competitive").match
    model = Model(match, 1)
    outcomes = {" ".join(map(str, words)): after for words, after in model.actions(model.read(match))}
    assert list(outcomes) == ["attack 1 2", "attack 1 3"]
    assert {text: really(match, model, text, after) for text, after in outcomes.items()} == outcomes


@pytest.mark.parametrize("options", MODES)
def test_hidden_cards_never_change_the_experts_move(registry, options):
    for number, match in enumerate(positions(registry, options, seed=2, count=16)):
        with redeal(match, match.to_move, Chance(number), Match) as other:
            assert other.snapshot() != match.snapshot()
            assert decide("expert", expert, other, 0, number) == decide("expert", expert, match, 0, number)


def test_there_is_a_weight_for_every_feature(position):
    match = position("5,5 K", "K 6", holding="K").match
    model = Model(match, 1)
    features = Judge(model, [Counter("K6")], weights.STANDARD, 0).features(model.read(match))
    for table in (weights.STANDARD, weights.COMPETITIVE, features):
        assert {part: len(table[part]) for part in PARTS} == {part: len(names) for part, names in PARTS.items()}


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
    match = position("9,9", "K 4 3 2", holding="K", registry=modded, mods=("twist",)).match
    assert decide("expert", expert, match, 0, 0) == expected

import os
from itertools import islice
from pathlib import Path

import pytest

from aethelgard.expert.bot import expert
from aethelgard_runs import Run
from cardwright import Chance, Match, bots
from cardwright.bots.decision import decide
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import stats_of
from support import registry_with, write_files

PLAYTHROUGH = Path(__file__).parent / "standard.txt"
POSITION = "{floor}-{room}.{round:<2} hp {hp:>2} gold {gold:>2} enemy {enemy_hp:>2}"


def choice(match, bot=expert):
    return decide("expert", bot, match, 0, 0)


def moves(run, bot=expert):
    """Yields each move before it is made."""
    while not run.match.result:
        yield (text := choice(run.match, bot))
        run.play(text)


def test_playthrough(registry):
    """A won run, a line to a round or a shop. After a deliberate change, UPDATE_PLAYTHROUGHS=1 has it played anew."""
    updating, run, lines, turn = os.environ.get("UPDATE_PLAYTHROUGHS"), Run(registry, hero="shroud"), [], []
    written = [] if updating else [line.partition(" | ")[2] for line in PLAYTHROUGH.read_text().splitlines()]
    script = (text for line in written for text in line.split(", "))
    while not run.match.result:
        if not turn:
            position = POSITION.format_map(stats_of(run.match))
        fighting = bool(run.enemies)
        turn.append(text := choice(run.match) if updating else next(script))
        if (run.play(text).enemies == () and fighting) or text in ("end", "leave", "enter"):
            lines.append(f"{position} | {', '.join(turn)}\n")
            turn = []
    if updating:
        PLAYTHROUGH.write_text("".join(lines))
    assert "".join(lines) == PLAYTHROUGH.read_text()
    assert (run.match.result.winners, run.match.result.scores) == ((1,), (12,))


def test_the_order_of_the_draw_pile_never_changes_its_move(registry):
    run = Run(registry, hero="wither")
    for number, text in enumerate(islice(moves(run), 50)):
        with redeal(run.match, 1, Chance(number), Match) as other:
            assert choice(other) == text
    assert run.room > 1


def test_it_kills_when_it_can_and_stuns_what_would_kill_it(registry):
    assert choice(Run(registry, "BA-D01 BA-A03", "1-4").set(enemy_hp=1, hp=35).play("end").match) == "play BA-A03 1"
    assert choice(Run(registry, "BA-A02 BA-D04", "2-4").set(hp=9).match) == "play BA-D04 1"


MOD = {
    "plugin.toml": 'id = "odd"\n[content.aethelgard]\ncards = "cards.toml"\nstatuses = "statuses.toml"',
    "statuses.toml": 'frozen = { title = "Frozen", until = "turn_end", stops = ["attack"] }',
    "cards.toml": """
        BA-A03.effects = [{ behaviour = "lose_health", amount = 3 }]
        [comet]
        title = "Comet"
        hero = "wither"
        type = "attack"
        cost = 1
        effects = [{ behaviour = "damage", target = "random_enemy", amount = 20, up_to = 30 }]
        [frost]
        title = "Frost"
        hero = "wither"
        type = "other"
        cost = 3
        effects = [{ behaviour = "apply", target = "enemy", status = "frozen" }]
    """,
}


def test_it_reads_changed_and_added_cards(tmp_path):
    registry = registry_with(write_files(tmp_path / "odd", MOD))
    assert choice(Run(registry, "BA-A03", mods=["odd"]).match) == "end"
    assert choice(Run(registry, "BA-A02 frost", "2-4", mods=["odd"]).match) == "play frost 1"
    assert choice(Run(registry, mods=["odd"]).win().match) == "buy comet"


def test_it_copes_with_a_mod_that_vetoes_its_moves_and_asks_new_questions(tmp_path):
    code = """
        from aethelgard import End, Leave, RoundStarted
        from cardwright import event, hookimpl, move
        from cardwright.kit.effects import Play

        @event
        class Omen: ...

        @move
        class Heed:
            sign: int

        @hookimpl
        def cardwright_components(components):
            components.add(Omen, Heed)

        @hookimpl
        def cardwright_systems(systems):
            rules = systems.of("aethelgard")
            rules.on(RoundStarted, lambda match, new: new.round == 2 and match.ask(1, Omen(), "?"), name="ask")
            rules.answer(Omen, lambda *_: [Heed(1), Heed(2)], name="signs")
            rules.veto(Play, lambda match, play: match.name(play.card) == "SH-U04" and "No.", name="ban")
    """
    registry = registry_with(write_files(tmp_path / "omen", {"plugin.toml": 'id = "omen"', "__init__.py": code}))
    played = list(islice(moves(Run(registry, "SH-U04 SH-A03", mods=["omen"])), 4))
    assert [text[:11].rstrip(" 12") for text in played] == ["play SH-A03", "end", "heed", "play SH-A03"]


@pytest.mark.parametrize(
    "options",
    [
        {"preset": "as_written"},
        {"energy_per_round": 0, "boss_attack": 0, "void_round": 1},
        {"energy_per_round": 99, "boss_attack": 999, "rest_heal": 999, "loot_limit": 0, "control_resistance": False},
    ],
)
def test_it_plays_under_extreme_options(registry, options):
    for run in (Run(registry, room="3-4", **options), Run(registry, "BA-U04", **options).win().set(gold=12)):
        assert len(list(islice(moves(run), 12))) >= 2


def test_the_evaluation_makes_greedy_attack_guard_and_finish(registry):
    assert choice(Run(registry, "BA-A03 BA-U02").match, bots.greedy) == "play BA-A03 1"
    assert choice(Run(registry, "BA-A03 SH-D04", "2-4").match, bots.greedy) == "play SH-D04"
    assert choice(Run(registry, "BA-A03 BA-D01").set(enemy_hp=2).match, bots.greedy) == "play BA-A03 1"

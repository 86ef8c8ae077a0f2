import json

import pytest

from cardwright import Refused
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.rules.views.viewer import view_of
from lab.tools import invoke
from support import EXAMPLE_DECK, cardwright, play, registry_with, start, write_files

MOVES = ("equip 8D", "slay 10C", "slay 9S", "drink 5H")
MOD = """
from cardwright import hookimpl
from scoundrel import *

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("scoundrel")
    {}
"""


@pytest.fixture(scope="module")
def played(registry):
    """A match of over two checkpoints' length, with each of its states and each move's steps."""
    session = start(registry, "shed", seats=("human", "human"), seed=3)
    states, steps = [session.match.snapshot()], []
    while len(steps) < 60:
        legal = list(session.match.legal())
        steps.append(session.play(next((text for text in legal if text.startswith("steal")), legal[0])))
        states.append(session.match.snapshot())
    return session, states, steps


def test_forward_gives_the_steps_that_each_seat_saw(played):
    session, states, steps = played
    replay = Replay(session)
    assert [replay.forward(1, 2) for _ in steps] == steps
    assert (replay.problem, replay.ends_as_saved, session.match.snapshot()) == ("", True, states[-1])
    with pytest.raises(Refused, match="at its last move"):
        replay.forward(1)


def test_seeking_reaches_any_move_from_any_other(played):
    session, states, _ = played
    replay = Replay(session)
    for wanted, reached in [(n, n) for n in (3, 60, 49, 50, 26, 24, 25, 0, 55)] + [(99, 60), (-1, 0), (51, 51)]:
        replay.seek(wanted)
        assert (replay.index, replay.match.snapshot()) == (reached, states[reached])
    replay.seek(replay.index - 1)
    assert (replay.match.snapshot(), replay.log(2)) == (states[50], session.log(2)[:50])


def test_taking_over_gives_a_match_of_its_own(registry):
    session = start(registry, "shed", seats=("random", "greedy"))
    while len(session.history.entries) < 6:
        session.play(session.bot_move())
    replay = Replay(session)
    replay.seek(3)
    seen, taken = view_of(replay.match, 1), replay.take_over(2)
    assert (taken.setup.seats, taken.assisted, view_of(taken.match, 1)) == (("random", "human"), True, seen)
    taken.undo()
    assert (len(taken.history.entries), view_of(replay.match, 1), len(replay.moves)) == (1, seen, 6)
    assert Replay(saves.from_bytes(registry, saves.to_bytes(taken))).ends_as_saved


def saved_then_changed(home, wiring):
    mod = write_files(home / "mods" / "edit", {"plugin.toml": 'id = "edit"', "__init__.py": MOD.format("")})
    saves.save(play(start(registry_with(mod), deck=EXAMPLE_DECK, mods=("edit",)), *MOVES), home / "save.json")
    write_files(mod, {"__init__.py": MOD.format(wiring)})
    return registry_with(mod), home / "save.json"


@pytest.mark.parametrize(
    ("wiring", "why"),
    [
        ("rules.veto(Slay, lambda match, _: match.cards(SLAIN) and 'It broke.', name='v')", "It broke."),
        ("rules.alter(Slay, lambda match, _: 1 / 0 if match.cards(SLAIN) else None, name='a')", "ZeroDivisionError"),
    ],
)
def test_it_stops_at_the_first_move_that_no_longer_holds(home, wiring, why):
    replay = Replay.load(*saved_then_changed(home, wiring))
    replay.seek(4)
    assert (replay.index, replay.length, replay.ends_as_saved) == (2, 2, False)
    with pytest.raises(Refused, match=rf"Move 3 of 4 \(slay 9S\) no longer holds.*{why}"):
        replay.forward(1)


def test_the_command_says_why_it_stopped(home):
    _, save = saved_then_changed(home, "rules.veto(Drink, lambda *_: 'Not thirsty.', name='v')")
    done = cardwright("replay", save, "--json")
    *states, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, len(states), last) == (1, 4, states[-1] | {"error": done.stderr.strip()})
    assert done.stderr.strip().endswith("Not thirsty.")


def test_the_command_warns_of_moves_that_hold_but_lead_elsewhere(home):
    _, save = saved_then_changed(home, "rules.modify(damage, lambda match, amount, *_: amount + 3, name='m')")
    done = invoke("replay", save, "--json")
    assert (done.exit_code, len(done.stdout.splitlines()), "isn't as saved" in done.stderr) == (0, 5, True)


def test_the_command_prints_what_run_printed(home):
    run = cardwright("run", "leduc", "--json", "--save", home / "save.json", lines=["raise", "call", "raise", "fold"])
    assert json.loads(run.stdout.splitlines()[-1])["result"]["winners"] == [1]
    assert invoke("replay", home / "save.json", "--json").stdout == run.stdout

import json
import time
from pathlib import Path

import pytest

from cardwright.loading.registry import Registry
from cardwright.scene.viewport import scale_for
from playthroughs import SETUPS, moves_of
from support import EXAMPLE_DECK, TEST_PLUGINS, start
from xserver import WINDOWS_PYTHON, Program, WineProgram, until


@pytest.fixture
def launch(display, real_home, camera):
    kind = WineProgram if WINDOWS_PYTHON else Program
    return lambda *arguments: kind(display, real_home, camera, Registry.discover(), arguments)


def saved_moves(home, game="scoundrel"):
    return [text for _, text in json.loads((home / "saves" / f"{game}.json").read_text())["moves"]]


def wait_for_save(home, moves):
    until(lambda: saved_moves(home) == moves, f"a save with the moves {moves}")


def make(program, text, by_dragging):
    verb, _, name = text.partition(" ")
    twin = program.twin
    if verb == "avoid":
        program.press_button("Avoid room")
    elif by_dragging:
        program.drag(twin.card(name), twin.get("Hero" if verb in ("fight", "drink") else "Armoury"))
    else:
        program.click(twin.card(name))
        if twin.table.chooser.asking:
            program.click(next(button for button in twin.table.chooser.buttons if button.move == text))


@pytest.mark.long
def test_win_a_game(launch, real_home):
    moves, seed = moves_of("default"), SETUPS["default"]["seed"]
    with launch() as program:
        program.twin.shell.open_launcher()
        program.settle()
        program.resize((960, 540))
        program.begin("scoundrel", seed)
        for number, text in enumerate(moves[:-1]):
            make(program, text, by_dragging=number % 2 == 0)
            wait_for_save(real_home, moves[: number + 1])
        make(program, moves[-1], by_dragging=False)
        assert "Victory" in program.twin.words()
        [record] = json.loads((real_home / "records.json").read_text())["matches"]
        assert (record["won"], record["assisted"]) == (True, False)
        until(lambda: not (real_home / "saves" / "scoundrel.json").exists(), "the autosave's removal")

        program.press_button("Same deal")
        wait_for_save(real_home, [])


def test_quit_in_the_middle_of_a_game_and_continue_it(launch, real_home):
    moves, seed = moves_of("default"), SETUPS["default"]["seed"]
    with launch() as program:
        program.twin.shell.open_launcher()
        program.settle()
        program.resize((1024, 576))
        program.press_button("Settings")
        program.click(program.twin.get("Speed"))
        program.press("escape")
        program.begin("scoundrel", seed)
        for text in moves[:4]:
            make(program, text, by_dragging=True)
        program.press("escape")
        program.press_button("Quit")
        program.quit()

    assert json.loads((real_home / "settings.json").read_text())["speed"] == "fast"
    with launch() as program:
        assert program.size == (1024, 576)
        program.twin.shell.open_launcher()
        program.settle()
        program.press_button("Continue")
        make(program, moves[4], by_dragging=False)
        wait_for_save(real_home, moves[:5])
        program.press("z")
        wait_for_save(real_home, moves[:4])


def test_keys_stray_drags_and_every_scale(launch, real_home):
    with launch("play", "scoundrel", "--seed", "1", "--deck", EXAMPLE_DECK) as program:
        twin = program.twin.open(start(program.twin.shell.registry, deck=EXAMPLE_DECK))
        program.settle()
        program.drag(twin.card("8D"), (1500, 900))  # released outside the window
        wait_for_save(real_home, [])
        program.xdotool("mousemove", 5, 400)
        twin.hands.hover((5, 400))
        program.press("enter", "tab", "shift+tab", "enter", "down", "up", "enter")
        wait_for_save(real_home, ["equip 8D", "slay 10C"])
        make(program, "slay 9S", by_dragging=True)
        program.resize((2560, 1440))
        make(program, "drink 5H", by_dragging=False)
        wait_for_save(real_home, ["equip 8D", "slay 10C", "slay 9S", "drink 5H"])


def test_the_window_does_nothing_at_rest(launch):
    """Counts the main thread's wake-ups rather than its time, so a slow machine can't fail it."""

    def wakeups(pid):
        status = Path(f"/proc/{pid}/status").read_text()
        return int(status.partition("\nvoluntary_ctxt_switches:")[2].split()[0])

    with launch("play", "scoundrel", "--seed", "1") as program:
        program.twin.open(start(program.twin.shell.registry))
        program.settle()

        def slept_through_two_seconds():
            before = wakeups(program.process.pid)
            time.sleep(2)
            return wakeups(program.process.pid) - before <= 2

        assert until(slept_through_two_seconds, "the window to come to rest")


def test_bots_play_a_mod_on_the_default_table(launch, real_home):
    (real_home / "mods").mkdir()
    (real_home / "mods" / "shed").symlink_to(TEST_PLUGINS / "shed")
    with launch("play", "shed", "--seed", "1", "--seats", "greedy,human") as program:
        until(lambda: (real_home / "saves" / "shed.json").exists() and saved_moves(real_home, "shed"), "the bot's move")
        assert saved_moves(real_home, "shed")[0].startswith("bet ")
        assert program.process.poll() is None


def test_a_double_click_and_a_held_key_each_make_one_move(launch, real_home):
    deck = "2H 3H 4H 5H 6H 7H 8H 9H"
    with launch("play", "scoundrel", "--seed", "1", "--deck", deck) as program:
        twin = program.twin.open(start(program.twin.shell.registry, deck=deck))
        program.settle()
        program.xdotool("keydown", "Return", "sleep", 1.2, "keyup", "Return")
        twin.hands.press("enter")
        program.settle()
        program.click(twin.card("3H"))
        x, y = twin.card("4H").global_rect.center  # the next room is dealt there
        scale = scale_for(program.size)
        program.xdotool("mousemove", int(x * scale), int(y * scale), "click", "--repeat", 2, "--delay", 200, 1)
        twin.hands.click((x, y))
        program.settle()
        wait_for_save(real_home, ["drink 2H", "drink 3H", "drink 4H"])

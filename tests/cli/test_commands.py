import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from cardwright import Visibility
from cardwright.cli.diagram import diagram
from cardwright.rules.views.viewer import view_of
from playthroughs import moves_of
from support import EXAMPLE_DECK, TEST_PLUGINS, Toy, cardwright, write_files

NO_DISPLAY = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
STAGED = ("scoundrel", "--seed", 1, "--deck", EXAMPLE_DECK)


def states(*arguments, lines=()):
    done = cardwright("run", "--json", *arguments, lines=lines)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_run_json_prints_a_state_for_each_line():
    first, _, slain, refused, undone = states(*STAGED, lines=[" EQUIP  8d ", "slay 10C", "slay 10S", "undo"])
    assert list(first) == ["seat", "legal", "stats", "view", "result"]
    assert first["legal"] == ["avoid", "fight 10C", "equip 8D", "fight 9S", "fight 10S"]
    assert (first["seat"], first["result"], slain["stats"], undone["stats"]) == (
        1,
        None,
        {"health": 18},
        {"health": 20},
    )
    assert refused == slain | {"error": "Your weapon is worn: it can't slay anything above 9."}
    assert [card["name"] for card in first["view"]["zones"]["room"]["cards"]] == EXAMPLE_DECK.split()[:4]
    assert first["view"]["zones"]["dungeon"]["cards"] == [None] * 40


def test_run_json_stops_at_the_end_of_the_match():
    *_, last = lines = states("scoundrel", "--deck", "AS KS 9H 2D", lines=["fight AS", "fight KS", "drink 9H"])
    assert (len(lines), last["seat"], last["legal"]) == (3, None, [])
    assert last["result"] == {"winners": [], "scores": [-194]}


def test_run_json_answers_each_line_before_the_next_is_sent():
    command = [sys.executable, "-m", "cardwright", "run", "--json", *map(str, STAGED)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        healths = [json.loads(process.stdout.readline())["stats"]["health"]]
        for text in ("", "fight 9S", "fight 10C"):
            print(text, file=process.stdin)
            healths.append(json.loads(process.stdout.readline())["stats"]["health"])
        process.stdin.close()
    assert (healths, process.returncode) == ([20, 20, 11, 1], 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_from_a_windows_file(encoding):
    assert states(*STAGED, lines="fight 9S\r\nfight 10C".encode(encoding))[-1]["stats"] == {"health": 1}


def test_bots_move_before_the_state_is_printed_and_play_alike_in_every_process(home):
    shutil.copytree(TEST_PLUGINS, home / "mods")
    assert [state["seat"] for state in states("shed", "--seats", "greedy,human", lines=["bet 1"])] == [2, 2]
    arguments = ("run", "--json", "shed", "--seed", 5, "--seats", "random")
    [line] = {cardwright(*arguments, PYTHONHASHSEED=seed).stdout for seed in "12"}
    assert json.loads(line)["result"]


def test_save_and_load(tmp_path):
    save = tmp_path / "deep" / "my save.json"
    before = states(*STAGED, "--save", save, lines=["equip 8D", "slay 10C"])
    after = states("--load", save, "--save", save, lines=["undo"])
    assert after == [before[2], before[1]] and states("--load", save) == [before[1]]


def test_save_refuses_a_file_that_is_no_save(tmp_path):
    (tmp_path / "notes.txt").write_text("precious")
    done = cardwright("run", *STAGED, "--save", tmp_path / "notes.txt")
    assert (done.returncode, done.stdout, (tmp_path / "notes.txt").read_text()) == (2, "", "precious")
    assert "notes.txt" in done.stderr


def test_run_for_a_person():
    done = cardwright(
        "run", "Scoundrel", "--seed", 7, lines=["help", "rules", "nonsense", "1", *moves_of("default")[1:]]
    )
    for words in ("seed 7", "Zach Gage", "There is no move 'nonsense'", "You avoid the room.", "You win.", "Score: "):
        assert words in done.stdout
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("run scoundrl", 2, "Did you mean 'scoundrel'?"),
        ("run", 2, "Name a game"),
        ("run scoundrel --sed 1", 2, "--seed"),
        ("run scoundrel --seed x", 2, "--seed"),
        ("run scoundrel -o max_health", 2, "KEY=VALUE"),
        ("run scoundrel -o max-health=1000", 2, "from 1 to 999"),
        ("run scoundrel --preset clasic", 2, "Did you mean 'classic'?"),
        ("run scoundrel --seats human,human", 2, "--seats"),
        ("run scoundrel --deck 1C", 2, "--deck"),
        ("run scoundrel --mod nothing", 2, "no mod 'nothing'"),
        ("run --load nothing.json", 1, "nothing.json doesn't exist"),
        ("play scoundrel -o max_health=0", 2, "from 1 to 999"),
        pytest.param("play scoundrel", 1, "cardwright run", marks=NO_DISPLAY),
        pytest.param("", 1, "no display", marks=NO_DISPLAY),
        ("info nothing", 2, "Choose from: aethelgard"),
        ("screenshot --out x.png --size big", 2, "--size"),
        ("screenshot --out notes.txt", 2, ".png"),
        ("fly", 2, "fly"),
    ],
)
def test_a_wrong_call_gets_a_sentence(tmp_path, arguments, status, message):
    done = cardwright(*arguments.split(), cwd=tmp_path, NO_COLOR="1", TERM="dumb")
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr and "Traceback" not in done.stderr


@NO_DISPLAY
def test_with_no_display_a_terminal_is_offered_the_games():
    ours, theirs = os.openpty()
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    with subprocess.Popen(
        [sys.executable, "-m", "cardwright"], stdin=theirs, stdout=theirs, stderr=theirs, env=env
    ) as process:
        os.close(theirs)
        shown = b""
        for awaited, reply in ((b"Play which game", b"scoundrel\n"), (b"face down", b"quit\n")):
            while awaited not in shown:
                shown += os.read(ours, 4096)
            os.write(ours, reply)
        assert process.wait(60) == 0
    os.close(ours)
    assert b"no display" in shown


def test_list_and_info_name_the_plugin_behind_everything(home):
    code = """
        from cardwright import hookimpl
        from scoundrel import Drank
        print("chatter")
        @hookimpl
        def cardwright_systems(systems):
            systems.of("scoundrel").on(Drank, lambda *_: print("chatter"), name="sip", before="scoundrel.heal")
    """
    files = {"sip/plugin.toml": 'id = "sip"', "sip/__init__.py": code, "my bad/plugin.toml": "[", ".DS_Store": ""}
    write_files(home / "mods", files)
    listed = json.loads(cardwright("list", "--json").stdout)
    assert {"id": "scoundrel", "title": "Scoundrel", "plugin": "scoundrel"} in listed["games"]
    plugins = {plugin["id"]: plugin for plugin in listed["plugins"]}
    assert list(plugins["sip"]) == ["id", "version", "path", "state", "error"]
    assert (plugins["sip"]["state"], plugins["my bad"]["state"]) == ("loaded", "failed")
    assert "sip" not in cardwright("--no-mods", "list").stdout
    info = " ".join(cardwright("info", "scoundrel", "--mod", "sip").stdout.split())
    assert "on Drank sip.sip from sip scoundrel.heal from scoundrel" in info
    assert all(words in info for words in ("Four cards lie face up", "max_health 20", "classic", "scoundrel.Damaged"))
    assert len(states("scoundrel", "--mod", "sip", "--deck", "2H", lines=["drink 2H"])) == 2


@pytest.mark.parametrize(
    "arguments", ["list", "info scoundrel", "run scoundrel --seats greedy", "run scoundrel --json"]
)
def test_headless_commands_import_neither_pyglet_nor_numpy(arguments):
    imports = cardwright(*arguments.split(), PYTHONPROFILEIMPORTTIME="1").stderr
    assert "cardwright.rules.match" in imports
    assert not [name for name in ("pyglet", "numpy") if name in imports]
    assert "cardwright.scene" not in imports or arguments == "list"  # which opens mods' scenes, to say if they load


def test_screenshots_need_no_display_and_write_nothing_else(tmp_path, home):
    states(*STAGED, "--save", tmp_path / "save.json", lines=["equip 8D"])
    shots = {"launcher": (), "table": STAGED, "again": STAGED, "loaded": ("--load", tmp_path / "save.json")}
    pictures = {}
    for name, arguments in shots.items():
        done = cardwright("screenshot", *arguments, "--out", tmp_path / f"{name}.png", "--size", "960x540")
        assert (done.returncode, done.stderr) == (0, "")
        with Image.open(tmp_path / f"{name}.png") as picture:
            assert picture.size == (960, 540) and picture.getcolors(5000) is None
            pictures[name] = picture.tobytes()
    assert pictures["table"] == pictures["again"] and len(set(pictures.values())) == 3
    assert [entry.name for entry in home.iterdir()] == ["cache"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Mesa can be told to be old")
def test_no_opengl_gets_a_plain_message(tmp_path):
    done = cardwright("screenshot", "--out", tmp_path / "x.png", MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "OpenGL 3.3" in done.stderr and "cardwright run" in done.stderr


def test_a_fault_in_a_bots_reply_takes_the_move_back_and_play_goes_on(home):
    code = """
        from cardwright import hookimpl
        from cardwright_mods.shed import Bet
        @hookimpl
        def cardwright_systems(systems):
            systems.of("shed").on(Bet, lambda match, bet: match.mover == 1 and 1 / (bet.chips - 1), name="trip")
    """
    write_files(home / "mods", {"trip/plugin.toml": 'id = "trip"\nrequires.shed = "*"', "trip/__init__.py": code})
    shutil.copytree(TEST_PLUGINS / "shed", home / "mods" / "shed")
    first, failed, played = states("shed", "--mod", "trip", "--seats", "human,greedy", lines=["bet 1", "bet 2"])
    assert "trip.trip of the plugin trip" in failed.pop("error")
    assert failed == first and "draw" in played["legal"]


def test_an_unfinished_save_is_kept_when_a_new_match_replaces_it(tmp_path):
    save, kept = tmp_path / "s.json", tmp_path / "s.json.bak"
    states(*STAGED, "--save", save, lines=["equip 8D"])
    states("--load", save, "--save", save, lines=["slay 10C"])
    assert not kept.exists()
    before = save.read_bytes()
    done = cardwright("run", "--json", *STAGED, "--save", save)
    assert (kept.read_bytes(), str(kept) in done.stderr) == (before, True)
    states("--load", save, "--save", save, lines=["fight 10C"])
    second = save.read_bytes()
    cardwright("run", "--json", *STAGED, "--save", save)
    assert [path.read_bytes() for path in sorted(tmp_path.glob("*.bak*"))] == [before, second]


def test_a_mod_whose_scene_is_faulty_fails_in_the_terminal_too(home):
    manifest = 'id = "torn"\n[patches]\n"res://scoundrel/scenes/table.toml" = "hud.toml"'
    hud = 'node.Rag = { type = "Sprite", texture = "res://torn/missing.svg" }'
    write_files(home / "mods" / "torn", {"plugin.toml": manifest, "hud.toml": hud})
    done = cardwright("run", "scoundrel", "--mod", "torn", "--json")
    assert (done.returncode, done.stdout, "missing.svg" in done.stderr) == (1, "", True)


def test_the_terminal_says_where_a_piles_known_cards_lie():
    toy = Toy()

    @toy.setup
    def lay_out(match, _):
        match.add_zone("pile", Visibility.NOBODY)
        cards = [match.add_card("pile", name) for name in "abcdef"]
        for index in (0, 1, 4):
            match.peek(1, cards[index])

    toy.rules.stat("gold", lambda _: 1_234_567)
    match = toy.start()
    shown = [str(cell) for cell in diagram(match.ruleset, view_of(match, 1)).columns[1].cells]
    assert shown == ["1234567", "From the top: (1 face down) e (2 face down) b a"]

"""What `pack` takes and leaves, and the names that not every system can hold."""

import sys
import zipfile

import pytest

from cardwright import BadCall, BadFile
from cardwright.authoring.checking import check
from cardwright.authoring.packing import pack
from cardwright.authoring.scaffold import write_mod
from support import cardwright, watching, write_files, write_zip

MANIFEST = 'id = "m"\ncontent.scoundrel.cards = "secrets.toml"'


def packed(home, files):
    registry = watching(write_files(home / "mods" / "m", {"plugin.toml": MANIFEST, "secrets.toml": ""} | files).parent)
    path, _ = pack(registry, registry.plugin("m"), home / "out.zip")
    return {name.removeprefix("m/") for name in zipfile.ZipFile(path).namelist()} - {"plugin.toml", "secrets.toml"}


def test_it_leaves_out_what_is_private_and_says_what_became_of_everything(home):
    private = ["secrets.env", ".env", "keys/Server.PEM", "cards.toml.bak", "notes.txt~", "run.log", "m-1.0.zip"]
    folders = {"venv/": "lib/a.py", "py/": "pyvenv.cfg", "node_modules/": "a/b.js", "r-replays/": "a.json"}
    kept = ["data/levels.zip", "art/key.svg", "art/build/wall.svg", "rules.html"]
    files = dict.fromkeys([*private, *kept, *(folder + file for folder, file in folders.items())], "")
    mod = write_files(home / "mods" / "m", files | {"plugin.toml": MANIFEST, "secrets.toml": ""})
    cardwright("sim", "scoundrel", "--games", 1, "--jobs", 1, "--report", mod / "r.html", "--csv", mod / "r.csv")
    *lines, path = cardwright("pack", "m", "--out", home).stdout.splitlines()
    taken = {line.split()[1] for line in lines if line.startswith("  packed")}
    assert taken == {*kept, "plugin.toml", "secrets.toml"} == {name[2:] for name in zipfile.ZipFile(path).namelist()}
    assert {line.split()[2] for line in lines if "left out" in line} == {*private, *folders, "r.html", "r.csv"}


def test_gitignore_leaves_out_and_keeps(home):
    ignores = {
        ".gitignore": "drafts/\r\n*.psd\r\n!cover.psd\r\n!map.key",
        "art/.gitignore": "/wip.svg".encode("utf-16"),
    }
    names = ["drafts/a.txt", "art/a.psd", "art/cover.psd", "map.key", "art/wip.svg", "wip.svg"]
    assert packed(home, ignores | dict.fromkeys(names, "")) == {"art/cover.psd", "map.key", "wip.svg"}


@pytest.mark.parametrize(("ignore", "taken"), [("*.psd", set()), ("mods/\n*.psd", {"a.psd"})])
def test_a_repository_above_counts_unless_it_ignores_the_whole_mod(home, ignore, taken):
    write_files(home, {".git/HEAD": "", ".gitignore": ignore})
    assert packed(home, {"a.psd": ""}) == taken


def test_it_writes_no_zip_that_lacks_a_needed_file(home):
    with pytest.raises(BadFile, match=r"wouldn't load without .* no 'secrets.toml'"):
        packed(home, {".gitignore": "secrets*"})
    assert not (home / "out.zip").exists()


def test_packing_into_the_mod_twice_gives_the_same_zip(home):
    registry = watching(write_files(home / "mods" / "m", {"plugin.toml": 'id = "m"'}).parent)
    first, second = (pack(registry, registry.plugin("m"), home / "mods/m/x.zip")[0].read_bytes() for _ in range(2))
    assert first == second


NAMES = [["aux.txt"], ["Com1/a.txt"], ["what?.txt"], ["dot./a.txt"], ["Rat.txt", "rat.txt"]]


@pytest.mark.parametrize("names", NAMES)
def test_a_zip_with_a_name_that_windows_cannot_hold_is_refused(home, names):
    write_zip(home / "mods" / "m.zip", {"plugin.toml": 'id = "m"'} | dict.fromkeys(names, ""))
    error = watching(home / "mods").plugin("m").error
    assert names[-1] in error and "on Windows" in error


@pytest.mark.skipif(sys.platform != "linux", reason="the files can't be made")
@pytest.mark.parametrize("names", NAMES)
def test_pack_and_check_refuse_such_a_name(home, names):
    with pytest.raises(BadFile, match="on Windows"):
        packed(home, dict.fromkeys(names, ""))
    registry = watching(home / "mods")
    [finding] = check(registry, registry.plugin("m"))
    assert "on Windows" in finding.fault


@pytest.mark.parametrize("name", ["con", "NUL", "lpt1"])
def test_an_id_cannot_be_a_device(home, name):
    game = (
        f"from cardwright import *\ncardwright_games = hookimpl(lambda games: games.add(Game('{name.lower()}', 'G')))"
    )
    files = {
        "a/plugin.toml": f'id = "{name}"',
        "b/plugin.toml": f'id = "b"\nvariants.{name} = {{ extends = "scoundrel", title = "V" }}',
        "c/plugin.toml": 'id = "c"',
        "c/__init__.py": game,
    }
    registry = watching(write_files(home / "mods", files))
    assert ["name for a device" in registry.plugin(mod).error for mod in "abc"] == [True] * 3
    with pytest.raises(BadCall, match="name for a device"):
        write_mod(registry, name, None)

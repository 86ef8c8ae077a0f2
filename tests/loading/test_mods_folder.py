"""Whatever people put in the mods folder either loads, is ignored, or is named with the fix."""

import os
import stat
import zipfile
from unittest.mock import patch

import pytest

from cardwright.loading.discovery import archives
from cardwright.loading.registry import Registry
from cardwright.rules.wiring.ruleset import Ruleset
from scoundrel import health
from support import start, watching, write_files, write_zip

HARDY = 'id = "hardy"\nversion = "1.0"\n[options.scoundrel]\nmax_health = 30\n'


@pytest.fixture
def mods(tmp_path):
    (tmp_path / "mods").mkdir()
    return tmp_path / "mods"


def errors(registry):
    return {plugin.id: plugin.error for plugin in registry.plugins if plugin.error}


def hardy_health(folder):
    registry = watching(folder)
    assert errors(registry) == {}
    return health(start(registry, mods=("hardy",)).match)


@pytest.mark.parametrize("prefix", ["", "hardy/", "Hardy 1.0/hardy/", "hardy\\", "./", "мод/"])
def test_a_zip_loads_flat_or_wrapped(mods, prefix):
    junk = {"__MACOSX/hardy/._plugin.toml": b"\0\5", "__MACOSX/plugin.toml": "junk", ".DS_Store": "", "README.txt": ""}
    write_zip(mods / "Hardy Mod.ZIP", {f"{prefix}plugin.toml": HARDY, **junk})
    assert hardy_health(mods) == 30


def test_a_zip_runs_code_and_reads_its_own_files(mods):
    code = """
        from cardwright import hookimpl
        from . import more
        @hookimpl
        def cardwright_systems(systems):
            systems.of("scoundrel").content("cards", more.FILE)
    """
    files = {
        "plugin.toml": HARDY,
        "__init__.py": code,
        "more.py": "FILE = 'Data\\\\c.toml'",
        "data/c.toml": "2C.value = 7",
    }
    write_zip(mods / "m.zip", files)
    assert watching(mods).ruleset("scoundrel", ["hardy"]).content["cards"]["2C"].value == 7


def test_a_folder_unpacked_too_deep_and_a_pack_of_mods_load(mods):
    write_files(mods, {"pack/pack/hardy/plugin.toml": HARDY, "pack/pack/other/plugin.toml": 'id = "other"'})
    assert hardy_health(mods) == 30
    assert "other" in watching(mods).loaded


def test_junk_is_ignored(mods):
    junk = [
        ".DS_Store",
        "Thumbs.db",
        "README.md",
        "__pycache__/a.pyc",
        "gone/__pycache__/a.pyc",
        ".git/x",
        "desktop.ini",
    ]
    write_files(mods, dict.fromkeys(junk, "x"))
    assert [plugin.id for plugin in watching(mods).plugins] == ["scoundrel"]


@pytest.mark.parametrize(
    ("name", "content", "plugin", "fix"),
    [
        ("mod.rar", "Rar!", "mod.rar", "Unpack it"),
        ("mod.zip", "Rar!", "mod", "not a whole zip"),
        ("mod.zip.crdownload", "", "mod.zip.crdownload", "not finished downloading"),
        ("loose.py", "print(1)", "loose.py", "as __init__.py"),
        ("plugin.toml", HARDY, "plugin.toml", "a folder of their own"),
        ("mod/plugin.toml.txt", HARDY, "mod", "Rename plugin.toml.txt to plugin.toml"),
        ("mod/__init__.py", "", "mod", "has no plugin.toml. Add one"),
        ("mod/a/b/c/d/plugin.toml", HARDY, "mod", "move its folder up"),
        ("mod/inner.zip", "", "mod", "Move inner.zip out"),
    ],
)
def test_a_near_miss_is_named_with_the_fix(mods, name, content, plugin, fix):
    found = errors(watching(write_files(mods, {name: content})))
    assert found.keys() == {plugin}
    assert fix in found[plugin] and str(mods) in found[plugin]


def test_code_that_would_never_run_is_named(mods):
    write_files(mods / "mod", {"plugin.toml": HARDY, "mod.py": ""})
    assert "starts in __init__.py" in errors(watching(mods))["hardy"]


def test_a_half_copied_zip_is_named_at_every_length(mods):
    whole = write_zip(mods / "whole.zip", {"plugin.toml": HARDY, "art.bin": bytes(range(256))}).read_bytes()
    for length in range(0, len(whole), 37):
        found = errors(watching(write_files(mods / "inner", {"half.zip": whole[:length]})))
        assert "not a whole zip" in found["half"]


def test_a_fault_in_a_zip_names_the_zip_and_not_the_cache(mods):
    write_zip(mods / "mod.zip", {"m/plugin.toml": "id = oops"})
    assert errors(watching(mods))["mod"].startswith(f"{mods / 'mod.zip' / 'm' / 'plugin.toml'}, line 1")


def test_of_two_copies_the_newest_loads_and_the_other_is_named(mods):
    first = write_zip(mods / "mod.zip", {"plugin.toml": HARDY})
    os.utime(first, (1, 1))
    write_zip(mods / "mod (1).zip", {"plugin.toml": HARDY.replace("30", "31")})
    registry = watching(mods)
    assert health(start(registry, mods=("hardy",)).match) == 31
    assert f"{first} is a second copy" in errors(registry)["hardy"]
    os.utime(write_zip(first, {"plugin.toml": HARDY.replace("1.0", "1.1")}), (1, 1))
    assert health(start(watching(mods), mods=("hardy",)).match) == 30


@pytest.mark.parametrize("name", ["../escaped.txt", "/escaped.txt", "a\\..\\..\\escaped.txt", "C:/escaped.txt", "link"])
def test_a_zip_that_reaches_outside_is_refused(mods, name):
    with zipfile.ZipFile(mods / "mod.zip", "w") as archive:
        archive.writestr("plugin.toml", HARDY)
        entry = zipfile.ZipInfo(name)
        entry.external_attr = (stat.S_IFLNK if name == "link" else stat.S_IFREG) << 16
        archive.writestr(entry, "..")
    assert "leaves the mod" in errors(watching(mods))["mod"]


def test_a_manifest_that_links_outside_is_refused(mods):
    write_files(mods, {"secret.toml": HARDY, "inner/mod/README": ""})
    (mods / "inner" / "mod" / "plugin.toml").symlink_to(mods / "secret.toml")
    assert "links out of its plugin" in errors(watching(mods / "inner"))["mod"]


def test_zips_past_a_limit_are_refused(mods, monkeypatch):
    monkeypatch.setattr(archives, "SIZE_LIMIT", 1024**2)
    write_zip(mods / "bomb.zip", {"plugin.toml": HARDY, "zeros": bytes(2 * 1024**2)})
    monkeypatch.setattr(archives, "ENTRY_LIMIT", 10)
    write_zip(mods / "many.zip", {str(number): "" for number in range(11)})
    found = errors(watching(mods))
    assert "limit of 1 MB" in found["bomb"] and "limit of 10 files" in found["many"]


def test_an_edit_within_the_same_second_is_imported_and_an_untouched_mod_is_not(mods):
    game = """
        from cardwright import *
        from .title import TITLE
        cardwright_games = hookimpl(lambda games: games.add(Game("g", TITLE)))
    """
    marker = """
        from cardwright import *
        @component
        class Mark: pass
        cardwright_components = hookimpl(lambda components: components.add(Mark))
    """
    write_files(mods / "g", {"plugin.toml": 'id = "g"', "__init__.py": game, "title.py": "TITLE = 'A'"})
    write_files(mods / "h", {"plugin.toml": 'id = "h"', "__init__.py": marker})
    os.utime(mods / "g" / "title.py", ns=(10**18, 10**18))
    first = watching(mods)
    os.utime(write_files(mods / "g", {"title.py": "TITLE = 'B'"}) / "title.py", ns=(10**18, 10**18 + 1000))
    second = first.refreshed()
    assert (first.games["g"].title, second.games["g"].title) == ("A", "B")
    assert first.loaded["h"].contribution.tags == second.loaded["h"].contribution.tags


def test_a_pass_is_remembered_only_until_a_file_changes(mods):
    manifest = HARDY + '[content.scoundrel]\ncards = "c.toml"'
    write_files(mods / "hardy", {"plugin.toml": manifest, "c.toml": "2C.value = 11"})
    sources = watching(mods).sources
    Registry(sources, trusting=True)
    with patch.object(Ruleset, "build", side_effect=AssertionError):
        assert errors(Registry(sources, trusting=True)) == {}
    write_files(mods / "hardy", {"c.toml": "2C.value = -11"})
    assert [list(errors(Registry(sources, trusting=True))) for _ in range(2)] == [["hardy"]] * 2

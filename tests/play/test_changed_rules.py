"""A save that meets a later version of a mod."""

import json

import pytest

from cardwright import Refused
from cardwright.desktop.storage import DISK
from cardwright.play.saving import saves
from cardwright.play.saving.autosave import Autosave
from cardwright.rules.views.viewer import stats_of
from support import Desk, cardwright, play, registry_with, start, write_files

CODE = """
from cardwright import *
from scoundrel import *
@hookimpl
def cardwright_components(components):
    {components}
@hookimpl
def cardwright_systems(systems):
    rules = systems.of("scoundrel")
    rules.option(Option("{option}", 1, "Extra harm."))
    rules.on(Fight, lambda match, _: match.emit(Damaged({harm})), name="sting")
    {wiring}
"""
FIXED = "rules.replace_option(Option('max_health', 30, 'Health.')); rules.remove_option('max_health')"
IMP = '[{}]\ntitle = "Imp"\nrole = "monster"\nvalue = 3'


def mod(folder, version=1, option="sting", harm="", row="imp", manifest="", components="pass", wiring=""):
    harm = harm or f"match.options['wasps.{option}']"
    files = {
        "plugin.toml": f'id = "wasps"\nversion = "{version}"\ncontent.scoundrel.cards = "cards.toml"\n{manifest}',
        "cards.toml": IMP.format(row),
        "__init__.py": CODE.format(option=option, harm=harm, components=components, wiring=wiring),
    }
    return write_files(folder / "wasps", files)


@pytest.fixture
def old(tmp_path):
    """Two fights at a sting of 4 leave 7 health, with an imp in the room."""
    registry = registry_with(mod(tmp_path / "old"))
    session = start(registry, deck="2C 3C imp 5H 4C 6C 7C", mods=("wasps",), options={"wasps.sting": 4})
    Autosave(DISK, registry, "scoundrel").prepare(play(session, "fight 2C", "fight 3C"))()
    assert health(session) == 7
    return Autosave(DISK, registry, "scoundrel").path


def health(session):
    return stats_of(session.match)["health"]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"option": "venom"}, ["wasps.venom is new, and will be 1", "wasps.sting, which was 4, is gone", "undone"]),
        ({"harm": "2", "wiring": FIXED}, ["max_health, which was 20, is fixed at 30", "undone"]),
        ({"harm": "2"}, ["undone"]),
    ],
)
def test_what_differs_is_said_and_undo_never_changes_the_present(old, tmp_path, change, told):
    registry = registry_with(mod(tmp_path, 2, **change))
    session = saves.load(registry, old)
    assert len(session.differences) == 1 + len(told) and session.differences[0].endswith(
        "wasps was version 1, and is now 2."
    )
    assert all(words in line for words, line in zip(told, session.differences[1:], strict=True))
    saves.save(play(session, "drink 5H"), tmp_path / "later.json")
    later = saves.load(registry, tmp_path / "later.json")
    for going_on in (session, later):
        going_on.undo()
        assert (health(going_on), going_on.can_undo) == (7, False)
        with pytest.raises(Refused, match="rules have changed"):
            going_on.undo()
        going_on.redo()
        assert health(going_on) == 12
    assert later.differences == []


def test_a_row_that_the_match_holds_is_missed(old, tmp_path):
    assert saves.load(registry_with(mod(tmp_path, row="fiend")), old).differences == [
        "It holds rows that the table cards no longer has: imp."
    ]


def test_a_change_that_leaves_the_match_as_it_was_is_not_worth_a_word(old, tmp_path):
    session = saves.load(registry_with(mod(tmp_path, 2, wiring="rules.option(Option('new', 3, 'More.'))")), old)
    assert (session.differences, session.can_undo) == ([], True)


@pytest.mark.parametrize(
    "change",
    [
        {"manifest": 'data_version = 2\n[migrate.1]\nrows.imp = "fiend"\noptions.sting = "venom"'},
        {
            "manifest": 'data_version = 3\n[migrate.2]\nrows.imp = "fiend"',
            "harm": "match.options['wasps.venom'] // 10",
            "components": "components.migrate_options(1, lambda o: {'wasps.venom': o['wasps.sting'] * 10})",
        },
    ],
)
def test_migrations_carry_options_and_rows_over(old, tmp_path, change):
    data = json.loads(old.read_text())
    session = play(saves.load(registry_with(mod(tmp_path / "1")), old), "fight imp")
    saves.save(session, old)
    session = saves.load(registry_with(mod(tmp_path, 2, "venom", row="fiend", **change)), old)
    assert (session.differences, session.history.entries[-1].text) == ([], "fight fiend")
    session.undo()
    assert (health(session), "fight fiend" in session.match.legal()) == (7, True)
    assert session.setup.deck == tuple(name.replace("imp", "fiend") for name in data["deck"])


def test_a_migration_for_no_earlier_version_is_refused(tmp_path):
    registry = registry_with(mod(tmp_path, manifest='[migrate.1]\nrows.imp = "fiend"'))
    assert "write data_version = 2" in registry.plugin("wasps").error


def test_the_window_asks_first_and_keeps_the_old_file(old, tmp_path):
    before, desk = old.read_bytes(), Desk(registry_with(mod(tmp_path, 2, "venom")))
    desk.shell.open_launcher()
    assert "wasps.sting, which was 4, is gone" in desk.click("%Continue").words()
    desk.click("Cancel")
    assert [(path, path.read_bytes()) for path in old.parent.iterdir()] == [(old, before)]
    desk.click("%Continue", "Go on", "%Menu", "Quit", "%Continue")
    assert (health(desk.session), desk.tree.overlays) == (7, [])
    assert [path.read_bytes() for path in old.parent.glob("*.kept-*")] == [before]
    desk.tree.close()


def test_the_terminal_says_so_and_keeps_the_old_file(old, home):
    before = old.read_bytes()
    mod(home / "mods", 2, "venom")
    done = cardwright("run", "--json", "--load", old, "--save", old, lines=["undo", "redo"])
    assert [json.loads(line)["stats"]["health"] for line in done.stdout.splitlines()] == [7, 7, 7]
    assert "wasps.sting, which was 4, is gone" in done.stderr
    assert old.with_name("scoundrel.json.bak").read_bytes() == before

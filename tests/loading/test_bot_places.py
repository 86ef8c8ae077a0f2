"""A bot that is given as text is imported only when it plays."""

import json

import pytest

from cardwright import PluginFault
from cardwright.authoring.checking import check
from cardwright.play.saving import saves
from support import cardwright, start, watching, write_files

EXPERT = """
print("the expert is imported")
def choose(decision):
    return decision.legal[-1]
LIMIT = 3
"""


def write_mod(folder, place=".expert:choose", expert=EXPERT):
    code = f"""
    from cardwright import hookimpl

    @hookimpl
    def cardwright_bots(bots):
        bots.add("scoundrel", "last", {place!r})
    """
    write_files(folder / "clever", {"plugin.toml": 'id = "clever"', "__init__.py": code, "expert.py": expert})
    return watching(folder)


def test_it_is_imported_by_its_first_move_and_not_by_a_save(tmp_path, capsys):
    registry = write_mod(tmp_path)
    session = saves.from_bytes(registry, saves.to_bytes(start(registry, mods=("clever",), seats=("last",))))
    assert "imported" not in "".join(capsys.readouterr())
    assert session.bot_move() == list(session.match.legal())[-1]
    assert "imported" in "".join(capsys.readouterr())


def test_the_labs_workers_play_it(home):
    write_mod(home / "mods")
    done = cardwright("sim", "scoundrel", "--mod", "clever", "--seats", "last", "--games", "2", "--json")
    assert done.returncode == 0, done.stderr
    assert '"last"' in json.dumps(json.loads(done.stdout))


@pytest.mark.parametrize(
    ("place", "expert", "complaint"),
    [
        (".expert:chose", EXPERT, "has no attribute 'chose'"),
        (".exprt:choose", EXPERT, "No module named"),
        (".expert:LIMIT", EXPERT, "must be a function"),
        (".expert:choose", "1 / 0", "expert.py, line 1: ZeroDivisionError"),
    ],
)
def test_a_wrong_place_is_found_by_check_and_named_in_play(tmp_path, place, expert, complaint):
    registry = write_mod(tmp_path, place, expert)
    [(subject, fault)] = check(registry, registry.plugin("clever"))
    assert (subject, complaint in fault) == ("bots", True)
    with pytest.raises(PluginFault, match=complaint):
        start(registry, mods=("clever",)).bot_move("last")


def test_text_that_is_no_place_fails_the_plugin(tmp_path):
    assert 'Write it like ".expert:choose"' in write_mod(tmp_path, "expert.choose").plugin("clever").error

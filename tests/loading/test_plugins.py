import codecs
import sys
from dataclasses import dataclass

import pytest

from cardwright import BadCall, BadFile, PluginFault
from cardwright.loading.files.converting import convert
from cardwright.loading.files.reading import read_toml
from scoundrel import health
from support import play, registry_with, start, write_files

HARDY = """\
id = "hardy"
name = "Hardy adventurér"
requires = { scoundrel = "*" }

[options.scoundrel]
max_health = 30
"""


def code(body, hook="systems"):
    return f"from cardwright import *\nfrom scoundrel import *\n@hookimpl\ndef cardwright_{hook}({hook}):\n    {body}\n"


@pytest.mark.parametrize(
    "content",
    [
        HARDY.encode(),
        codecs.BOM_UTF8 + HARDY.encode(),
        HARDY.replace("\n", "\r\n").encode("utf-16"),
        HARDY.encode("utf-16-be"),
        HARDY.encode("cp1252"),
    ],
    ids=["clean", "bom", "utf-16", "utf-16 without a mark", "windows"],
)
def test_a_mod_applies_only_when_named_however_its_manifest_was_saved(tmp_path, content):
    registry = registry_with(write_files(tmp_path / "мой mod", {"Plugin.TOML": content}))
    assert registry.loaded["hardy"].manifest.name == "Hardy adventurér"
    assert [health(start(registry, mods=mods).match) for mods in ((), ("Hardy",), ())] == [20, 30, 20]


def test_a_mod_extends_scoundrel_with_a_component_a_system_and_content(tmp_path):
    files = {
        "plugin.toml": 'id = "random"\nrequires = { scoundrel = ">=1,<2" }',
        "cards.toml": '5h.value = 9\n2C.remove = true\nImp = { role = "monster", value = 1 }',
        "__init__.py": """
            import random
            from cardwright import Setup, component, hookimpl
            from scoundrel import Damaged, Drank, Potion

            @component
            class Cursed:
                damage: int

            @hookimpl
            def cardwright_components(components):
                components.add(Cursed)

            @hookimpl
            def cardwright_systems(systems):
                assert random.choice
                rules = systems.of("scoundrel")
                rules.content("cards", "Cards.toml")

                @rules.on(Setup)
                def curse(match, _):
                    for card, _ in match.having(Potion):
                        match.set(card, Cursed(2))

                @rules.on(Drank, after="scoundrel.heal")
                def bite(match, event):
                    if curse := match.find(event.card, Cursed):
                        match.emit(Damaged(curse.damage))
        """,
    }
    registry = registry_with(write_files(tmp_path / "random", files))
    session = play(start(registry, deck="AS 5H imp", mods=("random",)), "fight AS", "drink 5H", "fight imp")
    assert health(session.match) == 20 - 14 + 9 - 2 - 1
    assert "2C" not in session.match.content("cards")
    assert registry.ruleset("scoundrel").content["cards"]["5H"].value == 5
    assert "cardwright_mods.random" in sys.modules


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"plugin.toml": 'id = "bad"\nname = oops'}, r"plugin.toml, line 2"),
        ({"plugin.toml": "id = \u201cbad\u201d"}, "straight quotes"),
        ({"plugin.toml": 'id = "bad"\nverison = "1"'}, "Did you mean 'version'"),
        ({"plugin.toml": 'id = "bad"\nafter = 3'}, "after can't be 3. It must be a list"),
        ({"plugin.toml": 'name = "bad"'}, "'id' is missing"),
        ({"plugin.toml": 'id = "bad"\nrequires.scoundrel = ">=9"'}, "but 1.0.0 is installed"),
        ({"plugin.toml": 'id = "bad"\nrequires.scoundrl = "*"'}, "Did you mean 'scoundrel'"),
        ({"plugin.toml": 'id = "bad"\nrequires.bad = "*"'}, "loop"),
        ({"plugin.toml": 'id = "bad"\noptions.scoundrel.max_helth = 1'}, "Did you mean 'max_health'"),
        ({"plugin.toml": 'id = "bad"\noptions.scoundrl.max_health = 1'}, "unknown game"),
        ({"plugin.toml": 'id = "bad"\nrequires = ["scoundrel"]'}, "Write it like requires ="),
        ({"plugin.toml": 'id = "bad"\n[options.scoundrel]\nenabled = false'}, "Move it above"),
        ({"plugin.toml": 'id = "bad"\ncontent.scoundrel.cards = "data\\new.toml"'}, "forward slashes"),
        ({"__init__.py": "from scoundrel import Heald"}, "Did you mean 'Healed'"),
        (
            {"__init__.py": code("systems.of('scoundrel').on(Avoid, lambda match: 0, name='f')")},
            r"line 5.*\(match, event\)",
        ),
        ({"__init__.py": "raise SystemExit"}, "line 1: SystemExit"),
        ({"__init__.py": "def f(:"}, "SyntaxError"),
        ({"__init__.py": code("pass", "sistems")}, "Did you mean 'cardwright_systems'"),
        ({"__init__.py": "def cardwright_games(games): pass"}, "Put @hookimpl"),
        ({"__init__.py": code("games.add(Game('half', 'Half')); 1 / 0", "games")}, "cardwright_games .* line 5"),
        ({"__init__.py": code("games.add(Game('half', 'Half', cover='no.svg'))", "games")}, "no.svg doesn't exist"),
        ({"__init__.py": code("games.add(Game('g', 'G', options=(Option('a', 1, ''))))", "games")}, "needs a comma"),
        ({"__init__.py": code("systems.of('scoundrel').preset('easy')")}, "Building the rules of the plugin bad"),
        ({"__init__.py": code("games.add(Game('scoundrel', 'Mine'))", "games")}, "another id"),
        ({"__init__.py": code("systems.of('scoundrel').remove('scoundrel.hael')")}, "Did you mean 'scoundrel.heal'"),
        (
            {
                "__init__.py": code("systems.of('scoundrel').content('cards', 'c.toml')"),
                "c.toml": '2C.role = "monstre"',
            },
            "c.toml: 2C.role can't be 'monstre'. Did you mean 'monster'",
        ),
    ],
)
def test_a_bad_plugin_fails_alone_and_leaves_nothing_behind(tmp_path, registry, files, message):
    whole = registry
    bad = write_files(tmp_path / "bad", {"plugin.toml": 'id = "bad"', **files})
    follower = write_files(tmp_path / "next", {"plugin.toml": 'id = "next"\nrequires.bad = "*"'})
    registry = registry_with(bad, follower)
    errors = {plugin.id: plugin.error for plugin in registry.plugins if plugin.error}
    assert errors.keys() == {"bad", "next"}
    with pytest.raises(BadFile, match=message):
        registry.ruleset("scoundrel", ["bad"])
    assert registry.games.keys() == whole.games.keys()
    assert health(start(registry).match) == 20


def test_load_order_is_dependencies_then_after_then_id(tmp_path):
    manifests = {"a": 'requires.d = "*"', "b": 'after = ["c", "absent"]', "c": "", "d": ""}
    folders = [
        write_files(tmp_path / name, {"plugin.toml": f'id = "{name}"\n{rest}'}) for name, rest in manifests.items()
    ]
    assert [name for name in registry_with(*folders).loaded if len(name) == 1] == ["c", "b", "d", "a"]


def test_the_newest_copy_loads_and_conflicts_are_refused(tmp_path):
    old, new = (write_files(tmp_path / v, {"plugin.toml": f'version = "{v}"\n{HARDY}'}) for v in ("1.9", "1.10"))
    rival = write_files(tmp_path / "r", {"plugin.toml": 'conflicts = ["hardy"]\n' + HARDY.replace("hardy", "rival")})
    registry = registry_with(old, new, rival)
    assert registry.loaded["hardy"].source.folder == new
    with pytest.raises(BadCall, match="rival and hardy conflict"):
        registry.ruleset("scoundrel", ["hardy", "rival"])


def test_resource_paths_ignore_case_and_slashes_and_stay_inside(tmp_path):
    folder = write_files(tmp_path / "art", {"plugin.toml": 'id = "art"', "Pics/Cat.svg": "", "../secret.txt": ""})
    (folder / "link.txt").symlink_to(tmp_path / "secret.txt")
    resources = registry_with(folder).resources
    assert resources.path("res://ART\\pics\\cat.SVG") == folder / "Pics" / "Cat.svg"
    for name in ("res://art/../secret.txt", "res://art/link.txt", "res://cardwright/pyproject.toml"):
        with pytest.raises(BadFile, match="refused"):
            resources.path(name)
    with pytest.raises(BadFile, match=r"Did you mean 'Cat\.svg'"):
        resources.path("res://art/pics/cta.svg")


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000 + "]" * 5000, "a" + ".a" * 100 + " = 1", "#" * 3_000_000],
    ids=["lists", "keys", "size"],
)
def test_toml_past_a_limit_is_refused(tmp_path, text):
    (tmp_path / "big.toml").write_text(text)
    with pytest.raises(BadFile, match="limit"):
        read_toml(tmp_path / "big.toml")


def test_a_typo_deep_in_a_row_is_caught():
    @dataclass(frozen=True)
    class Effect:
        damage: int = 0

    @dataclass(frozen=True)
    class Row:
        effects: tuple[Effect, ...] = ()

    assert convert({"effects": [{"damage": 3}]}, Row, "cards.toml", "slam") == Row((Effect(3),))
    with pytest.raises(BadFile, match=r"slam.effects\[2\].damge'. Did you mean 'damage'"):
        convert({"effects": [{}, {"damge": 3}]}, Row, "cards.toml", "slam")


@pytest.mark.parametrize(
    "wiring", ["offer(lambda match, seat: 3, name='odd')", "modify(value, lambda match, printed: 0, name='odd')"]
)
def test_a_system_that_fails_outside_its_own_lines_is_still_named(tmp_path, wiring):
    files = {"plugin.toml": 'id = "bad"', "__init__.py": code(f"systems.of('scoundrel').{wiring}")}
    with pytest.raises(PluginFault, match=r"bad\.odd of the plugin bad"):
        play(start(registry_with(write_files(tmp_path / "bad", files)), deck="2C", mods=("bad",)), "fight 2C")

"""A mod changes what it names in `after` when that is in play, works without it, and can't rely on luck."""

import pytest

from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.plugins.validation import drop_faulty
from cardwright.authoring.checking import check
from cardwright.desktop.pictures.images import check_image
from cardwright.errors import BadFile
from cardwright.loading.changes import clashes
from support import watching, write_files

TABLE = "res://scoundrel/scenes/table.toml"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
CHANGES = f'content.scoundrel.cards = "cards.toml"\npatches."{TABLE}" = "hud.toml"\n'
TROLLS = {
    "trolls/plugin.toml": f'id = "trolls"\n{CHANGES}variants.bridge = {{ extends = "scoundrel", title = "Bridge" }}',
    "trolls/cards.toml": 'troll = { role = "monster", value = 3 }\nrunt = { role = "monster", value = 2 }',
    "trolls/hud.toml": 'node.Toll = { type = "Label", text = "Pay" }',
    "trolls/troll.svg": PICTURE,
    "trolls/__init__.py": """
        from cardwright import *
        TOLL = 3
        cardwright_systems = hookimpl(lambda systems: systems.of("scoundrel").option(Option("toll", 1, "Toll")))
    """,
}
GERMAN = {
    "german/plugin.toml": f"""
id = "german"
after = ["trolls"]
{CHANGES}
options.scoundrel = {{ max_health = 21, "trolls.toll" = 2 }}
options.bridge.max_health = 22
replace."res://trolls/troll.svg" = "troll.svg"
    """,
    "german/cards.toml": '2C.title = "Maus"\ntroll.title = "Unhold"\nrunt.remove = true',
    "german/hud.toml": 'node.Toll.text = "Zahle"\nnode.Motto = { type = "Label", text = "Los", before = "Toll" }',
    "german/troll.svg": PICTURE,
}


@pytest.fixture
def mods(home):
    return home / "mods"


def loaded(folder, files):
    registry = watching(write_files(folder, files))
    drop_faulty(registry, check_image)
    assert [plugin.error for plugin in registry.plugins if plugin.error] == []
    return registry


def faults(registry, name):
    return [finding.fault for finding in check(registry, registry.plugin(name), effort=0) if finding.fault]


def test_with_the_other_mod_its_rows_nodes_and_options_change(mods):
    registry = loaded(mods, TROLLS | GERMAN)
    ruleset = registry.ruleset("scoundrel", ["german", "trolls"])
    cards = ruleset.content["cards"]
    assert (cards["troll"].title, "runt" in cards, ruleset.defaults["trolls.toll"]) == ("Unhold", False, 2)
    assert SceneCatalog(registry).library(ruleset.plugins).instantiate(TABLE).get("Toll").text == "Zahle"
    assert clashes(registry, ruleset) == [] == faults(registry, "german")


@pytest.mark.parametrize("installed", [TROLLS, {}], ids=["not in play", "not installed"])
def test_without_it_the_rest_applies(mods, installed):
    registry = loaded(mods, installed | GERMAN)
    ruleset = registry.ruleset("scoundrel", ["german"])
    cards = ruleset.content["cards"]
    assert (cards["2C"].title, "troll" in cards, ruleset.defaults["max_health"]) == ("Maus", False, 21)
    table = SceneCatalog(registry).library(ruleset.plugins).instantiate(TABLE)
    assert (table.find("Toll"), table.get("Motto").text) == (None, "Los")


@pytest.mark.parametrize(
    ("file", "slip", "complaint"),
    [("cards", 'trol.title = "x"', "'trol.role' is missing"), ("hud", 'node.Tol.text = "x"', "Did you mean 'Toll'")],
)
def test_check_finds_a_slip_that_only_the_other_mod_shows(mods, file, slip, complaint):
    manifest = GERMAN["german/plugin.toml"].replace("options.bridge", "# ")
    registry = loaded(mods, TROLLS | GERMAN | {"german/plugin.toml": manifest, f"german/{file}.toml": slip})
    assert complaint in faults(registry, "german")[0]


def test_a_variant_can_follow_a_mod(mods):
    manifest = (
        'id = "v"\nafter = ["ogres"]\nvariants.v = { extends = "scoundrel", title = "V" }\ncontent.v.cards = "c.toml"'
    )
    files = {"v/plugin.toml": manifest, "v/c.toml": "ogre.value = 9"}
    files["o/plugin.toml"] = 'id = "ogres"\ncontent.scoundrel.cards = "c.toml"'
    registry = loaded(mods, files | {"o/c.toml": 'ogre = { role = "monster", value = 3 }'})
    assert registry.ruleset("v", ["ogres"]).content["cards"]["ogre"].value == 9


def test_a_misspelt_key_is_refused_even_without_the_other_mod(mods):
    registry = watching(write_files(mods, GERMAN | {"german/cards.toml": 'troll.titel = "x"'}))
    with pytest.raises(BadFile, match="Did you mean 'title'"):
        registry.ruleset("scoundrel", ["german"])


@pytest.mark.parametrize("link", ['after = ["b"]', 'requires.b = "*"'])
def test_check_fails_an_order_that_cannot_be_met_and_others_keep_theirs(mods, link):
    manifests = {"a": 'after = ["c"]', "b": 'after = ["c"]', "c": link, "d": 'after = ["d"]'}
    registry = loaded(mods, {f"{name}/plugin.toml": f'id = "{name}"\n{rest}' for name, rest in manifests.items()})
    assert "c must itself come after b" in faults(registry, "b")[0]
    assert "can't follow itself" in faults(registry, "d")[0]
    assert faults(registry, "a") == []
    assert list(registry.loaded).index("a") > list(registry.loaded).index("c")


@pytest.mark.parametrize(
    ("manifest", "files"),
    [
        ("", {"__init__.py": "from cardwright_mods.trolls import TOLL"}),
        ("options.bridge.max_health = 9", {"__init__.py": "from cardwright_mods.trolls import TOLL"}),
        (
            f'patches."{TABLE}" = "p.toml"',
            {"p.toml": 'node.T = { type = "Sprite", texture = "res://trolls/troll.svg" }'},
        ),
    ],
)
def test_check_fails_a_mod_that_works_by_luck_until_it_says_what_it_needs(mods, manifest, files):
    write_files(mods / "z", files)
    registry = loaded(mods, TROLLS | {"z/plugin.toml": f'id = "z"\n{manifest}'})
    [fault] = faults(registry, "z")
    assert "under requires" in fault and "trolls" in fault
    assert faults(loaded(mods, {"z/plugin.toml": f'id = "z"\nrequires.trolls = "*"\n{manifest}'}), "z") == []


def test_check_says_when_a_mod_to_follow_is_missing(mods):
    registry = loaded(mods, TROLLS | {"m/plugin.toml": 'id = "m"\nafter = ["trols"]'})
    *_, finding = check(registry, registry.plugin("m"))
    assert finding == ("trols is not loaded, so changes to it are skipped. Did you mean 'trolls'?", "")

"""What a mod can change, with code and without."""

import itertools
from dataclasses import dataclass
from typing import Annotated

import pytest

from cardwright import BadCall, BadFile, RowOf, Vocabulary
from cardwright.app.plugins.validation import drop_faulty
from cardwright.desktop.pictures.images import check_image
from cardwright.loading.changes import changes, clashes
from cardwright.loading.files.resources import Resources
from cardwright.loading.rulesets.content import ContentLoader
from cardwright.play.saving import saves
from cardwright.scene import Sprite
from scoundrel import health
from support import Desk, Toy, play, registry_with, start, watching, write_files

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><rect width="4" height="4"/></svg>'
TABLE = "res://scoundrel/scenes/table.toml"


def mods(folder, **plugins):
    for name, files in plugins.items():
        files = {"plugin.toml": files} if isinstance(files, str) else files
        write_files(folder / name, {**files, "plugin.toml": f'id = "{name}"\n' + files.get("plugin.toml", "")})
    registry = watching(folder)
    drop_faulty(registry, check_image)
    return registry


def hook(name, *lines):
    body = "\n    ".join(lines)
    return f"from cardwright import *\nfrom scoundrel import *\n@hookimpl\ndef cardwright_{name}({name}):\n    {body}\n"


def test_without_code_a_mod_adds_presets_and_cards(tmp_path):
    manifest = (
        'presets.scoundrel.Gentle = { description = "Easy.", max_health = 40 }\ncontent.scoundrel.cards = "c.toml"'
    )
    registry = mods(tmp_path, soft={"plugin.toml": manifest, "c.toml": 'imp = { role = "monster", value = 1 }'})
    session = play(start(registry, deck="imp", mods=("soft",), preset="gentle"), "fight imp")
    assert health(saves.from_bytes(registry, saves.to_bytes(session)).match) == 39
    assert "gentle" not in registry.ruleset("scoundrel").presets


def test_patches_and_replacements_show_only_in_a_match_with_the_mod(tmp_path):
    files = {
        "plugin.toml": f"""
[patches]
"{TABLE}" = "hud.toml"
"res://cardwright/scenes/theme.toml" = "theme.toml"
[replace]
'res://Scoundrel\\assets/cards' = "cards"
"res://scoundrel/assets/sounds/avoid.wav" = "step.wav"
""",
        "hud.toml": 'node."Hud/Motto" = { type = "Label", bind.text = "{stats.health} and counting" }',
        "theme.toml": 'colors.cream = "#010203"',
        "cards/2c.svg": SVG,
        "step.wav": "",
    }
    registry = mods(tmp_path, skin=files)
    desk = Desk(registry).open(start(registry, deck="2C", mods=("skin",)))
    assert "20 and counting" in desk.words()
    assert desk.get("Motto").color_of("cream") == (1 / 255, 2 / 255, 3 / 255, 1)
    assert tmp_path / "skin" / "cards" / "2c.svg" in [getattr(d.picture, "path", 0) for d in desk.card("2C").face.draws]
    desk.click("Avoid room")
    assert "step" in desk.sounds
    desk.open(start(registry, deck="2C"))
    assert "and counting" not in desk.words()
    assert desk.table.color_of("cream")[0] > 0.9
    assert not [d for d in desk.card("2C").face.draws if tmp_path in getattr(d.picture, "path", tmp_path).parents]


def test_a_mod_of_the_engines_look_dresses_the_launcher_while_it_is_in_use(tmp_path):
    hall = "res://cardwright/assets/backdrops/hall.svg"
    registry = mods(tmp_path, skin={"plugin.toml": f'replace."{hall}" = "a.svg"', "a.svg": SVG})
    desk = Desk(registry)
    for in_use, name in ((True, "a.svg"), (False, "hall.svg")):
        desk.shell.settings.change(mods={"skin": in_use})
        desk.shell.open_launcher()
        assert desk.tree.resources.path(desk.tree.scene.get("Backdrop", Sprite).texture).name == name


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"plugin.toml": f'patches."{TABLE}" = "p.toml"', "p.toml": 'node.A.type = "Lable"'}, "Did you mean 'Label'"),
        ({"plugin.toml": f'patches."{TABLE}" = "p.toml"', "p.toml": "node.Rom.z = 1"}, "p.toml: node.Rom changes"),
        (
            {"plugin.toml": f'patches."{TABLE}" = "p.toml"', "p.toml": 'node.Backdrop.texture = "res://bad/no.svg"'},
            "no.svg",
        ),
        ({"plugin.toml": f'patches."{TABLE}" = "p.toml"', "p.toml": f'node.A.instance = "{TABLE}"'}, "in a loop"),
        ({"plugin.toml": f'patches."{TABLE}" = "../p.toml"'}, "leads out of its plugin"),
        ({"plugin.toml": 'patches."res://scoundrel/scenes/tabel.toml" = "plugin.toml"'}, "Did you mean 'table.toml'"),
        ({"plugin.toml": 'patches."table.toml" = "p.toml"'}, r"in \[patches\].*res://PLUGIN"),
        (
            {"plugin.toml": 'patches."res://scoundrel/scenes/theme.toml" = "p.toml"', "p.toml": 'colors.a = "#12"'},
            "colors.a",
        ),
        ({"plugin.toml": 'replace."res://scoundrel/assets/cover.svg" = "a.wav"', "a.wav": ""}, "Give a picture"),
        ({"plugin.toml": 'replace."res://scoundrel/assets/cover.svg" = "a.svg"', "a.svg": "<svg"}, "not valid SVG"),
        ({"plugin.toml": 'content.scoundrel.crads = "plugin.toml"'}, "Did you mean 'cards'"),
        ({"plugin.toml": "presets.scoundrel.easy.max_health = 0"}, "plugin.toml sets .* from 1 to 999"),
        ({"plugin.toml": 'variants.v = { extends = "scoundrl", title = "V" }'}, "Did you mean 'scoundrel'"),
        ({"plugin.toml": 'variants.v = { extends = "v", title = "V" }'}, "in a loop"),
        ({"plugin.toml": 'requires.cardwright = ">=99"'}, "requires cardwright >=99"),
        ({"__init__.py": hook("nodes", "nodes.replace('Lable', '.:X')")}, "Did you mean 'Label'"),
        ({"__init__.py": hook("nodes", "nodes.type('Label', '.:X')")}, "as Cardwright does"),
    ],
)
def test_a_faulty_change_fails_its_mod_alone(tmp_path, files, message):
    registry = mods(tmp_path, bad=files)
    assert list(registry.loaded) == list(registry.games) == ["scoundrel"]
    with pytest.raises(BadFile, match=message):
        registry.ruleset("scoundrel", ["bad"])


def test_a_variant_is_a_game_of_its_own_that_takes_its_bases_mods(tmp_path):
    variant = {
        "plugin.toml": f'options.frail.max_health = 9\npatches."{TABLE}" = "p.toml"',
        "p.toml": 'node."Hud/Motto" = { type = "Label", text = "Tread softly" }',
        "__init__.py": hook("games", "games.add(Game('frail', 'Frail', extends='scoundrel'))")
        + hook("systems", "systems.of('frail').remove(Avoid)"),
    }
    registry = mods(
        tmp_path,
        a_variant=variant,
        b_data='variants.frailer = { extends = "frail", title = "Frailer" }\noptions.frailer.max_health = 5',
        hardy="options.scoundrel.max_health = 30",
    )
    games = [("scoundrel", ()), ("frail", ()), ("frailer", ()), ("frail", ("hardy",))]
    sessions = [start(registry, game, mods=named) for game, named in games]
    assert [health(session.match) for session in sessions] == [20, 9, 5, 30]
    assert ["avoid" in session.match.legal() for session in sessions] == [True, False, False, False]
    assert [plugin.id for plugin in registry.mods_for("scoundrel")] == ["hardy"]
    assert registry.games["frailer"].cover == registry.games["scoundrel"].cover
    assert "Tread softly" in Desk(registry).open(saves.from_bytes(registry, saves.to_bytes(sessions[2]))).words()
    registry.drop("scoundrel", "It is broken.")
    assert registry.games == {}


def test_code_replaces_and_removes_options_bots_and_node_types(tmp_path):
    code = (
        hook(
            "systems",
            "rules = systems.of('scoundrel')",
            "rules.replace_option(Option('max_health', 3, 'Frail.', minimum=1, maximum=5))",
            "rules.remove_option('scoring')",
        )
        + hook("bots", "bots.add('scoundrel', 'first', lambda decision: decision.legal[0])")
        + hook("nodes", "nodes.replace('Label', '.loud:Loud')")
    )
    loud = "from cardwright.scene import Label\nclass Loud(Label):\n    pass"
    quiet = {"plugin.toml": 'requires.odd = "*"', "__init__.py": hook("bots", "bots.remove('scoundrel', 'first')")}
    registry = mods(tmp_path, odd={"__init__.py": code, "loud.py": loud}, quiet=quiet)
    session = start(registry, mods=("odd",), seats=("first",))
    assert (health(session.match), session.bot_move()) == (3, "avoid")
    assert saves.from_bytes(registry, saves.to_bytes(session)).match.options["scoring"] == "monsters"
    for options, message in (({"max_health": 6}, "from 1 to 5"), ({"scoring": "health"}, "fixed the option scoring")):
        with pytest.raises(BadCall, match=message):
            start(registry, mods=("odd",), options=options)
    assert "first" not in registry.bots(registry.ruleset("scoundrel", ["quiet"]))
    assert type(Desk(registry).open(session).table.get("%Notice")).__name__ == "Loud"


def test_two_mods_that_change_one_thing_get_a_warning(tmp_path):
    def cards(rows):
        return {"plugin.toml": 'content.scoundrel.cards = "c.toml"', "c.toml": rows}

    registry = mods(
        tmp_path,
        a="options.scoundrel.max_health = 30",
        b="options.scoundrel.max-health = 10",
        c='requires.a = "*"\noptions.scoundrel.max_health = 40',
        d=cards("2C.value = 3"),
        e=cards('2c.title = "Mouse"'),
        f=cards("2C.remove = true"),
        g={"__init__.py": hook("systems", "systems.of('scoundrel').remove('scoundrel.heal')")},
        h={"__init__.py": hook("systems", "systems.of('scoundrel').replace('scoundrel.heal', print)")},
    )

    def warned(names):
        return " ".join(clashes(registry, registry.ruleset("scoundrel", names)))

    assert warned("ab") == "The mods a and b both change the option max_health; b wins."
    assert (warned("ac"), warned("de")) == ("", "")
    assert "cards.2c.value" in warned("df")
    assert "the system scoundrel.heal" in warned("gh")
    assert changes(registry, registry.ruleset("scoundrel", "a")) == [("a", "sets", "the option max_health", "30")]


TARGETS = Vocabulary("target")


@dataclass(frozen=True)
class Spell:
    targets: tuple[Annotated[str, TARGETS], ...] = ()
    then: Annotated[str, RowOf("spells")] = ""


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ('Zap = { targets = ["All-Foes"], then = "zap" }', None),
        (
            'zap.targets = ["self", "al_foes"]',
            r"s.toml: zap.targets\[2\] can't be 'al_foes'.*Choose from: self, all_foes",
        ),
        ('"ice wall".then = ""', "a row can't be called 'ice wall'"),
        ('zap.then = "boom"', "zap.then can't be 'boom', which is no row of spells. Choose from: zap"),
    ],
)
def test_content_may_use_only_the_words_that_plugins_define(tmp_path, rows, message):
    toy = Toy()
    toy.rules.content("spells", "s.toml", Spell)
    toy.rules.define(TARGETS, "self", print)
    toy.mod().define(TARGETS, "all_foes", repr)
    resources = Resources({"toy": write_files(tmp_path, {"s.toml": rows})})
    if message:
        with pytest.raises(BadFile, match=message):
            ContentLoader(resources, ()).load(toy.wirings, (), toy.build())
    else:
        assert ContentLoader(resources, ()).load(toy.wirings, (), toy.build())["spells"] == {
            "Zap": Spell(("all_foes",), "Zap")
        }
        assert TARGETS(toy.start(), "all_foes") is repr


def test_a_manifest_credits_its_author(tmp_path):
    desk = Desk(mods(tmp_path, signed='author = "The Modders"\nlicense = "MIT"\nurl = "example.org/signed"'))
    desk.shell.open_launcher()
    desk.shell.overlay("mods")
    assert all(text in desk.words() for text in ("By The Modders", "MIT", "example.org/signed"))
    desk.tree.close()


@pytest.mark.parametrize(("versions", "told"), [(">=99", "requires cardwright >=99"), ("*", "no key 'hologram'")])
def test_a_mod_for_a_later_cardwright_says_so_before_its_unknown_keys(tmp_path, versions, told):
    assert told in mods(tmp_path, new=f'hologram = 1\nrequires.cardwright = "{versions}"').plugin("new").error


def test_a_save_outlives_an_option_of_its_mod(tmp_path):
    def with_option(name):
        code = hook("systems", f"systems.of('scoundrel').option(Option('{name}', 2, ''))")
        return mods(tmp_path, tuned={"__init__.py": code})

    saved = saves.to_bytes(play(start(with_option("old"), mods=("tuned",), options={"tuned.old": 5}), "avoid"))
    session = saves.from_bytes(with_option("newer"), saved)
    assert (session.history.entries, session.match.options["tuned.newer"]) == ([(1, "avoid")], 2)


@pytest.mark.parametrize(
    ("version", "told"), [("1", "the mod tuned has changed since"), ("2", "saved with tuned 1, and tuned 2 can't read")]
)
def test_a_save_that_its_changed_mod_cannot_read_names_the_mod(tmp_path, version, told):
    def with_most(most, version):
        code = hook("systems", f"systems.of('scoundrel').option(Option('size', 2, '', maximum={most}))")
        return mods(tmp_path, tuned={"__init__.py": code, "plugin.toml": f'version = "{version}"'})

    saved = saves.to_bytes(start(with_most(50, "1"), mods=("tuned",), options={"tuned.size": 9}))
    with pytest.raises(BadFile, match=told):
        saves.from_bytes(with_most(3, version), saved)


def test_aethelgard_lines_up_four_enemies(tmp_path):
    files = {
        "plugin.toml": 'id = "horde"\ncontent.aethelgard.floors = "f.toml"',
        "f.toml": "gatehouse.rooms = [4, 1, 1]",
    }
    write_files(tmp_path / "horde", files)
    registry = registry_with(tmp_path / "horde")
    desk = Desk(registry).open(start(registry, "aethelgard", mods=("horde",)))
    bars = sorted(card.get("Plate/Health").global_rect for card in desk.table.zones["enemies"].cards)
    assert len(bars) == 4
    assert all(left.right < right.x for left, right in itertools.pairwise(bars))
    assert max(bar.bottom for bar in bars) < desk.button("End Turn").global_rect.y
    desk.tree.close()


def test_the_default_table_keeps_clear_of_a_full_tray(tmp_path):
    code = """
from cardwright import *
@move
class Bid:
    lot: str
@hookimpl
def cardwright_components(components):
    components.add(Bid)
@hookimpl
def cardwright_systems(systems):
    systems.of("auction").on(Setup, lambda match, _: match.add_zone("hand", owner=1), name="deal")
    systems.of("auction").offer(lambda match, seat: (Bid(f"lot{n}") for n in range(30)), name="bids")
@hookimpl
def cardwright_games(games):
    games.add(Game("auction", "Auction"))
"""
    registry = mods(tmp_path, bids={"__init__.py": code})
    desk = Desk(registry).open(start(registry, "auction"))
    assert desk.get("Tray").extent[1] > 80
    assert desk.table.zones["hand"].global_rect.bottom <= desk.get("Tray").global_rect.y
    desk.tree.close()


@pytest.mark.parametrize("base", ["options=(Option('max_health', 5, ''),)", "extends='scoundrel'"])
def test_a_difficulty_that_names_no_option_is_refused(tmp_path, base):
    level = "Preset('easy', '', {'max_helth': 9})"
    code = f"from cardwright import *\nrules = new_game({base}, difficulties=({level},))"
    registry = registry_with(write_files(tmp_path / "mine", {"plugin.toml": 'id = "mine"', "__init__.py": code}))
    assert "difficulty 'easy' wrongly" in (error := str(registry.plugin("mine").error)) and "'max_health'" in error

import re

from cardwright.app.fittings import node_types
from cardwright.testing import check_conformance
from support import ROOT, Desk, registry_with, start, write_files

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_rules_pages_game_conforms(tmp_path):
    files = {"plugin.toml": 'id = "high_card"', "__init__.py": blocks("rules.md", "python")[0]}
    assert check_conformance("high_card", registry=registry_with(write_files(tmp_path / "mod", files))) == 10


def test_the_scenes_pages_table_plays(tmp_path):
    files = {
        "plugin.toml": 'id = "bare"',
        "table.toml": blocks("scenes.md", "toml")[0],
        "__init__.py": "from cardwright import hookimpl\n"
        'cardwright_scenes = hookimpl(lambda scenes: scenes.table("scoundrel", "table.toml"))',
    }
    registry = registry_with(write_files(tmp_path / "mod", files))
    desk = Desk(registry).open(start(registry, mods=("bare",)))
    desk.click("Avoid room")
    assert (desk.moves, desk.get("Health").value) == (["avoid"], 20)


def test_every_node_type_and_property_is_in_the_reference():
    text = "".join((ROOT / "docs" / page).read_text() for page in ("scenes.md", "table.md"))
    names = {name for kind, cls in node_types().items() for name in (kind, *cls.properties)}
    assert {name for name in names if f"`{name}`" not in text} == set()


def test_links_lead_somewhere():
    for page in PAGES:
        for path, _, heading in (link.partition("#") for link in re.findall(r"\]\((?!http)(.*?)\)", page.read_text())):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not heading or f"# {heading}\n".replace("-", " ") in target.read_text().lower(), (page.name, heading)

import pytest

from cardwright.scene.drawing.canvas import Image
from support import ROOT, start

FOLDER = ROOT / "mods" / "frozen_crypt"


def test_it_has_no_code_and_each_asset_stands_in_for_one_of_scoundrels():
    assets = [path.relative_to(FOLDER) for path in (FOLDER / "assets").rglob("*.*")]
    assert assets and all((ROOT / "plugins" / "scoundrel" / path).exists() for path in assets)
    assert not list(FOLDER.rglob("*.py"))


@pytest.mark.parametrize("on", [True, False])
def test_the_look_changes_only_while_it_is_on(desk, registry, on):
    desk.open(start(registry, deck="10C", mods=("frozen_crypt",) * on))
    draws = [*desk.tree.draws, *desk.card("10C").face.draws]
    paths = {draw.picture.path for draw in draws if isinstance(draw.picture, Image)}
    own = {path.stem for path in paths if path.is_relative_to(FOLDER.resolve())}
    assert own == ({"backdrop", "back", "monster", "frost", "icicles"} if on else set())
    assert (desk.card("10C").view.title, desk.card("10C").view.facts["value"]) == (
        "Frost Troll" if on else "Cave Troll",
        10,
    )
    assert ("Crypt · 40" in desk.drawn(), desk.get("Avoid").look().border == "#bfeaff") == (on, on)

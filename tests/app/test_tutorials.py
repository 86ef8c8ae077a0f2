import pytest

from cardwright.authoring.checks.teaching import faults_in_teaching
from cardwright.loading.discovery.sources import installed_sources
from support import registry_with, too_small_or_off_screen, write_files

GAMES = [source.package for source in installed_sources()]


def follow(desk, game, each_step=lambda screen: None):
    desk.shell.open_game(game)
    desk.click("Tutorial")
    screen = desk.tree.scene
    while lesson := screen.lesson:
        while not screen.get("Coach").shown:
            if screen.table.at_a_pause:
                screen.table.go_on()
            desk.shell.plugins.bots.wait(0.05)
            desk.hands.wait(0.1)
        desk.tree.settle()
        each_step(screen)
        legal = [offer.text for offer in screen.table.offers if not offer.reason]
        assert all(map(lesson.accepts, legal)) and lesson.say in desk.words()
        screen.table.submit(legal[0]) if lesson.accept else desk.hands.click(screen.get("Coach/%Next"))
        desk.tree.settle()
    return screen


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_one_that_can_be_followed_on_a_phone_and_saves_nothing(desk, registry, home, game):
    def fits(screen):
        assert not [fault for fault in too_small_or_off_screen(desk.tree) if "Coach" in fault]

    desk.tree.resize((390, 844))
    screen = follow(desk, game, fits)
    assert len(desk.moves) >= 4 and not screen.get("Coach").shown and screen.table.offers == screen.connection.offers
    assert not (home / "saves").exists() and not [*faults_in_teaching(registry, registry.plugin(game))]


def test_it_is_offered_until_it_has_been_seen_and_takes_only_the_move_it_teaches(desk):
    desk.shell.open_game("scoundrel")
    assert "New to it?" in desk.words()
    desk.click("Tutorial", "Next", "Next")
    desk.hands.click(desk.card("6H"))
    assert desk.moves == [] and "do as the tutorial says" in desk.words()
    desk.hands.click(desk.card("5D"))
    assert desk.moves == ["equip 5D"]
    desk.click("Skip")
    assert "New to it?" not in desk.words() and desk.button("Tutorial")


@pytest.mark.parametrize(
    ("key", "text", "fault"),
    [
        (
            "tutorials",
            'deck = "2C"\n[[step]]\nsay = "Go"\naccept = ["drink 2C"]',
            "Step 1 of the tutorial accepts no legal",
        ),
        ("tutorials", '[[step]]\nsay = "Go"\npoint = ["rom"]', "Did you mean 'room'"),
        ("tutorials", '[[step]]\nsays = "Go"', "Did you mean 'say'"),
        ("tutorials", 'deck = "99C"\n[[step]]\nsay = "Go"', "99C"),
        ("achievements", 'a = { title = "", description = "", stats.helth = 1 }', "Did you mean 'health'"),
        ("achievements", 'a = { title = "", description = "", score = "lots" }', "an amount can't be 'lots'"),
        ("achievements", 'a = { title = "", description = "", events."scoundrel.Avod" = 1 }', "scoundrel.Avoid"),
    ],
)
def test_check_names_a_mistake_in_a_mods_file(tmp_path, key, text, fault):
    files = {"plugin.toml": f'id = "coach"\n{key}.scoundrel = "a.toml"', "a.toml": text}
    registry = registry_with(write_files(tmp_path / "coach", files))
    [found] = faults_in_teaching(registry, registry.plugin("coach"))
    assert fault in found

"""An exported site in a real Chromium. Python is slow to start there, so each test does a good deal."""

import gzip
import io
import json
import os
import shutil
import time

import numpy as np
import pytest
from filelock import FileLock
from PIL import Image

from browser import SIDEWAYS, UPRIGHT, WIDE, Tab, chromium, export, new_context, served
from cardwright.loading.files import folders
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from support import cardwright, write_files

GAMES = ["scoundrel", "match3_solitaire", "ravenstorm", "prisoner_of_war", "aethelgard"]
LATE = """
from cardwright import hookimpl
import scoundrel

try:
    import numpy
except ImportError:
    numpy = None

@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").modify(scoundrel.max_health, lambda match, most: most + 7, name="hardy")
"""


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    """A folder with the five games and a mod of the user's own in `some folder`. All workers share it."""
    shared = tmp_path_factory.getbasetemp()
    shared = (shared.parent if os.environ.get("PYTEST_XDIST_WORKER") else shared) / "site"
    with FileLock(f"{shared}.lock"):
        if not (shared / "some folder").exists():
            files = {"plugin.toml": 'id = "hardy"\nname = "Zäh"'.encode("utf-16"), "__init__.py": LATE, ".env": "KEY=1"}
            write_files(shared / "home" / "mods" / "hardy", files)
            environment = os.environ | {"CARDWRIGHT_HOME": str(shared / "home")}
            done = export(
                *GAMES,
                "expedition",
                "--mod",
                "hardy",
                "--to",
                "web",
                "--out",
                shared / "some folder",
                environment=environment,
            )
            assert done.returncode == 0, done.stderr
    return shared


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def address(top):
    with served(top) as address:
        yield f"{address}some%20folder/"


def card(name):
    return f"next(card for card in table.zones['room'].cards if card.view.name == {name!r})"


def test_scoundrel_is_played_to_its_end_by_touch_through_a_reload(browser, address, registry):
    tab = Tab(new_context(browser, UPRIGHT), f"{address}#play=scoundrel&seed=7&mods=")
    twin = Session.start(registry, MatchSetup("scoundrel", 7))
    tab.settle()
    while not twin.match.result:
        assert tab.moves == list(twin.match.legal())
        move = min((text for text in twin.match.legal() if text != "avoid"), key=lambda text: text[:5] != "fight")
        tab.tap(target := card(move.split()[1]))
        assert len(tab.played) == len(twin.history.entries)
        tab.tap(f"next((b for b in table.chooser.buttons if b.move == {move!r}), None)" if move[0] == "f" else target)
        twin.play(move)
        if len(twin.history.entries) == 2:
            assert "bare-handed" in tab.page.text_content("[role=log]") and "Health" in tab.page.text_content("#screen")
            tab.reload()
            tab.settle()
        assert tab.played == [entry.text for entry in twin.history.entries]
    tab.page.get_by_role("heading", name="Defeat").wait_for(state="attached")
    assert "Played: 1" in tab.page.text_content("#screen")
    tab.wait_for_script("!Object.keys(localStorage).some((key) => key.includes('/history/'))")  # it is archived
    tab.ask("shell.open_launcher()")
    tab.reload()
    tab.ask("shell.overlay('history') and None")
    tab.settle()
    tab.press("Replay")
    assert tab.ask("screen.connection.progress.playable") == len(twin.history.entries)
    assert tab.errors == [] and all(url.startswith((address, "blob:")) for url in tab.requests)


def test_every_game_plays_as_on_the_desktop_with_its_bots_and_looks_alike(browser, address, registry, tmp_path):
    tab = Tab(new_context(browser, WIDE), f"{address}#play=scoundrel&seed=3&mods=")
    tab.settle()
    assert cardwright("screenshot", "scoundrel", "--seed", "3", "--out", str(tmp_path / "a.png")).returncode == 0
    shots = (Image.open(file).convert("RGB") for file in (tmp_path / "a.png", io.BytesIO(tab.page.screenshot())))
    assert np.abs(np.subtract(*(np.asarray(shot, np.int16) for shot in shots))).mean() < 4
    tab.ask("shell.settings.change(speed='instant')")
    for game in GAMES[1:]:
        tab.page.goto(f"{address}#play={game}&seed=3")
        tab.wait_for(f"host.setup.game == {game!r}")
        twin = Session.start(registry, MatchSetup(game, 3), "expert")
        for _ in range(2):
            while twin.bot_to_move:
                twin.play(twin.bot_move())
            tab.wait_for_turn()
            assert tab.played == [entry.text for entry in twin.history.entries]
            tab.play(move := next(iter(twin.match.legal())))
            twin.play(move)
    tab.wait_for_turn()
    tab.page.evaluate("document.activeElement.blur()")
    tab.page.keyboard.press("h")
    tab.wait_for("table.hinted")
    assert tab.ask("table.hinted_move") == twin.bot_move("expert") and tab.errors == []


@pytest.mark.skipif(not os.environ.get("EVERY_SIZE"), reason="scripts/test-web runs it")
@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, WIDE], ids=str)
@pytest.mark.parametrize("game", [*GAMES, "expedition"])
def test_a_game_is_played_to_its_end_at_every_size(browser, address, registry, tmp_path, game, size):
    tab = Tab(new_context(browser, size), f"{address}#play={game}&seed=11&mods=")
    twin, turns = Session.start(registry, MatchSetup(game, 11), "expert"), 0

    def picture(moment):
        tab.settle()
        tab.page.screenshot(path=f"{os.environ.get('PICTURES', tmp_path)}/{game}-{size[0]}-{moment}.png")

    tab.ask("shell.settings.change(speed='instant')")
    while tab.wait_for_turn():
        while twin.bot_to_move:
            twin.play(twin.bot_move())
        assert tab.played == [entry.text for entry in twin.history.entries]
        if turns in (0, 5):
            picture(turns)
        tab.play(move := twin.bot_move("greedy"))
        twin.play(move)
        turns += 1
    tab.wait_for("layer.name == 'End'")
    picture("end")
    assert turns and tab.errors == []


SPIES = """
window.loops = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  if (this.loop) loops.push(this.buffer.duration);
  start.call(this);
};
window.pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0, 0, 0] };
navigator.getGamepads = () => [pad];
"""


@pytest.mark.long
def test_a_tutorial_music_a_controller_and_the_review(browser, address, tmp_path):
    (context := new_context(browser, UPRIGHT)).add_init_script(SPIES)
    tab = Tab(context, address)
    tab.activate("Scoundrel")
    tab.wait_for_script("loops.length === 1")
    tab.press("Learn")
    tab.wait_for_script("loops.length === 2")
    assert all(seconds > 30 for seconds in tab.page.evaluate("loops"))
    tab.press("Next")
    tab.press("Next")
    assert tab.moves == ["equip 5D"]
    tab.page.screenshot(path=f"{os.environ.get('PICTURES', tmp_path)}/tutorial.png")

    tab.page.goto(f"{address}#play=scoundrel&seed=11&mods=")
    tab.wait_for("host and host.setup.seed == 11")
    tab.ask("shell.settings.change(speed='instant')")
    for _ in range(80):
        if tab.ask("layer.name == 'End'"):
            break
        for is_down in ("true", "false"):
            tab.page.evaluate(f"pad.buttons[0].pressed = {is_down}")
            tab.page.wait_for_timeout(300)
    tab.settle()
    tab.press("Review")
    tab.page.get_by_text("These cost most").wait_for(state="attached")
    tab.settle()
    tab.page.screenshot(path=f"{os.environ.get('PICTURES', tmp_path)}/review.png")
    assert tab.errors == []


def test_saves_outlast_a_second_tab_a_new_export_and_the_network_and_travel_as_files(browser, top, registry, tmp_path):
    site = shutil.copytree(top / "some folder", tmp_path / "site")
    context = new_context(browser, UPRIGHT, permissions=["clipboard-read", "clipboard-write"])
    with served(site) as address:
        first = Tab(context, address)
        first.activate("Scoundrel")
        first.tap("layer.get('%Preset')")  # from easy to normal
        first.press("Advanced")
        first.page.get_by_label("Seed").fill("41")
        first.wait_for("screen._seed == '41'")
        first.press("Start")
        assert first.ask("table.view.stats['health']") == 27  # the mod that was exported starts switched on
        first.play("avoid")
        first.press("Menu")
        first.press("Copy link")
        assert first.page.evaluate("navigator.clipboard.readText()") == f"{address}#play=scoundrel&seed=41"
        first.page.evaluate("navigator.serviceWorker.ready")

        for name in ("index.html", "offline.js"):  # as a new export would
            text = (
                (site / name)
                .read_text("utf-8")
                .replace("<title>", "<title>New ")
                .replace('"version": "', '"version": "2')
            )
            (site / name).write_text(text, "utf-8")
            os.utime(site / name, (time.time() + 5,) * 2)
        second = Tab(context, f"{address}#play=scoundrel&seed=41")
        assert second.played == ["avoid"] and second.page.title().startswith("New ")
        first.page.bring_to_front()
        first.page.get_by_role("heading", name="gone on elsewhere").wait_for(state="attached")
        first.page.close()
        until = "async () => (await caches.keys()).map((name) => name.split(' ').at(-1).length).join() === '17'"
        while not second.page.evaluate(until):
            second.page.wait_for_timeout(200)
    second.reload()  # the server has gone
    assert second.played == ["avoid"] and second.page.title().startswith("New ")

    session = Session.start(registry, MatchSetup("ravenstorm", 9))
    session.play(next(iter(session.match.legal())))
    (tmp_path / "desktop.json").write_bytes(saves.to_bytes(session).decode().encode("utf-16"))
    second.ask("shell.open_launcher()")
    second.settle()
    with second.page.expect_file_chooser() as chooser:
        second.press("Open")
    chooser.value.set_files(tmp_path / "desktop.json")
    second.wait_for("host and host.setup.game == 'ravenstorm'")
    second.ask("screen.pause()")
    second.settle()
    with second.page.expect_download() as download:
        second.press("Save to file")
    assert saves.load(registry, download.value.path()).history.entries[:1] == session.history.entries

    second.page.goto(f"{address}#play=scoundrel&seed=x")
    second.page.get_by_text("no whole number").wait_for(state="attached")


def test_a_site_carries_licences_and_nothing_private(top):
    site = top / "some folder"
    assert all(
        name in (site / "LICENSES.txt").read_text("utf-8") for name in ("Pyodide", "msgspec", "Cinzel", "Zach Gage")
    )
    assert json.loads((site / "manifest.json").read_text())["icons"]
    everything = b"".join(gzip.decompress(file.read_bytes()) for file in (site / "data").iterdir())
    assert b"mods/hardy/plugin.toml" in everything
    for private in (b"hardy/.env", b"KEY=1", os.fsencode(top), os.fsencode(folders.PACKAGE), b"mods/merchants"):
        assert private not in everything

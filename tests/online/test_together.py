"""Browsers and a window at one table, behind the manual's proxy too. scripts/test-online plays the long matches."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError

import pytest

from browser import UPRIGHT, WIDE, Tab, chromium, new_context
from cardwright.play.online.links import read_link
from hosted import Server, free_port, seated, spectator, to_move, until
from support import ROOT, cardwright, write_files
from xserver import Program, xvfb

whole = pytest.mark.skipif(not os.environ.get("WHOLE_MATCHES"), reason="scripts/test-online runs it")
CAN_MOVE = "table and table.offers and not table.playing and not tree.overlays and not screen._stay.client.unanswered"


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def proxy(folder, port, upstream):
    """nginx with the manual's own configuration, but for its ports and its certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    text = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "online.md").read_text("utf-8"), re.S)[1]
    text = text.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8348", f":{upstream}")
    text = re.sub(r"\S+/privkey.pem", str(key), re.sub(r"\S+/fullchain.pem", str(certificate), text))
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log {folder}/access.log; {paths} {text} }}")
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            until(lambda: process.poll() is not None or (folder / "pid").exists())
            yield certificate
        finally:
            process.terminate()


def sit_down(context, link, name):
    tab = Tab(context, link)
    tab.page.get_by_label("Your name").fill(name)
    tab.wait_for(f"layer.get('%Name').text == {name!r}")
    tab.settle()
    tab.press("Take a seat")
    return tab


def picture(tab, name):
    if folder := os.environ.get("PICTURES"):
        tab.settle()
        tab.page.screenshot(path=f"{folder}/{name}.png")


def test_a_room_is_made_on_a_phone_behind_a_tls_proxy_and_outlasts_a_reload_and_a_restart(browser, registry, tmp_path):
    public = f"https://localhost:{(port := free_port())}/cards/"
    with (
        Server(tmp_path / "rooms.sqlite", "crazy_eights", "--address", public) as server,
        proxy(tmp_path, port, server.port) as certificate,
    ):
        until(lambda: is_ready(server))
        context = new_context(
            browser, UPRIGHT, ignore_https_errors=True, permissions=["clipboard-read", "clipboard-write"]
        )
        tab = Tab(context, public.rstrip("/"))
        tab.press("Play with friends")
        tab.press("Open")
        tab.page.get_by_label("Your name").fill("Zoë")
        tab.wait_for("screen._name == 'Zoë'")
        tab.press("Start")
        tab.wait_for("layer.name == 'Room'")
        tab.settle()
        tab.press("Copy link")
        picture(tab, "page-lobby")
        link = read_link(copied := tab.page.evaluate("navigator.clipboard.readText()"))
        assert copied == tab.page.url == f"{public}#join={link.key}"
        watching = cardwright("join", link.watch, "--json", SSL_CERT_FILE=str(certificate))
        assert (watching.returncode, watching.stderr) == (0, "")
        (bob,) = seated(registry, link._replace(server=server.url), "<i>Bob")
        tab.page.get_by_text("<i>Bob").wait_for(state="attached")
        tab.press("Start")

        def pass_the_turn():
            tab.wait_for(CAN_MOVE)
            while tab.page.title().startswith("Your turn"):
                moves = tab.ask("screen.connection.progress.moves")
                tab.page.click("button[data-move] >> nth=0")
                tab.wait_for(f"screen.connection.progress.moves > {moves} and not table.playing")

        pass_the_turn()
        picture(tab, "page-table")
        hand = tab.ask("[card.name for card in table.view.zones['hand_1'].cards]")
        tab.reload()
        tab.wait_for("table and table.view.to_move == 2")
        assert tab.ask("[card.name for card in table.view.zones['hand_1'].cards]") == hand and tab.errors == []
        server.restart()
        tab.page.evaluate(HIDE)
        to_move(bob)
        while bob.legal:
            bob.play()
        tab.wait_for_script("document.title.startsWith('Your turn')")
        assert all(url.startswith((public.rstrip("/"), "blob:")) for url in tab.requests)
        assert link.key not in (tmp_path / "access.log").read_text() + server.said()
        assert tab.page.request.get(f"{public}metrics").status == 403


HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_ready(server):
    with suppress(HTTPError):
        return server.get("").status == 200


def act(tab):
    """By the hint and Enter, as a player might."""
    if not tab.ask(f"bool({CAN_MOVE} or table and table.at_a_pause)"):
        return
    tab.page.evaluate("document.activeElement.blur()")
    if tab.ask("table.at_a_pause"):
        tab.page.keyboard.press("Enter")
    elif hinted := tab.ask("table.hinted_move"):
        tab.page.evaluate("text => document.querySelector(`button[data-move='${text}']`)?.click()", hinted)
    else:
        tab.page.keyboard.press("h")
    tab.page.wait_for_timeout(100)


def play_to_the_end(server, watcher, tabs, others=lambda: None):
    upsets, deadline = [(20, tabs[0].reload), (40, server.restart)], time.monotonic() + 1500
    while not watcher.result:
        assert time.monotonic() < deadline
        watcher.pump()
        if upsets and watcher.moves > upsets[0][0]:
            upsets.pop(0)[1]()
            picture(tabs[0], f"together-{watcher.playing.game}-{len(upsets)}")
        for tab in tabs:
            act(tab)
        others()
    for tab in tabs:
        until(lambda: act(tab) or tab.ask("layer.name == 'OnlineEnd'"))  # noqa: B023
        assert tab.ask("table.view.result.scores") == list(watcher.result.scores)
        assert [error for error in tab.errors if not re.search("WebSocket connection|CONNECTION_REFUSED", error)] == []
        picture(tab, f"together-{watcher.playing.game}-end-{tabs.index(tab)}")
    complaints = [line for line in server.said().splitlines() if not line.startswith("Fetching ")]  # the runtime, once
    assert not upsets and not complaints
    print(f"{watcher.moves} moves")


def two_tabs(browser, server, link):
    until(lambda: is_ready(server))
    tabs = [sit_down(new_context(browser, size), link.join, name) for size, name in ((UPRIGHT, "Ann"), (WIDE, "Bob"))]
    for tab in tabs:
        tab.ask("shell.settings.change(speed='instant')")
    return tabs


@whole
def test_two_browsers_and_a_window_finish_prisoner_of_war(browser, registry, tmp_path, camera):
    with Server(tmp_path / "rooms.sqlite", "prisoner_of_war", "spades") as server, xvfb() as display:
        link = server.open(registry, "prisoner_of_war", options={"players": "3"}, hints=True)
        tabs, watcher = two_tabs(browser, server, link), spectator(registry, link)
        write_files(tmp_path / "own", {"settings.json": '{"speed": "instant"}'})
        with Program(display, tmp_path / "own", camera, registry, ["join", link.join, "--name", "Cat"]) as window:

            def use_the_window():
                assert window.is_running()
                if watcher.turn.seats == (3,):
                    window.xdotool(
                        "key", "h", "sleep", 0.6, "key", "Return", "sleep", 0.3, "key", "Return", "sleep", 0.2
                    )

            play_to_the_end(server, watcher, tabs, use_the_window)
            window.xdotool("sleep", 3)
            window.grab().save(Path(os.environ.get("PICTURES", tmp_path), "together-window.png"))


@whole
def test_two_people_and_two_bots_finish_spades(browser, registry, tmp_path):
    with Server(tmp_path / "rooms.sqlite", "prisoner_of_war", "spades") as server:
        link = server.open(registry, "spades", seats=("human", "greedy"), hints=True)
        play_to_the_end(server, spectator(registry, link), two_tabs(browser, server, link))

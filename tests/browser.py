"""A real Chromium on an exported site, driven as a person would. The benchmarks and scripts use it too."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

UPRIGHT, SIDEWAYS, WIDE = (390, 844), (844, 390), (1280, 720)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PYTHON = """
import json
from cardwright.scene import *
from cardwright.table import *

def ask(app, code):
    shell, tree = app.shell, app.shell.tree
    screen, layer = tree.scene, tree.active_layer
    table, host = getattr(screen, "table", None), getattr(screen, "host", None)
    return json.dumps(eval(code, globals() | locals()))
ask
"""


def export(*arguments, environment=None):
    command = [sys.executable, "-m", "cardwright", "export", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment)


class _Plain(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """By a plain file server on loopback. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Plain, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a page that is closed hangs up
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield (browser := playwright.chromium.launch(executable_path=program, args=_QUIET))
        browser.close()


def new_context(browser, size=UPRIGHT, **settings):
    phone = size != WIDE
    viewport = {"width": size[0], "height": size[1]}
    return browser.new_context(viewport=viewport, has_touch=phone, is_mobile=phone, **settings)


class Tab:
    def __init__(self, context, address):
        self.page, self.errors, self.requests = context.new_page(), [], []
        self.page.set_default_timeout(90_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._devtools = context.new_cdp_session(self.page)
        self.page.goto(address)
        self.wait_until_playable()

    def wait_until_playable(self):
        self.wait_for_script("document.querySelector('#cover').hidden || problem.textContent")
        assert not self.page.text_content("#problem"), self.errors
        self.page.evaluate("code => { window.ask = cardwright.python.runPython(code) }", _PYTHON)

    def reload(self):
        self.page.reload()
        self.wait_until_playable()

    def ask(self, code):
        """The value of a Python expression in the page."""
        return json.loads(self.page.evaluate("code => ask(cardwright.app, code)", code))

    def wait_for(self, code):
        self.wait_for_script("code => JSON.parse(ask(cardwright.app, code))", f"bool({code})")

    def wait_for_script(self, script, argument=None):
        """Playwright's own way needs an eval, which a server's policy forbids."""
        deadline = time.monotonic() + 90
        while not self.page.evaluate(script, argument):
            assert time.monotonic() < deadline, (argument or script, self.errors)
            self.page.wait_for_timeout(40)

    def settle(self):
        """Until it is the player's move or the end, and a press would count."""
        self.wait_for(
            "not tree._router.queue and (not table or tree.overlays or not table.playing or table.at_a_pause)"
        )
        self.wait_for_script("!document.body.classList.contains('waiting')")  # for pictures
        self.page.wait_for_timeout(480)

    def point_of(self, node):
        x, y, width, height, across = self.ask(f"[*({node}).global_rect, tree.size[0]]")
        scale = self.page.viewport_size["width"] / across
        return (x + width / 2) * scale, (y + height / 2) * scale

    def tap(self, node):
        is_wide = self.page.viewport_size["width"] == WIDE[0]
        (self.page.mouse.click if is_wide else self.page.touchscreen.tap)(*self.point_of(node))
        self.settle()

    def press(self, text):
        self.tap(f"next(b for b in layer.below(Button) if b.shown and {text!r} in (b.text, b.name))")

    def activate(self, name):
        """A button, as a screen reader does."""
        self.page.get_by_role("button", name=name).click()
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settle()

    def touch(self, kind, point=None):
        points = [{"x": point[0], "y": point[1]}] if point else []
        self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def swipe(self, start, end):
        self.touch("Start", start)
        for step in range(1, 7):
            self.touch("Move", [first + (last - first) * step / 6 for first, last in zip(start, end, strict=True)])
            self.page.wait_for_timeout(30)
        self.touch("End")
        self.settle()

    @property
    def moves(self):
        return self.page.eval_on_selector_all("button[data-move]", "all => all.map(each => each.dataset.move)")

    @property
    def played(self):
        return self.ask("[entry.text for entry in host.session.history.entries]")

    def play(self, move):
        """By the button that a screen reader has."""
        count = len(self.played)
        self.page.click(f"button[data-move={json.dumps(move)}]")
        self.wait_for(f"len(host.session.history.entries) > {count}")

    def wait_for_turn(self):
        """Returns whether there is one. It goes on past pauses, and past what the game lays over the table."""
        while True:
            waiting = "table.at_a_pause or table.view.result or table.offers and not table.playing"
            self.wait_for(f"not table or tree.overlays or {waiting}")
            assert not self.errors, "\n".join(self.errors)
            state = self.ask("[bool(table.view.result), table.at_a_pause, bool(tree.overlays)]")
            if state[0] or not any(state):
                return not state[0]
            self.settle()
            self.page.evaluate("document.activeElement.blur()")
            self.page.keyboard.press("Enter")
            self.settle()

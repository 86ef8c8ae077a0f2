"""What the tests share: throwaway plugins, rulesets and windowless apps."""

import math
import os
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

from cardwright import Game, Match, Rules, Setup
from cardwright.app.main import assemble
from cardwright.desktop.platform import Windowless
from cardwright.desktop.storage import DISK
from cardwright.desktop.watching import Watch
from cardwright.kit import VALUES
from cardwright.loading.discovery.sources import Source, folder_sources, installed_sources
from cardwright.loading.discovery.switches import hold_back
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.play.saving.records import prepare_record
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import Wiring
from cardwright.scene import Button, Choice, Label, PointerPressed, PointerReleased, ScrollBox, Slider, TextField
from cardwright.scene.drawing.canvas import Text
from cardwright.table import Card
from cardwright.testing import Hands

ROOT = Path(__file__).parent.parent
TEST_PLUGINS = ROOT / "tests" / "plugins"
EXAMPLE_DECK = "10C 8D 9S 10S 5H 7H 2C"


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
    return folder


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, bytes) else textwrap.dedent(content))
    return path


def watching(folder):
    """A registry of Scoundrel and one mods folder, which it reads again when refreshed."""

    def find():
        return hold_back([*(s for s in installed_sources() if s.package == "scoundrel"), *folder_sources([folder])])

    return Registry(find(), find)


def registry_with(*folders):
    """The bundled games, the tests' throwaway ones, and the plugins in `folders`."""
    return Registry([*installed_sources(), *folder_sources([TEST_PLUGINS]), *map(Source, folders)])


def start(registry, game="scoundrel", deck="", seed=1, **details):
    return Session.start(registry, MatchSetup(game, seed, deck=tuple(deck.split()), **details))


def play(session, *moves):
    for text in moves:
        session.play(text)
    return session


class Toy:
    """A ruleset wired in a test. `toy.rules` is its own plugin's; `toy.mod()` adds another."""

    def __init__(self, *values, seats=1, **game):
        self.game, self.values = Game("toy", "Toy", seats=seats, **game), values
        self.wirings = []
        self.rules = self.mod("toy")

    def mod(self, name="mod"):
        self.wirings.append(Wiring(name))
        return Rules(self.wirings[-1])

    def setup(self, system):
        self.rules.on(Setup, system)

    def build(self):
        return Ruleset.build(self.game, self.wirings, {cls: f"toy.{cls.__name__}" for cls in (*VALUES, *self.values)})

    def start(self, **details):
        return Match.start(self.build(), **details)


def add_record(session):
    return prepare_record(DISK, session)()


class WatchAtOnce(Watch):
    """A test's frames pass faster than the system reports a change."""

    changes = Watch.catch_up


class Desk(Windowless):
    """The whole app on a tree with no window, worked through input events."""

    attended, watch = True, WatchAtOnce

    def __init__(self, registry, instant=True, dev=False):
        self.sounds, self.folders, self.has_quit = [], [], False
        self.shell = assemble(registry, self, dev=dev)
        self.tree, self.hands = self.shell.tree, Hands(self.shell.tree)
        if instant:
            self.shell.settings.current.speed, self.tree.speed = "instant", math.inf

    def apply(self, settings):
        self.applied = settings

    def play_sound(self, path, volume):
        self.sounds.append(path.stem)

    def show_folder(self, folder):
        self.folders.append(folder)

    def copy(self, text):
        self.clipboard = text

    def quit(self):
        self.has_quit = True

    def open(self, session):
        self.shell.open_match(Host(session))
        self.tree.settle()
        return self

    @property
    def table(self):
        return self.tree.scene.table

    @property
    def session(self):
        return self.tree.scene.host.session

    @property
    def moves(self):
        return [entry.text for entry in self.session.history.entries]

    def get(self, name):
        """A control that a set-up screen has folded away is unfolded first."""
        node = self.tree.active_layer.get(f"%{name}")
        if node.parent.name == "FormRow" and not node.parent.visible:
            return self.click("Advanced").get(name)
        return node

    def card(self, name):
        return next(card for card in self.table.below(Card) if card.view and card.view.name == name)

    def button(self, text):
        return next(b for b in self.tree.active_layer.below(Button) if b.text == text and b.shown)

    def click(self, *names):
        """Buttons by their text, or any node by `%Name`."""
        for name in names:
            self.hands.click(self.get(name[1:]) if name.startswith("%") else self.button(name))
        return self

    def double_click(self, node):
        point = self.hands.hover(node)
        self.hands.wait(0.5)
        self.hands.send(*[PointerPressed(point), PointerReleased(point)] * 2)

    def words(self):
        """All the text of the top layer's labels."""
        self.tree.frame(0)
        return "\n".join(label.text for label in self.tree.active_layer.below(Label) if label.shown)

    def drawn(self):
        self.tree.frame(0)
        return [draw.picture.text for draw in self.tree.draws if isinstance(draw.picture, Text)]


def too_small_or_off_screen(tree):
    found, screen = [], tree.root.rect.grown(1)
    for node in tree.active_layer.walk():
        if isinstance(node, Button | Choice | Slider | TextField) and node.shown and node.touch_size:
            rect, scrolls = node.global_rect, any(isinstance(above, ScrollBox) for above in node.lineage())
            if min(rect.width, rect.height) * tree.scale < 44:
                found.append(f"{node.path} is small")
            if rect.x < screen.x or rect.right > screen.right or (not scrolls and rect.bottom > screen.bottom):
                found.append(f"{node.path} is off the screen")
    for picture, _, (a, b, *_), *_ in tree.draws:
        if isinstance(picture, Text) and picture.size * math.hypot(a, b) * tree.scale < 11.95:
            found.append(f"'{picture.text}' is small")
    return found


def cardwright(*arguments, lines=None, python=sys.executable, cwd=None, **environment):
    """Run the real command, with no display unless one is given. Wine must keep its own."""
    env = {key: value for key, value in os.environ.items() if key != "DISPLAY" or os.name == "nt"} | environment
    typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines or ()).encode()
    command = [python, "-m", "cardwright", *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, env=env, cwd=cwd, timeout=120)
    out, errors = (data.decode().replace(os.linesep, "\n") for data in (done.stdout, done.stderr))
    return subprocess.CompletedProcess(command, done.returncode, out, errors)

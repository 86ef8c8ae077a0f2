"""A seeded monkey that works the whole app through input events, with time passing between them."""

import math
import random
from collections import Counter, deque
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

from cardwright.app.screens import winnable
from cardwright.app.screens.match import MatchScreen
from cardwright.app.screens.reloading import reload
from cardwright.app.screens.replay import ReplayScreen
from cardwright.app.screens.saved_games import continue_game
from cardwright.app.screens.setup import SetupScreen
from cardwright.app.shell.dialogs import Dialogs
from cardwright.bots import greedy
from cardwright.bots import random as at_random
from cardwright.bots.decision import decide
from cardwright.desktop import bot_process
from cardwright.desktop.storage import DISK
from cardwright.errors import BadCall, CardwrightError, PluginFault
from cardwright.lab.winnable import find_winnable
from cardwright.loading.discovery.switches import switch
from cardwright.play.hosting.host import Host
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.views.viewer import offers_to, view_of
from cardwright.scene import events
from cardwright.scene.input.pointer import OUTSIDE
from cardwright.scene.nodes.text_field import TextField
from cardwright.table import Card
from cardwright.table.nodes.controls import MoveButton
from cardwright.table.picking.selection import Selection
from support import Desk

KEYS = [
    *("enter", "space", "left", "right", "up", "down", "tab") * 3,
    *("escape", "shift+tab", "z", "y", "h", "i", "l", "r", "f11", "f12", "home", "end", "pageup", "pagedown"),
    *("backspace", "delete", "ctrl+a", "a", "d", "w", "s", "e", "m", "1", "2", "3", "9"),
]
TEXTS = ["0", "1", "7", "-3", "40", "999999999", "1-5", "1e9", "nan", " ", "é𝄞", "²", "x:y", "[0, 0]", "true", "\n"]
SIZES = [(960, 540), (1280, 720), (1920, 1080), (960, 1200), (3440, 600), (1001, 777)]
_LAST_INPUTS = 25


class Monkey:
    """It roams freely, but is drawn back to `game`, and often makes a legal move by the clicks that a player would."""

    def __init__(self, desk, seed, game, drops=()):
        self.desk, self.shell, self.tree, self.game, self.drops = desk, desk.shell, desk.tree, game, drops
        self.seed, self.chance = seed, random.Random(f"{game}/{seed}")
        self.inputs, self.seen = deque(maxlen=_LAST_INPUTS), Counter()
        self._away = 0
        self._habits = {
            self.make_a_move: 30,
            self.click_a_control: 16,
            self.press_a_key: 16,
            self.drag: 10,
            self.wait: 8,
            self.click_anywhere: 4,
            self.hover: 4,
            self.type: 3,
            self.scroll: 2,
            self.stray: 2,
            self.resize: 1,
            self.rest: 4,
            self.wander: 2,
        }

    def run(self, actions):
        try:
            for _ in range(actions):
                self.come_back()
                self.chance.choices(list(self._habits), self._habits.values())[0]()
                self.pass_time(self.chance.choice((0, 0.02, 0.1, 0.3)))
                self.seen[type(self.tree.active_layer).__name__] += 1
                self.check()
            self.rest()
        except Exception as error:
            error.add_note(f"The monkey with seed {self.seed} on {self.game} last sent:\n  " + "\n  ".join(self.inputs))
            raise

    # Inputs

    def send(self, *inputs):
        for event in inputs:
            over = self.tree.pointer.node_at(event.position) if isinstance(event, events.PointerEvent) else None
            self.inputs.append(f"{self.tree.time:.2f}s {event} {over.path if over else ''}")
            self.tree.send(event)
            if self.chance.random() < 0.6:  # or else it shares a frame with the next
                self.frame(self.chance.choice((0, 0.016, 0.05)))

    def frame(self, seconds):
        before = self.tree.scene
        made = len(before.host.session.history.entries) if isinstance(before, MatchScreen) else None
        self.tree.jobs.deadline = self.chance.choice((0, math.inf))  # a late frame puts work off
        self.tree.frame(seconds)
        if made is not None and before.host.session.setup.game == self.game:
            self.seen["moves"] += len(before.host.session.history.entries) > made

    def pass_time(self, seconds):
        self.frame(0)
        for _ in range(math.ceil(seconds / 0.1)):
            self.frame(min(seconds, 0.1))

    def anywhere(self):
        return tuple(round(self.chance.uniform(-20, side + 20)) for side in self.tree.size)

    def point_on(self, node):
        try:
            return self.desk.hands.point_on(node) if node and not node.freed else self.anywhere()
        except LookupError:
            return self.anywhere()

    def controls(self):
        nodes = (node for node in self.tree.root.walk() if node.catches_pointer or node.focusable)
        return [node for node in nodes if node.shown and self.tree.is_active(node)]

    def control(self, wanted=lambda node: node.focusable):
        controls = self.controls()
        return self.chance.choice([node for node in controls if wanted(node)] or controls or [None])

    def click(self, point, button="left"):
        pressed, released = events.PointerPressed(point, button), events.PointerReleased(point, button)
        self.send(events.PointerMoved(point), *(pressed, released) * (1 + (self.chance.random() < 0.1)))

    def press(self, key):
        self.send(events.KeyPressed(key), events.KeyReleased(key))

    # Habits

    def click_a_control(self):
        self.click(self.point_on(self.control()), self.chance.choice(["left"] * 8 + ["right", "middle"]))

    def click_anywhere(self):
        self.click(self.anywhere(), self.chance.choice(("left", "right")))

    def hover(self):
        self.send(events.PointerMoved(self.point_on(self.control(lambda node: node.tooltip or node.focusable))))
        self.pass_time(self.chance.choice((0, 0.6)))

    def press_a_key(self):
        self.press(self.chance.choice(KEYS))

    def type(self):
        field = self.control(lambda node: isinstance(node, TextField))
        if isinstance(field, TextField):
            self.click(self.point_on(field))
        self.fill_in(field)

    def fill_in(self, field):
        if isinstance(field, TextField) and self.chance.random() < 0.7:
            for key in ("end", *["backspace"] * min(len(field.text), 16)):
                self.press(key)
        self.send(events.TextTyped(self.chance.choice([*TEXTS, getattr(self.desk, "clipboard", "")])))
        self.press(self.chance.choice(("enter", "enter", "tab", "left")))

    def scroll(self):
        self.send(events.Scrolled(self.point_on(self.control()), (0, self.chance.choice((-30, -3, -0.2, 1, 30)))))

    def resize(self):
        size = self.chance.choice(SIZES)
        self.inputs.append(f"resize to {size}")
        self.tree.resize(size)

    def wait(self):
        self.pass_time(self.chance.choice((0.2, 0.5, 1)))

    def stray(self):
        """What a real window sends now and then: half a click, half a key, a lost focus, a dropped file."""
        point, key = self.point_on(self.control()), self.chance.choice(KEYS)
        strays = [events.PointerPressed(point), events.PointerReleased(point), events.PointerMoved(OUTSIDE)]
        strays += [events.KeyPressed(key), events.KeyReleased(key), events.Interrupted()]
        self.send(self.chance.choice([*strays, *(events.FilesDropped((path,)) for path in self.drops)]))

    def drag(self):
        start = self.point_on(self.control(lambda node: isinstance(node, Card) and node.glow))
        self.send(events.PointerMoved(start), events.PointerPressed(start), events.PointerMoved(self.anywhere()))
        self.frame(0.02)
        if self.chance.random() < 0.3:
            self.chance.choice((self.press_a_key, self.resize, self.wait, self.stray, self.scroll))()
        targets = [node for node in self.tree.root.walk() if getattr(node, "glow", "") == "target"]
        end = self.chance.choice(targets).global_rect.center if targets else self.point_on(self.control())
        self.send(events.PointerMoved(end), events.PointerReleased(end))

    def make_a_move(self):
        """Pick a legal move's parts where they lie; or else do what the screen suggests."""
        table = getattr(self.tree.active_layer, "table", None)
        legal = [offer for offer in table.offers if not offer.reason] if table else []
        if not legal:
            self.click(self.point_on(self.control(lambda node: node.autofocus or node.style == "primary")))
            return
        offer = self.chance.choice(legal)
        for pick in (*table.ways(offer)[0], None):
            if table.freed or offer not in table.offers:
                return
            buttons = [button for button in table.below(MoveButton) if button.offer == offer and button.shown]
            buttons += [zone for zone in table.zones.values() if zone.move == offer.text]
            if node := buttons[0] if buttons else pick and Selection(table, table.chooser).node_for(pick):
                self.click(self.point_on(node))
                self.pass_time(self.chance.choice((0, 0.3)))

    def wander(self):
        """Go where chance alone would seldom lead."""
        shell, session = self.shell, self.session
        errands = ["mods", "settings", "records", "set-up", "replay", "continue", *["another match"] * 5]
        errand = self.chance.choice(errands + ["inspector"] * 6 * shell.dev)
        self.inputs.append(f"go to {errand}")
        if errand == "replay" and session:
            shell.open_replay(ReplayHost(Replay(session)), partial(shell.open_match, Host(session)))
        elif errand == "another match" and self.game in shell.registry.games and shell.registry.games[self.game].seats:
            shell.open_match(Host(any_match(shell.registry, self.game, self.chance)))
            self.inputs.append(f"{self.session.setup}, {len(self.session.history.entries)} moves in")
        elif errand == "continue" and session:
            shell.open_launcher()
            continue_game(shell, session.setup.game)
        elif errand == "set-up" and self.game in shell.registry.games:
            shell.open_game(self.game)
        elif errand == "inspector":
            self.inspect()
        elif errand in ("mods", "settings", "records"):
            shell.open_launcher()
            shell.overlay(errand)

    def inspect(self):
        """An edited property may rightly put a table at odds with its match, so the screen is then opened afresh."""
        inspector = self.shell.get("/Dev/Inspector")
        if not inspector.visible:
            self.press("f12")
            self.frame(0)
        for _ in range(12):
            node = self.control(lambda node: node.focusable and inspector in node.lineage())
            self.click(self.point_on(node))
            if isinstance(node, TextField):
                self.fill_in(node)
            self.pass_time(0.1)
            self.seen["Inspector"] += inspector.visible
        if inspector.visible:
            inspector.toggle()
        if session := self.session:
            self.shell.open_match(Host(session))
        else:
            self.shell.open_launcher()

    def come_back(self):
        """After a while elsewhere, leave the menus, or open the game as the launcher would."""
        playing = self.shell.game_without_match or isinstance(self.tree.scene, MatchScreen)
        self._away = 0 if playing and self.shell.last_game == self.game and not self.tree.overlays else self._away + 1
        if self.chance.random() > (self._away - 4) / 60:
            return
        self.inputs.append("come back")
        if self.shell.settings.current.keys and self.chance.random() < 0.3:
            self.shell.settings.change(keys={})
        if self.tree.overlays:
            self.chance.choice((partial(self.press, "escape"), self.make_a_move))()
        elif self.game not in self.shell.registry.games:
            for plugin in self.shell.registry.plugins:
                switch(plugin.id, plugin.source, on=True)
            reload(self.shell)
        else:
            if self.tree.scene.data.get("problem", "no set-up screen") or self.shell.last_game != self.game:
                self.shell.open_game(self.game)
            if isinstance(self.tree.scene, SetupScreen) and self.chance.random() < 0.7:
                self.tree.scene.start()

    def rest(self):
        """Let go of everything and wait: the table must come to rest, with each card in its place."""
        self.inputs.append("rest")
        self.send(events.Interrupted())
        for _ in range(30):
            self.pass_time(0.1)
            if not self.tree.moving:
                self.check(at_rest=True)
                return

    @property
    def session(self):
        return self.tree.scene.host.session if isinstance(self.tree.scene, MatchScreen) else None

    # What must hold

    def check(self, at_rest=False):
        screen = self.tree.scene
        if not isinstance(screen, MatchScreen | ReplayScreen) or screen.table.playing:
            return
        table, playing = screen.table, isinstance(screen, MatchScreen)
        if playing and table.view.seat != screen.viewer:
            assert self.tree.overlays, "the table is turned to another seat, with no curtain over it"
            return
        match = screen.host.session.match if playing else screen.host.replay.match
        view = view_of(match, screen.viewer, open_cards=not playing and screen.open_cards)
        assert table.view == view, "the table's view is not the match's"
        for name, zone in table.zones.items():
            assert tuple(card.view for card in zone.cards) == view.zones[name].cards, f"other cards lie in {name}"
        if type(screen) is MatchScreen and screen.viewer in screen.host.session.people:  # a tutorial offers fewer
            assert table.offers == offers_to(screen.host.session.match, screen.viewer), "the table offers other moves"
        self.seen["checks"] += 1
        if at_rest and not self.tree.overlays:
            self._check_cards_lie_still(table)
            if playing:
                self._check_play_goes_on(screen)

    def _check_cards_lie_still(self, table):
        for zone in table.zones.values():
            for card in zone.cards:
                assert not card.dragged, f"{card.path} is stuck to the pointer"
                assert card.turn == card.view.face_up, f"{card.path} shows its wrong side"
                assert not zone.shown or math.dist(card.position, card.spot.offset) < 1, f"{card.path} is astray"
            assert {card for card in zone.children if isinstance(card, Card)} == set(zone.cards), "a card is left over"

    def _check_play_goes_on(self, screen):
        session = screen.host.session
        assert not session.stalled
        if session.match.to_move not in (None, screen.viewer) or session.bot_to_move:
            assert self.tree.next_frame_in() is not None, "nobody is going to move"
        if session.people and not session.match.result and type(screen) is MatchScreen and not self.shell.editor:
            DISK.flush()
            saved = saves.read(self.shell.autosaver.next_slot(session.shelf).path)
            assert saved.moves == session.history.entries, "the autosave is behind the match"


def any_match(registry, game, chance):
    """With any mods, preset and seats, options at their ends, and often well under way."""
    mods = tuple(mod.id for mod in registry.mods_for(game) if chance.random() < 0.5)
    ruleset = registry.ruleset(game, mods)
    preset, options = chance.choice([None, *ruleset.presets]), {}
    for name, option in ruleset.options.items():
        ends = (True, False) if isinstance(option.default, bool) else (option.minimum, option.maximum or 99)
        if chance.random() < 0.3:
            options[name] = chance.choice(option.choices or ends)
    count = ruleset.seat_count(ruleset.resolve_options(preset, options))
    seats = tuple(chance.choice(("human", "human", "human", "random")) for _ in range(count))
    try:
        session = Session.start(registry, MatchSetup(game, chance.randrange(10**6), preset, options, seats, (), mods))
    except BadCall:  # options that don't go together
        return any_match(registry, game, chance)
    for number in range(chance.choice((0, 10, 30, 90))):
        move = decide("greedy", greedy if len(session.match.legal()) < 20 else at_random, session.match, 0, number)
        with session.match.copy() as ahead:
            ahead.play(move)
            if ahead.result:
                break
        session.play(move)
    return session


class _BotProcess(bot_process.BotProcess):
    """Thinks in this process, so that a seed decides when each answer comes."""

    def submit(self, job, *arguments):
        self.thinking, self._job, self._polls = True, (job, arguments), self.chance.randrange(6)

    def answer(self, wait=0):
        self._polls = getattr(self, "_polls", 0) - 1
        if not self.thinking or self._polls >= 0:
            return None
        self.thinking, (job, arguments) = False, self._job
        try:
            return job(self.shell.registry, *arguments)
        except CardwrightError as error:
            raise PluginFault(str(error)) from error


@contextmanager
def monkey(registry, seed, game, *, dev=False, drops=()):
    """Bots are quick and shallow here, and a fault that the shell would only report is raised."""
    chance, report, bot_move = random.Random(seed), Dialogs.report, Session.bot_move

    def strict_report(dialogs, title, error, choices=None):
        if isinstance(error, PluginFault):
            raise error
        report(dialogs, title, error, choices)

    with (
        patch.object(Desk, "bots", _BotProcess),
        patch("secrets.randbelow", chance.randrange),
        patch.object(Dialogs, "report", strict_report),
        patch.object(Session, "bot_move", lambda session, name="": bot_move(session, "random")),
        patch.object(winnable, "find_winnable", lambda registry, setup: find_winnable(registry, setup, 300)),
    ):
        random.seed(seed)
        desk = Desk(registry, instant=False, dev=dev)
        _BotProcess.shell, _BotProcess.chance, desk.shell.watch = desk.shell, chance, None
        try:
            desk.shell.open_launcher()
            yield Monkey(desk, seed, game, drops)
        finally:
            desk.tree.close()

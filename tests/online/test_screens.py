"""The app's online screens, with no window, against a real server."""

import os
import random

import pytest

from cardwright.app.online.entering import follow
from cardwright.loading.registry import Registry
from cardwright.play.online.links import Link, read_link
from cardwright.play.session import Session
from cardwright.protocol import rooms
from cardwright.protocol.setup import MatchSetup
from hosted import Server, play_on, playing, seated, to_move, until
from support import Desk, too_small_or_off_screen


@pytest.fixture(scope="module")
def server(registry, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("database") / "rooms.sqlite", messages=[10**6, 1]) as server:
        yield server


class Online(Desk):
    title = ""

    def call_back(self, words):
        self.title = words

    def browse(self, address):
        self.browsed = address

    def pump(self):
        self.tree.frame(0.05)

    def wait_for(self, words, *others):
        until(lambda: words in " ".join(self.drawn()), self, *others)

    @property
    def client(self):
        return self.shell.get("Stay").client


@pytest.fixture
def desk(registry, camera):
    def look(name):
        """At each size. With PICTURES set to a folder, it saves them."""
        for size in ((390, 660), (750, 390), (1280, 720)):
            desk.tree.resize(size)
            for _ in range(20):
                desk.pump()
            assert size[0] > 1000 or too_small_or_off_screen(desk.tree) == []
            if folder := os.environ.get("PICTURES"):
                camera.capture(desk.tree.draws, size, desk.tree.layout).save(f"{folder}/{name}-{size[0]}.png")

    desk = Online(registry)
    desk.look = look
    desk.shell.open_launcher()
    yield desk
    desk.tree.close()


def test_from_the_launcher_to_a_match_on_the_window_s_own_server_and_back_after_closing(desk, registry):
    desk.hands.hover(desk.get("prisoner_of_war"))
    desk.hands.wait(1)
    desk.look("launcher")
    desk.click("Play with friends", "Open a room for Prisoner of War", "Open the room")
    assert "Type your name first." in desk.words()
    desk.hands.type("Ann {x}")
    desk.look("setup")
    desk.click("Open the room")
    assert desk.shell.own_server is None and "listen on your network" in desk.words()
    desk.click("Only this computer")
    desk.wait_for("Waiting for 1 more")
    desk.look("lobby")
    desk.click("Copy link")
    assert desk.clipboard.startswith("http://127.0.0.1:") and desk.client.link.token not in desk.clipboard
    (bob,) = seated(registry, read_link(desk.clipboard), "<b>Bob</b>")
    desk.wait_for("<b>Bob</b>")
    desk.click("Start")
    desk.wait_for("Your move", bob)
    assert desk.title == "Your turn" and not desk.get("Hint").visible
    desk.table.submit("pick 1")
    desk.wait_for("<b>Bob</b> to move", bob)
    bob.say(rooms.Emote(1))
    desk.wait_for("<b>Bob</b>: Well played!")
    desk.look("table")
    assert desk.title == ""

    desk.click("%Menu", "Leave", "Keep my seat")
    desk.shell.own_server.close()
    again = Online(registry)
    again.shell.open_launcher()
    again.click("Play with friends")
    again.hands.click(again.get("Rooms").children[0])
    again.click("Only this computer")
    until(lambda: again.tree.scene.name == "OnlineMatch", again)
    assert (again.client.lobby.you, again.client.connection.progress.moves) == (1, 1)
    again.tree.close()


def test_a_friend_joins_by_a_link_plays_to_the_end_and_has_the_replay_and_a_rematch(desk, registry, server):
    link = server.open(registry, "crazy_eights", seats=("human", "human"), clock=600)
    (ann,) = seated(registry, link, "Ann")
    desk.click("Play with friends", "%Link")
    desk.hands.type("nonsense")
    desk.click("Join")
    assert "not a whole link" in desk.words()
    desk.look("friends")
    desk.get("Link").text = f" <{link.join}>"
    desk.click("Join")
    desk.wait_for("Your name")
    desk.look("name")
    desk.click("%Name").hands.type("Bob")
    desk.click("Take a seat")
    desk.wait_for("Ann to move · ", ann)
    server.restart()
    assert not to_move(ann).play()
    until(lambda: desk.client.connection.progress.moves == 1, desk)
    desk.click("%Emote").look("emotes")
    desk.click("Hello!")
    until(lambda: ann.last(rooms.Emoted), ann)
    desk.click("%Menu").look("room")
    desk.click("Leave", "Concede")
    desk.wait_for("Defeat", ann)
    assert "Bob conceded." in desk.words()
    desk.look("end")
    desk.click("Replay")
    until(lambda: desk.tree.scene.name == "Replay", desk)
    desk.hands.press("escape")
    desk.wait_for("Defeat")
    desk.click("Rematch").wait_for("Waiting for Ann.")
    ann.say(rooms.Start(2))
    until(lambda: desk.tree.active_layer.name == "OnlineMatch" and not desk.table.view.result, desk)
    ann.say(rooms.Fill(2, "random", "Bob"))
    desk.wait_for("Your seat has been given up.")
    desk.click("Watch").wait_for("Watching")


def test_a_client_with_other_plugins_takes_no_seat_and_offers_the_browser(server, registry):
    link, bare = server.open(registry, "shed"), Online(Registry.discover(mods=False))
    follow(bare.shell, link, "Ann")
    bare.wait_for("This game differs")
    assert "It has shed, which is missing here." in bare.words()
    assert bare.click("Play in the browser").browsed == link.join
    assert seated(registry, link, "Bob")[0].lobby.you == 1
    bare.tree.close()


@pytest.mark.parametrize("game", ["ravenstorm", "prisoner_of_war", "aethelgard", "match3_solitaire", "spades", "wilds"])
def test_a_spectator_s_table_follows_a_match(desk, registry, server, game):
    link = server.open(registry, game, seats=("human",))
    players = playing(registry, link, *"ABCD"[: len(Session.start(registry, MatchSetup(game)).setup.seats)])
    follow(desk.shell, Link(server.url, rooms.watch_key(link.key), watches=True))
    desk.wait_for("Watching")
    for _ in range(4):
        play_on(players, random.Random(1), 4)
        until(lambda: desk.client.connection.progress.moves == players[0].moves and not desk.table.playing, desk)
        assert desk.table.view == desk.client.connection.view and not desk.table.offers
    desk.look(f"watching-{game}")

"""Plugins that fail, clients that misbehave, and rules that change under a stored match."""

import random
import shutil
import socket
import sqlite3
import time
from contextlib import closing
from urllib.error import HTTPError

import msgspec
import pytest

from cardwright.loading.registry import Registry
from cardwright.play.online.client import Mismatch, Shut
from cardwright.protocol import messages, rooms
from cardwright.server.databases import database_at
from hosted import Server, play_on, playing, seated, spectator, to_move, until
from support import ROOT, cardwright

UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
UPGRADE["Sec-WebSocket-Key"] = "A" * 22 + "=="


def handshake(server, **headers):
    """A bare socket, and the status that it got."""
    bare = socket.socket()
    bare.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    bare.settimeout(30)
    bare.connect(("127.0.0.1", server.port))
    lines = (f"{name}: {value}" for name, value in ({"Host": f"127.0.0.1:{server.port}"} | UPGRADE | headers).items())
    bare.sendall("\r\n".join(["GET /socket HTTP/1.1", *lines, "", ""]).encode())
    return bare, int(bare.recv(12).split()[1])


def status(server, **headers):
    bare, code = handshake(server, **headers)
    bare.close()
    return code


def frame(message):
    data = msgspec.json.encode(message)
    return bytes([0x81, 0x80 | len(data), 0, 0, 0, 0]) + data


def test_a_mod_that_raises_or_hangs_and_a_slow_bot_cost_only_their_own_match(registry, new_database):
    with Server(new_database(), rules_seconds=1.5, bot_seconds=6, rest_seconds=1) as server:
        waiting = [playing(registry, server.open(registry, "faulty", seats=("sleepy", "human")), "A")[0] for _ in "123"]
        ann, bob = playing(registry, server.open(registry, "faulty"), "Ann", "Bob")
        (other,) = playing(registry, server.open(registry, "faulty", seats=("human", "passing")), "Cat")
        assert "fault" in ann.play("do raise") and "QS" not in "".join(ann.bytes + bob.bytes) and "QS" in server.said()
        assert ann.play("do spin") and until(lambda: "held up" in bob.lobby.notice, bob)
        assert not other.play("do pass") and not to_move(other).play("do win")
        until(lambda: not ann.lobby.notice and ann.legal, ann)
        assert not ann.play("do pass") and ann.moves == 1

        stuck = waiting[0]
        until(lambda: "held up" in stuck.lobby.notice, stuck)
        stuck.say(rooms.Fill(1, "passing", ""))
        assert not to_move(stuck).play("do win") and "sleepy took more" in server.said()
        server.process.terminate()
        assert server.process.wait(20) == 0


def test_limits_give_quick_refusals(registry, tmp_path):
    limits = {"rooms": 2, "sockets_an_address": 1, "spectators": 1, "messages": [30, 1], "greeting_seconds": 1.5}
    with Server(tmp_path / "a.sqlite", sockets=6, **limits) as server:
        link = server.open(registry, "faulty")
        server.open(registry, "faulty")
        with pytest.raises(Shut, match="all the rooms"):
            server.open(registry, "faulty")
        (ann,), _ = seated(registry, link, "Ann"), spectator(registry, link)
        with pytest.raises(Shut, match="1 spectators"):
            spectator(registry, link)
        for _ in range(40):
            ann.say(rooms.Ping())
        assert "a second" in until(lambda: ann.last(rooms.Farewell), ann).reason
        assert ann.ask(until(lambda: not ann.trouble and rooms.Ping(), ann), rooms.Pong)

        until(lambda: server.metric("cardwright_sockets") == 2)
        tried = [handshake(server, **{"X-Forwarded-For": "203.0.113.9"}) for _ in "12"]
        tried += [handshake(server) for _ in "1234"]
        assert [code for _, code in tried] == [101, 503, 101, 101, 101, 503]
        until(lambda: server.metric("cardwright_sockets") == 2)  # those that sent no greeting
        for bare, _ in tried:
            bare.close()


def test_a_client_that_reads_slowly_is_dropped_and_the_rest_play_on(registry, tmp_path):
    with Server(tmp_path / "a.sqlite", backlog_bytes=200_000, messages=[10**6, 1]) as server:
        link = server.open(registry, "crazy_eights", seats=("human", "human"))
        ann, bob = playing(registry, link, "Ann", "Bob")
        play_on([ann, bob], random.Random(1), 5)
        slow, _ = handshake(server)
        with closing(slow):
            slow.sendall(frame(rooms.Enter(link.key, bob.link.token)))
            until(lambda: server.metric("cardwright_sockets") == 3)
            with pytest.raises(ConnectionError):
                for _ in range(500):
                    slow.sendall(frame(messages.AskLog()) * 1000)
                    time.sleep(0.01)
        until(lambda: server.metric("cardwright_sockets") == 2)
        play_on([ann, bob], random.Random(1), 2)
        assert playing(registry, bob.link, "")[0].connection.view == bob.connection.view


def test_other_pages_and_names_are_refused(server):
    own = server.url.rstrip("/")
    origins = (own, "http://example.org", "null", f"{own}1", "")
    assert [status(server, Origin=origin) for origin in origins] == [101, 403, 403, 403, 403]
    assert status(server, Host="example.org", Origin="http://example.org") == 421
    headers = server.get("health").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"] and headers["Referrer-Policy"] == "no-referrer"
    for path in ("rooms", "%2e%2e/etc/passwd"):
        with pytest.raises(HTTPError, match="404"):
            server.get(path)


def test_abandoned_rooms_expire_and_their_finished_matches_are_kept(registry, new_database, tmp_path):
    database = new_database()
    with Server(database) as server:
        links = [server.open(registry, "faulty") for _ in "123"]
        playing(registry, links[1], "Ann", "Bob")[0].play("do win")
        kept, _ = playing(registry, links[2], "Ann", "Bob")
        server.kill()
        with closing(database_at(str(database)).connect()) as connection:
            connection.execute("UPDATE events SET time = time - 3 * 86400")
            connection.execute("UPDATE events SET time = 0 WHERE room IN (SELECT room FROM saves WHERE ended > 0)")
            connection.commit()
        server.start()
        for link in links[:2]:
            with pytest.raises(Shut, match="no such room"):
                spectator(registry, link)
        assert playing(registry, kept.link, "")
    assert cardwright("collect", "--database", database, "--out", tmp_path / "out").stdout.startswith("1 in ")


def test_a_match_under_changed_rules_goes_on_or_says_why_not(new_database, home):
    mod = shutil.copytree(ROOT / "tests/online/plugins/faulty", home / "mods" / "faulty")
    code = (mod / "__init__.py").read_text()

    def change(text):
        server.kill()
        (mod / "__init__.py").write_text(text)
        server.start()

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("CARDWRIGHT_MODS", raising=False)
        registry = Registry.discover(trusting=True)
        with Server(new_database()) as server:
            ann, bob = playing(registry, server.open(registry, "faulty"), "Ann", "Bob")
            ann.play("do pass")
            server.kill()
            (mod / "__init__.py").write_text(code.replace('("pass", "raise"', '("raise"'))
            server.start()
            (held,) = seated(registry, bob.link, "")
            assert "move 1 no longer holds" in held.lobby.notice and not held.connection
            (mod / "__init__.py").write_text(code)
            with pytest.raises(Mismatch, match="Its faulty differs"):
                seated(registry, bob.link, "")
            change(code + "# edited\n")
            assert not playing(registry, bob.link, "")[0].play("do win")
            change("raise ImportError")
            with pytest.raises(Shut, match="no longer has"):
                seated(registry, bob.link, "")


def test_a_database_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database at all, but long enough to be read as one.")
    with closing(sqlite3.connect(tmp_path / "new.sqlite")) as connection, connection:
        connection.execute("CREATE TABLE cardwright AS SELECT 99 AS version")
    cases = {
        tmp_path / "notes.txt": "not a database",
        tmp_path / "new.sqlite": "newer Cardwright",
        "mysql://ann:hunter2@127.0.0.1/x": "postgresql://",
        "postgresql://ann:hunter2@[/x": "no proper URL",
    }
    for database, words in cases.items():
        done = cardwright("serve", "--port", 0, "--database", database)
        assert done.returncode and words in done.stderr and "hunter2" not in done.stderr
    assert (tmp_path / "notes.txt").read_text().startswith("Not a database")

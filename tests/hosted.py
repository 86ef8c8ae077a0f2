"""Real servers and databases on loopback, and clients that note all that they are sent."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from cardwright.play.online.client import Client
from cardwright.play.online.links import Link
from cardwright.protocol import messages, rooms
from cardwright.system.sockets import WebSocket

_WITH_LIMITS = """
import functools, json, sys
from cardwright.server import main
main.Server = functools.partial(main.Server, limits=main.Limits(**json.loads(sys.argv.pop(1))))
from cardwright.cli import main
main()
"""
PATIENCE = float(os.environ.get("PATIENCE", "60"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def postgres():
    """Gives a function that makes an empty database, and returns its URL."""
    import psycopg

    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    assert any(found), "These tests need PostgreSQL: run scripts/test"
    programs, port = Path(next(filter(None, found))).resolve().parent, free_port()
    user = "nobody" if os.geteuid() == 0 else None  # it won't run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([programs / "initdb", "-D", folder, "-U", "test", "-A", "trust", "-N"], check=True, **quietly)
        settings = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        with subprocess.Popen([programs / "postgres", "-D", folder, *settings], **quietly) as process:
            url, names = f"postgresql://test@127.0.0.1:{port}", (f"db{number}" for number in range(999))

            def make():
                with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
                    connection.execute(f"CREATE DATABASE {(name := next(names))}")
                return f"{url}/{name}"

            try:
                ready = [programs / "pg_isready", "-q", *settings[:4]]
                until(lambda: subprocess.run(ready).returncode == 0)
                yield make
            finally:
                process.send_signal(2)


def until(condition, *players):
    deadline = time.monotonic() + PATIENCE
    while True:
        for player in players:
            player.pump()
        if found := condition():
            return found
        assert time.monotonic() < deadline, "Timed out"
        time.sleep(0.002)


class Server:
    def __init__(self, database=None, *arguments, **limits):
        self.port, self._limits, self.log = 0, limits, ""
        self._arguments = [*arguments, *(["--database", str(database)] if database else [])]
        self._errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._environment = os.environ.copy()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._errors.close()

    def start(self):
        command = [sys.executable, "-c", _WITH_LIMITS, json.dumps(self._limits), "serve", "--port", str(self.port)]
        streams = {"stdout": subprocess.PIPE, "stderr": self._errors, "text": True}
        self.process = subprocess.Popen([*command, *self._arguments], env=self._environment, **streams)
        line = self.process.stdout.readline()
        assert "http://" in line, self.said()
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2].strip("/"))
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def said(self):
        return os.pread(self._errors.fileno(), 10**7, 0).decode()

    def get(self, path, **headers):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(urllib.request.Request(self.url + path, headers=headers), timeout=PATIENCE)

    def metric(self, name):
        lines = self.get("metrics").read().decode().splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(f"{name} ")), 0)

    def open(self, registry, game, **details):
        player = Player(registry, Link(self.url, ""), opening=rooms.Open(game, **details))
        until(lambda: player.link.key, player)
        player.close()
        return player.link._replace(token="")


class Player(Client):
    """It keeps its connection up to date. `bytes` is all that it was sent."""

    def __init__(self, registry, link, name="", opening=None):
        self.heard, self.news, self.bytes = [], [], []
        player = self

        class Tapped(WebSocket):
            def take(self):
                player.bytes += (frames := super().take())
                return frames

        super().__init__(registry, Tapped, link, name, opening)

    def pump(self):
        self.heard += super().pump()
        if self.connection:
            self.connection.listener = self.news.append
            while self.connection.busy:
                self.connection.poll()

    @property
    def legal(self):
        offers = self.connection.offers if self.connection and not self.unanswered else ()
        return [offer.text for offer in offers if not (offer.reason or offer.repeat)]

    @property
    def moves(self):
        return self.connection.progress.moves if self.connection else -1

    @property
    def result(self):
        return self.connection and self.connection.view.result

    def last(self, kind):
        return next((message for message in reversed(self.heard) if isinstance(message, kind)), None)

    def ask(self, message, kind):
        """Send a message, and wait for one of a kind."""
        self.heard.clear()
        assert self.say(message)
        return until(lambda: self.last(kind), self)

    def play(self, text=None):
        """Returns the refusal, if any."""
        self.connection.send(messages.Play(text or self.legal[0]))
        until(lambda: not self.unanswered, self)
        return self.last(rooms.Answer).refusal


def seated(registry, link, *names):
    players = []
    for name in names:
        players.append(player := Player(registry, link, name))
        until(lambda: player.lobby, player)
    return players


def playing(registry, link, *names):
    players = seated(registry, link, *names)
    until(lambda: all(player.connection for player in players), *players)
    return players


def spectator(registry, link):
    player = Player(registry, Link(link.server, rooms.watch_key(link.key), watches=True))
    until(lambda: player.lobby, player)
    return player


def to_move(*players):
    return until(lambda: next((player for player in players if player.legal), None), *players)


def in_step(*players):
    until(lambda: len({player.moves for player in players}) == 1, *players)


def play_on(players, dice, moves=10**6):
    for _ in range(moves):
        until(lambda: any(player.legal or player.result for player in players), *players)
        if not (mover := next((player for player in players if player.legal), None)):
            break
        assert not mover.play(dice.choice(mover.legal))
    in_step(*players)

"""A database as each released format wrote it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from cardwright.desktop.storage import DISK
from cardwright.play.online.links import Link
from cardwright.play.online.visits import Visits
from hosted import Server, playing
from support import ROOT


@pytest.mark.parametrize("folder", sorted((ROOT / "tests" / "released").iterdir()), ids=lambda folder: folder.name)
def test_a_player_comes_back_to_their_seat_and_hand(folder, home, registry):
    shutil.copy(folder / "home" / "rooms.json", home)
    with closing(sqlite3.connect(home / "rooms.sqlite")) as database:
        database.executescript((folder / "home" / "rooms.sql").read_text("utf-8"))
        database.executescript("UPDATE events SET time = strftime('%s', 'now')")  # or the room would expire
    (visit,) = Visits(DISK).all()
    with Server(home / "rooms.sqlite") as server:
        (ann,) = playing(registry, Link(server.url, visit.key)._replace(token=visit.token), "")
        hand = [card.name for card in ann.connection.view.zones["hand_1"].cards]
        assert (ann.moves, hand) == (5, ["7D", "KD", "QD", "7H", "3D", "10H"])

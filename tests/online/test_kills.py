"""Killing servers in mid-play. KILLS=100 is the long form."""

import os
import random
import time
from contextlib import closing

import pytest

from cardwright.play.online.client import Unseated
from cardwright.play.saving import saves
from cardwright.protocol import messages, rooms
from cardwright.server import events
from cardwright.server.databases import database_at
from hosted import Server, in_step, playing, seated, spectator, to_move, until

KILLS = int(os.environ.get("KILLS", "3"))


def play_while(players, dice, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for player in players:
            player.pump()
            if player.legal:
                player.connection.send(messages.Play(dice.choice(player.legal)))
            elif player.result and not player.lobby.chairs[player.lobby.you - 1].wants_more:
                player.say(rooms.Start(player.lobby.match + 1))
        time.sleep(0.002)


def stored_moves(database, link):
    with closing(database_at(str(database)).connect()) as connection:
        rows = connection.execute(f"SELECT data FROM events WHERE room = '{events.hashed(link.key)}' ORDER BY number")
        moves, match, at = {}, 0, 0
        for event in (events.decode(data) for (data,) in rows):
            if isinstance(event, events.Started):
                match, at = match + 1, 0
            elif isinstance(event, events.Moved):
                moves[match, at], at = (event.seat, event.text), at + 1
        return moves


def run_kills(registry, database, servers):
    dice, links = random.Random(1), [servers[0].open(registry, "crazy_eights", seats=("human",)) for _ in "123"]
    tables = [[seat(registry, link, server) for server in (servers[0], servers[-1])] for link in links]
    players = [player for table in tables for player in table]
    for _ in range(KILLS):
        until(lambda: not any(player.trouble for player in players), *players)
        play_while(players, dice, dice.uniform(0.1, 0.4))
        until(lambda: play_while(players, dice, 0.001) or any(player.unanswered for player in players))
        (victim := dice.choice(servers)).kill()
        play_while(players, dice, 0.05)
        victim.start()
        for player in players:
            player._dial_at = 0
    until(lambda: not any(player.unanswered or player.trouble for player in players), *players)
    for link, table in zip(links, tables, strict=True):
        answered = [(p.lobby.you, told) for p in table for told in p.heard if isinstance(told, rooms.Answer)]
        acknowledged = {
            (told.move.match, told.move.at): (seat, told.move.text) for seat, told in answered if not told.refusal
        }
        assert acknowledged == stored_moves(database, link) and len(acknowledged) > KILLS
        assert not any(told.refusal for _, told in answered)
        until(lambda: len({(player.lobby.match, player.moves) for player in table}) == 1, *table)  # noqa: B023
    assert not any("Traceback" in server.said() for server in servers)


def seat(registry, link, server):
    return seated(registry, link._replace(server=server.url), "Player")[0]


def test_no_acknowledged_move_is_lost_or_doubled(registry, new_database):
    with Server(database := new_database(), messages=[10**6, 1], room_changes=[10**6, 1]) as server:
        run_kills(registry, database, [server])


@pytest.fixture
def pair(registry, new_postgres):
    database, limits = new_postgres(), {"messages": [10**6, 1], "room_changes": [10**6, 1]}
    with Server(database, **limits) as first, Server(database, **limits) as second:
        yield database, [first, second]


def test_nor_with_two_processes_on_postgresql(registry, pair):
    run_kills(registry, *pair)


def test_two_processes_share_presence_emotes_bots_and_races(registry, pair):
    database, (first, second) = pair
    link = first.open(registry, "faulty")
    ann, bob = seat(registry, link, first), seat(registry, link, second)
    until(lambda: all(p.connection and all(chair.here for chair in p.lobby.chairs) for p in (ann, bob)), ann, bob)
    ann.say(rooms.Emote(0))
    until(lambda: bob.last(rooms.Emoted), bob)
    (twin,) = playing(registry, ann.link._replace(server=second.url), "")
    for _ in range(15):
        in_step(ann, bob, twin)
        for player in (ann, twin):
            player.connection.send(messages.Play("do pass"))
        until(lambda: not (ann.unanswered or twin.unanswered), ann, twin)
        assert not to_move(bob).play("do pass")
    assert list(stored_moves(database, link).values()) == [(1, "do pass"), (2, "do pass")] * 15

    watcher = spectator(registry, link._replace(server=second.url))
    ann.say(rooms.Fill(2, "passing", "Player 2"))
    with pytest.raises(Unseated):
        until(lambda: False, bob)
    assert not to_move(ann).play("do pass")
    first.kill()
    assert not until(lambda: twin.moves == 32 and twin.legal and twin, twin).play("do win")
    until(lambda: watcher.result, watcher)
    assert (
        len(saves.from_bytes(registry, twin.ask(rooms.AskReplay(), rooms.ReplayFile).save.encode()).history.entries)
        == 33
    )


def test_play_goes_on_after_the_database_drops_every_connection(registry, pair):
    database, (first, second) = pair
    link = first.open(registry, "faulty")
    ann, bob = seat(registry, link, first), seat(registry, link, second)
    to_move(ann, bob)
    with closing(database_at(database).connect()) as connection:
        others = "pid <> pg_backend_pid() AND datname = current_database()"
        connection.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
    assert not ann.play("do pass") and not to_move(bob, ann).play("do win")
    assert len(stored_moves(database, link)) == 2

"""Rooms, seats and moves, against a real server on each database."""

import json
import random
import secrets
import subprocess
import sys
from contextlib import closing

import msgspec
import pytest

from cardwright.errors import BadCall
from cardwright.play.online.client import Shut, Unseated
from cardwright.play.online.links import Link, socket_address
from cardwright.play.saving import saves
from cardwright.protocol import messages, rooms
from cardwright.server.databases import database_at
from cardwright.system.sockets import WebSocket
from hosted import Player, Server, in_step, play_on, playing, seated, spectator, to_move, until
from support import cardwright


def made_by(registry, server, name, game, **details):
    token = secrets.token_urlsafe(16)
    opening = rooms.Open(game, token=token, name=name, **details)
    maker = Player(registry, Link(server.url, "", token), name, opening)
    until(lambda: maker.lobby, maker)
    return maker, maker.link._replace(token="")


def names(player):
    return [chair.name or chair.player for chair in player.lobby.chairs]


def all_that_is_sent(server, *messages):
    socket, frames = WebSocket(socket_address(server.url)), []
    for message in messages:
        socket.send(message if isinstance(message, str) else msgspec.json.encode(message).decode())
    until(lambda: frames.extend(socket.take()) or socket.problem())
    return [json.loads(line) for frame in frames for line in frame.split("\n")]


def test_the_maker_seats_bots_moves_and_removes_people_and_starts(registry, server):
    ann, link = made_by(registry, server, "Ann", "spades")
    bob, cat = seated(registry, link, "Bob", "Cat")
    for action in (rooms.Start(1), rooms.Swap(1, 2), rooms.Fill(1, "random", "Ann"), rooms.Fill(4, "random", "")):
        assert bob.ask(action, rooms.Denied)
    assert "every seat" in ann.ask(rooms.Start(1), rooms.Denied).reason
    assert ann.ask(rooms.Fill(4, "nobody", ""), rooms.Denied) and ann.ask(rooms.Fill(3, "random", "Bob"), rooms.Denied)
    for action in (rooms.Fill(4, "greedy", ""), rooms.Fill(3, "random", "Cat"), rooms.Swap(1, 2), rooms.Start(1)):
        ann.say(action)
    until(lambda: ann.connection and bob.connection, ann, bob)
    assert names(bob) == ["Bob", "Ann", "random", "greedy"]
    assert (bob.connection.view.seat, ann.connection.view.seat, bob.lobby.leader) == (1, 2, 2)
    with pytest.raises(Unseated, match="given up"):
        until(lambda: False, cat)
    assert cat.connection is None
    play_on([ann, bob], random.Random(1), 6)
    assert ann.moves > 8


def test_a_refused_client_gets_no_state(registry, server):
    link = server.open(registry, "crazy_eights")
    ann, bob = playing(registry, link, "Ann", "Bob")
    ann.ask(rooms.Fill(2, "random", "Bob"), rooms.Lobby)
    key, token, watch = link.key, secrets.token_urlsafe(16), rooms.watch_key(link.key)
    attempts = [
        rooms.Enter(key, bob.link.token, "Bob"),
        rooms.Enter(key, token, "Late"),
        rooms.Enter(watch, token, "Spy"),
        rooms.Enter(token, ann.link.token),
        rooms.Watch(token),
        rooms.Move(1, 0, "draw"),
        messages.AskLog(),
        "{",
        "[" * 5000,
        '{"type": "Open", "game": "crazy_eights", "seed": 1}',
        '{"type": "Enter", "key": "short", "token": "short"}',
        " " * 9000,
    ]
    for attempt in attempts:
        assert [line["type"] for line in all_that_is_sent(server, attempt)] == ["Farewell"], attempt
    for forbidden in (messages.Undo(), messages.AskDetails(), messages.Cheat("x", {}), messages.Seek(0)):
        assert all_that_is_sent(server, rooms.Enter(key, ann.link.token), forbidden)[-1]["type"] == "Farewell"

    with closing(database_at(str(server.database)).connect()) as connection:
        stored = repr([connection.execute(f"SELECT * FROM {t}").fetchall() for t in ("rooms", "events", "saves")])
    assert "Ann" in stored
    assert not any(secret in stored + server.said() for secret in (key, watch, ann.link.token, bob.link.token))


def test_each_move_is_answered_and_applied_once(registry, server):
    link = server.open(registry, "faulty")
    ann, bob = playing(registry, link, "Ann", "Bob")
    watcher, (twin,) = spectator(registry, link), playing(registry, ann.link, "")
    first = rooms.Move(1, 0, "do pass")
    assert bob.ask(first, rooms.Answer).refusal == "It is not your turn."
    assert watcher.ask(first, rooms.Answer).refusal and watcher.ask(rooms.Move(1, 0, None), rooms.Answer).refusal
    for text in ("(concede)", "(cheat) x {}", "undo", "", "do \0"):
        assert ann.ask(rooms.Move(1, 0, text), rooms.Answer).refusal
    assert [ann.ask(first, rooms.Answer).refusal for _ in range(3)] == [""] * 3
    assert not to_move(bob).play("do pass")
    assert not ann.ask(first, rooms.Answer).refusal and ann.moves == 2
    for stale in (
        rooms.Move(1, 0, "do win"),
        rooms.Move(1, 3, "do win"),
        rooms.Move(2, 2, "do win"),
        rooms.Move(1, -1, "do win"),
    ):
        assert "moved on" in ann.ask(stale, rooms.Answer).refusal

    in_step(ann, twin)
    ann.connection.send(messages.Play("do pass"))
    twin.connection.send(messages.Play("do win"))
    until(lambda: not (ann.unanswered or twin.unanswered), ann, twin)
    assert sorted(bool(player.last(rooms.Answer).refusal) for player in (ann, twin)) == [False, True]
    in_step(ann, bob, twin, watcher)
    assert bob.moves == 3


def test_sealed_choices_are_made_at_the_same_time(registry, server):
    ann, bob = playing(registry, server.open(registry, "shed"), "Ann", "Bob")
    assert ann.legal and bob.legal and bob.connection.view.prompt and ann.turn.seats == (1, 2)
    before, bet = len(ann.bytes), bob.legal[-1]
    assert not bob.play(bet) and not bob.legal
    assert "not your turn" in bob.ask(rooms.Move(1, 0, ann.legal[0]), rooms.Answer).refusal
    until(lambda: ann.turn.seats == (1,), ann)
    assert {*ann.bytes[before:]} == {'{"type":"Turn","seats":[1],"seconds":null}'}  # housekeeping may repeat it
    assert not ann.play()
    until(lambda: ann.moves == bob.moves == 2, ann, bob)
    assert bob.ask(rooms.Move(1, 0, bet), rooms.Answer).refusal == ""

    ann, bob = playing(registry, server.open(registry, "shed"), "Ann", "Bob")
    assert not ann.play()
    assert bob.moves == 0 and not bob.play()  # he hasn't yet heard of hers


def test_a_seat_is_handed_to_a_newcomer_or_a_bot_and_the_table_has_a_rematch(registry, server, tmp_path):
    link = server.open(registry, "faulty", hints=True)
    ann, bob = playing(registry, link, "Ann", "  A\u202enn\x1b\n")
    assert names(bob) == ["Ann", "Ann 2"]
    assert bob.ask(rooms.Fill(1, "human", "Ann"), rooms.Denied)
    ann.close()
    until(lambda: not bob.lobby.chairs[0].here and bob.lobby.chairs[0].may_fill, bob)
    bob.ask(rooms.Fill(1, "human", "Ann"), rooms.Lobby)
    (cat,) = playing(registry, link, "Cat")
    assert cat.lobby.you == 1 and cat.lobby.leader == 2 and cat.ask(rooms.AskReplay(), rooms.Denied)
    assert bob.ask(rooms.Emote(1), rooms.Emoted) == until(lambda: cat.last(rooms.Emoted), cat) == rooms.Emoted(2, 1)
    assert cat.ask(rooms.Start(2), rooms.Denied) and not cat.play("do win")
    until(lambda: bob.lobby.over, bob)
    assert spectator(registry, link).ask(rooms.AskReplay(), rooms.Denied)
    first = saves.from_bytes(registry, bob.ask(rooms.AskReplay(), rooms.ReplayFile).save.encode())
    assert first.setup.seed > 2**90 and first.match.result.winners == (1,)

    cat.say(rooms.Start(2))
    until(lambda: bob.lobby.chairs[0].wants_more, bob)
    assert bob.lobby.match == 1
    bob.say(rooms.Start(2))
    until(lambda: cat.lobby.match == 2 and cat.legal, cat, bob)
    cat.say(rooms.Leave())
    until(lambda: names(bob) == ["human", "Ann 2"], bob)
    bob.say(rooms.Fill(1, "passing", ""))
    assert not to_move(bob).play("do win")
    assert (
        saves.from_bytes(registry, bob.ask(rooms.AskReplay(), rooms.ReplayFile).save.encode()).setup.seed
        != first.setup.seed
    )


def test_hints_are_off_unless_allowed_and_a_clock_moves_for_the_slow(registry, server):
    (ann,) = playing(registry, server.open(registry, "scoundrel"), "Ann")
    assert "no hints" in ann.ask(messages.AskHint(), rooms.Denied).reason and ann.turn.seconds is None
    (bob,) = playing(registry, server.open(registry, "scoundrel", hints=True), "Bob")
    bob.connection.send(messages.AskHint())
    assert until(lambda: next((n for n in bob.news if isinstance(n, messages.Hint)), None), bob).text in bob.legal
    (cat,) = playing(registry, server.open(registry, "scoundrel", clock=1), "Cat")
    assert 0 <= cat.turn.seconds <= 1
    until(lambda: cat.moves > 0, cat)


def test_an_idle_match_leaves_memory_and_comes_back_as_it_was(registry, new_database):
    with Server(new_database(), idle_seconds=0.2) as server:
        ann, bob = playing(registry, server.open(registry, "prisoner_of_war"), "Ann", "Bob")
        play_on([ann, bob], random.Random(2), 12)
        ann.connection.log()
        log = until(lambda: ann.connection.log(), ann)
        ann.close(), bob.close()
        until(lambda: server.metric("cardwright_rooms") == 0)
        (back,) = playing(registry, ann.link, "")
        assert back.connection.view == ann.connection.view and until(lambda: back.connection.log(), back) == log
        assert server.metric("cardwright_moves_total") == 12 and server.get("health").read() == b"ok"

        server.process.terminate()
        assert server.process.wait(20) == 0 and not server.said()
        until(lambda: back.trouble, back)
        assert back.trouble == "The server is restarting."


def test_a_wrong_room_is_refused_by_name(registry, server):
    for details, words in [
        ({"game": "scondrel"}, "scoundrel"),
        ({"game": "scoundrel", "options": {"max_health": "x"}}, "max_health"),
        ({"game": "scoundrel", "seats": ("random",)}, "a person"),
        ({"game": "spades", "mods": ("merchants",)}, "merchants"),
    ]:
        with pytest.raises(BadCall, match=words):
            server.open(registry, **details)
    with pytest.raises(Shut, match="no such room"):
        seated(registry, Link(server.url, "A" * 22), "Ann")


def test_the_commands_play_a_match_that_the_lab_reports_on(registry, server, tmp_path):
    invited = cardwright("invite", "crazy_eights", "--server", server.url, "--seats", "human,random", "--json")
    links = json.loads(invited.stdout)
    assert list(links) == ["link", "watch"]
    command = [sys.executable, "-m", "cardwright", "join", links["link"], "--json", "--name", "Ann"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as join:
        states = []
        for line in join.stdout:
            states.append(state := json.loads(line))
            assert state["you"] == 1 and bool(state["legal"]) == (state["seat"] == 1)
            if state["legal"]:
                join.stdin.write("nonsense\n" if not any("error" in s for s in states) else f"{state['legal'][0]}\n")
    assert join.returncode == 0 and state["result"]
    assert [s["moves"] for s in states if "error" not in s] == list(range(state["moves"] + 1))

    assert json.loads(cardwright("join", state["resume"], "--json").stdout) == state
    assert json.loads(cardwright("join", links["watch"], "--json").stdout)["you"] is None
    late = cardwright("join", links["link"], "--json")
    assert (late.returncode, late.stdout) == (1, "") and "taken" in late.stderr
    assert "Won by seat" in cardwright("join", state["resume"], "--terminal").stdout or not state["result"]["winners"]

    assert cardwright("collect", "--database", server.database, "--out", tmp_path / "out").returncode == 0
    (file,) = (tmp_path / "out").glob("crazy_eights-*/*.json")
    assert json.loads(cardwright("replay", file, "--json").stdout.splitlines()[-1])["result"] == state["result"]
    report = json.loads(cardwright("report", file.parent, "--json", "--report", tmp_path / "a.html").stdout)
    assert (report["games"], report["decisions"]) == (1, state["moves"]) and (tmp_path / "a.html").exists()

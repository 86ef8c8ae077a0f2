"""Every game through a connection whose messages go as JSON, late."""

import math
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright import BadCall, Chance
from cardwright.protocol import codec, messages
from cardwright.protocol.changes import changed, difference
from cardwright.protocol.wire import settle
from cardwright.testing.audience import Audience, WiredHost
from cardwright.testing.conformance import Player
from support import EXAMPLE_DECK, start
from test_conformance import REGISTRY

SEED = 918_273_645
examples = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize("game", [game.id for game in REGISTRY.games.values() if game.seats])
def test_a_whole_match_takes_few_bytes_and_none_of_them_is_the_seed(game):
    audience = Audience(session := start(REGISTRY, game, seed=SEED, seats=("human",)))
    opening, player = len(audience.host.traffic[1]), Player(1, 5000, sensible=game == "prisoner_of_war")
    while not session.match.result and len(session.history.entries) < 400:
        audience.play(player(session.match), Chance(0))
    for seat, traffic in audience.host.traffic.items():
        assert audience.connections[seat].view.result == session.match.result
        per_move = sum(map(len, traffic[opening:])) / len(session.history.entries)
        assert per_move < (2_000 if game == "crazy_eights" else 10_000)
        assert str(SEED).encode() not in b"".join(traffic)


def test_what_is_asked_for_is_not_there_until_the_answer_comes(registry):
    connection, heard = WiredHost(start(registry, deck=EXAMPLE_DECK, seed=SEED)).connect(1), []
    connection.listener = heard.append
    connection.send(messages.Play("equip 8D"))
    settle(connection)
    assert (connection.preview("slay 10C"), connection.log(), connection.details()) == (None, (), None)
    settle(connection)
    assert connection.preview("slay 10C").changes == {"health": -2}
    assert (len(connection.log()), connection.details().seed) == (1, SEED)
    assert [type(news).__name__ for news in heard] == ["Played", "Answered", "Answered", "Answered"]
    connection.send(messages.Undo())
    connection.preview("slay 9S")  # it crosses with the undo
    settle(connection)
    assert (connection.log(), connection.progress.can_redo, connection.preview("slay 9S").steps) == ((), True, ())


def test_a_seat_can_neither_move_for_another_nor_see_what_its_moves_would_do(registry):
    host = WiredHost(start(registry, "shed", seats=("human",)))
    connection, heard = host.connect(2), []
    connection.listener = heard.append
    for request in (messages.Play("bet 1"), messages.AskHint(), messages.AskPreview("bet 1")):
        connection.send(request)
    settle(connection)
    assert [news.reason for news in heard[:2]] == ["It is not your turn.", "That can't be done now."]
    assert (connection.offers, connection.preview("bet 1").steps, host.session.history.entries) == ((), (), [])


class Side(Enum):
    NORTH = (0, 1)


class Pair(NamedTuple):
    first: object
    second: object


@dataclass(frozen=True)
class Face:
    part: object
    shade: int = field(default=0, kw_only=True)


atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.just(Side.NORTH)
keys = st.sampled_from(["a", "b", "@list", 1, (2, 3)])
values = st.recursive(
    atoms | st.frozensets(st.integers()),
    lambda parts: (
        st.lists(parts, max_size=4)
        | st.lists(parts, max_size=4).map(tuple)
        | st.dictionaries(keys, parts)
        | st.builds(Pair, parts, parts)
        | st.builds(Face, parts, shade=st.integers())
    ),
    max_leaves=12,
)


def sent(value):
    update = messages.Update(None, value, (), messages.Progress(0))
    return codec.decode_reply(codec.encode(update), [__name__]).view


@examples
@given(values)
def test_any_fact_comes_back_as_its_own_type(value):
    back = sent(value)
    assert (back, type(back)) == (value, type(value))
    assert math.isnan(sent(math.nan))


@examples
@given(values, values, st.lists(values, max_size=3))
def test_a_change_makes_the_new_value_from_the_old(one, other, shared):
    for old, new in [(one, other), ((*shared, one, *shared), (*shared, *shared)), ({"a": one}, {"a": other})]:
        assert changed(old, sent(difference(old, new))) == new
        assert changed(new, difference(new, old)) == old


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"@Hint": []}',
        b'{"@Hint": [{"@pathlib:Path": ["x"]}]}',
        b'{"@Hint": [{"@cardwright.kit.turns:Match": []}]}',
        b'{"@Hint": [{"@test_wire:sent": [1]}]}',
        b'{"type": "Play", "text": 3}',
        b"[" * 100_000,
    ],
    ids=lambda data: repr(data[:40]),
)
def test_a_malformed_message_is_refused(data):
    with pytest.raises(BadCall, match="can't be read"):
        codec.decode_reply(data, [__name__])
    with pytest.raises(BadCall, match="can't be read"):
        codec.decode_request(data)

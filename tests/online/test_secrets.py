"""What goes over the wire, held against what each seat has had the chance to see."""

import json
import random
import re

import pytest

from cardwright import Visibility
from cardwright.play.history import apply
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol import codec, messages, rooms
from cardwright.protocol.messages import SPECTATOR
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.state import Identity
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import Sights, view_of
from hosted import in_step, playing, spectator, until
from support import Toy

GAMES = "scoundrel match3_solitaire ravenstorm prisoner_of_war aethelgard klondike spades golf duel leduc"
GAMES = [*GAMES.split(), "crazy_eights", "wilds", "shed"]


def public_view(match):
    sights = Sights(match)
    return sights[SPECTATOR].view()


def words_in(frames):
    text = re.sub(r'"@Previewed":\["[^"]*"', "", "\n".join(frames))  # which repeats what the client asked
    return set(re.findall(r'"((?:[^"\\]|\\.)*)"', text)) | set(re.findall(r"\w+", text))


@pytest.mark.parametrize("game", GAMES)
def test_no_client_is_sent_a_card_that_it_has_not_seen_or_the_seed(registry, server, game):
    count = len(Session.start(registry, MatchSetup(game)).setup.seats)
    link, dice = server.open(registry, game, seats=("human",)), random.Random(1)
    players = playing(registry, link, *"ABCD"[:count])
    watchers = [spectator(registry, link)]
    for player in (*players, *watchers):
        player.connection.log()
    for _ in range(14):
        until(lambda: any(player.legal or player.result for player in players), *players)
        if not (mover := next((player for player in players if player.legal), None)):
            break
        for player in (*players, *watchers):
            player.connection.preview(mover.legal[0])
        assert mover.play("play everything")
        assert not mover.play(dice.choice(mover.legal))
        in_step(*players, *watchers)
    clients = [*players, *watchers, spectator(registry, link), *(playing(registry, p.link, "")[0] for p in players)]
    for client in clients:
        client.connection.log()
        client.ask(rooms.Ping(), rooms.Pong)
    sent, views = [list(client.bytes) for client in clients], [client.connection.view for client in clients]

    players[0].ask(rooms.Move(1, 0, None), rooms.Answer)
    session = saves.from_bytes(registry, players[0].ask(rooms.AskReplay(), rooms.ReplayFile).save.encode())
    match = Match(session.match.ruleset, session.match.options, session.history.opening)
    known = {seat: set() for seat in match.seats}

    class Noting:
        def end(self, *_):
            for card, identity in match.having(Identity):
                for seat in (seat for seat in match.seats if match.knows(seat, card)):
                    known[seat].add(identity.name)

        begin = moved = destroying = calling = end
        snapshot = match.snapshot

    Noting().end()
    for entry in session.history.entries[: players[0].moves - (session.history.entries[-1].text == "(concede)")]:
        apply(match, entry, Noting())
    known[SPECTATOR] = set.intersection(*known.values())
    names = {identity.name for _, identity in match.having(Identity) if not identity.name.isdecimal()}
    for client, frames, view in zip(clients, sent, views, strict=True):
        seat, text = client.lobby.you, "".join(frames)
        assert str(session.setup.seed) not in text and f"{session.setup.seed:x}" not in text
        assert names & words_in(frames) <= known[seat] | words_in([json.dumps(view.facts, default=repr)] * (count == 1))
        if seat:
            assert view.zones == view_of(match, seat).zones


@pytest.mark.parametrize("game", GAMES)
def test_a_spectator_s_view_holds_nothing_that_any_seat_lacks(registry, game):
    session, dice = Session.start(registry, MatchSetup(game, 3, seats=("human",))), random.Random(2)
    for number in range(25):
        seen = codec.encode(messages.Update(None, public_view(session.match), (), messages.Progress(0)))
        for seat in session.match.seats:
            other = public_view(redeal(session.match, seat, Chance(number), Match))
            assert codec.encode(messages.Update(None, other, (), messages.Progress(0))) == seen
        if session.match.result:
            break
        session.play(dice.choice([*session.match.legal()]))


def test_a_spectator_sees_neither_a_hand_held_outwards_nor_a_fact_of_one_seat():
    def deal(match, _):
        for seat in match.seats:
            match.add_zone(f"hand_{seat}", owner=seat, visibility=Visibility.OTHERS)
            match.add_card(f"hand_{seat}", "ace")

    toy = Toy(seats=2)
    toy.setup(deal)
    toy.rules.fact("mine", lambda match, seat: seat > 0)
    toy.rules.fact("looked_up", lambda match, seat: {1: "a", 2: "a"}.get(seat, "leak"))
    toy.rules.fact("open", lambda match, _: "trumps")
    view = public_view(toy.start())
    assert view.facts == {"mine": None, "looked_up": None, "open": "trumps"}
    assert [card.name for zone in view.zones.values() for card in zone.cards] == ["", ""]

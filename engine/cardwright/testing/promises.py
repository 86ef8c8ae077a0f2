"""The promises that saves, undo, bots and the table rely on, checked along one match."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from cardwright.errors import CardwrightError, Refused
from cardwright.loading.registry import Registry
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol.messages import Concede
from cardwright.protocol.setup import MatchSetup
from cardwright.protocol.views import plain
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.moves.offers import spell
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import offers_to, view_of
from cardwright.testing.audience import Audience

Chooser = Callable[[Match], str | None]  # the next move, or None to stop
_FEW, _SAMPLED = 7, 2
_PLAYOUT_MOVES = 3  # on a re-deal, as a bot would make them
_SAME_SEED = "the same seed gave another match (is `random` or a global used?)"
_STALLED = "the match has stalled: no move is offered, and it is not over"


def check_quickly(registry: Registry, setup: MatchSetup, choose: Chooser, moves: list[str]) -> None:
    """Only that the rules neither raise, stall nor stray. Each move is added to `moves` before it is made."""
    with _without_random():
        match, twin = (Session.start(registry, setup).match for _ in range(2))
    with match, twin:
        while True:
            _require(twin.snapshot() == match.snapshot(), _SAME_SEED)
            _require(match.result or match.legal(), _STALLED)
            with match.copy() as quick, quick.guarded():
                _require(quick.moves() == match.moves(), "an offer system that uses may_skip disagrees with its veto")
            view_of(match, match.to_move or 1)
            if match.result or (text := choose(match)) is None:
                return
            moves.append(text)
            with _without_random():
                match.play(text)
            _require(text in twin.legal(), _SAME_SEED)
            twin.play(text)


@contextmanager
def _without_random() -> Iterator[None]:
    before = random.getstate()
    yield
    _require(random.getstate() == before, "the same seed could give another match: use match.chance, and not `random`")


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise CardwrightError(complaint)


def check_fully(registry: Registry, setup: MatchSetup, choose: Chooser, moves: list[str]) -> None:
    from cardwright.testing.tabletop import Tabletop

    with _without_random():
        session, twin = Session.start(registry, setup), Session.start(registry, setup).match
    match = session.match
    chance, states, offered = Chance(f"conformance/{session.setup.seed}"), [], set[str]()
    clicked = set[tuple[str, int, str]]()
    audience = Audience(session)
    with closing(Tabletop(audience.host)) as tabletop:
        while True:
            states.append(match.snapshot())
            _require(twin.snapshot() == states[-1], _SAME_SEED)
            loaded = saves.from_bytes(session.registry, saves.to_bytes(session)).match
            _require(loaded.snapshot() == states[-1], "a save doesn't restore the match")
            _check_refusals(match, offered)
            _check_views(match, chance)
            _require(match.snapshot() == states[-1], "looking at the match, or a refused move, changed it")
            _require(not (difference := tabletop.disagreement()), difference)
            if match.result:
                break
            legal = list(match.legal())
            _require(legal, _STALLED)
            # Of a long list, a sample is clicked, and enough more to try every verb with each of its arguments.
            for index, text in enumerate(chance.shuffled(legal)):
                parts = {(text.split()[0], *part) for part in enumerate(text.split())}
                if parts <= clicked and len(legal) > _FEW and index >= _SAMPLED:
                    continue
                clicked |= parts
                _require(tabletop.can_make(text), f"'{text}' is offered, but can't be made on the table")
            offered.update(legal)
            if (move := choose(match)) is None:
                break
            moves.append(move)
            with _without_random():
                audience.play(move, chance)
            tabletop.follow()
            twin.play(move)
            loaded.play(move)
            _require(loaded.snapshot() == match.snapshot(), "a loaded match went another way (is a global used?)")
    for state in reversed(states[:-1]):
        session.undo()
        _require(match.snapshot() == state, "undo doesn't restore the match")
    for state in states[1:]:
        session.redo()
        _require(match.snapshot() == state, "redo doesn't restore the match")


def check_remotely(registry: Registry, setup: MatchSetup, choose: Chooser, moves: list[str]) -> None:
    """A whole match with every seat on a wire. If `choose` stops first, the seat to move concedes."""
    audience = Audience(session := Session.start(registry, setup))
    match, chance = session.match, Chance(f"conformance/{setup.seed}")
    while match.legal() and (text := choose(match)):
        moves.append(text)
        audience.play(text, chance)
    if match.to_move:
        audience.send(match.to_move, Concede())
    _require(all(seat.view.result == match.result for seat in audience.connections.values()), "a seat missed the end")


def _check_refusals(match: Match, offered_before: set[str]) -> None:
    legal = set(map(plain, match.spellings()))
    for text in ("", "no such move", *(spell(match, move) for move, _ in match.vetoed()), *sorted(offered_before)[:20]):
        if plain(text) not in legal and not any(picking.read(match, text) for picking, _ in match.pickings()):
            try:
                match.play(text)
            except Refused as refusal:
                _require(str(refusal).strip(), f"'{text}' is refused with no reason")
            else:
                raise CardwrightError(f"'{text}' was accepted although it is not offered")


def _check_views(match: Match, chance: Chance) -> None:
    """What a seat is shown must not change when the cards that it doesn't know are swapped about."""
    for seat in match.seats:
        seen = view_of(match, seat)
        for zone in seen.zones.values():
            for card, shown in zip(match.cards(zone.name), zone.cards, strict=True):
                hidden = not match.knows(seat, card)
                _require(not (hidden and shown.name), f"seat {seat} is shown a hidden card in {zone.name}")
        with redeal(match, seat, chance, Match) as other:
            differing = [name for name, part in vars(view_of(other, seat)).items() if part != getattr(seen, name)]
            _require(not differing, f"the {' and '.join(differing)} in seat {seat}'s view give a hidden card away")
            _require(offers_to(other, seat) == offers_to(match, seat), f"seat {seat}'s moves give a hidden card away")
            for _ in range(_PLAYOUT_MOVES if seat == match.to_move else 0):
                if legal := list(other.legal()):
                    other.play(chance.choice(legal))

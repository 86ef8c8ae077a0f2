"""The opponents' styles, and the expert. Each sees the match only through re-deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from cardwright import Decision, Match
from cardwright.bots import greedy, random, search
from ravenstorm.expert.model import Piece, Position, after, best_capture, piece_of, position_of
from ravenstorm.rules.components import Round, Run, Troop, deck, hand, other
from ravenstorm.rules.events import Keep, Place
from ravenstorm.rules.grid import TILES

_CAREFUL_SAMPLES = 4
_THRIFT = 0.04  # captures forgone to keep a point of might in hand

_ENOUGH_SAMPLES = 20
_EXPERT_SAMPLES = 3
_SHORTLIST = 16
_EXPERT_STEPS = 2400  # a step finds the best tile for one card
_TIE_WORTH = {True: 0.6, False: 0.35}  # by whether this seat opened, and so would place last in the next round
_MARGIN_WORTH = 0.05


@dataclass(frozen=True)
class _Placement:
    text: str
    piece: Piece
    outcome: Position  # as the other side faces it
    left: tuple[Piece, ...]  # the rest of the hand, the weakest first


@dataclass(frozen=True)
class _Situation:
    placements: list[_Placement]  # shuffled, so that ties fall at random
    samples: list[Piece]  # cards that the other side might hold
    their_hand: int
    opened: bool


def _placing(choose: Callable[[Decision, _Situation], _Placement]) -> Callable[[Decision], str]:
    """A bot from a way to choose placements. It leaves prizes to `greedy`, and a mod's moves to `search`."""

    @wraps(choose)
    def bot(decision: Decision) -> str:
        with decision.redeal() as match:
            kinds = set(map(type, match.moves()))
            situation = _survey(decision, match) if kinds == {Place} else None
        if situation and situation.placements:
            return choose(decision, situation).text
        return greedy(decision) if kinds == {Keep} else search(decision)

    return bot


def _survey(decision: Decision, match: Match) -> _Situation:
    seat, placements = decision.seat, []
    position = position_of(match, seat)
    held = {card: piece_of(match, card) for card in match.cards(hand(seat)) if match.find(card, Troop)}
    for text, move in match.legal().items():
        if text in decision.legal and move.card in held and move.tile in (TILES[tile] for tile in position.free):
            piece, left = held[move.card], (piece for card, piece in held.items() if card != move.card)
            outcome = after(position, piece, TILES.index(move.tile))
            placements.append(_Placement(text, piece, outcome, tuple(sorted(left, key=lambda kept: kept.might))))
    their_hand, samples = len(match.cards(hand(other(seat)))), _hidden_pieces(match, other(seat))
    while their_hand and 0 < len(samples) < _ENOUGH_SAMPLES:  # their deck is nearly spent
        with decision.redeal() as another:
            samples += _hidden_pieces(another, other(seat))
    opened = match.get(match.table, Round).opener == seat
    return _Situation(decision.chance.shuffled(placements), samples, their_hand if samples else 0, opened)


def _hidden_pieces(match: Match, seat: int) -> list[Piece]:
    cards = (*match.cards(hand(seat)), *match.cards(deck(seat)))
    return [piece_of(match, card) for card in cards if match.find(card, Troop)]


def _merit(placement: _Placement, replies: list[Piece]) -> float:
    """Cards gained, less what the replies would take on average, less a little for spending a strong card."""
    outcome = placement.outcome
    losses = [best_capture(outcome, reply)[0] for reply in replies] if outcome.free else []
    return -outcome.lead / 2 - sum(losses) / max(len(losses), 1) - _THRIFT * placement.piece.might


@_placing
def careful(decision: Decision, situation: _Situation) -> _Placement:
    """Weighs its captures against the best replies of a few sample cards, and keeps strong cards for last."""
    replies = situation.samples[:_CAREFUL_SAMPLES] if situation.their_hand else []
    return max(situation.placements, key=lambda placement: _merit(placement, replies))


@_placing
def expert(decision: Decision, situation: _Situation) -> _Placement:
    """Plays the round out from the most promising placements, and drops the worse half of them again and again."""
    replies = situation.samples[:_EXPERT_SAMPLES] if situation.their_hand else []
    ranked = sorted(situation.placements, key=lambda placement: -_merit(placement, replies))[:_SHORTLIST]
    if not situation.their_hand:
        return ranked[0]
    totals = dict.fromkeys((placement.text for placement in ranked), 0.0)
    steps_each = sum(range(situation.their_hand + 1)) + len(ranked[0].left)
    per_stage = _EXPERT_STEPS / steps_each / max(math.log2(len(ranked)), 1)
    while len(ranked) > 1:
        for _ in range(math.ceil(per_stage / len(ranked))):
            # Every placement meets the same hands, so that luck cancels out between them.
            theirs = decision.chance.shuffled(situation.samples)[: situation.their_hand]
            for placement in ranked:
                totals[placement.text] += _worth(_play_out(placement, theirs), situation.opened)
        ranked = sorted(ranked, key=lambda placement: -totals[placement.text])[: (len(ranked) + 1) // 2]
    return ranked[0]


def _play_out(placement: _Placement, their_hand: list[Piece]) -> int:
    """The final lead, if they capture all that they can, and so do we with our weakest card."""
    position, ours, theirs = placement.outcome, list(placement.left), their_hand.copy()
    while theirs and position.free:
        options = [best_capture(position, piece) for piece in theirs]
        choice = max(range(len(theirs)), key=lambda index: options[index][0])
        position = after(position, theirs.pop(choice), options[choice][1])
        if not (ours and position.free):
            return position.lead
        piece = ours.pop(0)
        position = after(position, piece, best_capture(position, piece)[1])
    return -position.lead


def _worth(lead: int, opened: bool) -> float:
    return (_TIE_WORTH[opened] if lead == 0 else lead > 0) + _MARGIN_WORTH * lead


def ladder(decision: Decision) -> str:
    """Plays in the style of the run's current opponent."""
    run = decision.view.table.find(Run)
    return {"random": random, "greedy": greedy, "careful": careful}[run.rival.style if run else "careful"](decision)

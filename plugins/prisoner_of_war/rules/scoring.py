"""Scores, and how the engine's bots judge a position."""

from collections.abc import Iterator

from cardwright import Match, Seat
from prisoner_of_war.rules.components import Assault, Round, Tally, hand, prisoners, slots
from prisoner_of_war.rules.values import battlefield, can_remove, is_competitive, power, rank, value

_WIN = 1000


def prisoner_points(match: Match, seat: Seat) -> int:
    return sum(value(match, card) for card in match.cards(prisoners(seat)))


def score_survival(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    if not is_competitive(match) and match.result and seat in match.result.winners:
        yield "Last battlefield", 1


def score_prisoners(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    if is_competitive(match):
        rounds = match.get(match.player(seat), Tally).rounds
        if len(rounds) < match.get(match.table, Round).number:
            rounds += (prisoner_points(match, seat),)
        yield from ((f"Round {number}", points) for number, points in enumerate(rounds, 1))


def prospects(match: Match, seat: Seat) -> float:
    """A seat's lead over the average opponent, in cards: its army, and in competitive mode its prisoners too."""
    if match.result and match.result.winners:
        return (_WIN if seat in match.result.winners else -_WIN) + match.score(seat)
    standings = [_standing(match, other) for other in match.seats]
    own = standings.pop(seat - 1)
    fielded = {rank(match, card) for card in battlefield(match, seat)}
    reinforcements = sum(rank(match, card) in fielded for card in match.cards(hand(seat)))
    return own - sum(standings) / len(standings) + 0.2 * reinforcements


def _standing(match: Match, seat: Seat) -> float:
    """An attack under way counts as if it were over, or a bot would see only its cost."""
    assault = match.find(match.table, Assault)
    doomed = _spoils(match, assault) if assault else []
    army = 0.0
    for slot in slots(seat):
        if cards := [card for card in match.cards(slot) if card not in doomed]:
            force = power(match, slot) * len(cards) / len(match.cards(slot))
            army += len(cards) + 0.04 * force + (0.04 * force if len(cards) > 1 else 0)
    if not is_competitive(match):
        return army if army else -10
    promised = sum(value(match, card) for card in doomed) if seat == match.turn else 0
    return 0.4 * army + (match.score(seat) + promised) / 7


def _spoils(match: Match, assault: Assault) -> list[int]:
    """The cards that the attack would go on to take, cheapest first."""
    attacker, left, spoils = match.cards(assault.stack)[-1], assault.left, []
    for worth, card in sorted((value(match, card), card) for card in battlefield(match, assault.target)):
        if worth <= left and can_remove(match, attacker, card):
            left -= worth
            spoils.append(card)
    return spoils

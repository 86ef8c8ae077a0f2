"""What a position in a combat is worth, in HP: those that are left, less what the enemies should yet cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from aethelgard.expert import weights
from aethelgard.expert.gists import Foe, Gist, Harm
from aethelgard.expert.outlook import Outlook
from aethelgard.expert.reading import read_foe, read_guards
from aethelgard.rules import values
from aethelgard.rules.components import ENEMIES, ENERGY, GOLD, HAND, Stage
from aethelgard.rules.events import End
from aethelgard.rules.vocabulary import can_loot
from cardwright import Match, Seat
from cardwright.kit.effects import Health, Play, resource

_LIFE = 1000
_PATIENCE = 20  # the round by which a combat should be over, if the Void sets none
_HARMLESS = Harm()


class _Threat(NamedTuple):
    """What the surviving enemies should cost, in HP."""

    total: float
    per_round: float
    per_point: float  # of their HP
    rounds: float


@dataclass(slots=True)
class Turn:
    outlook: Outlook
    gists: dict[str, Gist]
    round: int
    last: bool  # nothing is carried on from this combat

    def judge(self, match: Match, seat: Seat) -> float:
        """A turn that is not over is judged by ending it."""
        hand, state, drawn, asked = match.cards(HAND), match.snapshot(), 0.0, 0
        names = [match.name(card) for card in hand if match.knows(seat, card)]
        kept = sorted([self.gists[name] for name in names if name in self.gists], key=_keeping)
        if self._goes_on(match):
            drawn = min(len(hand) - len(names), resource(match, values.hero(match), ENERGY) / 2)
            while self._goes_on(match) and (moves := match.moves()) and asked <= len(hand):
                match.advance(End() if End() in moves else moves[0])
                asked += End() not in moves
        worth = self._worth(match, kept[asked:], drawn)
        match.restore(state)
        return worth

    def order(self, match: Match, moves: Sequence[Any]) -> list[Any]:
        """It looks no further than this turn, and tries one of each card."""
        alike = {(match.name(move.card), move.target) if type(move) is Play else move: move for move in moves[::-1]}
        return [*alike.values()][::-1] if self._goes_on(match) else []

    def _goes_on(self, match: Match) -> bool:
        return not match.result and values.run(match).stage is Stage.COMBAT and values.combat(match).round == self.round

    def _worth(self, match: Match, kept: list[Gist], drawn: float) -> float:
        who, enemies = values.hero(match), match.cards(ENEMIES)
        life, foes = match.get(who, Health), [read_foe(match, enemy) for enemy in enemies]
        if match.result and not match.result.winners:
            return -_LIFE - sum([foe.hp for foe in foes])
        gold = resource(match, who, GOLD) + sum([values.bounty(match, enemy) for enemy in enemies])
        worth = life.points + weights.GOLD * gold
        if not foes:
            return worth + _LIFE * self.last
        threat = self._threat(foes)
        cost = self._cost(match, foes, kept, threat) - weights.DRAW * drawn * (threat.per_round + 1)
        cost += weights.LOW_HEALTH * max(0, 3 * threat.per_round - life.points)
        # However well it goes, the cost is above 0, so that a kill is always welcome.
        return worth - (cost if cost > 1 else 1 / (2 - cost)) + self._lingering(match, foes, kept, threat)

    def _threat(self, foes: list[Foe]) -> _Threat:
        outlook, total, per_round, points, rounds = self.outlook, 0.0, 0.0, 0.0, 0.0
        for foe in sorted(foes, key=lambda foe: foe.hp / (foe.attack() + 1)):
            burn, lasting, attack = foe.harm.burn, foe.harm.poison + foe.harm.smoulder, foe.attack(foe.kind.fury / 2)
            hp = max(0.5, foe.hp + 0.8 * foe.block - burn * (burn + 1) / 2 - lasting * rounds)
            rounds += hp / (max(2, outlook.progress(foe.kind)) + lasting)
            wounds = outlook.wounds(attack) * (1.3 if per_round else 1) - outlook.healing / 2
            each = weights.ROUND_COST + max(weights.LEAST_LEAK * attack, wounds)
            total, per_round, points = total + each * (rounds + 0.5), per_round + each, points + hp
        late = max(0, self.round + rounds + 2 - (outlook.terms.void_round or _PATIENCE))
        total += late * min(weights.LATE_ROUND, late / 3)
        return _Threat(total, per_round, total / (points + 4), rounds)

    def _cost(self, match: Match, foes: list[Foe], kept: list[Gist], threat: _Threat) -> float:
        """Of the rest of the combat."""
        guards, terms = read_guards(match), self.outlook.terms
        cost = weights.THREAT * threat.total
        cost += weights.NEXT_ROUND * self._next_wounds(foes, guards.dodge > 0, kept) * min(1, threat.rounds)
        cost += 0.6 * max(0, terms.most_energy - resource(match, values.hero(match), ENERGY))
        for card in kept:
            damage = _dealt(card) / max(1, card.cost - card.boon.energy)
            cost += weights.KEPT_CARD * (threat.per_round + 1) - weights.KEPT_DAMAGE * threat.per_point * damage
        cost -= 0.7 * guards.plating + 0.3 * bool(guards.dodge) * threat.per_round + guards.unknown
        return cost - 1.8 * values.hand_size(match) + 1.8 * terms.hand_size

    def _next_wounds(self, foes: list[Foe], dodging: bool, kept: list[Gist]) -> float:
        """Next round's, given the cards that are kept and those that may be drawn."""
        deck, terms = self.outlook.deck, self.outlook.terms
        fresh = max(0, terms.hand_size - len(kept))

        def in_hand(held: bool, copies: float) -> float:
            return 1 if held else 1 - (1 - min(1, copies / max(1, deck.cards))) ** fresh

        halts = in_hand(any(card.one and card.one.halt for card in kept), deck.halts)
        dodges = 1 if dodging else 0.85 * in_hand(any(card.boon.dodge for card in kept), deck.boon.dodge)
        ghosts = in_hand(any(card.boon.ghost for card in kept), deck.boon.ghost)
        block = 0.7 * (sum(card.boon.block for card in kept) + fresh * deck.boon.block / max(1, deck.cards))
        total = sum(foe.attack(foe.kind.fury / 2) for foe in foes)
        haltable = max((foe.attack() for foe in foes if not foe.wary), default=0)
        landed = (1 - halts * haltable / (total or 1)) * (1 - dodges / len(foes))
        return landed * max(0, total * (1 - ghosts / 2) - block - terms.bulwark)

    def _lingering(self, match: Match, foes: list[Foe], kept: list[Gist], threat: _Threat) -> float:
        """What a weak enemy is worth alive: time to heal and to loot, while the hand isn't full of killing blows."""
        outlook, terms, life = self.outlook, self.outlook.terms, match.get(values.hero(match), Health)
        spare = (terms.void_round or _PATIENCE) - 2 - self.round
        if self.last or spare <= threat.rounds:
            return 0
        mending = outlook.healing - outlook.wounds(min(foe.attack() for foe in foes))
        worth = weights.MENDING * max(0, min(life.most - life.points - terms.rest, mending * spare))
        if can_loot(match):
            worth += 0.7 * weights.GOLD * min(5, outlook.deck.boon.loot)
        weakest = min(foe.hp for foe in foes)
        return worth * max(0, 1 - sum(_dealt(card) >= weakest for card in kept) / terms.hand_size)


def _dealt(card: Gist) -> float:
    harm = card.one or card.each or _HARMLESS
    return harm.damage + harm.exposed + harm.pierce + harm.burn


def _keeping(card: Gist) -> float:
    boon = card.boon
    guarding = boon.block + boon.heal + 6 * (boon.dodge + boon.ghost + (card.one or _HARMLESS).halt)
    return (_dealt(card) + guarding) / (max(0, card.cost - boon.energy) + 1.5)

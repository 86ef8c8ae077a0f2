"""A turn: every set of cards that the hand can pay for is tried, and judged in HP."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from aethelgard.expert import weights
from aethelgard.expert.model import Aftermath, Fight, Gist, Harm, enemy_steps
from aethelgard.expert.outlook import Outlook

Plan = tuple[tuple[Gist, int], ...]  # each card with its target's position, or 0
_LIFE = 1000
_PATIENCE = 20  # the round by which a combat should be over, if the Void sets none
_MOST_PLANS = 600
_EFFORT = 1e-6  # of two equal plans, the shorter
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
    round: int
    can_loot: bool
    last: bool  # nothing is carried on from this combat
    _tried: int = 0

    def best(self, fight: Fight, hand: list[Gist], barred: Container[str] = ()) -> tuple[float, Plan]:
        self._tried = 0
        playable = sorted((card for card in hand if card.name not in barred), key=_order)
        return self._search(fight, playable, [card for card in hand if card.name in barred])

    def _search(self, fight: Fight, hand: list[Gist], kept: list[Gist]) -> tuple[float, Plan]:
        self._tried += 1
        best: tuple[float, Plan] = (self._judge(fight, kept + hand), ())
        for index, card in enumerate(hand if fight.foes and self._tried < _MOST_PLANS else ()):
            if card.cost > fight.energy or (index and card is hand[index - 1]):
                continue
            for position in [foe.position for foe in fight.foes] if card.targeted else [0]:
                worth, rest = self._search(fight.after(card, position), hand[index + 1 :], kept + hand[:index])
                if worth - _EFFORT > best[0]:
                    best = (worth - _EFFORT, ((card, position), *rest))
        return best

    def _judge(self, fight: Fight, kept: list[Gist]) -> float:
        boon, terms, after = fight.boon, self.outlook.terms, enemy_steps(fight)
        if terms.void_round and after.survivors:
            after.hp -= max(0, self.round - terms.void_round + 1)
        if after.hp <= 0:
            return after.hp - _LIFE - sum(foe.hp for foe in fight.foes)
        worth = after.hp + weights.GOLD * (boon.gold + boon.loot * self.can_loot)
        if not after.survivors:
            return worth + _LIFE * self.last
        if boon.discard:
            kept = sorted(kept, key=_keeping)[int(boon.discard) :]
        threat = self._threat(after)
        return worth - self._cost(fight, after, kept, threat) + self._lingering(fight, after, kept, threat)

    def _threat(self, after: Aftermath) -> _Threat:
        outlook, total, per_round, points, rounds = self.outlook, 0.0, 0.0, 0.0, 0.0
        for foe, hp, block in sorted(after.survivors, key=lambda survivor: survivor[1] / (survivor[0].attack() + 1)):
            burn, lasting, attack = foe.harm.burn, foe.harm.poison + foe.harm.smoulder, foe.attack(foe.kind.fury / 2)
            hp = max(0.5, hp + 0.8 * block - burn * (burn - 1) / 2 - lasting * rounds)
            rounds += hp / (max(2, outlook.progress(foe.kind)) + lasting)
            wounds = outlook.wounds(attack) * (1.3 if per_round else 1) - outlook.healing / 2
            each = weights.ROUND_COST + max(weights.LEAST_LEAK * attack, wounds)
            total, per_round, points = total + each * (rounds + 0.5), per_round + each, points + hp
        late = max(0, self.round + rounds + 2 - (outlook.terms.void_round or _PATIENCE))
        total += late * min(weights.LATE_ROUND, late / 3)
        return _Threat(total, per_round, total / (points + 4), rounds)

    def _cost(self, fight: Fight, after: Aftermath, kept: list[Gist], threat: _Threat) -> float:
        """Of the rest of the combat. However well it goes, it is above 0, so that a kill is always welcome."""
        boon, terms, card_worth = fight.boon, self.outlook.terms, threat.per_round + 1
        cost = weights.THREAT * threat.total + weights.LOW_HEALTH * max(0, 3 * threat.per_round - after.hp)
        cost += weights.NEXT_ROUND * self._next_wounds(after, kept) * min(1, threat.rounds)
        cost += 0.6 * max(0, terms.most_energy - fight.energy - terms.energy)
        for card in kept:
            damage = _dealt(card) / max(1, card.cost - card.boon.energy)
            cost += weights.KEPT_CARD * card_worth - weights.KEPT_DAMAGE * threat.per_point * damage
        cost -= 0.7 * after.plating + 0.3 * after.dodge * threat.per_round + 0.3 * boon.hand_size + boon.unknown
        cost -= weights.DRAW * min(boon.draw, fight.energy / 2) * card_worth + 0.2 * boon.draw
        return cost if cost > 1 else 1 / (2 - cost)

    def _next_wounds(self, after: Aftermath, kept: list[Gist]) -> float:
        """Next round's, given the cards that are kept and those that may be drawn."""
        deck, terms = self.outlook.deck, self.outlook.terms
        fresh, foes = max(0, terms.hand_size - len(kept)), [foe for foe, _, _ in after.survivors]

        def in_hand(held: bool, copies: float) -> float:
            return 1 if held else 1 - (1 - min(1, copies / max(1, deck.cards))) ** fresh

        halts = in_hand(any(card.one and card.one.halt for card in kept), deck.halts)
        dodges = 1 if after.dodge else 0.85 * in_hand(any(card.boon.dodge for card in kept), deck.boon.dodge)
        ghosts = in_hand(any(card.boon.ghost for card in kept), deck.boon.ghost)
        block = 0.7 * (sum(card.boon.block for card in kept) + fresh * deck.boon.block / max(1, deck.cards))
        total = sum(foe.attack(foe.kind.fury / 2) for foe in foes)
        haltable = max((foe.attack() for foe in foes if not (foe.harm.halt and terms.resistance)), default=0)
        landed = (1 - halts * haltable / (total or 1)) * (1 - dodges / len(foes))
        return landed * max(0, total * (1 - ghosts / 2) - block - terms.bulwark)

    def _lingering(self, fight: Fight, after: Aftermath, kept: list[Gist], threat: _Threat) -> float:
        """What a weak enemy is worth alive: time to heal and to loot, while the hand isn't full of killing blows."""
        outlook, terms = self.outlook, self.outlook.terms
        spare = (terms.void_round or _PATIENCE) - 2 - self.round
        if self.last or spare <= threat.rounds:
            return 0
        mending = outlook.healing - outlook.wounds(min(foe.attack() for foe, _, _ in after.survivors))
        worth = weights.MENDING * max(0, min(fight.most - after.hp - terms.rest, mending * spare))
        if self.can_loot and not fight.boon.loot:
            worth += 0.7 * weights.GOLD * min(5, outlook.deck.boon.loot)
        weakest = min(hp for _, hp, _ in after.survivors)
        return worth * max(0, 1 - sum(_dealt(card) >= weakest for card in kept) / terms.hand_size)


def _dealt(card: Gist) -> float:
    harm = card.one or card.each or _HARMLESS
    return harm.damage + harm.exposed + harm.pierce + harm.burn


def _keeping(card: Gist) -> float:
    boon = card.boon
    guarding = boon.block + boon.heal + 6 * (boon.dodge + boon.ghost + (card.one or _HARMLESS).halt)
    return (_dealt(card) + guarding) / (max(0, card.cost - boon.energy) + 1.5)


def _order(card: Gist) -> tuple[bool, bool, float, bool, bool, bool, str]:
    """One order serves for any set of cards.

    Discards go last, and draws first, since the plan is made anew after each card. Then come refunds, which keep
    the most affordable; then what a killing blow would cut short; and Block is broken before a card that likes it gone.
    """
    boon, harm = card.boon, card.one or _HARMLESS
    attacks = card.one is not None and not boon.heal
    return boon.discard > 0, not boon.draw, -boon.energy, attacks, not harm.strip, harm.exposed > 0, card.name

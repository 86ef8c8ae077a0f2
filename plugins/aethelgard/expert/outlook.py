"""What a deck does in an average round, and so how a combat should go."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from aethelgard.expert import weights
from aethelgard.expert.gists import Boon, Gist, Kind


@dataclass(frozen=True, slots=True)
class Terms:
    """What the options and the hero's upgrades make of every combat."""

    energy: int  # regained each round
    most_energy: int
    hand_size: int
    bulwark: int
    resistance: bool
    void_round: int
    rest: int


@dataclass(slots=True)
class Totals:
    """Sums over a deck."""

    boon: Boon = field(default_factory=Boon)
    cards: int = 0
    cost: float = 0
    hits: float = 0
    damage: float = 0
    area: float = 0  # the part of the damage that a second enemy takes too
    pierce: float = 0
    smoulder: float = 0
    poison: float = 0
    weaken: float = 0
    halts: float = 0
    dazes: float = 0
    hushes: float = 0
    sunders: float = 0

    def plus(self, cards: Iterable[Gist]) -> "Totals":
        new = replace(self)
        for card in cards:
            new.boon, new.cards, new.cost = new.boon.plus(card.boon), new.cards + 1, new.cost + card.cost
            new.damage += card.boon.pyre + 2 * card.boon.unknown
            for harm in filter(None, (card.one, card.each)):
                dealt = harm.damage + harm.exposed + harm.pierce + harm.burn * (harm.burn + 2) / 2
                new.hits += harm.damage + harm.pierce > 0
                new.damage += dealt
                new.area += dealt * (harm is card.each)
                new.pierce += harm.pierce
                new.smoulder += harm.smoulder
                new.poison += harm.poison
                new.weaken += harm.weaken
                new.boon.block += harm.dull
                new.halts += harm.halt
                new.dazes += harm.daze
                new.hushes += harm.hush
                new.sunders += harm.sunder or harm.strip
        return new


class Outlook:
    """`pace` is passes through the deck in a round. The participles are shares of the rounds."""

    def __init__(self, deck: Totals, terms: Terms) -> None:
        self.deck, self.terms, boon = deck, terms, deck.boon
        energy = weights.ENERGY_USE * max(0.5, min(terms.energy, terms.most_energy))
        slots = weights.SLOT_USE * max(terms.hand_size, (terms.hand_size + boon.hand_size) / 2)
        paying = max(0, deck.cost - boon.energy - boon.discard) / energy
        drawing = max(0, deck.cards - boon.draw - boon.discard) / slots
        self.pace: float = 1 / max(1, (paying**4 + drawing**4) ** 0.25)  # the slower of the two, smoothly

        ready = _chance(weights.HALT_USE * deck.halts * self.pace)
        self.halted = ready / (1 + ready) if terms.resistance else ready
        self.hushed = 1 - (1 - self.halted * deck.dazes / (deck.halts or 1)) * math.exp(-deck.hushes * self.pace)
        saved, stored = self.pace * (1 + weights.GUARD_SAVING * self.halted), self.pace / (1.05 - self.halted)
        self.dodged = _chance(weights.DODGE_USE * boon.dodge * stored)
        self.ghosted = _chance(boon.ghost * saved)
        self.block = terms.bulwark + weights.BLOCK_USE * (boon.block + boon.brace) * saved + boon.plating * stored
        self.healing = weights.HEAL_USE * boon.heal * self.pace
        self._smoulder = 0.85 * _chance(2 * deck.smoulder)

    def wounds(self, attack: float, foes: int = 1) -> float:
        """The HP lost each round, before healing, to enemies that each have this attack."""
        total = attack * (foes - self.halted * (foes > 1))
        landed = (1 - self.dodged / foes) * (1 - self.halted * (foes == 1))
        return landed * (self.ghosted * excess(total / 2, self.block) + (1 - self.ghosted) * excess(total, self.block))

    def progress(self, kind: Kind) -> float:
        """The HP that an enemy loses each round, but for lingering harm."""
        deck = self.deck
        blockable = math.exp(-1.5 * deck.sunders * self.pace) * (1 - deck.pierce / (deck.damage or 1))
        return deck.damage * self.pace - (1 - self.hushed) * (0.75 * kind.armour * blockable + kind.regrowth)

    def dealt(self, kind: Kind, rounds: float) -> float:
        """The HP that an enemy loses in so many rounds."""
        poison = weights.POISON_USE * self.deck.poison * self.pace * rounds
        return rounds * (self.progress(kind) + self._smoulder + poison)

    def rounds(self, kind: Kind, hp: float, foes: int = 1) -> float:
        """To kill one enemy, with Poison mounting as they pass."""
        rate = self.progress(kind) + self._smoulder + self.deck.area * self.pace * (foes - 1) / 2
        rate, growth = excess(rate + 5, 5), max(0, self.deck.poison) * self.pace
        return 2 * hp / (rate + math.sqrt(rate**2 + 2 * growth * hp))


def excess(amount: float, less: float) -> float:
    """`amount - less`, kept above 0 smoothly, since `less` is only an average."""
    blur = 0.4 * less**2 * amount / (amount + abs(less)) if amount > 0 else 0
    return max(0.01, (amount - less + math.sqrt((amount - less) ** 2 + blur)) / 2)


def _chance(expected: float) -> float:
    """Of at least one, when this many are expected."""
    return 1 - math.exp(-expected)

"""Cards and enemies in rough numbers, by which to judge what a deck and a combat have in store."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Harm:
    """What a card does to an enemy; or, on a `Foe`, what has been done and still lasts."""

    damage: float = 0
    exposed: float = 0  # more damage, against no Block
    pierce: float = 0
    strip: bool = False
    sunder: bool = False
    burn: float = 0  # each round, and fading
    poison: float = 0  # each round
    smoulder: float = 0  # each round, without stacking
    weaken: float = 0
    dull: float = 0  # off this round's attack only
    halt: bool = False  # no attack
    daze: bool = False  # no ability, unless the halt is resisted
    hush: bool = False  # no ability


@dataclass(slots=True)
class Boon:
    """What a card does for the hero; or what the hero's statuses do."""

    energy: float = 0
    draw: float = 0
    discard: float = 0
    heal: float = 0
    gold: float = 0
    loot: float = 0
    hand_size: float = 0
    block: float = 0
    plating: float = 0
    brace: float = 0
    dodge: float = 0
    ghost: float = 0
    distance: float = 0
    pyre: float = 0
    unknown: float = 0  # effects that can't be read, which are taken to be mildly good

    def plus(self, other: "Boon") -> "Boon":
        return Boon(
            self.energy + other.energy,
            self.draw + other.draw,
            self.discard + other.discard,
            self.heal + other.heal,
            self.gold + other.gold,
            self.loot + other.loot,
            max(self.hand_size, other.hand_size),
            self.block + other.block,
            self.plating + other.plating,
            self.brace + other.brace,
            self.dodge + other.dodge,
            self.ghost + other.ghost,
            self.distance + other.distance,
            self.pyre + other.pyre,
            self.unknown + other.unknown,
        )


@dataclass(slots=True)
class Gist:
    """A card, as its effects read."""

    name: str
    cost: int
    boon: Boon = field(default_factory=Boon)
    one: Harm | None = None
    each: Harm | None = None


@dataclass(slots=True)
class Kind:
    """What doesn't change about an enemy. The rest of the fields are its ability."""

    attack: int
    armour: float = 0
    regrowth: float = 0
    fury: float = 0


@dataclass(slots=True)
class Foe:
    kind: Kind
    hp: float
    block: float = 0
    wary: bool = False
    harm: Harm = field(default_factory=Harm)

    def attack(self, extra: float = 0) -> float:
        return max(min(1, self.kind.attack), self.kind.attack + extra - self.harm.weaken)

"""A combat in plain numbers, quick enough to try every way of playing a hand."""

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
    """What a card does for the hero; or, in a `Fight`, the sum of that this turn."""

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
    targeted: bool = False
    boon: Boon = field(default_factory=Boon)
    one: Harm | None = None
    each: Harm | None = None


@dataclass(slots=True)
class Kind:
    """What doesn't change about an enemy. The rest of the fields are its ability."""

    most: int
    attack: int
    short: bool = False
    armour: float = 0
    armour_from: int = 0  # the least HP at which it gains that Block
    regrowth: float = 0
    fury: float = 0
    fury_below: float = 999  # the hero's Energy under which it is furious


@dataclass(slots=True)
class Foe:
    kind: Kind
    position: int
    hp: float
    block: float = 0
    wary: bool = False
    harm: Harm = field(default_factory=Harm)

    def after(self, new: Harm) -> "Foe":
        old, block = self.harm, 0 if new.strip else self.block
        damage = new.damage + (0 if block else new.exposed)
        harm = Harm(
            sunder=old.sunder or new.sunder,
            burn=old.burn + new.burn,
            poison=old.poison + new.poison,
            smoulder=max(old.smoulder, new.smoulder),
            weaken=old.weaken + new.weaken,
            dull=old.dull + new.dull,
            halt=old.halt or (new.halt and not self.wary),
            daze=old.daze or (new.daze and not self.wary),
            hush=old.hush or new.hush,
        )
        hp = self.hp - new.pierce - max(0, damage - block)
        return Foe(self.kind, self.position, hp, max(0, block - damage), self.wary, harm)

    def attack(self, extra: float = 0) -> float:
        return max(min(1, self.kind.attack), self.kind.attack + extra - self.harm.weaken)


@dataclass(slots=True)
class Fight:
    hp: float
    most: int
    energy: float
    boon: Boon
    foes: list[Foe]

    def after(self, card: Gist, position: int = 0) -> "Fight":
        foes, hp = self.foes, min(self.most, self.hp + card.boon.heal)
        if card.one:
            foes = [foe.after(card.one) if foe.position == position else foe for foe in foes]
        if card.each:
            foes = [foe.after(card.each) for foe in foes]
        energy = self.energy - card.cost + card.boon.energy
        return Fight(hp, self.most, energy, self.boon.plus(card.boon), [foe for foe in foes if foe.hp > 0])


@dataclass(slots=True)
class Aftermath:
    """What is left when the next round starts. Each survivor is given with its new HP and Block."""

    hp: float
    plating: float
    dodge: bool
    survivors: list[tuple[Foe, float, float]]


def enemy_steps(fight: Fight) -> Aftermath:
    boon, hp, survivors = fight.boon, fight.hp, []
    block, plating, dodge = boon.block, boon.plating, boon.dodge > 0
    for foe in fight.foes:
        kind, harm, armour, fury = foe.kind, foe.harm, 0.0, 0.0
        left = foe.hp - harm.burn - harm.poison - harm.smoulder
        if left <= 0:
            continue
        if not (harm.daze or harm.hush):
            armour = kind.armour if left >= kind.armour_from and not harm.sunder else 0
            fury = kind.fury if fight.energy < kind.fury_below else 0
            left = min(kind.most, left + kind.regrowth)
        if left > boon.pyre:
            survivors.append((foe, left - boon.pyre, armour))
        if harm.halt or (kind.short and boon.distance):
            continue
        if dodge:
            dodge = False
            continue
        damage = foe.attack(fury - harm.dull)
        damage = max(0, (damage // 2 if boon.ghost else damage) - boon.brace)
        damage, block = max(0, damage - block), max(0, block - damage)
        hp, plating = hp - max(0, damage - plating), max(0, plating - damage)
    return Aftermath(hp, plating, dodge, survivors)

"""Cards, statuses and abilities are read by what they do, never by their ids."""

from collections.abc import Iterable

from aethelgard.expert.gists import Boon, Foe, Gist, Harm, Kind
from aethelgard.rules.components import ENEMIES, ENERGY, GOLD
from aethelgard.rules.rows import EnemyRow, StatusRow
from aethelgard.rules.values import attack, enemy_row, hero
from cardwright import Card, Match
from cardwright.kit import effects
from cardwright.kit.effects import BLOCK, Condition, Effect, Origin

_EXPOSED = Condition("lacks", "target", status=BLOCK)
_BOONS = ("heal", "block", "draw", "discard", "loot", "hand_size")
_GUARDS = {"cancel": "dodge", "halve": "ghost", "reduce": "brace", "distance": "distance"}


def read_cards(match: Match, cards: Iterable[Card]) -> list[Gist]:
    """Copies share one gist."""
    gists: dict[str, Gist] = {}
    named = [(match.name(card), card) for card in cards]
    for name, card in named:
        if name not in gists:
            gists[name] = _read_card(match, card)
    return [gists[name] for name, _ in named]


def read_guards(match: Match) -> Boon:
    boon = Boon()
    for status, count in effects.statuses(match, hero(match)).items():
        _add_boon(boon, match.content("statuses")[status], count)
    return boon


def read_kind(match: Match, row: EnemyRow, base_attack: int) -> Kind:
    kind = Kind(base_attack)
    for trigger in row.triggers:
        for effect in trigger.effects if trigger.on == "ability" else ():
            amount = effect.amount / trigger.every
            if effect.behaviour == "block":
                kind.armour += amount
            elif effect.behaviour == "heal":
                kind.regrowth += amount
            elif effect.behaviour == "apply" and effect.target == "self":
                kind.fury += amount * match.content("statuses")[effect.status].attack
    return kind


def read_foe(match: Match, enemy: Card) -> Foe:
    kind = read_kind(match, enemy_row(match, enemy), attack(match, enemy, {}))
    foe = Foe(kind, effects.health(match, enemy))
    rows = match.content("statuses")
    for status, count in effects.statuses(match, enemy).items():
        _add_harm(foe.harm, status, rows[status], count)
        foe.block += count * (rows[status].guard == "absorb" and not rows[status].against)
        foe.wary |= any("attack" in rows[prevented].stops for prevented in rows[status].prevents)
    return foe


def _read_card(match: Match, card: Card) -> Gist:
    gist, origin = Gist(match.name(card), effects.card_cost(match, card)), Origin(hero(match), card=card)
    for effect in effects.card_effects(match, card):
        chosen = effects.TARGETS(match, effect.target).chosen
        amount = _amount(match, effect, origin)
        if amount is None:
            continue
        if effect.target == "self":
            _read_boon(match, gist.boon, effect, amount)
            continue
        if effect.target == "random_enemy":
            amount /= max(1, len(match.cards(ENEMIES)))
        harm = (gist.one if chosen else gist.each) or Harm()
        gist.one, gist.each = (harm, gist.each) if chosen else (gist.one, harm)
        gist.boon.unknown += not _read_harm(match, harm, effect, amount)
    return gist


def _amount(match: Match, effect: Effect, origin: Origin) -> float | None:
    """As things stand. A bonus against no Block is left out, and counted apart."""
    if effect.when == _EXPOSED and effect.behaviour == "damage":
        return effects.effect_amount(match, effect.otherwise or 0, effect, origin)
    if effects.holds(match, effect.when, origin.actor, match.top(ENEMIES)):
        spread = (effect.up_to or effect.amount) - effect.amount
        return effects.effect_amount(match, effect.amount, effect, origin) + spread / 2
    return None if effect.otherwise is None else effects.effect_amount(match, effect.otherwise, effect, origin)


def _read_boon(match: Match, boon: Boon, effect: Effect, amount: float) -> None:
    if effect.behaviour in _BOONS:
        setattr(boon, effect.behaviour, getattr(boon, effect.behaviour) + amount)
    elif effect.behaviour in ("damage", "lose_health", "pierce"):
        boon.heal -= amount
    elif effect.behaviour == "gain" and effect.resource == ENERGY:
        boon.energy += amount
    elif effect.behaviour == "gain" and effect.resource == GOLD:
        boon.gold += amount
    elif effect.behaviour == "apply":
        _add_boon(boon, match.content("statuses")[effect.status], amount)
    else:
        boon.unknown += 1


def _add_boon(boon: Boon, row: StatusRow, count: float) -> None:
    coming = (effect for trigger in row.triggers if trigger.on == "turn_start" for effect in trigger.effects)
    delayed = [
        effect.amount for effect in coming if (effect.behaviour, effect.target) == ("lose_health", "all_enemies")
    ]
    if row.against:
        return
    if row.guard == "absorb" or row.guard in _GUARDS:
        name = _GUARDS.get(row.guard) or ("block" if row.until else "plating")
        setattr(boon, name, getattr(boon, name) + count)
    elif delayed:
        boon.pyre += count * sum(delayed)
    else:
        boon.unknown += 1


def _read_harm(match: Match, harm: Harm, effect: Effect, amount: float) -> bool:
    """Whether the effect could be read."""
    if effect.behaviour == "damage":
        harm.damage += amount
        harm.exposed += effect.amount - (effect.otherwise or 0) if effect.when == _EXPOSED else 0
    elif effect.behaviour in ("pierce", "lose_health"):
        harm.pierce += amount
    elif effect.behaviour == "clear" and effect.status == BLOCK:
        harm.strip = True
    elif effect.behaviour == "apply":
        _add_harm(harm, effect.status, match.content("statuses")[effect.status], amount)
    else:
        return False
    return True


def _add_harm(harm: Harm, status: str, row: StatusRow, count: float) -> None:
    own = [effect for trigger in row.triggers for effect in trigger.effects if effect.target == "self"]
    fades = bool(row.until) or any(effect.behaviour == "remove" and effect.status == status for effect in own)
    if bite := sum(e.amount * (count if e.per_stack else 1) for e in own if e.behaviour in ("lose_health", "damage")):
        if fades:
            harm.burn += bite
        elif row.stacks:
            harm.poison += bite
        else:
            harm.smoulder += bite
    harm.dull -= row.attack * count * fades
    harm.weaken -= row.attack * count * (not fades)
    harm.sunder |= BLOCK in row.prevents
    harm.halt |= "attack" in row.stops
    harm.daze |= "ability" in row.stops and "attack" in row.stops
    harm.hush |= "ability" in row.stops and "attack" not in row.stops

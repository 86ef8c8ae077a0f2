"""Creatures: cards that are summoned, attack, strike back and die."""

from collections.abc import Iterator
from typing import Any

from cardwright.kit.effects.cards import is_creature
from cardwright.kit.effects.data import CARDS, STATUSES
from cardwright.kit.effects.events import CardPlayed, Died, Hit, Play, StatusGained, TurnEnded, TurnStarted
from cardwright.kit.effects.state import (
    Combatant,
    Creature,
    Deck,
    Health,
    Resources,
    Statuses,
    Triggers,
    combatant_parts,
    enemies_of,
    holder_of,
    statuses,
)
from cardwright.kit.effects.triggers import hold
from cardwright.protocol.values import Card, Zone, event, move
from cardwright.rules.derived import derived
from cardwright.rules.match import Match


@move(usage="CREATURE TARGET", log="{attacker} attacks {target}.")
class Attack:
    """A creature hits an enemy, and is hit back."""

    attacker: Card
    target: Card


@event
class Summoned:
    """A creature has arrived on its leader's battlefield."""

    leader: Card
    creature: Card


@event
class Clashed:
    """An attack lands, once the attacker's triggers have fired."""

    attacker: Card
    target: Card


@event
class Strengthened:
    """A creature's attack, or a combatant's health and its most, go up or down for good."""

    target: Card
    attack: int = 0
    health: int = 0

    def log_line(self, _: Match, said: Any) -> str:
        parts = [f"{amount:+} {name}" for name, amount in (("attack", self.attack), ("health", self.health)) if amount]
        return f"{said.target} gets {' and '.join(parts)}." if parts else ""


@derived
def attack_of(match: Match, who: Card) -> int:
    """How hard a combatant hits. Modify it for a bonus that lasts only while something holds."""
    creature = match.find(who, Creature)
    return creature.attack if creature else 0


def creatures_of(match: Match, leader: Card) -> tuple[Card, ...]:
    """The creatures on a hero's battlefield, from the left."""
    deck = match.find(leader, Deck)
    return match.cards(deck.battlefield) if deck and deck.battlefield else ()


def attacks(match: Match, leader: Card) -> Iterator[Attack]:
    """Every attack by a hero's creatures, for the game to offer on its turn. Vetoes say which are allowed."""
    enemies = enemies_of(match, leader)
    return (Attack(creature, enemy) for creature in creatures_of(match, leader) for enemy in enemies)


def summon(match: Match, leader: Card, name: str) -> Card | None:
    """Make a creature from the row of this name, if a hero's battlefield has room for it."""
    if not _has_room(match, leader):
        return None
    card = match.add_card(match.get(leader, Deck).battlefield, name)
    _enter(match, leader, card, token=True)
    return card


def summon_copy(match: Match, leader: Card, original: Card) -> Card | None:
    """Summon a creature as another is now, wounds and all. From then on each has its own state."""
    if not _has_room(match, leader) or not match.find(original, Creature):
        return None
    card = match.add_card(match.get(leader, Deck).battlefield, match.name(original))
    match.set(card, *combatant_parts(match, match.get(leader, Combatant).side, 1))
    match.set(card, match.get(original, Health), match.get(original, Statuses))
    match.set(card, Creature(leader, match.get(original, Creature).attack, token=True))
    if triggers := match.find(original, Triggers):
        match.set(card, Triggers(triggers.held, card))
    match.emit(Summoned(leader, card))
    return card


def leave_play(match: Match, card: Card, zone: Zone) -> None:
    """Send a creature to a zone as a plain card again, with all its changes lost."""
    if match.get(card, Creature).token:
        match.destroy(card)
        return
    for kind in (Creature, Combatant, Health, Statuses, Resources, Triggers):
        match.unset(card, kind)
    match.move(card, zone)


# Systems


def limit_creatures(match: Match, play: Play) -> str | None:
    full = is_creature(match, play.card) and not _has_room(match, holder_of(match, play.card) or 0)
    return "You have no room for another creature." if full else None


def summon_played(match: Match, played: CardPlayed) -> None:
    if is_creature(match, played.card):
        _enter(match, played.who, played.card, token=False)


def limit_attacks(match: Match, attack: Attack) -> str | None:
    creature, title = match.get(attack.attacker, Creature), match.title(attack.attacker)
    if creature.has_attacked:
        return f"{title} has attacked this turn."
    if creature.fresh and not _has(match, attack.attacker, "attacks_at_once"):
        return f"{title} has only just arrived. It can attack next turn."
    if attack_of(match, attack.attacker) <= 0:
        return f"{title} has no attack."
    guards = [enemy for enemy in enemies_of(match, attack.attacker) if _has(match, enemy, "draws_attacks")]
    return f"{match.title(guards[0])} must be attacked first." if guards and attack.target not in guards else None


def spend_attack(match: Match, attack: Attack) -> None:
    match.update(attack.attacker, Creature, has_attacked=True)


def clash(match: Match, attack: Attack) -> None:
    match.emit(Clashed(attack.attacker, attack.target))


def trade_hits(match: Match, clashed: Clashed) -> None:
    """Both hits are settled first, so a creature that dies still strikes back."""
    pair = (clashed.attacker, clashed.target)
    for source, target in (pair, pair[::-1]) if all(match.find(who, Combatant) for who in pair) else ():
        if (amount := attack_of(match, source)) > 0:
            match.emit(Hit(source, target, amount))


def strengthen(match: Match, change: Strengthened) -> None:
    if creature := match.find(change.target, Creature):
        match.update(change.target, Creature, attack=max(0, creature.attack + change.attack))
    if life := match.find(change.target, Health):
        match.set(change.target, Health(life.points + change.health, life.most + change.health))


def rouse_creatures(match: Match, started: TurnStarted) -> None:
    for creature in creatures_of(match, started.who):
        match.update(creature, Creature, fresh=False, has_attacked=False)
        match.emit(TurnStarted(creature))


def rest_creatures(match: Match, ended: TurnEnded) -> None:
    for creature in creatures_of(match, ended.who):
        match.emit(TurnEnded(creature))


def bury(match: Match, died: Died) -> None:
    if creature := match.find(died.target, Creature):
        leave_play(match, died.target, match.get(creature.leader, Deck).discard)


def _enter(match: Match, leader: Card, card: Card, *, token: bool) -> None:
    row = match.content(CARDS)[match.name(card)]
    if not is_creature(match, card):
        raise ValueError(f"{row.title} can't be summoned, since it has no health.")
    match.set(card, *combatant_parts(match, match.get(leader, Combatant).side, row.health))
    match.set(card, Creature(leader, row.attack or 0, token=token))
    hold(match, card, row.triggers, title=row.title)
    for status in row.keywords:
        match.emit(StatusGained(card, status))
    match.emit(Summoned(leader, card))


def _has_room(match: Match, leader: Card) -> bool:
    """A creature that is dying has given up its place, for whatever its death summons."""
    if not (deck := match.get(leader, Deck)).battlefield:
        raise ValueError(f"{match.title(leader)} has nowhere to put a creature. Give its Deck a battlefield.")
    return sum(match.get(card, Health).points > 0 for card in creatures_of(match, leader)) < deck.creature_limit


def _has(match: Match, who: Card, quality: str) -> bool:
    return any(getattr(match.content(STATUSES)[status], quality) for status in statuses(match, who))

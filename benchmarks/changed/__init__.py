"""`banish` only adds a good move, which is best saved for a bad moment. `brittle` changes what a weapon is good for."""

import scoundrel
from cardwright import Card, Components, Match, Option, Seat, Systems, component, hookimpl, move


@component
class Banished:
    pass


@move
class Banish:
    """Once in a game, defeat a monster at no cost."""

    card: Card


def offer_banishing(match: Match, _: Seat) -> list[Banish]:
    if match.options["changed.way"] != "banish" or match.find(match.table, Banished):
        return []
    return [Banish(card) for card in match.cards("room") if match.find(card, scoundrel.Monster)]


def banish(match: Match, move: Banish) -> None:
    match.set(match.table, Banished())
    match.emit(scoundrel.Defeated(move.card, False))
    match.emit(scoundrel.Faced(move.card))


def break_weapon(match: Match, reach: int | None) -> int | None:
    """It slays any three monsters, and no more."""
    if match.options["changed.way"] != "brittle":
        return reach
    return None if len(match.cards("slain")) < 3 else 0


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(Banished, Banish)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    rules = systems.of("scoundrel")
    rules.option(Option("way", "banish", "Which rule applies.", choices=("banish", "brittle")))
    rules.offer(offer_banishing)
    rules.on(Banish, banish)
    rules.modify(scoundrel.weapon_reach, break_weapon)

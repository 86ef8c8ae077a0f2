"""Merchants and smiths: a mod that extends Scoundrel without touching it.

The two jokers join the dungeon as merchants, who buy your weapon and pay its power in health. The six red courts
join it as smiths, who add to that power. Meeting either counts as facing a card.

It shows each way to add to another plugin's game: components, cards, moves, a modifier of a derived value, and a
patch to its scene (scenes/hud.toml). It speaks to Scoundrel in Scoundrel's own events, `Healed` and `Faced`, so
rooms, previews and other mods follow along.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cardwright import Card, Components, Match, Nodes, Scenes, Seat, Setup, Systems, component, hookimpl, move
from cardwright.kit import PlayingCard
from scoundrel import DISCARD, DUNGEON, ROOM, SLAIN, WEAPON, Faced, Healed, health, max_health, value


@dataclass(frozen=True)
class TraderRow:
    """A row of traders.toml."""

    role: Literal["merchant", "smith"]
    title: str
    edge: int = 0
    copies: int = 1


@component
class Merchant:
    pass


@component
class Smith:
    edge: int


@component
class Sharpened:
    """On a weapon: all that smiths have added to it."""

    edge: int = 0


@move(label="Sell your weapon", log="You sell your weapon to the {card}.")
class Sell:
    card: Card


@move(log="The {card} sharpens your weapon.")
class Sharpen:
    card: Card

    def caption(self, match: Match) -> str:
        return f"Sharpen your weapon by {value(match, self.card)}"


@move(label="Walk on", log="You walk past the {card}.")
class Dismiss:
    card: Card


def add_traders(match: Match, _: Setup) -> None:
    for name, row in match.content("traders").items():
        for _copy in range(row.copies):
            card = match.add_card(
                DUNGEON, name, Smith(row.edge) if row.role == "smith" else Merchant(), title=row.title
            )
            if face := PlayingCard.named(name):
                match.set(card, face)


def offer_trades(match: Match, _: Seat) -> Iterator[Sell | Sharpen | Dismiss]:
    for card in match.cards(ROOM):
        if match.find(card, Merchant):
            yield from (Sell(card), Dismiss(card))
        if match.find(card, Smith):
            yield Sharpen(card)
            if not match.cards(WEAPON):
                yield Dismiss(card)


def need_weapon(match: Match, _: Sell | Sharpen) -> str | None:
    return None if match.cards(WEAPON) else "You have no weapon."


def sell(match: Match, move: Sell) -> None:
    if (amount := min(value(match, move.card), max_health(match) - health(match))) > 0:
        match.emit(Healed(amount))
    match.move_all(SLAIN, DISCARD)
    match.move_all(WEAPON, DISCARD)


def sharpen(match: Match, move: Sharpen) -> None:
    match.set(match.cards(WEAPON)[-1], Sharpened(weapon_edge(match) + value(match, move.card)))


def take_leave(match: Match, move: Sell | Sharpen | Dismiss) -> None:
    match.move(move.card, DISCARD)
    match.emit(Faced(move.card))


def add_trade_values(match: Match, printed: int, card: Card) -> int:
    """Damage, card faces and bots all read Scoundrel's `value`, so this is the one place to say it."""
    if match.find(card, Merchant):
        return printed + sum(value(match, weapon) for weapon in match.cards(WEAPON))
    bonus = match.find(card, Smith) or match.find(card, Sharpened)
    return printed + bonus.edge if bonus else printed


def weapon_edge(match: Match) -> int:
    return sum((match.find(weapon, Sharpened) or Sharpened()).edge for weapon in match.cards(WEAPON))


def ledger(match: Match, _: Seat) -> dict[str, int]:
    def unmet(kind: type) -> int:
        return sum(match.find(card, kind) is not None for card in match.cards(DUNGEON) + match.cards(ROOM))

    return {"merchants": unmet(Merchant), "smiths": unmet(Smith), "edge": weapon_edge(match)}


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(Merchant, Smith, Sharpened, Sell, Sharpen, Dismiss)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    rules = systems.of("scoundrel")
    rules.content("traders", "traders.toml", TraderRow)
    rules.on(Setup, add_traders, before="scoundrel.start")  # which shuffles
    rules.offer(offer_trades)
    rules.veto(Sell, need_weapon)
    rules.veto(Sharpen, need_weapon)
    rules.on(Sell, sell, take_leave)
    rules.on(Sharpen, sharpen, take_leave)
    rules.on(Dismiss, take_leave)
    rules.modify(value, add_trade_values)
    rules.fact("ledger", ledger)


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("ledger", ".hud:Ledger")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.patch("res://scoundrel/scenes/table.toml", "scenes/hud.toml")

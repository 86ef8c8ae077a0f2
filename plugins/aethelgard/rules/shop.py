"""The shop."""

from collections.abc import Iterator

from aethelgard.rules.components import DECK, GOLD, SHOP, Hero, Run, Stage
from aethelgard.rules.descent import add_skill
from aethelgard.rules.events import Buy, Leave, RoomEntered, ShopOpened, Upgrade
from aethelgard.rules.values import card_price, copies_owned, hero, levels, next_room, run, upgrade_price
from cardwright import Card, Match, Seat
from cardwright.kit.effects import Healed, Health, Spent, resource


def price_of(match: Match, slot: Card) -> int | None:
    return card_price(match, slot, copies_owned(match, match.name(slot)))


def next_level_price(match: Match, upgrade: str) -> int | None:
    return upgrade_price(match, upgrade, levels(match).get(upgrade, 0) + 1)


def open_shop(match: Match, _: ShopOpened) -> None:
    match.update(match.table, Run, stage=Stage.SHOP)
    for name in match.content("cards"):
        add_skill(match, SHOP, name)


def hide_sold_out(match: Match, _: object) -> None:
    for slot in [slot for slot in match.cards(SHOP) if price_of(match, slot) is None]:
        match.destroy(slot)


def offer_wares(match: Match, _: Seat) -> Iterator[Buy | Upgrade | Leave]:
    if run(match).stage is Stage.SHOP:
        yield from map(Buy, match.cards(SHOP))
        yield from map(Upgrade, match.content("upgrades"))
        yield Leave()


def limit_buying(match: Match, buy: Buy) -> str | None:
    price = price_of(match, buy.card)
    return f"{match.title(buy.card)} is sold out." if price is None else too_dear(match, match.title(buy.card), price)


def limit_upgrading(match: Match, upgrade: Upgrade) -> str | None:
    title, price = match.content("upgrades")[upgrade.upgrade].title, next_level_price(match, upgrade.upgrade)
    return f"{title} is at its highest level." if price is None else too_dear(match, title, price)


def too_dear(match: Match, title: str, price: int) -> str | None:
    gold = resource(match, hero(match), GOLD)
    return f"{title} costs {price} Gold, and you have {gold}." if price > gold else None


def buy_card(match: Match, buy: Buy) -> None:
    match.emit(Spent(hero(match), GOLD, price_of(match, buy.card) or 0))
    add_skill(match, DECK, match.name(buy.card))


def buy_upgrade(match: Match, upgrade: Upgrade) -> None:
    who, name, row = hero(match), upgrade.upgrade, match.content("upgrades")[upgrade.upgrade]
    match.emit(Spent(who, GOLD, next_level_price(match, name) or 0))
    match.update(who, Hero, upgrades=tuple({**levels(match), name: levels(match).get(name, 0) + 1}.items()))
    match.update(who, Health, most=match.get(who, Health).most + row.max_health)
    match.emit(Healed(who, row.heal))


def close_shop(match: Match, _: object) -> None:
    for slot in match.cards(SHOP):
        match.destroy(slot)


def walk_on(match: Match, _: Leave) -> None:
    if room := next_room(match):
        match.emit(RoomEntered(*room))

"""The shop: a few cards, a few relics, and the removal of a card."""

from collections.abc import Iterator

from aethelgard.expedition.rules.components import Curio, Journey, Phase, Price
from aethelgard.expedition.rules.deck import ask_for, candidates
from aethelgard.expedition.rules.events import Arrived, Cleanse
from aethelgard.expedition.rules.rewards import gain_relic, roll_cards, roll_relics
from aethelgard.expedition.rules.values import begin, journey, phase, rarity, share
from aethelgard.rules.components import DECK, GOLD, SHOP
from aethelgard.rules.descent import add_skill
from aethelgard.rules.events import Buy, ShopOpened
from aethelgard.rules.shop import too_dear
from aethelgard.rules.values import hero
from cardwright import Match, Seat
from cardwright.kit.effects import Spent

_HAGGLING = (80, 120)  # percent of a ware's usual price


def removal_price(match: Match) -> int | None:
    """None once this shop will remove no more."""
    row, now = match.content("wares")["removal"], journey(match)
    return None if now.has_purged or not row.count else int(row.price + row.rise * now.purges)


def enter_shop(match: Match, arrived: Arrived) -> None:
    if match.content("rooms")[arrived.kind].holds == "shop":
        match.emit(ShopOpened())


def open_shop(match: Match, _: ShopOpened) -> None:
    def price(usual: int) -> Price:
        return Price(share(usual, match.chance("prices").between(*_HAGGLING)))

    begin(match, Phase.SHOP)
    cards, relics = (match.content("wares")[kind] for kind in ("cards", "relics"))
    for name in roll_cards(match, cards.count):
        match.set(add_skill(match, SHOP, name), price(cards.price + rarity(match, name).price))
    for name in roll_relics(match, relics.count):
        match.add_card(SHOP, name, Curio(), price(relics.price), title=match.content("relics")[name].title)


def offer_wares(match: Match, _: Seat) -> Iterator[Buy | Cleanse]:
    if phase(match) is Phase.SHOP:
        yield from map(Buy, match.cards(SHOP))
        yield Cleanse()


def limit_buying(match: Match, buy: Buy) -> str | None:
    return too_dear(match, match.title(buy.card), match.get(buy.card, Price).gold)


def limit_cleansing(match: Match, _: Cleanse) -> str | None:
    if (price := removal_price(match)) is None:
        return "This shop will remove no more cards."
    return too_dear(match, "Removal", price) if candidates(match, Phase.PURGE) else "You must keep one card."


def buy_ware(match: Match, buy: Buy) -> None:
    match.emit(Spent(hero(match), GOLD, match.get(buy.card, Price).gold))
    if match.find(buy.card, Curio):
        gain_relic(match, match.name(buy.card))
        match.destroy(buy.card)
    else:
        match.unset(buy.card, Price)
        match.move(buy.card, DECK)


def cleanse(match: Match, _: Cleanse) -> None:
    match.emit(Spent(hero(match), GOLD, removal_price(match) or 0))
    match.update(match.table, Journey, purges=journey(match).purges + 1, has_purged=True)
    ask_for(match, Phase.PURGE)

"""What a combat is worth: a choice of cards, and after an elite or a boss, a relic."""

from collections.abc import Iterator

from aethelgard.expedition.rules.components import SPOILS, Journey, Phase
from aethelgard.expedition.rules.deck import upgrade
from aethelgard.expedition.rules.events import Found, Prevailed, Take
from aethelgard.expedition.rules.values import at_boss, at_elite, begin, difficulty, journey, phase, rarity, share
from aethelgard.rules.components import DECK, RELICS, SHOP
from aethelgard.rules.descent import add_relic, add_skill
from aethelgard.rules.events import CombatWon, PortalOpened
from aethelgard.rules.values import hero, next_room
from cardwright import Match, Seat
from cardwright.kit.effects import Healed, Health

_CHOICE = 3  # cards


def roll_cards(match: Match, count: int) -> list[str]:
    """Different cards of the hero's own, by their rarities' odds."""
    own = (name for name, row in match.content("cards").items() if row.hero == match.options["hero"])
    bag = [name for name in own for _ in range(rarity(match, name).odds)]
    return list(dict.fromkeys(match.chance("rewards").shuffled(bag)))[:count]


def roll_relics(match: Match, count: int) -> list[str]:
    """Of those that the hero lacks, and that no hero starts with."""
    barred = {name for row in match.content("heroes").values() for name in row.relics}
    barred |= {*map(match.name, match.cards(RELICS) + match.cards(SHOP))}
    return match.chance("relics").shuffled(name for name in match.content("relics") if name not in barred)[:count]


def gain_relic(match: Match, name: str) -> None:
    match.update(match.table, Journey, found=(*journey(match).found, name))
    match.emit(Found(hero(match), add_relic(match, name)))


def lay_out_cards(match: Match) -> None:
    begin(match, Phase.REWARD)
    for name in roll_cards(match, _CHOICE):
        add_skill(match, SPOILS, name)


def prevail(match: Match, _: CombatWon) -> None:
    match.emit(Prevailed(hero(match)))


def give_reward(match: Match, _: CombatWon) -> None:
    if not next_room(match):
        match.emit(PortalOpened())
        return
    lay_out_cards(match)
    life = match.get(hero(match), Health)
    if at_boss(match):
        match.emit(Healed(hero(match), share(life.most - life.points, difficulty(match).respite)))
        for card in match.cards(SPOILS):
            upgrade(match, card)
    if at_boss(match) or at_elite(match):
        for name in roll_relics(match, 1):
            gain_relic(match, name)


def offer_cards(match: Match, _: Seat) -> Iterator[Take]:
    if phase(match) is Phase.REWARD:
        yield from (Take(match.name(card)) for card in match.cards(SPOILS))


def take_card(match: Match, take: Take) -> None:
    match.move(next(card for card in match.cards(SPOILS) if match.name(card) == take.card), DECK)

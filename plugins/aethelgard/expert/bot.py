"""The expert bot. It reads a re-deal into a small model of its own, and keeps nothing between decisions."""

from aethelgard.expert.outlook import Outlook, Terms, Totals
from aethelgard.expert.reading import read_cards, read_fight, read_kind
from aethelgard.expert.shopping import Prospect, Room, Ware, choose_ware
from aethelgard.expert.tactics import Turn
from aethelgard.rules import values
from aethelgard.rules.components import DECK, DISCARD, DRAW, ENERGY, GOLD, HAND, PLAYED, SHOP, Stage
from aethelgard.rules.shop import next_level_price, price_of
from aethelgard.rules.vocabulary import can_loot
from cardwright import Decision, Match
from cardwright.bots import search
from cardwright.kit.effects import Health, resource, resource_limit


def expert(decision: Decision) -> str:
    if len(decision.legal) == 1:
        return decision.legal[0]
    with decision.redeal() as match, match.guarded():
        shopping = values.run(match).stage is Stage.SHOP
        choice = _shop(match, decision.legal) if shopping else _fight(match, decision.legal)
    return choice if choice in decision.legal else search(decision, steps=200)


def _fight(match: Match, legal: tuple[str, ...]) -> str:
    held = len(match.cards(HAND))
    deck = read_cards(match, (card for zone in (HAND, PLAYED, DISCARD, DRAW) for card in match.cards(zone)))
    hand, fight = deck[:held], read_fight(match)
    outlook = Outlook(Totals().plus(sorted(deck, key=lambda card: card.name)), _terms(match))
    turn = Turn(outlook, values.combat(match).round, can_loot(match), last=values.next_room(match) is None)
    if discards := {text: n for n, card in enumerate(hand) if (text := f"discard {card.name}") in legal}:
        return max(discards, key=lambda text: turn.best(fight, hand[: discards[text]] + hand[discards[text] + 1 :])[0])
    offered = {text.split()[1] for text in legal if text.startswith("play ")}
    barred = {card.name for card in hand if card.cost <= fight.energy} - offered  # by a mod
    for card, position in turn.best(fight, hand, barred)[1]:
        if (text := f"play {card.name} {position or ''}".strip()) in legal:
            return text
    return "end"


def _shop(match: Match, legal: tuple[str, ...]) -> str:
    who, slots = values.hero(match), match.cards(SHOP)
    gold, life = resource(match, who, GOLD), match.get(who, Health)
    priced: list[tuple[str, int | None, Ware]] = [
        (f"buy {card.name}", price_of(match, slot), card)
        for slot, card in zip(slots, read_cards(match, slots), strict=True)
    ]
    priced += [(f"upgrade {key}", next_level_price(match, key), row) for key, row in match.content("upgrades").items()]
    wares = {
        text: (price, ware) for text, price, ware in priced if price is not None and (price > gold or text in legal)
    }
    now = Prospect(Totals().plus(read_cards(match, match.cards(DECK))), _terms(match), life.points, life.most)
    return choose_ware(now, _rooms_ahead(match), gold, wares) or "leave"


def _terms(match: Match) -> Terms:
    options = match.options
    return Terms(
        energy=values.energy_per_round(match),
        most_energy=resource_limit(match, values.hero(match), ENERGY) or 99,
        hand_size=values.hand_size(match),
        bulwark=values.bulwark(match),
        resistance=options["control_resistance"],
        void_round=options["void_round"],
        rest=options["rest_heal"],
    )


def _rooms_ahead(match: Match) -> list[Room]:
    """A floor's likeliest enemy stands for all of them."""

    def room(name: str, foes: int, boss: bool) -> Room:
        row = match.content("enemies")[name]
        kind = read_kind(match, row, match.options["boss_attack"] if row.attack is None else row.attack)
        return Room(kind, row.starting_health or row.health, foes, boss)

    run, rooms = values.run(match), []
    for floor in values.floors(match)[run.floor - 1 :]:
        by_size = {foes: room(max(floor.enemies, key=floor.enemies.__getitem__), foes, False) for foes in floor.rooms}
        rooms += [*(by_size[foes] for foes in floor.rooms), room(floor.boss, 1, True)]
    return rooms[run.room :]

"""The expert. It tries each move on the real rules, and judges what comes of it by the deck's outlook."""

from contextlib import suppress

from aethelgard.expert.outlook import Outlook, Terms, Totals
from aethelgard.expert.reading import read_cards, read_kind
from aethelgard.expert.shopping import Prospect, Room, choose_ware
from aethelgard.expert.tactics import Turn
from aethelgard.rules import values
from aethelgard.rules.components import DECK, DISCARD, DRAW, ENERGY, GOLD, HAND, PLAYED, Stage
from cardwright import Decision, Match, PluginFault
from cardwright.bots import greedy, search
from cardwright.kit.effects import Health, resource, resource_limit, set_resource

_STEPS = 30
_WITHIN_REACH = 15  # the Gold worth saving up


def expert(decision: Decision) -> str:
    if len(decision.legal) == 1:
        return decision.legal[0]
    with decision.redeal() as match, match.guarded():
        if values.run(match).stage is Stage.SHOP and "leave" in decision.legal:
            return choice if (choice := _shop(match)) in decision.legal else "leave"
        if values.run(match).stage is not Stage.COMBAT:
            return greedy(decision)
        deck = read_cards(match, (card for zone in (HAND, PLAYED, DISCARD, DRAW) for card in match.cards(zone)))
        outlook = Outlook(Totals().plus(sorted(deck, key=lambda card: card.name)), _terms(match))
        turn = Turn(
            outlook, {card.name: card for card in deck}, values.combat(match).round, not values.next_room(match)
        )
    return search(decision, _STEPS, turn.judge, turn.order, weigh=False)


def _shop(match: Match) -> str:
    """With a little more Gold than there is, to see what is worth saving for."""
    who, now = values.hero(match), _prospect(match)
    gold, wares = resource(match, who, GOLD), dict[str, tuple[int, Prospect]]()
    set_resource(match, who, GOLD, gold + _WITHIN_REACH)
    purse, start = resource(match, who, GOLD), match.snapshot()
    for text, move in match.legal().items():
        if text != "leave":
            with suppress(PluginFault), match.guarded():  # it is reported if the move is ever really made
                match.advance(move)
                if not match.result and values.run(match).stage is Stage.SHOP:
                    wares[text] = (purse - resource(match, who, GOLD), _prospect(match))
            match.restore(start)
    return choose_ware(now, _rooms_ahead(match), gold, wares) or "leave"


def _prospect(match: Match) -> Prospect:
    life = match.get(values.hero(match), Health)
    return Prospect(Totals().plus(read_cards(match, match.cards(DECK))), _terms(match), life.points, life.most)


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

"""Cheats for testing the game, which the window offers under --dev."""

from aethelgard.rules import descent, shop
from aethelgard.rules.components import DECK, DRAW, ENEMIES, ENERGY, GOLD, HAND, Stage
from aethelgard.rules.events import RoomEntered
from aethelgard.rules.values import floors, hero, run
from cardwright import Match, Rules, event
from cardwright.kit.effects import Deck, Health, set_resource


@event(log="Cheat: you are given {card}.")
class GiveCard:
    """Into the hand, or onto the draw pile if that is full; between combats, into the deck."""

    card: str


@event(log="Cheat: HP is set to {hp}.")
class SetHp:
    """At least 1. Max HP rises to fit."""

    hp: int


@event(log="Cheat: Energy is set to {energy}.")
class SetEnergy:
    """Within its limits."""

    energy: int


@event(log="Cheat: Gold is set to {gold}.")
class SetGold:
    """At least 0."""

    gold: int


@event(log="Cheat: you jump to room {room}.")
class JumpToRoom:
    """Written FLOOR-ROOM. The rooms passed over pay nothing and score nothing."""

    room: str


@event(log="Cheat: you jump to a boss.")
class JumpToBoss:
    """To the last room of that boss's floor."""

    boss: str


def give_card(match: Match, give: GiveCard) -> None:
    full = len(match.cards(HAND)) >= match.get(hero(match), Deck).hand_limit
    descent.add_skill(match, DECK if run(match).stage is not Stage.COMBAT else DRAW if full else HAND, give.card)


def set_hp(match: Match, cheat: SetHp) -> None:
    points = max(1, cheat.hp)
    match.set(hero(match), Health(points, max(points, match.get(hero(match), Health).most)))


def set_energy(match: Match, cheat: SetEnergy) -> None:
    set_resource(match, hero(match), ENERGY, cheat.energy)


def set_gold(match: Match, cheat: SetGold) -> None:
    set_resource(match, hero(match), GOLD, cheat.gold)


def jump(match: Match, cheat: JumpToRoom) -> None:
    for enemy in match.cards(ENEMIES):
        match.destroy(enemy)
    match.emit(RoomEntered(*rooms(match)[cheat.room]))


def find_boss(match: Match, cheat: JumpToBoss) -> None:
    match.emit(JumpToRoom(_bosses(match)[cheat.boss]))


def rooms(match: Match) -> dict[str, tuple[int, int]]:
    plan = enumerate(floors(match), 1)
    return {f"{floor}-{room}": (floor, room) for floor, row in plan for room in range(1, len(row.rooms) + 2)}


def _bosses(match: Match) -> dict[str, str]:
    return {row.boss: f"{floor}-{len(row.rooms) + 1}" for floor, row in enumerate(floors(match), 1)}


def wire(rules: Rules) -> None:
    rules.on(GiveCard, give_card, shop.hide_sold_out)
    rules.on(SetHp, set_hp)
    rules.on(SetEnergy, set_energy)
    rules.on(SetGold, set_gold)
    rules.on(JumpToRoom, shop.close_shop, descent.pack_up, jump)
    rules.on(JumpToBoss, find_boss)

    rules.cheat(GiveCard, card=lambda match: list(match.content("cards")))
    for cheat in (SetHp, SetEnergy, SetGold):
        rules.cheat(cheat)
    rules.cheat(JumpToRoom, room=rooms)
    rules.cheat(JumpToBoss, boss=_bosses)

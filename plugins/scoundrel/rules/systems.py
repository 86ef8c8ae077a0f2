"""The rules, in the order of the rules page."""

from collections.abc import Iterable, Iterator

from cardwright import Match, Seat, Setup
from cardwright.kit import PlayingCard, add_zones
from scoundrel.rules.components import (
    DISCARD,
    DUNGEON,
    ROOM,
    SLAIN,
    WEAPON,
    Beaten,
    Health,
    Monster,
    Potion,
    Room,
    Weapon,
)
from scoundrel.rules.events import (
    Avoid,
    Damaged,
    Defeated,
    Died,
    Drank,
    Drink,
    Entered,
    Equip,
    Escaped,
    Faced,
    Fight,
    Healed,
    Slay,
    Spilled,
)
from scoundrel.rules.values import damage, health, max_health, room_size, value, weapon_reach

_ROLES = {"monster": Monster, "weapon": Weapon, "potion": Potion}

# Setting up


def build_dungeon(match: Match, _: Setup) -> None:
    add_zones(match, "stock", DUNGEON)
    add_zones(match, "row", ROOM, WEAPON, SLAIN)
    add_zones(match, "pile", DISCARD)
    for name, row in match.content("cards").items():
        card = match.add_card(DUNGEON, name, _ROLES[row.role](row.value), title=row.title)
        if face := PlayingCard.named(name):
            match.set(card, face)


def start(match: Match, _: Setup) -> None:
    match.set(match.player(1), Health(max_health(match)))
    match.shuffle(DUNGEON)
    match.emit(Entered())


# A room


def deal_room(match: Match, entered: Entered) -> None:
    match.set(match.table, Room(entered.after_avoiding))
    match.deal(DUNGEON, ROOM, room_size(match) - len(match.cards(ROOM)))


def offer_avoid(match: Match, _: Seat) -> Iterable[Avoid]:
    return (Avoid(),)


def offer_cards(match: Match, _: Seat) -> Iterator[Equip | Drink | Slay | Fight]:
    for card in match.cards(ROOM):
        if match.find(card, Weapon):
            yield Equip(card)
        if match.find(card, Potion):
            yield Drink(card)
        if match.find(card, Monster):
            yield Slay(card)
            yield Fight(card)


def limit_avoiding(match: Match, _: Avoid) -> str | None:
    room = match.get(match.table, Room)
    if room.faced:
        return "You can't avoid a room once you have faced one of its cards."
    if room.after_avoiding:
        return "You can't avoid two rooms in a row."
    if len(match.cards(ROOM)) < room_size(match):
        return "The final room can't be avoided."
    return None


def avoid(match: Match, _: Avoid) -> None:
    match.move_all(ROOM, DUNGEON, under=True)
    match.emit(Entered(after_avoiding=True))


def count_faced(match: Match, faced: Faced) -> None:
    room = match.get(match.table, Room)
    first_potion = match.find(faced.card, Potion) and room.potions == 1
    match.update(match.table, Room, faced=room.faced + 1, just_drunk=value(match, faced.card) if first_potion else 0)


def face(match: Match, move: Equip | Drink | Slay | Fight) -> None:
    match.emit(Faced(move.card))


# Weapons


def equip(match: Match, move: Equip) -> None:
    match.move_all(SLAIN, DISCARD)
    match.move_all(WEAPON, DISCARD)
    match.move(move.card, WEAPON)


# Potions


def drink(match: Match, move: Drink) -> None:
    potions = match.get(match.table, Room).potions
    match.update(match.table, Room, potions=potions + 1)
    match.move(move.card, DISCARD)
    match.emit(Spilled(move.card) if potions else Drank(move.card))


def heal(match: Match, drank: Drank) -> None:
    if (amount := min(value(match, drank.card), max_health(match) - health(match))) > 0:
        match.emit(Healed(amount))


def gain_health(match: Match, healed: Healed) -> None:
    match.set(match.player(1), Health(min(health(match) + healed.amount, max_health(match))))


# Monsters


def limit_weapon(match: Match, move: Slay) -> str | None:
    if match.top(WEAPON) is None:
        return "You have no weapon."
    reach = weapon_reach(match)
    if reach is not None and value(match, move.card) > reach:
        return f"Your weapon is worn: it can't slay anything above {reach}."
    return None


def fight(match: Match, move: Fight | Slay) -> None:
    armed = isinstance(move, Slay)
    if amount := damage(match, move.card, armed):
        match.emit(Damaged(amount))
    match.emit(Defeated(move.card, armed))


def lose_health(match: Match, damaged: Damaged) -> None:
    match.set(match.player(1), Health(health(match) - damaged.amount))


def bury(match: Match, defeated: Defeated) -> None:
    match.set(defeated.card, Beaten())
    match.move(defeated.card, SLAIN if defeated.armed else DISCARD)


# The end


def check_death(match: Match, _: Damaged) -> None:
    if health(match) <= 0:
        match.emit(Died())


def leave_room(match: Match, _: Faced) -> None:
    staying, waiting = len(match.cards(ROOM)), len(match.cards(DUNGEON))
    full_clear = match.options["ending"] == "full_clear"
    if staying > 1:
        return
    if staying + waiting >= room_size(match) or (full_clear and waiting):
        match.emit(Entered())
    elif not (full_clear and staying):
        match.emit(Escaped())


def lose(match: Match, _: Died) -> None:
    fatal = match.cause(Fight) or match.cause(Slay)
    match.finish([], f"The {match.title(fatal.card)} struck you down." if fatal else "The dungeon has claimed you.")


def win(match: Match, _: Escaped) -> None:
    match.finish([1], f"You escaped the dungeon with {health(match)} health.")

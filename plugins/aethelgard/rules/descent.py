"""The run: setting out, the rooms, and the two ways it ends."""

from collections.abc import Iterator

from aethelgard.rules.components import (
    DECK,
    DISCARD,
    DRAW,
    ENEMIES,
    ENERGY,
    HAND,
    HERO,
    PLAYED,
    RELICS,
    SHOP,
    Combat,
    Enemy,
    Hero,
    Relic,
    Run,
    Skill,
    Stage,
)
from aethelgard.rules.events import (
    Appeared,
    CombatStarted,
    CombatWon,
    Enter,
    PortalOpened,
    RoomEntered,
    RoundStarted,
    ShopOpened,
    VoidDrained,
)
from aethelgard.rules.values import floors, hero, hero_row, next_room, run, starting_energy
from cardwright import BadCall, Card, Match, Seat, Setup, Zone
from cardwright.kit import add_zones
from cardwright.kit.effects import (
    Deck,
    Died,
    Healed,
    Health,
    StatusLost,
    add_combatant,
    health,
    hold,
    set_resource,
    statuses,
)


def card_named(match: Match, typed: str) -> str | None:
    """The id that a player means, whatever its case and hyphens."""
    plain = typed.casefold().replace("-", "_")
    return next((name for name in match.content("cards") if name.casefold().replace("-", "_") == plain), None)


def add_skill(match: Match, zone: Zone, name: str) -> Card:
    """A new card, from its row."""
    return match.add_card(zone, name, Skill(), title=match.content("cards")[name].title)


def add_relic(match: Match, name: str) -> Card:
    row = match.content("relics")[name]
    relic = match.add_card(RELICS, name, Relic(), title=row.title)
    hold(match, relic, row.triggers, title=row.title, owner=hero(match))
    return relic


def add_enemy(match: Match, name: str, *, boss: bool = False) -> Card:
    row = match.content("enemies")[name]
    parts = (Enemy(boss), Health(row.starting_health or row.health, row.health))
    enemy = add_combatant(match, ENEMIES, name, *parts, side=ENEMIES, health=row.health, title=row.title)
    hold(match, enemy, row.triggers, title=f"{row.title}'s ability")
    match.emit(Appeared(enemy))
    return enemy


# Setting out


def create_hero(match: Match, _: Setup) -> None:
    add_zones(match, "row", HERO, RELICS)
    add_zones(match, "battlefield", ENEMIES)
    match.add_zone(HAND, kind="hand", sort="none")
    add_zones(match, "pile", PLAYED)
    add_zones(match, "stock", DRAW)
    add_zones(match, "pile", DISCARD, DECK)
    add_zones(match, "row", SHOP)
    match.set(match.table, Run(), Combat())
    row = hero_row(match)
    deck = Deck(1, ENERGY, DRAW, HAND, PLAYED, DISCARD, row.hand_limit)
    add_combatant(match, HERO, match.options["hero"], Hero(), deck, side=HERO, health=row.health, title=row.title)
    for name in row.relics:
        add_relic(match, name)


def build_deck(match: Match, _: Setup) -> None:
    """A staged deck goes straight to the draw pile, where the first combat finds it unshuffled."""
    staged = match.take_staged()
    for typed in reversed(staged):
        if (named := card_named(match, typed)) is None:
            known = ", ".join(match.content("cards"))
            raise BadCall(f"--deck names '{typed}', which is no card. Choose from: {known}.")
        add_skill(match, DRAW, named)
    for name in () if staged else hero_row(match).deck:
        add_skill(match, DECK, name)


def set_out(match: Match, _: Setup) -> None:
    match.emit(RoomEntered(1, 1))


# A room


def prepare_hero(match: Match, entered: RoomEntered) -> None:
    match.update(match.table, Run, floor=entered.floor, room=entered.room, stage=Stage.COMBAT)
    match.set(match.table, Combat())
    set_resource(match, hero(match), ENERGY, starting_energy(match))
    if match.cards(DECK):
        match.move_all(DECK, DRAW)
        match.shuffle(DRAW)


def fill_room(match: Match, entered: RoomEntered) -> None:
    """The roster is rolled at the door, in a stream of its own: the seed fixes it, and no view shows it early."""
    floor = floors(match)[entered.floor - 1]
    if entered.room > len(floor.rooms):
        add_enemy(match, floor.boss, boss=True)
        return
    kinds = [name for name, odds in floor.enemies.items() for _ in range(odds)]
    for _ in range(floor.rooms[entered.room - 1]):
        add_enemy(match, match.chance("roster").choice(kinds))


def start_combat(match: Match, _: RoomEntered) -> None:
    for who in match.cards(HERO) + match.cards(ENEMIES):
        match.emit(CombatStarted(who))
    match.emit(RoundStarted(1))


def count_victory(match: Match, _: CombatWon) -> None:
    match.update(match.table, Run, combats_won=run(match).combats_won + 1)


def pack_up(match: Match, _: object) -> None:
    for zone in (HAND, PLAYED, DISCARD, DRAW):
        match.move_all(zone, DECK)
    for card in sorted(match.cards(DECK), key=match.name):
        match.move(card, DECK)
    for status, count in statuses(match, hero(match)).items():
        match.emit(StatusLost(hero(match), status, count))


def rest(match: Match, _: CombatWon) -> None:
    match.emit(Healed(hero(match), match.options["rest_heal"]))


def move_on(match: Match, _: CombatWon) -> None:
    match.emit(ShopOpened() if next_room(match) else PortalOpened())


# The end


def open_portal(match: Match, _: PortalOpened) -> None:
    match.update(match.table, Run, stage=Stage.PORTAL)


def offer_portal(match: Match, _: Seat) -> Iterator[Enter]:
    if run(match).stage is Stage.PORTAL:
        yield Enter()


def win(match: Match, _: Enter) -> None:
    match.finish([1], f"Floor Cleared. The Void is ended, and you walk out with {health(match, hero(match))} HP.")


def lose(match: Match, died: Died) -> None:
    if died.target != hero(match):
        return
    where = f"on floor {run(match).floor}, in room {run(match).room}"
    if died.source and match.find(died.source, Enemy):
        match.finish([], f"{match.title(died.source)} struck you down {where}.")
    else:
        match.finish([], f"The Void took you {where}." if match.cause(VoidDrained) else f"You fell {where}.")

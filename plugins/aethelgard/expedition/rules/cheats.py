"""Cheats for testing Expedition, beside the first game's."""

from dataclasses import replace

from aethelgard.expedition.rules import deck, rewards, travel
from aethelgard.expedition.rules.components import FIGHT, Chart, Journey, Phase
from aethelgard.expedition.rules.events import Arrived, EventMet, FloorReached
from aethelgard.expedition.rules.values import begin, chart, here, rooms_after
from aethelgard.rules import cheats, descent
from aethelgard.rules.components import ENEMIES, Run
from aethelgard.rules.events import RoomEntered
from aethelgard.rules.values import hero, run
from cardwright import Match, Rules, event
from cardwright.kit.effects import StatusGained


@event(log="Cheat: this room becomes {name}.")
class Visit:
    """A kind of room, or an event, in place of the present one."""

    name: str


@event(log="Cheat: {enemy} takes the enemies' place.")
class Meet:
    """In a combat."""

    enemy: str


@event(log="Cheat: you are given {relic}.")
class GiveRelic:
    """As if it were found."""

    relic: str


@event(log="Cheat: {status} is given.")
class GiveStatus:
    """To the hero, or to the first enemy."""

    status: str
    stacks: int
    to_enemy: bool


def break_off(match: Match, cheat: object) -> None:
    for enemy in match.cards(ENEMIES):
        match.destroy(enemy)
    deck.drop_fleeting(match, cheat)
    travel.clear_room(match, cheat)
    match.update(match.table, Journey, picks=())


def reach_floor(match: Match, cheat: cheats.JumpToRoom) -> None:
    match.emit(FloorReached(cheats.rooms(match)[cheat.room][0]))


def walk_there(match: Match, cheat: cheats.JumpToRoom) -> None:
    floor, depth = cheats.rooms(match)[cheat.room]
    _walk(match, depth, FIGHT)
    match.emit(RoomEntered(floor, depth))


def visit(match: Match, cheat: Visit) -> None:
    is_kind = cheat.name in match.content("rooms")
    _walk(match, max(1, run(match).room), cheat.name if is_kind else FIGHT)
    begin(match, Phase.MAP)
    match.emit(Arrived(cheat.name) if is_kind else EventMet(cheat.name))


def _walk(match: Match, depth: int, kind: str) -> None:
    """By the first trail each time, to a room that then becomes this kind, unless it is the boss's."""
    now = chart(match)
    while len(now.path) < depth:
        now = Chart(now.rooms, (*now.path, rooms_after(now, here(now))[0].lane))
    rooms = (replace(room, kind=kind) if room == here(now) and room.exits else room for room in now.rooms)
    match.set(match.table, Chart(tuple(rooms), now.path))
    match.update(match.table, Run, room=depth)


def meet(match: Match, cheat: Meet) -> None:
    if others := match.cards(ENEMIES):
        for enemy in others:
            match.destroy(enemy)
        descent.add_enemy(match, cheat.enemy)


def give_relic(match: Match, cheat: GiveRelic) -> None:
    rewards.gain_relic(match, cheat.relic)


def give_status(match: Match, cheat: GiveStatus) -> None:
    for who in match.cards(ENEMIES)[:1] if cheat.to_enemy else [hero(match)]:
        match.emit(StatusGained(who, cheat.status, cheat.stacks))


def wire(rules: Rules) -> None:
    rules.on(cheats.JumpToRoom, break_off, reach_floor, before="aethelgard.pack_up")
    rules.replace("aethelgard.jump", walk_there)
    rules.on(Visit, break_off, descent.pack_up, visit)
    rules.on(Meet, meet)
    rules.on(GiveRelic, give_relic)
    rules.on(GiveStatus, give_status)

    rules.cheat(Visit, name=lambda match: [*match.content("rooms"), *match.content("events")])
    rules.cheat(Meet, enemy=lambda match: list(match.content("enemies")))
    rules.cheat(GiveRelic, relic=lambda match: list(match.content("relics")))
    rules.cheat(GiveStatus, status=lambda match: list(match.content("statuses")))

"""Prisoner of War, a battle of stacks designed by Iceball of IceIndie. The rules are in rules.md."""

from cardwright import Components, Games, Nodes, Scenes, Systems, hookimpl
from cardwright.kit import Out, seats_in as still_in
from prisoner_of_war.rules import components as _components
from prisoner_of_war.rules import events as _events
from prisoner_of_war.rules import moves as _moves
from prisoner_of_war.rules.components import (
    DISCARD,
    DRAW,
    JOKER,
    Assault,
    Charged,
    Enlisted,
    Orders,
    Packet,
    Round,
    Slot,
    Tally,
    deck,
    hand,
    packet,
    prisoners,
    slots,
)
from prisoner_of_war.rules.events import (
    Acted,
    Assaulted,
    BattleBegan,
    Captured,
    Drew,
    Eliminated,
    PacketsDealt,
    PacketsOpened,
    Readied,
    Reshuffled,
    RoundBegan,
    RoundEnded,
    Routed,
    Scored,
    Spent,
    Stacked,
    Switched,
    Tallied,
    TurnBegan,
    TurnEnded,
    WhichBattlefield,
    WhichCard,
    WhichPacket,
)
from prisoner_of_war.rules.moves import Attack, Battlefield, Cast, End, Pick, Play, Stack, Stop, Switch, Take
from prisoner_of_war.rules.values import (
    actions_per_turn,
    battlefield,
    can_cast,
    can_remove,
    draw_pile,
    hand_size,
    joker_survivors,
    opponents,
    power,
    rank,
    value,
)
from prisoner_of_war.rules.wiring import GAME, wire

__all__ = [
    "DISCARD", "DRAW", "JOKER", "Acted", "Assault", "Assaulted", "Attack", "BattleBegan", "Battlefield", "Captured",
    "Cast", "Charged", "Drew", "Eliminated", "End", "Enlisted", "Orders", "Out", "Packet", "PacketsDealt",
    "PacketsOpened", "Pick", "Play", "Readied", "Reshuffled", "Round", "RoundBegan", "RoundEnded", "Routed", "Scored",
    "Slot", "Spent", "Stack", "Stacked", "Stop", "Switch", "Switched", "Take", "Tallied", "Tally", "TurnBegan",
    "TurnEnded", "WhichBattlefield", "WhichCard", "WhichPacket", "actions_per_turn", "battlefield", "can_cast",
    "can_remove", "deck", "draw_pile", "hand", "hand_size", "joker_survivors", "opponents", "packet", "power",
    "prisoners", "rank", "slots", "still_in", "value",
]  # fmt: skip


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(_components, _moves, _events)
    components.migrate(1, lambda name, fields: ("cardwright.Out", fields) if name == "Out" else None)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(GAME)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    wire(systems.of(GAME.id))


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".table:CampaignTable")
    nodes.script("camp", ".table.camp:Camp")
    nodes.script("post", ".table.piles:Post")
    nodes.script("insignia", ".table.piles:Insignia")
    nodes.script("scores", ".table.ledger:Scores")
    nodes.script("effects", ".table.effects:Effects")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
    scenes.action("end_turn", "e")
    scenes.action("stop_attack", "s")

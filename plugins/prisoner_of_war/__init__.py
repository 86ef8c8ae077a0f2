"""Prisoner of War, a battle of stacks designed by Iceball of IceIndie. The rules are in rules.md."""

from cardwright import Bots, Components, Decision, Games, Nodes, Scenes, Systems, hookimpl
from prisoner_of_war import components as _components
from prisoner_of_war import events as _events
from prisoner_of_war import moves as _moves
from prisoner_of_war.components import (
    DISCARD,
    DRAW,
    JOKER,
    Assault,
    Charged,
    Enlisted,
    Orders,
    Out,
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
from prisoner_of_war.events import (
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
from prisoner_of_war.moves import Attack, Battlefield, Cast, End, Pick, Play, Stack, Stop, Switch, Take
from prisoner_of_war.values import (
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
    still_in,
    value,
)
from prisoner_of_war.wiring import GAME, wire

__all__ = [
    "DISCARD",
    "DRAW",
    "JOKER",
    "Acted",
    "Assault",
    "Assaulted",
    "Attack",
    "BattleBegan",
    "Battlefield",
    "Captured",
    "Cast",
    "Charged",
    "Drew",
    "Eliminated",
    "End",
    "Enlisted",
    "Orders",
    "Out",
    "Packet",
    "PacketsDealt",
    "PacketsOpened",
    "Pick",
    "Play",
    "Readied",
    "Reshuffled",
    "Round",
    "RoundBegan",
    "RoundEnded",
    "Routed",
    "Scored",
    "Slot",
    "Spent",
    "Stack",
    "Stacked",
    "Stop",
    "Switch",
    "Switched",
    "Take",
    "Tallied",
    "Tally",
    "TurnBegan",
    "TurnEnded",
    "WhichBattlefield",
    "WhichCard",
    "WhichPacket",
    "actions_per_turn",
    "battlefield",
    "can_cast",
    "can_remove",
    "deck",
    "draw_pile",
    "hand",
    "hand_size",
    "joker_survivors",
    "opponents",
    "packet",
    "power",
    "prisoners",
    "rank",
    "slots",
    "still_in",
    "value",
]


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(_components, _moves, _events)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(GAME)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    wire(systems.of(GAME.id))


def _expert(decision: Decision) -> str:
    from prisoner_of_war.expert import expert  # here, so that a launch needn't wait for it

    return expert(decision)


@hookimpl
def cardwright_bots(bots: Bots) -> None:
    bots.add(GAME.id, "expert", _expert)


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.script("table", ".table.campaign:CampaignTable")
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

"""What Expedition's rules, screens and expert all read."""

from collections.abc import Sequence

from aethelgard.expedition.rules.components import Chart, Journey, Phase, Plan, Room
from aethelgard.expedition.rules.rows import COMMON, DifficultyRow, EventRow, MoveRow, RarityRow
from aethelgard.rules.components import Run, Stage
from aethelgard.rules.values import floors, hero, run
from cardwright import Card, Match
from cardwright.kit.effects import Health


def journey(match: Match) -> Journey:
    return match.get(match.table, Journey)


def chart(match: Match) -> Chart:
    return match.get(match.table, Chart)


def phase(match: Match) -> Phase:
    """To the rules that it shares with the first game, everything between combats is the shop."""
    if (stage := run(match).stage) is not Stage.SHOP:
        return Phase(stage.value)
    now = journey(match)
    return now.picks[0] if now.picks else now.phase


def begin(match: Match, what: Phase) -> None:
    match.update(match.table, Run, stage=Stage.SHOP)
    match.update(match.table, Journey, phase=what)


def difficulty(match: Match) -> DifficultyRow:
    row: DifficultyRow = match.content("difficulties")[match.options["difficulty"]]
    return row


def share(amount: int, percent: int) -> int:
    return (amount * percent + 50) // 100


def rest_heal(match: Match) -> int:
    return share(match.get(hero(match), Health).most, difficulty(match).rest)


def at_boss(match: Match) -> bool:
    return run(match).room > len(floors(match)[run(match).floor - 1].rooms)


def here(now: Chart) -> Room | None:
    """None until the floor's first room is entered."""
    return next((room for room in now.rooms if (room.depth, (room.lane,)) == (len(now.path), now.path[-1:])), None)


def at_elite(match: Match) -> bool:
    room = here(chart(match))
    return room is not None and match.content("rooms")[room.kind].holds == "elite"


def rooms_after(now: Chart, room: Room | None) -> list[Room]:
    depth = room.depth + 1 if room else 1
    return [other for other in now.rooms if other.depth == depth and (room is None or other.lane in room.exits)]


def present_event(match: Match) -> EventRow:
    row: EventRow = match.content("events")[journey(match).events[-1]]
    return row


def pattern(match: Match, enemy: Card) -> Sequence[MoveRow]:
    row, moves = match.content("patterns").get(match.name(enemy)), match.content("moves")
    return [moves[name] for name in row.moves] if row else ()


def coming_move(match: Match, enemy: Card) -> MoveRow | None:
    """None for an enemy with no pattern, which attacks every round."""
    plan = match.find(enemy, Plan)
    return match.content("moves").get(plan.move) if plan else None


def rarity(match: Match, name: str) -> RarityRow:
    rows = match.content("rarities")
    found: RarityRow = next((row for row in rows.values() if name in row.cards), rows[COMMON])
    return found

"""A match's state as JSON data and back. Values are tagged `plugin.Name`; a field added later takes its default."""

from typing import Any

import msgspec

from cardwright.errors import BadFile
from cardwright.protocol.events import Result
from cardwright.protocol.zones import ZONE_KINDS, default_kind
from cardwright.rules.board.world import Rows, Snapshot
from cardwright.rules.state import (
    TABLE,
    Asked,
    Cause,
    Clues,
    Contents,
    Dice,
    Frame,
    Handles,
    Identity,
    Paused,
    Place,
    Turn,
    ZoneInfo,
)
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import Role

Tagged = tuple[str, dict[str, Any]]


class _Question(msgspec.Struct):
    seat: int
    prompt: str
    sealed: bool


class _Frame(msgspec.Struct, omit_defaults=True):
    event: Tagged
    mover: int
    causes: list[tuple[Tagged, int]] = []
    done: list[str] = []  # by name, so that a paused event outlives a change to its list of systems
    question: _Question | None = None


class StateData(msgspec.Struct, omit_defaults=True):
    next_entity: int
    entities: dict[int, dict[str, dict[str, Any]]]
    queue: list[_Frame] = []
    sealed: list[_Frame] = []


def encode(ruleset: Ruleset, snapshot: Snapshot) -> StateData:
    def tagged(value: object) -> Tagged:
        return ruleset.tags[type(value)], msgspec.to_builtins(value)

    def frame_data(frame: Frame) -> _Frame:
        causes = [(tagged(cause), mover) for cause, mover in Cause.links(frame.cause)]
        if type(asked := frame.event) is Asked:
            return _Frame(tagged(asked.question), frame.mover, causes, [], _Question(asked.seat, *asked[2:]))
        done = _step_names(ruleset, frame.event)[: frame.step]
        return _Frame(tagged(frame.event), frame.mover, causes, done)

    entities = {
        entity: dict(sorted(tagged(value) for kind, value in row.items() if kind is not Paused))
        for entity, row in sorted(snapshot.rows.items())
    }
    paused = snapshot.rows[TABLE].get(Paused, ((), ()))
    return StateData(snapshot.next_entity, entities, *([frame_data(frame) for frame in part] for part in paused))


def decode(ruleset: Ruleset, data: StateData, seats: int) -> Snapshot:
    """Raises BadFile with a clause that says what is wrong."""
    classes = {tag: cls for cls, tag in ruleset.tags.items()}

    def value(tag: str, fields: dict[str, Any]) -> Any:
        if tag not in classes:
            raise BadFile(f"it holds a {tag}, which no loaded plugin registers")
        try:
            return msgspec.convert(fields, classes[tag])
        except msgspec.ValidationError as error:
            raise BadFile(f"one {tag} in it is wrong ({error})") from None

    def frame(saved: _Frame) -> Frame:
        event, cause = value(*saved.event), Cause.chain([(value(*link), mover) for link, mover in saved.causes])
        if asked := saved.question:
            return Frame(Asked(asked.seat, event, asked.prompt, asked.sealed), 0, cause, saved.mover)
        step = max((n for n, name in enumerate(_step_names(ruleset, event), 1) if name in saved.done), default=0)
        return Frame(event, step, cause, saved.mover)

    rows: Rows = {
        entity: {classes.get(tag, object): value(tag, fields) for tag, fields in row.items()}
        for entity, row in sorted(data.entities.items())
    }
    for row in rows.values():
        if (zone := row.get(ZoneInfo)) and not zone.kind:
            row[ZoneInfo] = ZoneInfo(zone.name, zone.visibility, zone.owner, default_kind(zone.name, zone.visibility))
    if data.queue and TABLE in rows:
        rows[TABLE][Paused] = Paused(tuple(map(frame, data.queue)), tuple(map(frame, data.sealed)))
    _check(rows, data.next_entity, range(1, seats + 1))
    return Snapshot(rows, data.next_entity)


def _step_names(ruleset: Ruleset, event: object) -> list[str]:
    roles: tuple[Role, ...] = ("alter", "on")
    return [f"{role} {system.name}" for role in roles for system in ruleset.systems(role, type(event))]


def _check(rows: Rows, next_entity: int, seats: range) -> None:
    table = rows.get(TABLE, {})
    if not {Dice, Turn, Handles} <= table.keys() or any(TABLE + seat not in rows for seat in seats):
        raise BadFile("its table or a player is missing")
    paused = table.get(Paused)
    if paused and (type(paused.queue[-1].event) is not Asked or paused.asked.seat not in seats):
        raise BadFile("it is paused with no question to answer")
    if table[Turn].seat not in seats or len(table[Handles].issued) != len(seats) or next_entity <= max(rows):
        raise BadFile("its counters don't fit its seats and entities")
    result = table.get(Result)
    if result and not (len(result.scores) == len(result.lines) == len(seats) and set(result.winners) <= set(seats)):
        raise BadFile("its result doesn't fit its seats")
    zones = [row for row in rows.values() if ZoneInfo in row]
    if any(row[ZoneInfo].owner not in (None, *seats) for row in zones):
        raise BadFile("a zone in it belongs to no seat")
    if any(row[ZoneInfo].kind not in ZONE_KINDS for row in zones):
        raise BadFile("a zone in it is of no known kind")
    if {clue.zone for clue in table.get(Clues, Clues(())).told} - {row[ZoneInfo].name for row in zones}:
        raise BadFile("it has a clue to a zone that is missing")
    listed = sorted((card, row[ZoneInfo].name) for row in zones for card in row.get(Contents, Contents((0,))).cards)
    placed = sorted(
        (card, row[Place].zone)
        for card, row in rows.items()
        if Place in row and Identity in row and len(row[Place].handles) == len(seats)
    )
    if listed != placed or len({row[ZoneInfo].name for row in zones}) != len(zones):
        raise BadFile("its cards and zones disagree")

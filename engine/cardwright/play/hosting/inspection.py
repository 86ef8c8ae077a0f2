"""A match as the inspector of `--dev` lists it. Nothing is hidden here."""

from collections.abc import Container, Iterator

from cardwright.play.hosting.host import Host
from cardwright.protocol.inspection import CheatForm, Entry
from cardwright.protocol.values import map_cards, shape_of
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Cause, Contents, Identity, Paused, ZoneInfo

_MOST_CALLS = 300


def cheats(host: Host) -> list[CheatForm]:
    match, ruleset = host.session.match, host.ruleset
    wired = [(event, systems[-1]) for (role, event), systems in ruleset.channels.items() if role == "cheat" and systems]
    with match.guarded():
        return [CheatForm(ruleset.tags[event], shape_of(event).label, system.run(match)) for event, system in wired]


def entities(host: Host, opened: Container[str]) -> Iterator[Entry]:
    """Cards are listed under their zones."""
    match = host.session.match

    def entity(number: int, depth: int) -> Iterator[Entry]:
        row, key = match.world.rows[number], f"entity {number}"
        yield Entry(f"{number}  {_called(match, number)}", depth, key, True)
        for kind, value in row.items() if key in opened else ():
            if kind is Paused:
                yield Entry(f"Seat {value.asked.seat} is asked {value.asked.question}", depth + 1, color="muted")
            elif kind is not Contents:
                yield Entry(f"{match.ruleset.tags[kind].partition('.')[0]}.{value!r}", depth + 1, color="muted")
        for card in row[Contents].cards if key in opened and Contents in row else ():
            yield from entity(card, depth + 1)

    for number, row in sorted(match.world.rows.items()):
        if Identity not in row:
            yield from entity(number, 0)


def events(host: Host, opened: Container[str]) -> Iterator[Entry]:
    """The latest moves first. Each event is indented under its cause, with the systems that handled it."""
    session = host.session
    if not session.calls:
        yield Entry("Make a move, and its events will be listed here.")
    for age, (made, calls) in enumerate(reversed(session.calls)):
        key = f"move {len(session.history.entries) - age}"
        yield Entry(f"Seat {made.seat}: {made.text}", 0, key if age else "", True, "gold_bright")
        last = None
        for system, event, cause in calls[:_MOST_CALLS] if not age or key in opened else ():
            depth = min(len(Cause.links(cause)), 8)
            if event is not last:
                named = map_cards(event, lambda card: _called(session.match, card))  # type: ignore[arg-type,return-value]
                yield Entry(repr(named), depth)
            last = event
            alters = system in session.match.ruleset.systems("alter", type(event))
            yield Entry(f"{'altered by ' * alters}{system.name}  (from {system.plugin})", depth + 1, color="muted")


def _called(match: Match, entity: int) -> str:
    row = match.world.rows.get(entity, {})
    if ZoneInfo in row:
        return f"zone {row[ZoneInfo].name}, {len(row[Contents].cards)} cards"
    if Identity in row:
        return match.name(entity)
    if entity <= TABLE + len(match.seats):
        return "table" if entity == TABLE else f"seat {entity - TABLE}"
    return ", ".join(kind.__name__ for kind in row) or f"entity {entity}"

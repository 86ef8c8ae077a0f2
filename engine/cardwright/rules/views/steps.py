"""Steps: a move's events as one seat may see them, each with its log line and the view after it."""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any, NamedTuple

from cardwright.protocol.messages import SPECTATOR
from cardwright.protocol.values import Kind, shape_of
from cardwright.protocol.views import Step, Transfer
from cardwright.rules.board.knowledge import can_point_at
from cardwright.rules.board.world import Snapshot, is_held
from cardwright.rules.match import Match
from cardwright.rules.state import Link, Place
from cardwright.rules.views.redeal import is_kept_from
from cardwright.rules.views.viewer import Sights
from cardwright.rules.wiring.systems import System


class Call(NamedTuple):
    """One run of a system, for the inspector. No seat's view is made from it."""

    system: System
    event: Any
    cause: Link


class Narrator:
    """Observes a move and words it for some seats."""

    def __init__(
        self, match: Match, seats: Iterable[int], *, open_cards: bool = False, sights: Sights | None = None
    ) -> None:
        self.match, self._open, self._sights = (
            match,
            open_cards,
            Sights(match, open_cards) if sights is None else sights,
        )
        self.lines: dict[int, list[str]] = {seat: [] for seat in seats}
        self.calls: list[Call] = []
        self._event: Any = None
        self._mover = 0
        self._destroyed: dict[int, tuple[Place, str]] = {}
        self._known: dict[int, dict[int, tuple[int, str]]] = {}

    def snapshot(self) -> Snapshot:
        return self._sights.snapshot()

    def begin(self, event: Any | None, mover: int) -> None:
        self._event, self._mover = event, mover
        self._known = {seat: {} for seat in self.lines}
        self._note_cards()

    def calling(self, system: System, event: Any, cause: Link) -> None:
        self.calls.append(Call(system, event, cause))

    def moved(self, card: int, before: Place, index: int) -> None:
        pass

    def destroying(self, card: int) -> None:
        self._destroyed[card] = (self.match.world.place(card), self.match.title(card))

    def end(self) -> None:
        self._note_cards()
        for seat in self.lines:
            event, line = self._as_seen_by(seat)
            if line:
                self.lines[seat].append(line)
            self._tell(seat, event, line)

    def _tell(self, seat: int, event: Any | None, line: str) -> None:
        pass

    def _note_cards(self) -> None:
        """A card in an event is named to the seats that know it either before or after."""

        def note(card: int) -> int:
            place, title = self._destroyed.get(card, (None, ""))
            if Place in self.match.world.rows.get(card, ()):
                place, title = self.match.world.place(card), self.match.title(card)
            for seat, known in self._known.items():
                if place and seat == SPECTATOR:
                    if all(can_point_at(self.match.world, place, each) for each in self.match.seats):
                        before = known.get(card, (0, ""))[0]
                        known[card] = (self._sights.onlooker.handle(self.match.world, card, place) or before, title)
                elif place and (self._open or can_point_at(self.match.world, place, seat)):
                    known[card] = (card if self._open else place.handles[seat - 1], title)
            return card

        if self._event is not None and (mapper := shape_of(self._event).mapper):
            mapper(self._event, note)

    def _as_seen_by(self, seat: int) -> tuple[Any | None, str]:
        if self._event is None:
            return None, ""
        shape, known, who = shape_of(self._event), self._known[seat], f"Seat {self._mover}"
        seats = self.match.seats if seat == SPECTATOR else (seat,)
        if shape.secret and not self._open and any(is_kept_from(each, self._event, self._mover) for each in seats):
            return None, f"{who}: {shape.label.lower()}." if shape.role == "move" else ""
        seen = titled = self._event
        if shape.mapper:
            seen = shape.mapper(seen, lambda card: known.get(card, (0, ""))[0])
            titled = shape.mapper(titled, lambda card: known.get(card, (0, "a card"))[1])  # type: ignore[arg-type,return-value]
        words = {name: _word(getattr(titled, name), kind) for name, kind in shape.kinds.items()}
        if hasattr(self._event, "log_line"):
            return seen, self._event.log_line(self.match, SimpleNamespace(**{"who": who} | words))
        if shape.log is not None:
            line = shape.log.format_map({"who": who} | words)
            return seen, line[:1].upper() + line[1:]
        if shape.role == "move":
            action = " ".join([shape.label.lower(), *(str(word) for word in words.values() if word != "")]) + "."
            return seen, f"{who}: {action}" if len(self.match.seats) > 1 else action[:1].upper() + action[1:]
        return seen, ""


class Recorder(Narrator):
    """Observes a move and keeps its steps for some seats."""

    def __init__(
        self, match: Match, seats: Iterable[int], *, open_cards: bool = False, sights: Sights | None = None
    ) -> None:
        super().__init__(match, seats, open_cards=open_cards, sights=sights)
        self.steps: dict[int, list[Step]] = {seat: [] for seat in self.lines}
        self._transfers: dict[int, list[Transfer]] = {seat: [] for seat in self.lines}

    def moved(self, card: int, before: Place, index: int) -> None:
        world, after = self.match.world, self.match.world.place(card)
        # Where a card was in a hand would tell how long it had been held.
        left = -1 if is_held(world.info(before.zone)) else index
        arrived = -1 if is_held(world.info(after.zone)) else self.match.index(card)
        for seat, transfers in self._transfers.items():
            if self._open:
                was = now = card
            elif seat == SPECTATOR:
                was, now = (self._sights.onlooker.handle(world, card, at) for at in (before, after))
            else:
                was = before.handles[seat - 1] if world.shows(before, seat) else 0
                now = after.handles[seat - 1] if world.shows(after, seat) else 0
            transfers.append(Transfer(before.zone, after.zone, was, now, left, arrived))

    def _tell(self, seat: int, event: Any | None, line: str) -> None:
        view, steps, transfers = self._sights[seat].view(), self.steps[seat], self._transfers[seat]
        # A step that shows nothing would still tell that something secret happened.
        if event is not None or line or transfers or (steps and steps[-1].view != view):
            steps.append(Step(event, line, tuple(transfers), view))
        transfers.clear()


def _word(value: object, kind: Kind) -> object:
    if value is None:
        return ""
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    if kind is Kind.SEAT:
        return f"Seat {value}"
    return str(value).replace("_", " ") if kind is Kind.ZONE else value

"""The move log, and the way back to any point in it."""

from contextlib import suppress
from typing import NamedTuple

import msgspec

from cardwright.bots.decision import RESIGN
from cardwright.errors import CardwrightError, Refused
from cardwright.rules.board.queue import Observer
from cardwright.rules.board.world import Snapshot, play_alike
from cardwright.rules.match import Match

CONCEDE = "(concede)"  # no game's move can be spelt like this
CHEAT = "(cheat)"
_CHECKPOINT_EVERY = 25


class Entry(NamedTuple):
    seat: int
    text: str


def apply(match: Match, entry: Entry, observer: Observer | None = None) -> None:
    if entry.text == CONCEDE:
        match.concede(entry.seat, observer)
    elif entry.text == RESIGN:
        match.concede(entry.seat, observer, "The bot found no way forward, and resigned.")
    elif entry.text.startswith(CHEAT):
        match.cheat(_cheat_in(match, entry.text), observer)
    elif match.to_move not in (None, entry.seat):
        raise Refused(f"It is seat {match.to_move}'s move, not seat {entry.seat}'s.")
    else:
        match.play(entry.text, observer)


def cheat_text(tag: str, fields: dict[str, object]) -> str:
    return f"{CHEAT} {tag} {msgspec.json.encode(fields).decode()}"


def _cheat_in(match: Match, text: str) -> object:
    tag, _, fields = text.removeprefix(CHEAT).strip().partition(" ")
    kind = next((kind for kind, known in match.ruleset.tags.items() if known == tag), None)
    if kind is None:
        raise Refused(f"There is no cheat {tag}.")
    try:
        return msgspec.json.decode(fields, type=kind, strict=False)
    except msgspec.DecodeError as error:
        raise Refused(f"That cheat can't be used: {error}.") from None


class History:
    """Keeps a snapshot every so often and replays from the nearest, so long matches stay small."""

    def __init__(self, opening: Snapshot, entries: list[Entry]) -> None:
        self.opening = opening
        self.entries = entries
        self.undone: list[Entry] = []  # the next to redo is last
        self.floor = 0  # undo stops here: the moves before were made under other rules
        self._checkpoints = {0: opening}
        self._loaded_at = 0  # until it is known that the moves so far still lead to that state

    @property
    def at_floor(self) -> Snapshot:
        return self._checkpoints[self.floor]

    def add(self, entry: Entry, match: Match) -> None:
        self.entries.append(entry)
        if self.undone and self.undone.pop() != entry:
            self.undone.clear()
        if len(self.entries) % _CHECKPOINT_EVERY == 0:
            self._checkpoints[len(self.entries)] = match.snapshot()

    def mark(self, match: Match) -> None:
        """Keep a loaded state. Under changed rules the log may not lead to it."""
        self._loaded_at = len(self.entries)
        self._checkpoints[self._loaded_at] = match.snapshot()

    def rest_on(self, length: int, state: Snapshot) -> None:
        self.floor = length
        self._checkpoints = {number: kept for number, kept in self._checkpoints.items() if number > length}
        self._checkpoints[length] = state

    def verify(self, match: Match) -> bool:
        """Whether the moves still lead to the state that was loaded. If not, that state becomes the floor."""
        length, self._loaded_at = self._loaded_at, 0
        if length <= self.floor:
            return True
        loaded = self._checkpoints[length]
        with suppress(CardwrightError):
            if play_alike(self._replayed(match, self.floor, length), loaded):
                return True
        self.rest_on(length, loaded)
        return False

    def _replayed(self, match: Match, start: int, length: int) -> Snapshot:
        with Match(match.ruleset, match.options, self._checkpoints[start]) as past:
            for number, entry in enumerate(self.entries[start:length], start + 1):
                apply(past, entry)
                if number % _CHECKPOINT_EVERY == 0:
                    self._checkpoints[number] = past.snapshot()
            return past.snapshot()

    def rewind(self, match: Match, length: int) -> None:
        """Put the match back to how it stood after `length` moves. Making them again gives the same present."""
        if length < self._loaded_at:
            self.verify(match)
        if length < self.floor:
            raise Refused("The rules have changed since that move was made, so it can't be undone.")
        start = max(number for number in self._checkpoints if number <= length)
        match.restore(self._replayed(match, start, length))
        self.undone += reversed(self.entries[length:])
        del self.entries[length:]
        self._checkpoints = {number: state for number, state in self._checkpoints.items() if number <= length}

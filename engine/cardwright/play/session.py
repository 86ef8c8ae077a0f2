"""A session: a match with its seats, its history and its log."""

import datetime
from collections import deque
from collections.abc import Collection
from dataclasses import replace
from typing import Self

from cardwright.bots.decision import RESIGN, decide
from cardwright.bots.patience import Patience
from cardwright.bots.trail import Trail
from cardwright.errors import CardwrightError, Refused
from cardwright.loading.registry import Registry
from cardwright.play.daily import DAILY, day_of
from cardwright.play.history import CHEAT, CONCEDE, Entry, History, apply, cheat_text
from cardwright.play.setup import fill_seats
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.setup import MatchSetup
from cardwright.protocol.views import Offer, Step, View
from cardwright.rules.match import Match
from cardwright.rules.views.steps import Call, Narrator, Recorder
from cardwright.rules.views.viewer import Sights

Steps = dict[int, list[Step]]
_TRACED_MOVES = 12


class Session:
    def __init__(self, registry: Registry, setup: MatchSetup, match: Match, history: History) -> None:
        self.registry = registry
        self.setup = setup
        self.match = match
        self.history = history
        self.assisted = False  # undo or a hint was used
        self.calls: deque[tuple[Entry, list[Call]]] = deque(maxlen=_TRACED_MOVES)
        self.proof: tuple[str, ...] = ()  # moves that win this deal, if it was dealt as winnable
        self.differences: list[str] = []  # between the rules that it was saved under and today's
        self.record_id = ""  # its entry in the records, if it is played in the window
        self.patience, self.trail = Patience(), Trail()
        self._audience: list[int] | None = None
        self._log: list[dict[int, list[str]]] | None = None if history.entries else []
        self._sights = Sights(match)

    @classmethod
    def start(cls, registry: Registry, setup: MatchSetup, opponent: str = HUMAN) -> Self:
        ruleset = registry.ruleset(setup.game, setup.mods)
        match = Match.start(ruleset, seed=setup.seed, preset=setup.preset, options=setup.options, deck=setup.deck)
        seats = fill_seats(ruleset, match.options, setup.seats, registry.bots(ruleset), opponent)
        setup = replace(setup, game=ruleset.game.id, options=dict(match.options), seats=seats, mods=ruleset.mods)
        return cls(registry, setup, match, History(match.snapshot(), []))

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.setup.seats, 1) if player == HUMAN]

    @property
    def daily(self) -> datetime.date | None:
        return day_of(self.setup, self.match.ruleset)

    @property
    def shelf(self) -> str:
        """What it is saved under. A daily deal has its own, so that it displaces no other match."""
        return self.setup.game + DAILY * bool(self.daily)

    @property
    def viewers(self) -> list[int]:
        """The seats whose views are shown: as `show_to` has said; or else the people, or seat 1 if only bots play."""
        return self.people or [1] if self._audience is None else self._audience

    def show_to(self, seats: Collection[int]) -> None:
        if self.history.entries and not {*seats} <= {*self.viewers}:
            self._log = None
        self._audience = sorted(seats)

    @property
    def stalled(self) -> bool:
        return self.match.result is None and not self.match.legal()

    @property
    def bot_to_move(self) -> bool:
        return self.match.to_move not in (None, *self.people) and not self.stalled

    def view(self, seat: int) -> View:
        return self._sights[seat].view()

    def offers(self, seat: int) -> tuple[Offer, ...]:
        return self._sights[seat].offers()

    def bot_move(self, name: str = "") -> str:
        """The move that this bot, or else the one in the seat to move, would make."""
        name = name or self.setup.seats[(self.match.to_move or 0) - 1]
        bot = self.registry.bots(self.match.ruleset)[name]
        return decide(name, bot, self.match, self.setup.seed, len(self.history.entries), self.trail)

    def play(self, text: str) -> Steps:
        """Make a move for the seat to move, and return its steps for each viewer."""
        return self.apply(Entry(self.match.to_move or 0, self.match.parse(text)[0]))

    def resign(self) -> Steps:
        return self.apply(Entry(self.match.to_move or 0, RESIGN))

    def concede(self, seat: int) -> Steps:
        return self.apply(Entry(seat, CONCEDE))

    def cheat(self, tag: str, fields: dict[str, object]) -> Steps:
        return self.apply(Entry(self.viewers[0], cheat_text(tag, fields)))

    @property
    def cheated(self) -> bool:
        return any(entry.text.startswith(CHEAT) for entry in self.history.entries)

    @property
    def can_undo(self) -> bool:
        length = self._last_choice()
        return length is not None and length >= self.history.floor

    def undo(self) -> None:
        """Go back to before a person's last move."""
        length = self._last_choice()
        if length is None:
            raise Refused("There is no move to undo.")
        self.rewind(length)
        self.assisted = True

    def rewind(self, length: int) -> None:
        self.history.rewind(self.match, length)
        self.calls.clear()
        if self._log is not None:
            del self._log[length:]

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone)

    def redo(self) -> Steps:
        """Make an undone move again, with the bots' replies."""
        if not self.can_redo:
            raise Refused("There is no move to redo.")
        steps = self.apply(self.history.undone[-1])
        while self.can_redo and self.history.undone[-1].seat not in self.people:
            for seat, more in self.apply(self.history.undone[-1]).items():
                steps[seat] += more
        return steps

    def log(self, seat: int) -> list[list[str]]:
        """Each move's lines, as a viewer may read them."""
        if self._log is None:
            self._log = self._retell()
        return [lines.get(seat, []) for lines in self._log]

    def apply(self, entry: Entry) -> Steps:
        recorder = Recorder(self.match, self.viewers, sights=self._sights)
        apply(self.match, entry, recorder)
        self.history.add(entry, self.match)
        self.calls.append((entry, recorder.calls))
        if self._log is not None:
            self._log.append(recorder.lines)
        return recorder.steps

    def _last_choice(self) -> int | None:
        entries, people = self.history.entries, self.people
        return next((index for index in reversed(range(len(entries))) if entries[index].seat in people), None)

    def _retell(self) -> list[dict[int, list[str]]]:
        """A loaded match's log, by replaying it as far as it holds. Moves made under other rules have no lines."""
        log: list[dict[int, list[str]]] = [{} for _ in range(self.history.floor)]
        with Match(self.match.ruleset, self.match.options, self.history.at_floor) as past:
            for entry in self.history.entries[self.history.floor :]:
                narrator = Narrator(past, self.viewers)
                try:
                    apply(past, entry, narrator)
                except CardwrightError:
                    break
                log.append(narrator.lines)
        return log + [{} for _ in self.history.entries[len(log) :]]

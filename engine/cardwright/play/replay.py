"""A saved match, stepped forward and back under today's rules."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from cardwright.errors import CardwrightError, Refused
from cardwright.loading.registry import Registry
from cardwright.play.history import History, apply
from cardwright.play.saving import saves
from cardwright.play.session import Session, Steps
from cardwright.protocol.messages import HUMAN
from cardwright.rules.board.world import play_alike
from cardwright.rules.match import Match
from cardwright.rules.views.steps import Narrator, Recorder

_CHECKPOINT_EVERY = 25


class Replay:
    """`match` stands after `index` of `moves`. Only the first `length` hold; `problem` says why, if that is not all."""

    def __init__(self, session: Session) -> None:
        """The session is left as it is."""
        self.registry, self.setup = session.registry, session.setup
        self.moves = tuple(session.history.entries)
        self.match = Match(session.match.ruleset, session.match.options, session.history.opening)
        self.index = self.length = 0
        self.problem = ""
        self._checkpoints = [session.history.opening]
        self._logs: dict[int, list[list[str]]] = {}
        self._try_every_move()
        self.ends_as_saved = not self.problem and play_alike(self.match.snapshot(), session.match.snapshot())
        self.match.restore(self._checkpoints[0])

    @classmethod
    def load(cls, registry: Registry, path: Path) -> Self:
        return cls(saves.restore(registry, saves.read(path), str(path)))

    def forward(self, *seats: int, open_cards: bool = False) -> Steps:
        """Make the next move, and return its steps for each of these seats."""
        if self.index == self.length:
            raise Refused(self.problem or "The replay is at its last move.")
        recorder = Recorder(self.match, seats, open_cards=open_cards)
        apply(self.match, self.moves[self.index], recorder)
        self.index += 1
        return recorder.steps

    def seek(self, index: int) -> None:
        """Stand after this many moves, or as near to that as the replay goes."""
        index = min(max(index, 0), self.length)
        nearest = index - index % _CHECKPOINT_EVERY
        if not nearest <= self.index <= index:
            self.match.restore(self._checkpoints[nearest // _CHECKPOINT_EVERY])
            self.index = nearest
        while self.index < index:
            apply(self.match, self.moves[self.index])
            self.index += 1

    def log(self, seat: int) -> list[list[str]]:
        """The lines of each move so far, as that seat may read them."""
        if seat not in self._logs:
            log = []
            with Match(self.match.ruleset, self.match.options, self._checkpoints[0]) as past:
                for entry in self.moves[: self.length]:
                    narrator = Narrator(past, [seat])
                    apply(past, entry, narrator)
                    log.append(narrator.lines[seat])
            self._logs[seat] = log
        return self._logs[seat][: self.index]

    def take_over(self, *seats: int) -> Session:
        """A session of its own from this move on, with people in these seats and the others as they were."""
        players = tuple(HUMAN if seat in seats else player for seat, player in enumerate(self.setup.seats, 1))
        match, history = self.match.copy(), History(self._checkpoints[0], list(self.moves[: self.index]))
        session = Session(self.registry, replace(self.setup, seats=players), match, history)
        session.assisted = True  # whoever takes over may have seen what comes
        return session

    def _try_every_move(self) -> None:
        for number, entry in enumerate(self.moves, 1):
            try:
                apply(self.match, entry)
            except CardwrightError as error:
                self.problem = (
                    f"Move {number} of {len(self.moves)} ({entry.text}) no longer holds: "
                    f"the rules have changed since this match was saved. {error}"
                )
                return
            self.length = number
            if number % _CHECKPOINT_EVERY == 0:
                self._checkpoints.append(self.match.snapshot())

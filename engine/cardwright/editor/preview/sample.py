"""The match on show: a moment in a game that bots play."""

from dataclasses import replace

from cardwright.bots.decision import RESIGN
from cardwright.editor.project import Project
from cardwright.play.collection import Collected, collection
from cardwright.play.replay import Replay
from cardwright.play.session import Session
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.match import Match

_AHEAD = 40  # moves that the slider offers beyond those played


class Sample:
    """The bots play no further than is asked for."""

    _session: Session
    _replay: Replay
    _opening: Match

    def __init__(self, project: Project) -> None:
        self.seed, self.seat, self.moment, self.card = 1, 1, 0, ""
        self.seats, self.length = 1, _AHEAD
        self._project, self._dealt = project, tuple[object, ...]()

    def session(self, moment: int | None = None) -> Session:
        """A match of its own, with a person in the chosen seat and experts in the rest."""
        bots, wanted = self._bots(), self.moment if moment is None else moment
        while len(bots.history.entries) < wanted and bots.bot_to_move:
            _ = bots.resign() if (move := bots.bot_move()) == RESIGN else bots.play(move)
        if self._replay.length < min(wanted, played := len(bots.history.entries)):
            self._replay = Replay(bots)
        self.length, self.seats = played + _AHEAD * bots.bot_to_move, len(bots.setup.seats)
        self.moment, self.seat = min(self.moment, played), min(self.seat, self.seats)
        self._replay.seek(wanted)
        session = self._replay.take_over(self.seat)
        session.setup = replace(session.setup, seats=tuple(s if s == HUMAN else "expert" for s in session.setup.seats))
        return session

    @property
    def names(self) -> list[str]:
        """Those of all the game's cards."""
        self._bots()
        dealt = (self._opening.name(card) for zone in self._opening.world.zones for card in self._opening.cards(zone))
        return list(dict.fromkeys((*self._project.ruleset.content.get("cards", ()), *sorted(dealt))))

    def card_named(self, name: str) -> Collected | None:
        self._bots()
        return next(iter(collection(self._opening, only=name)), None) if name else None

    def _bots(self) -> Session:
        project = self._project
        if (deal := (project.ruleset, self.seed)) != self._dealt:
            setup = MatchSetup(project.game, self.seed, seats=("greedy",), mods=project.mods)
            self._session = Session.start(project.registry, setup)
            self._session.show_to(())
            self._dealt, self._replay, self._opening = deal, Replay(self._session), self._session.match.copy()
        return self._session

"""A staged match for a test, which the pytest fixture `deal` hands out."""

from collections.abc import Mapping
from typing import Self

from cardwright.errors import Refused
from cardwright.play.session import Session
from cardwright.protocol.events import Result
from cardwright.rules.match import Match
from cardwright.rules.views.viewer import stats_of
from cardwright.testing.conformance import check_conformance


class Deal:
    """A match in a test, which the fixture `deal` starts."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def match(self) -> Match:
        """The match itself."""
        return self._session.match

    @property
    def stats(self) -> Mapping[str, float]:
        """The published numbers, by name."""
        with self.match.guarded():
            return stats_of(self.match)

    @property
    def legal(self) -> list[str]:
        """The text of each legal move."""
        return list(self.match.legal())

    @property
    def result(self) -> Result | None:
        """How the match ended, or None."""
        return self.match.result

    def cards(self, zone: str) -> list[str]:
        """A zone's cards by name; the last is on top."""
        return [self.match.name(card) for card in self.match.cards(zone)]

    def play(self, *moves: str) -> Self:
        """Make moves in turn, for whichever seat is to move. One that is refused raises `Refused`."""
        for text in moves:
            self._session.play(text)
        return self

    def refusal(self, text: str) -> str:
        """Why a move is refused; empty if it is legal."""
        try:
            self.match.parse(text)
        except Refused as refused:
            return str(refused)
        return ""

    def conforms(self) -> bool:
        """Run the conformance test on this game, with these mods and options. A fault raises `Nonconformance`."""
        setup, registry = self._session.setup, self._session.registry
        check_conformance(
            setup.game, setup.mods, options=setup.options, seeds=range(2), most_moves=25, registry=registry
        )
        return True

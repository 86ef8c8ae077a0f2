"""What a worker tells of one match."""

import re
from typing import Literal, NamedTuple

Ending = Literal["finished", "stalled", "error"]
Subject = tuple[str, str]  # "move", "card" or "choice", and its name
Use = tuple[Subject, int, int, int]  # the decisions at which it was offered, chosen, and chosen by a winner
Met = tuple[str, ...]  # the cards that a seat was offered early
EARLY = 10  # decisions
SAMPLES = 21  # of each stat, evenly from a match's start to its end

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


class Outcome(NamedTuple):
    number: int
    seed: int
    bots: tuple[str, ...]
    ending: Ending
    note: str  # the result's summary, or what went wrong
    moves: tuple[str, ...] = ()
    winners: tuple[int, ...] = ()
    scores: tuple[float, ...] = ()
    stats: tuple[tuple[str, tuple[float, ...]], ...] = ()
    uses: tuple[Use, ...] = ()
    met: tuple[Met, ...] = ()
    numbers: tuple[tuple[str, float], ...] = ()  # each that was picked, with its move's verb
    seconds: float = 0
    save: bytes = b""  # of one that didn't finish, as it last stood
    refused: bool = False  # set-up would not take the options or the staged deal

    @property
    def finished(self) -> bool:
        return self.ending == "finished"

    def plays_like(self, other: "Outcome") -> bool:
        parts = ("ending", "moves", "winners", "scores", "stats")
        return all(getattr(self, part) == getattr(other, part) for part in parts)


Deal = tuple[Outcome, ...]  # one seed's outcome under each variant


def printable(text: str, most: int = 1000) -> str:
    """A plugin's text as one line that is safe on a terminal, in a chart and in a file."""
    line = text if type(text) is str and text.isprintable() else _UNPRINTABLE.sub(" ", str(text))
    return line if len(line) <= most else f"{line[: most - 1]}…"

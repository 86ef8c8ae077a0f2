"""Where cards go on a page. Lengths are in millimetres."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from cardwright.errors import BadCall, as_id
from cardwright.scene import Vec

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIZES = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "tarot": (69.85, 120.65),
    "mini": (44.45, 63.5),
    "square": (63.5, 63.5),
}
PIXELS_PER_MM = 300 / 25.4
_MARGIN = 6  # which home printers can't reach
_SIDES, _MOST_BLEED = (20, 300), 10
_NUMBER = r"\s*(\d+(?:[.,]\d+)?)\s*"


class Cut(NamedTuple):
    """A card's size, and how far its colour runs on past that."""

    size: Vec
    bleed: float = 0

    @classmethod
    def read(cls, size: str, bleed: float) -> "Cut":
        if not 0 <= bleed <= _MOST_BLEED:
            raise BadCall(f"--bleed can't be {bleed:g}. Give 0 to {_MOST_BLEED} millimetres; print shops ask for 3.")
        if as_id(size) in SIZES:
            return cls(SIZES[as_id(size)], bleed)
        if given := re.fullmatch(rf"{_NUMBER}[x×]{_NUMBER}(mm|in)?\s*", size.casefold()):
            width, height = (float(given[n].replace(",", ".")) * (25.4 if given[3] == "in" else 1) for n in (1, 2))
            if _SIDES[0] <= min(width, height) and max(width, height) <= _SIDES[1]:
                return cls((width, height), bleed)
        raise BadCall(
            f"--size can't be '{size}'. Give {', '.join(SIZES)}, or a width and a height such as 63x88 or 2.5x3.5in, "
            f"each from {_SIDES[0]} to {_SIDES[1]} mm."
        )

    def notes_on(self, face: Vec) -> list[str]:
        """A sentence, if faces of this size would leave much of the card bare."""
        width, height = self.size[0], self.size[0] * face[1] / face[0]
        fix = "square" if width == height and self.size == SIZES["poker"] else f"{width:g}x{height:.3g}"
        is_alike = 0.85 < height / self.size[1] < 1.18
        return [] if is_alike else [f"The faces are of another shape than the cards. To fill them, add --size {fix}."]


@dataclass(frozen=True)
class Grid:
    """It is centred on an upright page, so that its mirror image lies behind it."""

    page: Vec
    cell: Vec  # a card with its bleed
    bleed: float
    turned: bool  # the cards lie on their sides

    @classmethod
    def fitted(cls, paper: str, cut: Cut) -> "Grid":
        """Whichever way holds more."""
        width, height = (side + 2 * cut.bleed for side in cut.size)
        ways = (cls(PAPERS[paper], cell, cut.bleed, cell[0] != width) for cell in ((width, height), (height, width)))
        if not (grid := max(ways, key=lambda way: way.holds)).holds:
            raise BadCall(f"A card of {width:g} by {height:g} mm doesn't fit {paper.title()}. Give a smaller --size.")
        return grid

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""
        columns, rows = (int((room - 2 * _MARGIN) / side) for room, side in zip(self.page, self.cell, strict=True))
        return columns, rows

    @property
    def holds(self) -> int:
        return self.shape[0] * self.shape[1]

    def corner(self, place: int, *, behind: bool = False) -> Vec:
        """The top left of a cell; or of the one `behind` it, once the page is turned on its long edge."""
        (columns, rows), (width, height) = self.shape, self.cell
        row, column = divmod(place, columns)
        column = columns - 1 - column if behind else column
        return self.page[0] / 2 + (column - columns / 2) * width, self.page[1] / 2 + (row - rows / 2) * height

    def cuts(self, cards: int) -> tuple[list[float], list[float]]:
        """Where the knife goes, across and down, to free this many cards."""
        corners = [self.corner(place) for place in range(cards)]
        edges = [(self.bleed, side - self.bleed) for side in self.cell]
        across, down = (sorted({round(at[n] + edge, 4) for at in corners for edge in edges[n]}) for n in (0, 1))
        return across, down

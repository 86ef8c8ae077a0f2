"""Where everything lies on the 1280 by 720 board, for each number of seats. A place is given by its centre."""

from dataclasses import dataclass

from cardwright.scene import Vec

WIDTH, HEIGHT = 1280, 720
HEADER = 36  # the strip of a camp that holds its name


@dataclass(frozen=True)
class Pitch:
    """The room for one camp."""

    center: Vec
    card_width: float
    width: float

    @property
    def size(self) -> Vec:
        return self.width, HEADER + self.card_width * 1.4 + max(20, self.card_width * 0.25)


@dataclass(frozen=True)
class Seating:
    own: Pitch
    rivals: tuple[Pitch, ...]  # in the order that they play after the viewer
    guide: float  # the height of the line between the viewer and the rivals
    hand: float
    hand_width: float
    two_rows: bool = False


def seating(seats: int) -> Seating:
    count, own = seats - 1, Pitch((640, 424), 104, 620)
    if count == 1:
        return Seating(own, (Pitch((640, 124), 104, 620),), 277, 626, 114)
    if count <= 4:
        card_width, width, y = {2: (92, 570, 160), 3: (74, 416, 164), 4: (54, 310, 166)}[count]
        return Seating(own, _row(count, y, card_width, width), 288, 626, 114)
    back = count // 2
    rivals = (*_row(back, 127, 54, 310), *_row(count - back, 264, 54, 310))
    return Seating(Pitch((640, 477), 90, 560), rivals, 357, 645, 98, two_rows=True)


def from_middle(point: Vec) -> Vec:
    """A point of the board, as the position of a node anchored to its centre."""
    return point[0] - WIDTH / 2, point[1] - HEIGHT / 2


def _row(count: int, y: float, card_width: float, width: float) -> tuple[Pitch, ...]:
    step = min(width + 50, (WIDTH - 4) / count)
    return tuple(Pitch((WIDTH / 2 + (i - (count - 1) / 2) * step, y), card_width, width) for i in range(count))

"""Where everything lies, for each layout and number of seats. A place is its centre's, from the board's middle."""

from dataclasses import dataclass

from cardwright.scene import Vec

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
    wings: Vec  # the orders and the piles
    hand: Pitch
    roomy: bool = False  # a camp's other cards can lie beside it

    @property
    def is_crowded(self) -> bool:
        """Whether a tag under one camp would cover another."""
        return len({pitch.center[1] for pitch in self.rivals}) > 1


def seating(seats: int, layout: str) -> Seating:
    return {"wide": _wide, "upright": _upright, "sideways": _sideways}[layout](seats - 1)


def _wide(count: int) -> Seating:
    own, hand = Pitch((0, 64), 104, 620), Pitch((0, 266), 114, 1280)
    if count <= 4:
        card_width, width, y = {1: (104, 620, -236), 2: (92, 570, -200), 3: (74, 416, -196), 4: (54, 310, -194)}[count]
        return Seating(own, _row(count, y, card_width, width, 1276), -83 if count == 1 else -72, own.center, hand, True)
    rivals = (*_row(count // 2, -233, 54, 310, 1276), *_row(count - count // 2, -96, 54, 310, 1276))
    return Seating(Pitch((0, 117), 90, 560), rivals, -3, (0, 117), Pitch((0, 285), 98, 1280), True)


def _upright(count: int) -> Seating:
    columns = 1 if count <= 2 else 2
    rows = -(-count // columns)
    step = min(200, 320 / rows)
    card_width = min(90 if columns == 1 else 44, max((step - HEADER - 22) / 1.4, 24))
    rivals = [
        pitch
        for row in range(rows)
        for pitch in _row(
            min(columns, count - row * columns), -52 - (rows - row - 0.5) * step, card_width, 512 / columns - 4, 512
        )
    ]
    return Seating(Pitch((0, 104), 90, 508), tuple(rivals), -20, (0, 248), Pitch((0, 368), 96, 520))


def _sideways(count: int) -> Seating:
    width = min(460, 996 / count - 4)
    rivals = _row(count, -112, min(76, (width - 12) / 5.4), width, 996)
    return Seating(Pitch((-254, 160), 84, 476), rivals, 14, (246, 88), Pitch((246, 194), 88, 490))


def _row(count: int, y: float, card_width: float, width: float, room: float) -> tuple[Pitch, ...]:
    step = min(width + 50, room / count)
    return tuple(Pitch(((i - (count - 1) / 2) * step, y), card_width, width) for i in range(count))

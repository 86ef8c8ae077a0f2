"""A layout for several seats: the viewer's at the bottom, the others round the table, and what is shared between."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from cardwright.scene import Rect
from cardwright.scene.viewport import Layout
from cardwright.table.spread.boxes import GAP, Box, Part, across, collide, down, wrapped
from cardwright.table.spread.places import Place

_WIDTHS = range(136, 15, -4)  # of the viewer's cards
_FAR = {"hand": 0.5, "stock": 0.5, "pile": 0.5}  # the size of other seats' cards, beside those


@dataclass
class Seating:
    """`others` run clockwise. `corners` go top left and top right, and nothing may cover the rectangles in `taken`."""

    places: Sequence[Place]
    plates: Mapping[int, Box]
    viewer: int
    others: Sequence[int]
    middle: Sequence[Box]
    corners: tuple[Box, Box]
    taken: Sequence[Rect]
    round_table: bool  # it matters who sits opposite
    layout: Layout

    @property
    def upright(self) -> bool:
        return self.layout == "upright"

    def lay_out(self, area: Rect) -> list[Part]:
        """With cards as large as will fit."""
        may_sit_round = len(self.others) > 1 and not (self._has("battlefield", *self.others) or self.upright)
        ways = [True] if may_sit_round and self.round_table else [True, False] if may_sit_round else [False]
        tops = sorted({area.y, *(rect.bottom for rect in self.taken if rect.y <= area.y)})
        if self.upright and any(corner.height for corner in self.corners):
            tops = [area.y + max(corner.height for corner in self.corners) + 14]
        for width, at_sides, top in product(_WIDTHS, ways, tops):
            parts, fits = self._tried(width, at_sides, area, top)
            if fits:
                break
        return parts

    def _tried(self, width: float, at_sides: bool, area: Rect, top: float) -> tuple[list[Part], bool]:
        opposite = self.others[1:-1] if at_sides else self.others
        apart = 8 if self.upright else 2 * GAP
        room = (area.width + apart) / max(min(len(opposite), 3) if self.upright else len(opposite), 1) - apart
        shared = [
            place.box(width * (0.62 if self.layout != "wide" and place.kind == "trick" else 0.88), width * 5.5)
            for place in self._of(0)
            if place.kind != "hand"
        ]
        beside = [self.plates.get(self.viewer, Box())] * self._plate_in_middle
        bands = [
            wrapped([self._seat(seat, width, room) for seat in opposite], area.width, apart),
            wrapped([*beside, *shared, *self.middle], area.width - at_sides * 2 * (self._side_width(width) + GAP)),
            self._seat(self.viewer, width, area.width),
        ]
        # The bottom band stops short of a tray beneath it, but not of one in a corner.
        floor = min([area.bottom, *(r.y for r in self.taken if r.y > area.center[1] and r.x < area.center[0])])
        filled = [band for band in bands if band.height]
        spare = floor - top - sum(band.height for band in filled)
        space, centre = spare / (len(filled) + 1), area.center[1]
        groups, y = list[list[Part]](), top + min(space, 14) * bool(bands[0].height) + space * (not bands[0].height)
        between = (floor - y - min(space, 14) - sum(band.height for band in filled)) / max(len(filled) - 1, 1)
        for band in filled:
            groups.append(band.at(area.center[0] - band.width / 2, y))
            centre = y + band.height / 2 if band is bands[1] else centre
            y += band.height + between
        corners = [
            box.at(area.x + side * (area.width - box.width), max([area.y, *self._under(area, side)]))
            for side, box in enumerate(self.corners)
        ]
        for seat, side in zip((self.others[0], self.others[-1]), (0, 1), strict=True) if at_sides else ():
            box = self._side(seat, width, side)
            y = max([centre - box.height / 2, *(part.rect.bottom + 8 for part in corners[side])])
            groups.append(box.at(area.x + side * (area.width - box.width), y))
        groups += corners
        rects = [[with_caption(part) for part in group] for group in groups]
        rects[-2:] = [[rect.grown(6) for rect in corner] for corner in rects[-2:]]
        clear = not any(collide(*pair) for both in combinations([*rects, self.taken], 2) for pair in product(*both))
        inside = all(_within(rect, area) for group in rects for rect in group)
        return [part for group in groups for part in group], spare >= 6 * len(filled) and inside and clear

    @property
    def _plate_in_middle(self) -> bool:
        """Upright, a trick leaves room beside it, and a long hand needs all the height that it can get."""
        return self.upright and self._has("trick", 0)

    def _under(self, area: Rect, side: int) -> list[float]:
        return [r.bottom + 7 for r in self.taken if r.y < area.center[1] and (r.center[0] > area.center[0]) == side]

    def _of(self, seat: int) -> list[Place]:
        return [place for place in self.places if place.owner == seat]

    def _has(self, kind: str, *seats: int) -> bool:
        return any(place.kind == kind and place.owner in seats for place in self.places)

    def _seat(self, seat: int, width: float, room: float) -> Box:
        """In a line; but a battlefield and all but the hand make a second line, which faces the middle."""
        own, plate = seat == self.viewer, self.plates.get(seat, Box())
        places = [*self._of(seat), *(place for place in self._of(0) if own and place.kind == "hand")]
        hands, rest = [p for p in places if p.kind == "hand"], [p for p in places if p.kind != "hand"]
        if self._has("battlefield", seat):
            order = {"row": 0, "battlefield": 1}
            rest.sort(key=lambda place: order.get(place.kind, 2))
            boxes = [p.box(width * (0.62 if p.kind in ("stock", "pile") else 0.92), room * 0.66) for p in rest]
            if self.upright:
                far = (width, room) if own else (width * 0.3, width * 1.6)
                fan = [place.box(*far) for place in hands]
                fields = [p.box(width * 0.92, room) for p in rest if p.kind == "battlefield"]
                others = [
                    p.box(width * (0.8 if p.kind == "row" else 0.42), width) for p in rest if p.kind != "battlefield"
                ]
                line = wrapped([plate, *others, *(() if own else fan)], room, 8)
                return down([*fields, line, *fan] if own else [line, *fields], 8)
            size = (width, room - 2 * (plate.width + 2 * GAP + 8)) if own else (width * 0.3, width * 1.6)
            fan = [_widened(place.box(*size), size[1] * own) for place in hands]
            back = across([plate, *fan, Box(plate.width * own)], align=1 if own else 0)
            return down([wrapped(boxes, room), back][:: 1 if own else -1], 16)
        scale = (
            {"stock": 0.6, "pile": 0.6, "row": 0.75} if own and any(p.most > 1 for p in hands) else {} if own else _FAR
        )
        boxes = [p.box(width * scale.get(p.kind, 1 if own else 0.7), room - plate.width - GAP) for p in rest]
        left = room - across([plate, *boxes]).width - 2 * GAP
        fan = [p.box(width, max(left, room / 2)) if own else p.box(width * _FAR["hand"], width * 1.7) for p in hands]
        if self.upright and own and not self._has("square", seat):
            return down(
                [
                    wrapped([*[plate] * (not self._plate_in_middle), *boxes], room),
                    *(p.box(width, room, two_rows=True) for p in hands),
                ]
            )
        if self._has("square", seat) and not self.upright:  # it lies on the table's middle line, if there is room
            flank = max(plate.width, across(fan).width) * (room > across([plate, *boxes, plate]).width)
            return wrapped([plate, *boxes, across(fan)._replace(width=max(flank, across(fan).width))], room)
        return wrapped([plate, *fan, *boxes], room, 8 if self.upright else GAP)

    def _side_width(self, width: float) -> float:
        return max((self._side(seat, width).width for seat in (*self.others[:1], *self.others[-1:])), default=0)

    def _side(self, seat: int, width: float, side: int = 0) -> Box:
        boxes = [
            p.box(width * _FAR.get(p.kind, 0.7), width * (1.3 if p.kind == "hand" else 2.6)) for p in self._of(seat)
        ]
        cards = wrapped(boxes[:: -1 if side else 1], max(width * 2.8, 200), GAP * 0.7)
        return down([self.plates.get(seat, Box()), cards], 16, side)


def _widened(box: Box, width: float) -> Box:
    return box._replace(width=width, parts=tuple(box.at((width - box.width) / 2, 0))) if width > box.width else box


def _within(rect: Rect, area: Rect) -> bool:
    return area.grown(8).contains((rect.x, rect.y)) and area.grown(8).contains((rect.right, rect.bottom))


def with_caption(part: Part) -> Rect:
    captioned = getattr(part.node, "caption", "") or getattr(part.node, "counted", False)
    return part.rect._replace(height=part.rect.height + 26) if part.card_width and captioned else part.rect

"""What is drawn under and over the cards to show the player's attention."""

import math

from cardwright import Zone
from cardwright.scene import Canvas, Node, Rect
from match3_solitaire.rules.grid import LANES
from match3_solitaire.table.art import ASSETS, square
from match3_solitaire.table.attention import Attention, Plan
from match3_solitaire.table.board import Board

_DOT_SPACING = 15
_FAINT = "#ffffff55"


class BoardMarks(Node):
    attention = Attention()

    def attend(self, attention: Attention) -> None:
        if attention != self.attention:
            self.attention = attention
            self.invalidate()

    @property
    def board(self) -> Board:
        return self.get("../Board", Board)

    def area_of(self, *zones: Zone) -> Rect:
        rects = [self.board.zones[zone].global_rect for zone in zones]
        left, top = self.to_local((min(rect.x for rect in rects), min(rect.y for rect in rects)))
        right, bottom = self.to_local((max(rect.right for rect in rects), max(rect.bottom for rect in rects)))
        return Rect(left, top, right - left, bottom - top)


class LaneLights(BoardMarks):
    """A band under each lane that is ready, and a brighter one under the lane in mind."""

    def draw(self, canvas: Canvas) -> None:
        lit = self.attention.lit_places
        for zone, place in self.board.places.items():
            if place.pair and place.pair.odd is None and zone not in lit and not self.attention.picked:
                canvas.box(self.look("ready"), self.area_of(*LANES[zone]).grown(4))
        for zone in lit:
            canvas.box(self.look("lit"), self.area_of(zone, *LANES[zone]).grown(6))


class SwapMarks(BoardMarks):
    """The odd cell, and the way to it from each donor: an arrow if short, a dotted trail and a token if long."""

    def draw(self, canvas: Canvas) -> None:
        attention = self.attention
        if not (attention.picked or attention.lit_places):
            return
        if attention.picked:
            self._shade_bystanders(canvas)
        plans = (*attention.plans, *attention.favoured)
        swaps = {(plan.donor, plan.odd): plan for plan in plans if plan.donor and plan.odd}
        for odd in dict.fromkeys(odd for _, odd in swaps):
            canvas.image(f"{ASSETS}odd.svg", self.area_of(odd).grown(6), "odd_cell", fit="stretch")
        for donor, odd in sorted(swaps, key=lambda cells: swaps[cells] in attention.favoured):
            self._draw_swap(canvas, swaps[donor, odd], self.area_of(donor), self.area_of(odd))

    def _shade_bystanders(self, canvas: Canvas) -> None:
        involved = {cell for plan in self.attention.plans for cell in (plan.donor, plan.odd)}
        involved.update(cell for place in self.attention.lit_places for cell in LANES[place])
        for zone, cell in self.board.cells.items():
            if cell.cards and zone not in involved:
                canvas.box(self.look("shade"), self.area_of(zone))

    def _draw_swap(self, canvas: Canvas, plan: Plan, donor: Rect, odd: Rect) -> None:
        favoured, from_place = self.attention.favoured, self.attention.subject == plan.place
        color = _FAINT if favoured and plan not in favoured else "#ffffff"
        (x, y), (to_x, to_y) = donor.center, odd.center
        if from_place and not self.attention.picked:
            canvas.box(self.look("long" if plan.cost else "short"), donor.grown(2))
        if not plan.cost and _touching(donor, odd):
            arrow = "short_across" if abs(to_x - x) > abs(to_y - y) else "short_down"
            canvas.image(f"{ASSETS}{arrow}.svg", square(((x + to_x) / 2, (y + to_y) / 2), 56), color)
            return
        dots = round(math.dist((x, y), (to_x, to_y)) / _DOT_SPACING)
        # Of several long swaps, only the one pointed at has a trail: more would hide the cards.
        for step in range(dots + 1) if plan in favoured or len(self.attention.plans) == 1 else ():
            along = step / dots
            bow = 0.5 * along * (1 - along)
            center = (x + (to_x - x) * along + (to_y - y) * bow, y + (to_y - y) * along - (to_x - x) * bow)
            canvas.image(f"{ASSETS}dot.svg", square(center, 11), color)
        marked = donor if from_place else odd
        icon = "token" if plan.cost else "short_across"
        canvas.image(f"{ASSETS}{icon}.svg", square((marked.right - 8, marked.y + 20), 46), color)


def _touching(one: Rect, other: Rect) -> bool:
    return math.dist(one.center, other.center) < 1.2 * one.height

"""The scripts of a battlefield's slots, of the packets and of the prisoner piles."""

from cardwright.kit import PlayingCard
from cardwright.scene import Canvas, Node, Rect, Vec, prop
from cardwright.table import Card, Pile, Spot

ART = "res://prisoner_of_war/assets/"
_LEGIBLE = 74  # the narrowest card whose own index can be read in the smallest window


class Post(Pile):
    """One slot. A stack is fanned so that its height shows, and burns while it is charged."""

    number: int = prop(1)
    power: int = prop(0)  # 0 unless it is a stack
    charged: bool = prop(False)
    tag: str = prop("")  # what the move in mind would do here
    flare: float = prop(0)

    def spots(self, extent: Vec) -> list[Spot]:
        covered = len(self.cards) - 1
        step = self.card_width * min(0.055, 0.12 / max(covered, 1))
        return [
            Spot((0, -depth * step), (3.5 if depth % 2 else -3.5) * (depth > 0)) for depth in range(covered, -1, -1)
        ]

    def draw(self, canvas: Canvas) -> None:
        width, height = self.extent
        if self.charged:
            aura = Rect(-0.2 * width, -0.26 * height, 1.4 * width, 1.38 * height)
            canvas.image(f"{ART}aura.svg", aura, fit="stretch")
        super().draw(canvas)
        if not self.cards:
            canvas.text(str(self.number), self.look("number"), self.rect, "center")

    def kindle(self) -> None:
        self.flare = 1
        self.tween().to("flare", 0, 0.5)


class Insignia(Node):
    """What lies over a slot's cards: its height, its power, and its tag."""

    def draw(self, canvas: Canvas) -> None:
        post = self.parent
        assert isinstance(post, Post)
        (width, height), count = self.extent, len(post.cards)
        small = width < _LEGIBLE
        if small and post.cards and (view := post.cards[-1].view) and (face := view.find(PlayingCard)):
            canvas.box(self.look("rank"), corner := Rect(0, 0, 26, 27))
            canvas.text(face.rank, self.look("rank"), corner, "center")
        if count > 1:
            self._chip(canvas, f"×{count}", "height", (width - (12 if small else 14), 4 if small else 2), 5)
        if post.power:
            rest = min(max(width * 0.56, 42), 56)
            side, medal = rest * (1 + 0.7 * post.flare), "charged" if post.charged else "resting"
            rect = Rect((width - side) / 2, height - rest * 0.24 - side / 2, side, side)
            canvas.image(f"{ART}{medal}.svg", rect, detail=(rest, rest))
            canvas.text(str(post.power), self.look(medal), rect, "center")
        if post.tag:
            self._chip(canvas, post.tag, "tag", (width / 2, height * 0.54), 9)

    def _chip(self, canvas: Canvas, text: str, part: str, center: Vec, padding: float) -> None:
        style = self.look(part)
        width, height = self.text_width(text, style) + 2 * padding, style.font_size + padding
        rect = Rect(center[0] - width / 2, center[1] - height / 2, width, height)
        canvas.box(style, rect)
        canvas.text(text, style, rect, "center")


class PacketPile(Pile):
    """Five cards that are picked as one: squared up, or spread for their owner to read."""

    spread: float = prop(0, "layout")  # from one card to the next, in card widths

    @property
    def reachable(self) -> tuple[Card, ...]:
        return self.cards if self.spread else self.cards[-1:]

    def measure(self, width: float) -> Vec:
        return self.card_width * (1 + self.spread * max(len(self.cards) - 1, 0)), self.card_size[1]

    def spots(self, extent: Vec) -> list[Spot]:
        middle, last = (len(self.cards) - 1) / 2, len(self.cards) - 1
        if self.spread:
            return [Spot(((i - middle) * self.spread * self.card_width, 0)) for i in range(len(self.cards))]
        return [Spot((0, (last - i) * 1.2), (last - i) * (1.3 if i % 2 else -1.1)) for i in range(len(self.cards))]

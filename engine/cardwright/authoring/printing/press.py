"""A face as the pixels of a card: at its size, with its bleed, and with less ink if asked."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from cardwright.authoring.printing.paper import PIXELS_PER_MM, Cut
from cardwright.authoring.printing.proofs import Proof
from cardwright.desktop.drawing.baking import Baker
from cardwright.desktop.pictures.images import Images
from cardwright.loading.files import folders
from cardwright.scene.drawing.canvas import Baked, Draw, Text

_LAYERS_KEPT = 32  # enough for the frames and badges of a whole deck
_WHITE = (255, 255, 255)


class Press:
    def __init__(self, cut: Cut, save_ink: bool, on_card: Callable[[int, int], None]) -> None:
        """`on_card` is told how many cards are done, and of how many."""
        self.cut, self._save_ink, self._on_card = cut, save_ink, on_card
        images = Images(folders.user_cache() / "rasters")  # so that the next print, after a change, is quick
        images.trim()
        # Asking the system afresh for each card's memory would take a quarter of the time.
        Image.core.set_blocks_max(8)  # type: ignore[attr-defined]
        self._baker = Baker(images, _LAYERS_KEPT)

    def each(self, cards: Sequence[Proof]) -> Iterator[Proof]:
        for done, proof in enumerate(cards):
            self._on_card(done, len(cards))
            yield proof

    def card(self, face: Baked, pixels_per_mm: float = PIXELS_PER_MM, *, ground: str = "") -> Image.Image:
        """A face of another shape is centred. What it leaves bare is clear; or else "paper", or its "edge" colour."""
        width, height = (round(side * pixels_per_mm) for side in self.cut.size)
        scale, bleed = min(width / face.size[0], height / face.size[1]), round(self.cut.bleed * pixels_per_mm)
        picture = self._sketch(face, scale) if self._save_ink else self._flat(face.size, face.draws, scale)
        fill = _edge_colour(picture) if bleed or ground == "edge" else _WHITE if ground else (0, 0, 0, 0)
        card = Image.new("RGBA", (width + 2 * bleed, height + 2 * bleed), fill)
        card.alpha_composite(picture, ((card.width - picture.width) // 2, (card.height - picture.height) // 2))
        return card.convert("RGB") if bleed or ground else card

    def forget(self) -> None:
        """Give back the memory that made drawing quick."""
        self._baker.forget()

    def _flat(self, size: tuple[float, float], draws: Sequence[Draw], scale: float) -> Image.Image:
        return self._baker.flatten(Baked(size, tuple(draws)), scale)

    def _sketch(self, face: Baked, scale: float) -> Image.Image:
        """The pictures as outlines, under dark text and pips."""
        sketch = _outlines(self._flat(face.size, [draw for draw in face.draws if not _is_sign(draw, face)], scale))
        sketch.alpha_composite(self._flat(face.size, [_dark(d) for d in face.draws if _is_sign(d, face)], scale))
        return sketch


def _edge_colour(picture: Image.Image) -> tuple[int, ...]:
    """The usual colour just inside the edge, past any hairline."""
    pixels, inset = np.asarray(picture), min(picture.size) // 100
    rim = np.concatenate((pixels[inset], pixels[-1 - inset], pixels[:, inset], pixels[:, -1 - inset]))
    solid = rim[rim[:, 3] > 200, :3]
    return tuple(int(level) for level in np.median(solid, axis=0)) if len(solid) else _WHITE


def _outlines(picture: Image.Image) -> Image.Image:
    """Only what is darker than its surroundings takes ink, so a flat area of any colour is left white."""
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, _WHITE), picture).convert("RGB")
    darker = ImageChops.subtract(flat.filter(ImageFilter.BoxBlur(picture.width / 150)), flat)
    lines = reduce(ImageChops.lighter, darker.split()).point(lambda level: 255 - min(max(3 * level - 12, 0), 255))
    return Image.merge("RGBA", (lines, lines, lines, picture.getchannel("A")))


def _is_sign(draw: Draw, face: Baked) -> bool:
    """Text; or a small picture that is given a colour as text is, such as a pip."""
    is_small = draw.rect.width * draw.rect.height < face.size[0] * face.size[1] / 16
    return isinstance(draw.picture, Text) or (is_small and draw.color[:3] != (1, 1, 1))


def _dark(draw: Draw) -> Draw:
    """A dark colour may mean something, as a red suit does. A light one would be lost on white."""
    red, green, blue, alpha = draw.color
    picture = draw.picture._replace(outline=0) if isinstance(draw.picture, Text) else draw.picture
    is_dark = 0.3 * red + 0.6 * green + 0.1 * blue < 0.45
    return draw._replace(picture=picture, color=draw.color if is_dark else (0, 0, 0, alpha))

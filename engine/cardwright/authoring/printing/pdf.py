"""The PDF: pages of cards, each with its backs behind it if they are wanted, and then the rules."""

import tempfile
from itertools import product
from pathlib import Path

from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Duplex
from PIL import Image

from cardwright.authoring.printing.paper import PIXELS_PER_MM, Grid
from cardwright.authoring.printing.press import Press
from cardwright.authoring.printing.proofs import Proofs
from cardwright.authoring.printing.rulebook import MM_PER_UNIT
from cardwright.desktop.text import fonts, glyphs
from cardwright.errors import BadCall
from cardwright.scene import Vec
from cardwright.scene.drawing.canvas import Baked, Text
from cardwright.scene.drawing.line_breaks import is_latin
from cardwright.system.files import write_atomically

_CREATOR = "Cardwright"
_TAIL = 1_000_000  # bytes, which hold a PDF's details and its index
_MARK_GAP, _MARK, _CROSS = 0.8, 4, 1  # millimetres
_BASELINE = 0.8  # of the height of a line, as fpdf2 sets it
_FOOT = 7  # from the page's bottom


def check(out: Path) -> None:
    """Only an earlier print is replaced."""
    if out.is_file():
        with out.open("rb") as file:
            file.seek(max(0, out.stat().st_size - _TAIL))
            if not (tail := file.read()) or f"/Creator ({_CREATOR})".encode() in tail:
                return
    if out.exists():
        raise BadCall(f"--out can't be '{out}', which is there already, and is no earlier print. Give another name.")


def write(out: Path, proofs: Proofs, press: Press, grid: Grid, *, backs: bool) -> int:
    """Returns the number of pages."""
    pdf, cards = _Pages(proofs.title, grid, backs), proofs.copies
    # A PDF holds a JPEG as it is, and once. They wait on disk: kept among the drawing's memory, they would double it.
    with tempfile.TemporaryDirectory() as folder:
        files, back = dict[Baked, Path](), Path(folder, "back.jpg")
        for proof in press.each(cards):
            if proof.face not in files:
                files[proof.face] = Path(folder, f"{len(files)}.jpg")
                _save(press.card(proof.face, ground="paper"), 90 * grid.turned, files[proof.face])
        if backs:  # turned the other way, so that its top is behind the face's
            _save(press.card(proofs.back, ground="paper"), -90 * grid.turned, back)
        press.forget()
        for sheet, start in enumerate(range(0, len(cards), grid.holds), 1):
            faces = [files[proof.face] for proof in cards[start : start + grid.holds]]
            pdf.add_cards(faces)
            pdf.mark_cuts(len(faces))
            if grid.corner(0)[1] > _FOOT + _MARK + 3:  # there is room below the marks
                pdf.caption(f"{proofs.title} · cards, sheet {sheet} · print at actual size")
            if backs:
                pdf.add_cards([back] * len(faces), behind=True)
    for page, lines in enumerate(proofs.rules, 1):
        pdf.add_page()
        for draw in lines:
            assert isinstance(draw.picture, Text)
            pdf.letter(draw.picture, (draw.rect.x * MM_PER_UNIT, draw.rect.y * MM_PER_UNIT))
        pdf.caption(f"{proofs.title} · rules, page {page}")
    write_atomically(out, pdf.output())
    return pdf.pages_count


def _save(card: Image.Image, degrees: int, path: Path) -> None:
    card.rotate(degrees, expand=True).save(path, quality=90, subsampling=0)


class _Pages(FPDF):
    def __init__(self, title: str, grid: Grid, backs: bool) -> None:
        super().__init__(format=grid.page)
        self._grid = grid
        self.set_title(title)
        self.set_creator(_CREATOR)
        duplex = Duplex.DUPLEX_FLIP_LONG_EDGE if backs else None
        self.viewer_preferences = ViewerPreferences(duplex=duplex, print_scaling="None")
        self.set_line_width(0.12)
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # or "{nb}" in the rules would become a number
        self.c_margin = 0

    def add_cards(self, pictures: list[Path], *, behind: bool = False) -> None:
        self.add_page()
        for place, picture in enumerate(pictures):
            self.image(picture, *self._grid.corner(place, behind=behind), *self._grid.cell)

    def mark_cuts(self, cards: int) -> None:
        """In the margins; and at the cards' corners, for when the margins have been cut off."""
        (across, down), start = self._grid.cuts(cards), self._grid.bleed + _MARK_GAP
        self.set_draw_color(0)
        for end, way in ((0, -1), (-1, 1)):
            for x in across:
                self.line(x, down[end] + way * start, x, down[end] + way * (start + _MARK))
            for y in down:
                self.line(across[end] + way * start, y, across[end] + way * (start + _MARK), y)
        self.set_draw_color(128)  # which shows on dark cards and on light
        for x, y in product(across, down):
            self.line(x - _CROSS, y, x + _CROSS, y)
            self.line(x, y - _CROSS, x, y + _CROSS)

    def caption(self, words: str) -> None:
        self.letter(Text(words, "text", 13, 0), (22, self.h - _FOOT))

    def letter(self, line: Text, start: Vec) -> None:
        """Latin stays text, which can be searched. Anything else is drawn as the game draws it, in any script."""
        font = fonts.primary(fonts.THEME_FONTS[line.font])
        if is_latin(line.text) and font.has(line.text):
            if f"own {line.font}" not in self.fonts:
                self.add_font(f"own {line.font}", fname=font.path)
            self.set_font(f"own {line.font}", size=line.size * MM_PER_UNIT * self.k)
            self.set_text_shaping(features={"lnum": True})  # as the line was measured
            self.set_xy(start[0], start[1] - _BASELINE * self.font_size)
            self.cell(text=line.text)
            return
        sharpness = 2 * PIXELS_PER_MM
        for emoji in (False, True):
            ink, (x, y) = glyphs.set_text(line._replace(emoji=emoji), MM_PER_UNIT * sharpness)
            if (picture := ink.convert("RGBA")).getbbox():
                if not emoji:
                    picture = Image.merge("LA", (Image.new("L", ink.size), picture.getchannel("A")))
                self.image(picture, start[0] - x / sharpness, start[1] - y / sharpness, ink.width / sharpness)

"""The figures of a frame as one vertex buffer. A figure's quads are kept until its draws change."""

import ctypes
import math
from dataclasses import dataclass, field

from pyglet import gl

from cardwright.desktop.drawing import quads
from cardwright.desktop.drawing.atlas import Key
from cardwright.desktop.drawing.glides import SLOTS_A_LINE, Glides
from cardwright.desktop.drawing.loader import Loader
from cardwright.desktop.drawing.quads import Quads, Run
from cardwright.scene.drawing.canvas import Draw
from cardwright.scene.drawing.figures import Figure, Figures, Glide


@dataclass(slots=True)
class _Piece:
    draws: list[Draw] | None = None  # those it was made from
    zoom: float = 1
    slot: int = 0
    rows: bytes = b""
    runs: list[Run] = field(default_factory=list)
    start: int = 0  # of its rows, among all


class Mesh:
    def __init__(self, loader: Loader) -> None:
        self.runs: list[Run] = []  # as last uploaded
        self.pixels, self.scale = (1, 1), 1.0  # of the window that they were uploaded for
        self._loader = loader
        self._glides = Glides()
        self._order: list[Figure] = []
        self._pieces: dict[Figure, _Piece] = {}
        self._lacking: dict[Figure, dict[Key, bool]] = {}
        self._rows = bytearray()
        self._quads: Quads | None = None
        self._room = 0  # for how many quads there are indices
        self._lines = 0  # of the texture that tells the shader where each glide has got to
        self._reshaped = self._refilled = False
        self._array, self._texture, buffers = gl.GLuint(), gl.GLuint(), (gl.GLuint * 2)()
        gl.glGenVertexArrays(1, ctypes.byref(self._array))
        gl.glGenTextures(1, ctypes.byref(self._texture))
        gl.glGenBuffers(2, buffers)
        self._vertices, self._indices = buffers
        self.bind()
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._vertices)
        for location, count in enumerate(quads.ATTRIBUTES):
            offset, stride = 4 * sum(quads.ATTRIBUTES[:location]), 4 * sum(quads.ATTRIBUTES)
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, count, gl.GL_FLOAT, gl.GL_FALSE, stride, offset)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_NEAREST)

    @property
    def lacking(self) -> set[Key]:
        """The pictures that are still to come."""
        return set().union(*self._lacking.values())

    @property
    def gaps(self) -> set[Key]:
        """Those of them that should be showing, and for which nothing stands in."""
        return {key for missed in self._lacking.values() for key, gap in missed.items() if gap}

    def bind(self) -> None:
        gl.glBindVertexArray(self._array)
        gl.glActiveTexture(gl.GL_TEXTURE1)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    def forget(self) -> None:
        """Have every figure made again."""
        self._pieces, self._lacking, self._glides, self._order = {}, {}, Glides(), []

    def update(self, figures: Figures, maker: Quads) -> None:
        self._quads = maker
        changed = figures.changed if figures.order is self._order else figures.order
        if figures.order is not self._order:
            self._reorder(figures.order)
        for figure in changed:
            self._update(figure)
        figures.changed = {}

    def retry(self) -> None:
        """Make again the figures that lack a picture which has since arrived, or must be ordered again."""
        for figure, keys in list(self._lacking.items()):
            if not all(map(self._loader.is_coming, keys)):
                self._make(figure, self._pieces[figure])

    def upload(self, clocks: tuple[float, float], pixels: tuple[int, int], scale: float) -> None:
        """Until this is called, the frame that was uploaded before is the one that is painted."""
        self.pixels, self.scale = pixels, scale
        if self._reshaped:
            self._join()
        if self._refilled:
            vertices = quads.vertices(self._rows)
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._vertices)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, gl.GL_DYNAMIC_DRAW)
            if len(vertices) > self._room:
                self._room = 2 * len(vertices)
                indices = quads.indices(self._room)
                self.bind()
                gl.glBufferData(gl.GL_ELEMENT_ARRAY_BUFFER, indices.nbytes, indices.ctypes.data, gl.GL_STATIC_DRAW)
        self._reshaped = self._refilled = False
        if len(self._glides) or not self._lines:
            self._upload_glides(clocks, scale)

    def _upload_glides(self, clocks: tuple[float, float], scale: float) -> None:
        slots = self._glides.at(clocks, scale)
        size = (3 * SLOTS_A_LINE, len(slots) // SLOTS_A_LINE)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
        if size[1] > self._lines:
            self._lines = size[1]
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA32F, *size, 0, gl.GL_RGBA, gl.GL_FLOAT, None)
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, 0, 0, *size, gl.GL_RGBA, gl.GL_FLOAT, slots.tobytes())

    def _reorder(self, order: list[Figure]) -> None:
        before, self._order, self._reshaped = self._pieces, order, True
        self._pieces = {figure: before.pop(figure) if figure in before else _Piece() for figure in order}
        for figure, piece in before.items():
            self._lacking.pop(figure, None)
            if piece.slot:
                self._glides.release(piece.slot)

    def _update(self, figure: Figure) -> None:
        piece, glide = self._pieces[figure], figure.glide
        if glide:
            zoom = _zoom(glide)
            if not piece.slot or zoom != piece.zoom:
                piece.slot, piece.zoom, piece.draws = piece.slot or self._glides.take(), zoom, None
            self._glides.steer(piece.slot, glide)
        elif piece.slot:
            self._glides.release(piece.slot)
            piece.slot, piece.zoom, piece.draws = 0, 1, None
        if piece.draws is not figure.draws:
            self._make(figure, piece)

    def _make(self, figure: Figure, piece: _Piece) -> None:
        assert self._quads
        loader = self._loader
        loader.missed = {}
        rows, runs = self._quads.build(figure.draws, piece.zoom, piece.slot)
        missed = loader.missed
        if figure.expected:
            loader.missed = {}
            self._quads.build(figure.expected, 1, 0)
            missed = dict.fromkeys(loader.missed, False) | missed
        if missed:
            self._lacking[figure] = missed
        else:
            self._lacking.pop(figure, None)
        if runs != piece.runs:
            self._reshaped = True
        elif rows != piece.rows and not self._reshaped:
            self._rows[piece.start : piece.start + len(rows)] = rows
            self._refilled = True
        piece.draws, piece.rows, piece.runs = figure.draws, rows, runs

    def _join(self) -> None:
        self._rows, self.runs, self._refilled = bytearray(), [], True
        for piece in self._pieces.values():
            piece.start = len(self._rows)
            self._rows += piece.rows
            for run in piece.runs:
                quads.extend(self.runs, *run)


def _zoom(glide: Glide) -> float:
    """The most that a glide enlarges its figure, which decides how finely its pictures are rasterised."""
    a, b, c, d, _, _ = glide.outer
    zoom: float = math.sqrt(max(a * a + b * b, c * c + d * d)) * max(map(abs, (*glide.scale.first, *glide.scale.last)))
    return zoom if zoom > quads.MOST_STRETCH else 1

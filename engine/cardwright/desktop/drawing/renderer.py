"""Drawing figures with OpenGL: one shader and one vertex buffer."""

import ctypes
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from cardwright.desktop.drawing.atlas import Atlas
from cardwright.desktop.drawing.baking import Baker
from cardwright.desktop.drawing.loader import Loader
from cardwright.desktop.drawing.mesh import Mesh
from cardwright.desktop.drawing.progress import progress_line, progress_screen
from cardwright.desktop.drawing.quads import Quads
from cardwright.desktop.pictures.images import Images
from cardwright.desktop.pictures.rasteriser import Rasteriser
from cardwright.loading.files import folders
from cardwright.loading.files.reading import read_text
from cardwright.scene.drawing.canvas import Draw
from cardwright.scene.drawing.figures import Figure, Figures
from cardwright.scene.viewport import Layout, scale_for

_SHADERS: dict[Any, str] = {"vertex": "quads.vert", "fragment": "quads.frag"}


class Renderer:
    """Needs a current OpenGL 3.3 context."""

    def __init__(self, rasteriser: Rasteriser | None = None) -> None:
        self.atlas = Atlas()
        self.images = Images(folders.user_cache() / "rasters", rasteriser)
        self.lacking = 0  # how many pictures the last `load` had to go without
        self.held = False  # some of those would have left a gap, so the frame before is still the one that is painted
        self._loader, self._baker = Loader(self.atlas), Baker(self.images)
        self._program = ShaderProgram(*(Shader(read_text(Path(__file__).with_name(f)), k) for k, f in _SHADERS.items()))
        self._program["glides"] = 1
        self.mesh, self._progress = Mesh(self._loader), Mesh(self._loader)
        self._pixels, self._scale = (1, 1), 1.0
        self._restart()

    def forget_files(self) -> None:
        """Read every picture again, from the next `load`."""
        self._loader.cancel()
        self.atlas.clear()
        self._baker = Baker(self.images)
        self._restart()

    def rest(self) -> None:
        """Give back the memory that making pictures took."""
        spare, self._loader.delivered = self._baker.forget() or self._loader.delivered, False
        if spare and sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)

    def close(self) -> None:
        self._loader.close()

    def fit(self, pixels: tuple[int, int], layout: Layout) -> None:
        """Make room in the atlas for pictures at this size."""
        scale = scale_for(pixels, layout)
        rescaled, self._pixels, self._scale = scale != self._scale, pixels, scale
        if rescaled:
            self.atlas.clear()
        if rescaled or self.atlas.evict(self._textures(), complete=not self.lacking):
            self._restart()

    def load(
        self, figures: Figures, pixels: tuple[int, int], patience: float = math.inf, deadline: float = math.inf
    ) -> None:
        """Take in what has changed, waiting up to `patience` seconds for the pictures that it can't do without."""
        mesh = self.mesh
        self.fit(pixels, figures.layout)
        try:
            mesh.update(figures, self._quads)
            self._loader.collect(mesh.lacking, mesh.lacking if math.isinf(patience) else mesh.gaps, patience, deadline)
            mesh.retry()
        except BaseException:
            self._restart()  # some figures have been taken in, and some not
            raise
        self.lacking, self.held = len(mesh.lacking), bool(mesh.gaps)
        if not self.held:
            mesh.upload(figures.clocks, pixels, self._scale)
            self.atlas.free(self._textures())

    def paint(self, pixels: tuple[int, int]) -> None:
        """Draw the last whole frame; stretched, while a window is still being resized."""
        _clear()
        self._paint(self.mesh, pixels)

    def paint_progress(self, share: float, pixels: tuple[int, int], *, alone: bool) -> None:
        """On a screen of its own, or else as a line over the last whole frame."""
        scale, drawing = self._scale, progress_screen if alone else progress_line
        figures = Figures(Figure(drawing(share, (self._pixels[0] / scale, self._pixels[1] / scale))))
        self._progress.update(figures, self._quads)
        self._progress.upload(figures.clocks, self._pixels, scale)
        _clear()
        for mesh in [self._progress] if alone else [self.mesh, self._progress]:
            self._paint(mesh, pixels)

    def _textures(self) -> set[int]:
        return {texture for texture, _, _ in self.mesh.runs}

    def _restart(self) -> None:
        self._quads = Quads(self._loader, self.images, self._baker, self._scale, self.atlas.largest)
        self.mesh.forget()
        self.lacking = 1

    def _paint(self, mesh: Mesh, pixels: tuple[int, int]) -> None:
        gl.glViewport(0, 0, *pixels)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        mesh.bind()
        self._program.use()
        self._program["pixels"] = mesh.pixels
        across, down = (mesh.scale * now / then for now, then in zip(pixels, mesh.pixels, strict=True))
        first = 0
        for texture, clip, count in mesh.runs:
            if clip:
                left, top = round(clip.x * across), round(clip.y * down)
                right, bottom = round(clip.right * across), round(clip.bottom * down)
                gl.glScissor(left, pixels[1] - bottom, right - left, bottom - top)
            else:
                gl.glScissor(0, 0, *pixels)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            gl.glDrawElements(gl.GL_TRIANGLES, 6 * count, gl.GL_UNSIGNED_INT, 4 * first)
            first += 6 * count

    def capture(self, draws: Sequence[Draw] | Figures, pixels: tuple[int, int], layout: Layout = "wide") -> Image.Image:
        """Draw off screen, at any size."""
        frame, store = gl.GLuint(), gl.GLuint()
        gl.glGenFramebuffers(1, ctypes.byref(frame))
        gl.glGenRenderbuffers(1, ctypes.byref(store))
        try:
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, store)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *pixels)
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, frame)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, store)
            self.load(draws if isinstance(draws, Figures) else Figures(Figure(list(draws)), layout=layout), pixels)
            self.paint(pixels)
            data = ctypes.create_string_buffer(4 * pixels[0] * pixels[1])
            gl.glReadPixels(0, 0, *pixels, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        finally:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glDeleteFramebuffers(1, ctypes.byref(frame))
            gl.glDeleteRenderbuffers(1, ctypes.byref(store))
        return Image.frombytes("RGBA", pixels, data.raw).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _clear() -> None:
    gl.glDisable(gl.GL_SCISSOR_TEST)
    gl.glClearColor(0.05, 0.04, 0.07, 1)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)

"""Drawing a draw list with OpenGL: one shader and one vertex buffer."""

import ctypes
from collections.abc import Sequence

from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from cardwright.loading import folders
from cardwright.render.atlas import Atlas
from cardwright.render.images import Images
from cardwright.render.quads import Quads, Run
from cardwright.scene.canvas import Draw
from cardwright.scene.tree import scale_for

_VERTEX = """#version 330 core
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 tint;
uniform vec2 pixels;
out vec2 uv;
out vec4 color;
void main() {
    gl_Position = vec4(position / pixels * vec2(2, -2) + vec2(-1, 1), 0, 1);
    uv = corner;
    color = tint;
}"""
_FRAGMENT = """#version 330 core
uniform sampler2D page;
in vec2 uv;
in vec4 color;
out vec4 result;
void main() { result = texture(page, uv) * color; }"""


class Renderer:
    """Needs a current OpenGL 3.3 context."""

    def __init__(self) -> None:
        self.atlas = Atlas()
        self.images = Images(folders.user_cache() / "rasters")
        self._quads = Quads(self.atlas, self.images)
        self._program = ShaderProgram(Shader(_VERTEX, "vertex"), Shader(_FRAGMENT, "fragment"))
        self._array, self._buffer = gl.GLuint(), gl.GLuint()
        self._runs: list[Run] = []
        self._pixels = (1, 1)
        gl.glGenVertexArrays(1, ctypes.byref(self._array))
        gl.glGenBuffers(1, ctypes.byref(self._buffer))
        gl.glBindVertexArray(self._array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for location, (count, offset) in enumerate(((2, 0), (2, 8), (4, 16))):
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, count, gl.GL_FLOAT, gl.GL_FALSE, 32, offset)

    def forget_files(self) -> None:
        """Read every picture again, from the next `load`."""
        self.atlas.clear()
        self._quads, self._runs = Quads(self.atlas, self.images), []

    def load(self, draws: Sequence[Draw], pixels: tuple[int, int]) -> None:
        """Fill the vertex buffer, rasterising whatever is new."""
        self._runs = []
        if scale_for(pixels) != scale_for(self._pixels):
            self.atlas.clear()
        self._pixels = pixels
        self.atlas.begin_frame()
        vertices, runs = self._quads.build(draws, scale_for(pixels))
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices.nbytes, vertices.ctypes.data, gl.GL_STREAM_DRAW)
        self._runs = runs

    def paint(self, pixels: tuple[int, int]) -> None:
        """Draw what was loaded; stretched, while a window is still being resized."""
        gl.glViewport(0, 0, *pixels)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(0.05, 0.04, 0.07, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glBindVertexArray(self._array)
        self._program.use()
        self._program["pixels"] = self._pixels
        across, down = (scale_for(self._pixels) * now / then for now, then in zip(pixels, self._pixels, strict=True))
        first = 0
        for texture, clip, count in self._runs:
            if clip:
                left, top = round(clip.x * across), round(clip.y * down)
                right, bottom = round(clip.right * across), round(clip.bottom * down)
                gl.glScissor(left, pixels[1] - bottom, right - left, bottom - top)
            else:
                gl.glScissor(0, 0, *pixels)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            gl.glDrawArrays(gl.GL_TRIANGLES, first, 6 * count)
            first += 6 * count

    def capture(self, draws: Sequence[Draw], pixels: tuple[int, int]) -> Image.Image:
        """Draw off screen, at any size."""
        frame, store = gl.GLuint(), gl.GLuint()
        gl.glGenFramebuffers(1, ctypes.byref(frame))
        gl.glGenRenderbuffers(1, ctypes.byref(store))
        try:
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, store)
            gl.glRenderbufferStorage(gl.GL_RENDERBUFFER, gl.GL_RGBA8, *pixels)
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, frame)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_RENDERBUFFER, store)
            self.load(draws, pixels)
            self.paint(pixels)
            data = ctypes.create_string_buffer(4 * pixels[0] * pixels[1])
            gl.glReadPixels(0, 0, *pixels, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, data)
        finally:
            gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
            gl.glDeleteFramebuffers(1, ctypes.byref(frame))
            gl.glDeleteRenderbuffers(1, ctypes.byref(store))
        return Image.frombytes("RGBA", pixels, data.raw).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)

"""Textures that many pictures share."""

import ctypes
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image
from pyglet import gl

Key = tuple[Hashable, Hashable]  # what a picture is of, and its size
_WIDTH, _HEIGHT = 2048, 1024  # of a page; making a larger one holds up a frame
_PAGE_BUDGET = 6
_SPARE_PAGES = 2
_LARGE_BUDGET = 2


class Region(NamedTuple):
    texture: int
    width: int
    height: int
    left: float
    top: float
    right: float
    bottom: float
    origin: tuple[int, int]


@dataclass(slots=True)
class _Shelf:
    """Free room on a page, from `left` to the right edge."""

    texture: int
    left: int
    top: int
    height: int


class Atlas:
    """Small pictures are packed on shelves of shared pages. A large one, such as a backdrop, has its own texture."""

    def __init__(self) -> None:
        self._regions: dict[Key, Region] = {}
        self._pages: list[int] = []
        self._shelves: list[_Shelf] = []
        self._large: dict[Key, int] = {}  # the frame in which each was last used
        self._dropped: dict[int, dict[Hashable, Region]] = {}  # textures that the frame on show may still use
        self._frame = 0
        self._pages_needed = 0
        self._refilling = True
        limit = gl.GLint()
        gl.glGetIntegerv(gl.GL_MAX_TEXTURE_SIZE, limit)
        self.largest = min(limit.value, 5120)

    @property
    def textures(self) -> int:
        return len(self._pages) + len(self._large)

    def find(self, key: Key) -> Region | None:
        return self._regions.get(key)

    def find_any_size(self, subject: Hashable) -> Region | None:
        """Even on a texture that has been dropped, so that a resized window has something to show."""
        kept = next((region for key, region in self._regions.items() if key[0] == subject), None)
        return kept or next((regions[subject] for regions in self._dropped.values() if subject in regions), None)

    def store(self, key: Key, image: Image.Image, origin: tuple[int, int]) -> Region:
        self._regions[key] = self._store(key, image, origin)
        return self._regions[key]

    def evict(self, in_use: Collection[int], complete: bool) -> bool:
        """Between frames. Shelves can't be freed one by one, so full pages start afresh, and then it returns True."""
        self._frame += 1
        for key in self._large:
            if self._regions[key].texture in in_use:
                self._large[key] = self._frame
        idle = sorted((key for key, used in self._large.items() if used < self._frame), key=self._large.__getitem__)
        for key in idle[:-_LARGE_BUDGET] if complete else ():
            self._drop_large(key)
        if self._refilling:
            self._pages_needed, self._refilling = len(self._pages), not complete
        if full := len(self._pages) > max(_PAGE_BUDGET, self._pages_needed + _SPARE_PAGES):
            self._drop_pages()
        return full

    def clear(self) -> None:
        self._drop_pages()
        for key in list(self._large):
            self._drop_large(key)

    def free(self, in_use: Collection[int]) -> None:
        """Delete the textures that were evicted or cleared, but for these."""
        for texture in self._dropped.keys() - in_use:
            del self._dropped[texture]
            gl.glDeleteTextures(1, ctypes.byref(gl.GLuint(texture)))

    def _drop_pages(self) -> None:
        for key in self._regions.keys() - self._large.keys():
            self._drop(key)
        self._pages, self._shelves, self._refilling = [], [], True

    def _drop_large(self, key: Key) -> None:
        del self._large[key]
        self._drop(key)

    def _drop(self, key: Key) -> None:
        region = self._regions.pop(key)
        self._dropped.setdefault(region.texture, {})[key[0]] = region

    def _store(self, key: Key, image: Image.Image, origin: tuple[int, int]) -> Region:
        width, height = image.size
        if width > _WIDTH - 2 or height > _HEIGHT - 2 or width * height > _WIDTH * _HEIGHT // 3:
            self._large[key] = self._frame
            if max(width, height) > self.largest:
                image = image.resize((min(width, self.largest), min(height, self.largest)))
            return Region(_create(*image.size, image.tobytes()), width, height, 0, 0, 1, 1, origin)
        # A clear rim keeps neighbours from bleeding in, and softens the edges of turned pictures.
        rimmed = image.crop((-1, -1, width + 1, height + 1))
        texture, (x, y) = self._allot(*rimmed.size)
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, *rimmed.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rimmed.tobytes())
        left, right = (x + 1) / _WIDTH, (x + 1 + width) / _WIDTH
        top, bottom = (y + 1) / _HEIGHT, (y + 1 + height) / _HEIGHT
        return Region(texture, width, height, left, top, right, bottom, origin)

    def _allot(self, width: int, height: int) -> tuple[int, tuple[int, int]]:
        """On a shelf of about its height; or else on one cut from an empty one, or from the end of a taller one."""
        snug = height * 1.3 + 6
        roomy = (shelf for shelf in self._shelves if shelf.height >= height and shelf.left + width <= _WIDTH)
        shelf = min(roomy, key=lambda s: (s.height > snug, s.height > snug and s.left > 0, s.height), default=None)
        if shelf is None:
            self._pages.append(_create(_WIDTH, _HEIGHT, None))
            self._shelves.append(shelf := _Shelf(self._pages[-1], 0, 0, _HEIGHT))
        if shelf.height > snug:
            cut = min(shelf.height, height + -height % 8)  # so that it serves slightly taller pictures too
            self._shelves.append(_Shelf(shelf.texture, shelf.left, shelf.top + cut, shelf.height - cut))
            shelf.height = cut
        shelf.left += width
        return shelf.texture, (shelf.left - width, shelf.top)


def _create(width: int, height: int, pixels: bytes | None) -> int:
    texture = gl.GLuint()
    gl.glGenTextures(1, ctypes.byref(texture))
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA8, width, height, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
    for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_LINEAR)
    for name in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, name, gl.GL_CLAMP_TO_EDGE)
    return texture.value

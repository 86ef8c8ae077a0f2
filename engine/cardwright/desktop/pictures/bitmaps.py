"""Pictures made of pixels, shown as a browser would: upright, and in sRGB whatever their depth and profile."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import Image, UnidentifiedImageError

from cardwright.errors import BadFile

PIXEL_LIMIT = 40_000_000
JPEG_PIXEL_LIMIT = 4 * PIXEL_LIMIT  # since one can be decoded at half its size
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_ORIENTATION, _BITS = 274, 258  # EXIF and TIFF tags
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)

warnings.filterwarnings("ignore", module=r"PIL\.")  # of odd metadata, and of sizes that have our own limit


def size_of(data: bytes, name: object) -> tuple[int, int]:
    """From the header alone. `name` is for messages."""
    with _opened(data, name) as image:
        return (image.height, image.width) if _orientation(image) in _SIDEWAYS else image.size


def decode(data: bytes, name: object, size: tuple[int, int]) -> Image.Image:
    """As RGBA, at exactly `size`."""
    with _opened(data, name) as image:
        image.verify()  # decoding alone passes over a PNG's checksums
    with _opened(data, name) as image:
        orientation, details = _orientation(image), dict(image.info)
        size = (size[1], size[0]) if orientation in _SIDEWAYS else size
        most = 2 if image.width * image.height > PIXEL_LIMIT else 1
        image.draft(
            None, (max(1, min(2 * size[0], image.width // most)), max(1, min(2 * size[1], image.height // most)))
        )
        small = _eight_bits(image).resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
        shown = _in_srgb(small, details.get("icc_profile"), None if "srgb" in details else details.get("gamma"))
        return shown.transpose(_TURNS[orientation]) if orientation in _TURNS else shown


@contextmanager
def _opened(data: bytes, name: object) -> Iterator[Image.Image]:
    limits = f"{PIXEL_LIMIT:,} pixels, or {JPEG_PIXEL_LIMIT:,} for a JPEG"
    too_large = BadFile(f"{name} has more than the limit of {limits}. Make it smaller.")
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > (JPEG_PIXEL_LIMIT if image.format in ("JPEG", "MPO") else PIXEL_LIMIT):
            raise too_large
        yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise BadFile(f"{name} can't be read as an image. Export it again as PNG, JPEG, WebP or SVG.") from None
    except BadFile:
        raise
    except Exception as error:  # each of Pillow's decoders raises its own kinds
        raise BadFile(f"{name} is damaged or cut short ({error}). Export it again.") from None


def _orientation(image: Image.Image) -> object:
    """Not `getexif`, which decodes a whole PNG, and trusts XMP that browsers ignore. Pillow turns a TIFF itself."""
    with suppress(SyntaxError, ValueError, OSError, struct.error):
        exif = Image.Exif()
        exif.load(image.info.get("exif", b""))
        return exif.get(_ORIENTATION)
    return None


def _eight_bits(image: Image.Image) -> Image.Image:
    """In a mode that can be resized smoothly, and that a colour profile can describe."""
    if image.mode.startswith(("I", "F")):
        return _deep_grey(image)
    if image.format == "PNG" and (clear := image.info.get("transparency")):
        # Pillow scales the pixels to eight bits, but not the one colour that stands for clear.
        stored = image.tile[0].args  # type: ignore[attr-defined]
        if stored == "RGB;16B":
            image.info["transparency"] = tuple(part >> 8 for part in clear)
        elif stored in ("L;2", "L;4") and clear < 16:
            image.info["transparency"] = clear * (85 if stored == "L;2" else 17)
    if image.mode in ("CMYK", "LAB"):
        return image
    mode = ("L" if image.mode in ("1", "L", "LA") else "RGB") + "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def _deep_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would clip it to white."""
    import numpy as np

    levels = np.nan_to_num(np.asarray(image, dtype=np.float32))
    if image.mode.startswith("I;16"):
        white = 2 ** getattr(image, "tag_v2", {}).get(_BITS, (16,))[0] - 1
    else:  # such a file doesn't say, and highlights may pass it
        white = next((white for white in (1, 255, 65535) if levels.max() <= 8 * white), 2**31)
    grey = Image.fromarray((levels * (255 / white)).clip(0, 255).round().astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None, gamma: float | None) -> Image.Image:
    if profile or image.mode == "LAB":
        from PIL import ImageCms

        clear = image.mode in ("LA", "RGBA")
        with suppress(ImageCms.PyCMSError, OSError):  # a profile that is damaged or doesn't fit is ignored
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile) if profile else ImageCms.createProfile("LAB"))
            colors = image.convert(image.mode[:-1]) if clear else image
            transform = ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), colors.mode, "RGB")
            shown = transform.apply(colors)
            shown.putalpha(image.getchannel("A") if clear else 255)
            return shown
    image = image.convert("RGBA")
    if gamma and abs(gamma * 2.2 - 1) > 0.05:
        curve = [round(255 * (level / 255) ** (1 / 2.2 / gamma)) for level in range(256)]
        return image.point([*curve * 3, *range(256)])
    return image

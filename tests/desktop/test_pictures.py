import base64
import gzip
import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

from cardwright import BadFile
from cardwright.authoring.checking import check
from cardwright.desktop.pictures.images import Images, check_image, natural_size
from support import Desk, start, watching, write_files

RED, BLUE, GREY, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (128, 128, 128, 255), (0, 0, 0, 0)
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.Image", "ignore:::PIL.TiffImagePlugin")
FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF"]


def saved(image, kind="PNG", **details):
    file = io.BytesIO()
    image.save(file, kind, **details)
    return file.getvalue()


def halves(mode="RGB", left=RED[:3], right=BLUE[:3]):
    image = Image.new(mode, (64, 32), left)
    image.paste(Image.new(mode, (32, 32), right), (32, 0))
    return image


def turned(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return exif


def png(width, height, depth, kind, rows, **chunks):
    """For what Pillow reads and can't write."""
    parts = {"IHDR": struct.pack(">IIBB3x", width, height, depth, kind), **chunks}
    parts |= {"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)), "IEND": b""}
    named = (name.encode() + body for name, body in parts.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(p) - 4).to_bytes(4) + p + zlib.crc32(p).to_bytes(4) for p in named)


def swapped_profile():
    """sRGB, with its red and its blue exchanged."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


def holding(link):
    image = f'<image width="64" height="32" preserveAspectRatio="none" xlink:href="{link}"/>'
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 64 32">{image}</svg>'.encode()


def embedding(data):
    return holding(f"data:image/png;base64,{base64.encodebytes(data).decode()}")


def ends(path, cache=None):
    image = Images(cache).read(path, (64, 32))
    return [*image.getpixel((4, 16)), *image.getpixel((60, 16))]


def floats(white):
    return saved(halves("F", white / 2, white), "TIFF")


SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h1v1H0z" fill="red"/></svg>'
WHITE, BLACK = (255,) * 4, (0, 0, 0, 255)
PICTURES = {
    **{kind: (saved(halves(), kind), RED, BLUE) for kind in FORMATS},
    "one bit": (saved(halves("1", 0, 1)), BLACK, WHITE),
    "fax": (saved(halves("1", 0, 1), "TIFF", compression="group4"), BLACK, WHITE),
    "16-bit grey": (saved(halves("I;16", 32896, 65535)), GREY, WHITE),
    "16-bit TIFF": (saved(Image.fromarray(np.repeat([[32896, 0]], 32, 1).astype(">u2")), "TIFF"), GREY, BLACK),
    "16-bit grey, keyed": (saved(halves("I;16", 32896, 300), transparency=300), GREY, CLEAR),
    "16-bit colour, keyed": (
        png(16, 1, 16, 2, [b"\xff\xff\0\0\0\0" * 8 + b"\0\0\x80\x80\0\0" * 8], tRNS=b"\0\0\x80\x80\0\0"),
        RED,
        CLEAR,
    ),
    "16-bit grey and alpha": (png(16, 1, 16, 4, [b"\x80\x80\xff\xff" * 8 + b"\0" * 32]), GREY, CLEAR),
    "2-bit grey, keyed": (png(16, 1, 2, 0, [b"\xff\xff\x55\x55"], tRNS=b"\0\1"), WHITE, CLEAR),
    "floats": (floats(1), GREY, WHITE),
    "floats to 255": (floats(255), GREY, WHITE),
    "palette with alpha": (saved(halves("RGBA", RED, (0, 0, 255, 128)).quantize()), RED, (0, 0, 128, 128)),
    "GIF with a hole": (saved(halves("RGBA", RED, CLEAR), "GIF"), RED, CLEAR),
    "CMYK": (saved(halves().convert("CMYK"), "JPEG"), RED, BLUE),
    "Lab": (saved(halves("LAB", (137, 128, 128), (255, 128, 128)), "TIFF"), GREY, WHITE),
    "profile": (saved(halves(), "JPEG", icc_profile=swapped_profile()), BLUE, RED),
    "profile and alpha": (saved(halves("RGBA", RED, CLEAR), icc_profile=swapped_profile()), BLUE, CLEAR),
    "profile and palette": (saved(halves().quantize(), icc_profile=swapped_profile()), BLUE, RED),
    "damaged profile": (saved(halves(), icc_profile=b"nonsense"), RED, BLUE),
    "damaged EXIF": (saved(halves(), "JPEG", exif=b"Exif\0\0nonsense"), RED, BLUE),
    "linear": (png(16, 1, 8, 0, [b"\x38" * 8 + b"\xff" * 8], gAMA=(100_000).to_bytes(4)), GREY, WHITE),
    "upside down": (saved(halves(), "JPEG", exif=turned(3)), BLUE, RED),
    "two views": (saved(halves(), "MPO", save_all=True, append_images=[halves("RGB", 0, 0)]), RED, BLUE),
    "SVG": (SVG, RED, CLEAR),
    "SVG in UTF-16": (SVG.decode().encode("utf-16"), RED, CLEAR),
    "packed SVG": (gzip.compress(SVG), RED, CLEAR),
}


@pytest.mark.parametrize("way", ["misnamed", "embedded", "linked"])
@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_looks_as_it_does_in_a_browser(tmp_path, name, way):
    data, left, right = PICTURES[name]
    files = {"misnamed": data, "embedded": embedding(data), "linked": holding("../My%20Art/Rat.JPG")}
    write_files(tmp_path, {"plugin.toml": "", "cards/a.svg": files[way], "my art/rat.jpg": data})
    assert ends(tmp_path / "cards/a.svg") == pytest.approx([*left, *right], abs=4)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_upright_and_measured_so(tmp_path, kind, orientation):
    stored = halves()
    stored.paste((0, 255, 0), (0, 0, 32, 16))
    (path := tmp_path / "photo.jpg").write_bytes(saved(stored, kind, exif=turned(orientation)))
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(stored, exif=turned(orientation)))))
    assert natural_size(path) == upright.size == ((32, 64) if orientation > 4 else (64, 32))
    shown = Images(None).read(path, upright.size)
    for corner in ((4, 4), (-4, 4), (4, -4)):
        assert shown.getpixel(corner)[:3] == pytest.approx(upright.getpixel(corner), abs=12)


def test_a_phones_largest_photograph_is_read_and_a_larger_picture_is_refused_unread(tmp_path):
    (path := tmp_path / "a.jpg").write_bytes(saved(Image.new("L", (8160, 6120), 128), "JPEG"))
    assert ends(path) == [*GREY, *GREY]
    for side in (6400, 10_000, 100_000):
        for data in (huge := png(side, side, 8, 0, []), embedding(huge)):
            path.write_bytes(data)
            with pytest.raises(BadFile, match="limit of 40,000,000 pixels"):
                check_image(path)


@pytest.mark.parametrize("kind", FORMATS)
def test_a_picture_that_is_cut_short_is_refused_and_other_damage_never_raises(tmp_path, kind):
    chance, path = random.Random(1), tmp_path / "a.png"
    whole = saved(Image.frombytes("RGB", (48, 48), chance.randbytes(48 * 48 * 3)), kind)
    for share in (0, 0.01, 0.5, 0.95):
        for data in (cut := whole[: int(len(whole) * share)], embedding(cut)):
            path.write_bytes(data)
            with pytest.raises(BadFile, match=r"a\.png.*Export it again"):
                check_image(path)
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[chance.randrange(200)] = chance.randrange(256)
        path.write_bytes(damaged)
        assert Images(None).load(path, (9, 9)).size == (9, 9)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"<svg", "line 1: this is not valid SVG"),
        (b"<svg/>", "has no size"),
        (b'<page viewBox="0 0 1 1"/>', "can't be drawn"),
        (b"<!DOCTYPE html><p>Not found", "can't be read as an image"),
        (saved(halves())[:-20] + b"\0" * 8 + saved(halves())[-12:], "is damaged"),
        (gzip.compress(SVG)[:30], "cut short"),
        (
            SVG.replace(b"<path", b"<g>" * 900 + b"<path").replace(b"</svg>", b"</g>" * 900 + b"</svg>"),
            "limit of 100",
        ),
        (holding("../secret.png"), "outside its plugin"),
        (holding("file:///C:/Pictures/rat.png"), "outside its plugin"),
        (holding("https://example.invalid/rat.png"), "outside its plugin"),
        (holding("gone.png"), "not among its plugin's files"),
        (holding("a.svg"), "links to itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture(tmp_path, content, message):
    write_files(tmp_path, {"mod/plugin.toml": "", "mod/a.svg": content, "secret.png": saved(halves())})
    with pytest.raises(BadFile, match=message):
        check_image(tmp_path / "mod/a.svg")


def test_a_change_to_a_linked_picture_is_seen_through_the_cache(tmp_path):
    write_files(tmp_path, {"a.svg": holding("b.png"), "b.png": saved(halves())})
    assert ends(tmp_path / "a.svg", tmp_path / "rasters") == [*RED, *BLUE]
    write_files(tmp_path, {"b.png": saved(halves("L", 0, 0))})
    assert ends(tmp_path / "a.svg", tmp_path / "rasters") == [*BLACK, *BLACK]


@pytest.mark.parametrize("kept", [10, -40])
def test_a_damaged_picture_fails_check_and_the_match_goes_on(home, camera, capsys, kept):
    manifest = 'id = "art"\nreplace."res://scoundrel/assets/cards" = "art"'
    write_files(home / "mods/art", {"plugin.toml": manifest, "art/2C.tif": saved(halves())[:kept]})
    registry = watching(home / "mods")
    (fault,) = (finding.fault for finding in check(registry, registry.plugin("art")))
    desk = Desk(registry).open(start(registry, deck="2C 3C 4C 5C 6C", mods=("art",)))
    camera.capture(desk.tree.draws, (960, 540))
    desk.tree.close()
    assert "2C.tif" in fault and capsys.readouterr().err.count(fault) == 1

import pytest
import resvg_py
from PIL import Image as Pillow

from cardwright import BadFile
from cardwright.render.images import Images, natural_size
from cardwright.scene.canvas import Baked, Box, Draw, Image, Text
from cardwright.scene.geometry import IDENTITY, Rect
from support import ROOT, start

WHITE, CLEAR = (1, 1, 1, 1), (0, 0, 0, 0)
HALVES = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v2H0z" fill="{}"/></svg>'


def box(color, rect, clip=None):
    return Draw(Box(color, color, CLEAR, 0, 4, CLEAR, 0, 0), Rect(*rect), IDENTITY, WHITE, clip)


@pytest.fixture
def svg(tmp_path):
    (tmp_path / "half.svg").write_text(HALVES.format("#00ff00"))
    return tmp_path / "half.svg"


def test_draws_are_painted_in_order_across_textures_and_clipped(camera, svg):
    large = Draw(Image(svg, (1280, 720)), Rect(0, 0, 1280, 720), IDENTITY, WHITE, None)
    draws = [box((1, 0, 0, 1), (0, 0, 1280, 720)), large, box((0, 0, 1, 1), (0, 0, 400, 400), Rect(0, 0, 200, 400))]
    picture = camera.capture(draws, (1280, 720))
    assert [picture.getpixel((x, 100)) for x in (199, 200, 700)] == [(0, 0, 255), (0, 255, 0), (255, 0, 0)]


@pytest.mark.parametrize("scale", [0.75, 1.25, 3])
def test_svg_is_sharp_at_the_windows_scale(camera, svg, scale):
    draw = Draw(Image(svg, (80, 80)), Rect(0, 0, 80, 80), IDENTITY, WHITE, None)
    picture = camera.capture([draw], (int(1280 * scale), int(720 * scale)))
    edge = int(40 * scale)
    assert (picture.getpixel((edge - 1, 9))[1], picture.getpixel((edge, 9))[1] < 20) == (255, True)


def test_a_baked_scene_is_one_quad_and_looks_like_its_parts(camera, svg):
    turned = Draw(Image(svg, (100, 100)), Rect(0, 0, 100, 100), (-1, 0, 0, -1, 100, 100), (1, 0.5, 1, 1), None)
    parts = (
        box((1, 0, 0, 1), (0, 0, 100, 100)),
        turned,
        Draw(Text("I", "bold", 90, 0), Rect(10, 80, 0, 0), IDENTITY, WHITE, None),
    )
    apart = camera.capture(parts, (1280, 720))
    baked = camera.capture([Draw(Baked((100, 100), parts), Rect(0, 0, 100, 100), IDENTITY, WHITE, None)], (1280, 720))
    assert [count for *_, count in camera.renderer._mesh.runs] == [1]
    for point, color in {(5, 50): (255, 0, 0), (22, 50): (255, 255, 255), (75, 50): (0, 128, 0)}.items():
        assert baked.getpixel(point) == pytest.approx(color, abs=8) == apart.getpixel(point)


def test_a_whole_table_takes_a_few_draw_calls(camera, desk, registry):
    camera.capture(desk.open(start(registry)).tree.draws, (1280, 720))
    assert len(camera.renderer._mesh.runs) <= 4


def test_changing_text_does_not_pile_up_textures(camera):
    for frame in range(12):
        texts = [Text(f"{frame}-{number}" * 4, "text", 150, 0) for number in range(15)]
        camera.capture([Draw(text, Rect(0, 200, 0, 0), IDENTITY, WHITE, None) for text in texts], (1280, 720))
    assert camera.renderer.atlas.textures <= 7


def test_rasters_are_cached_on_disk_by_content_and_size(tmp_path, svg, monkeypatch):
    calls, rasterise = [], resvg_py.svg_to_bytes
    monkeypatch.setattr(resvg_py, "svg_to_bytes", lambda **details: calls.append(1) or rasterise(**details))

    def corner(size):
        return Images(tmp_path / "rasters").load(svg, (size, size)).getpixel((0, 0))

    assert (corner(8), corner(8), len(calls)) == ((0, 255, 0, 255), (0, 255, 0, 255), 1)
    svg.write_text(HALVES.format("#0000ff"))
    assert (corner(8), corner(16), len(calls)) == ((0, 0, 255, 255), (0, 0, 255, 255), 3)
    for cached in (tmp_path / "rasters").iterdir():
        cached.write_bytes(cached.read_bytes()[:40])
    assert corner(8) == (0, 0, 255, 255)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.svg", "<svg", "line 1: this is not valid SVG"),
        ("a.svg", "<svg/>", "has no size"),
        ("a.svg", '<svg viewBox="0 0 1 1"><image href="../other.png"/></svg>', "links to another file"),
        ("a.png", "not a picture", "can't be read as an image"),
    ],
)
def test_a_bad_image(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadFile, match=message):
        Images(tmp_path).load(tmp_path / name, (8, 8))


def test_sizes_in_millimetres_and_too_many_pixels(tmp_path):
    (tmp_path / "card.svg").write_text('<svg width="25.4mm" height="1in" viewBox="0 0 1 1"/>')
    assert natural_size(tmp_path / "card.svg") == pytest.approx((96, 96))
    Pillow.new("1", (8000, 8000)).save(tmp_path / "huge.png")
    with pytest.raises(BadFile, match="limit"):
        natural_size(tmp_path / "huge.png")


def test_every_shipped_picture_draws_and_every_sound_decodes(tmp_path, camera):
    from cardwright.render.audio import _decode

    for folder in (ROOT / "assets", ROOT / "plugins"):
        for path in folder.rglob("*.svg"):
            assert Images(tmp_path).load(path, (16, 16)).getbbox(), path
        for path in folder.rglob("*.wav"):
            assert 0 < _decode(path).duration <= 2, path

import gc
import itertools
import subprocess
import threading
from collections import Counter
from functools import partial

import esper
import pytest
import resvg_py
from PIL import Image as Pillow
from PIL import ImageChops

from cardwright.desktop.drawing.baking import Baker
from cardwright.desktop.pictures.images import Images, natural_size
from cardwright.desktop.pictures.rasteriser import Rasteriser
from cardwright.desktop.sound.decoding import read_sound
from cardwright.play.hosting.host import Host
from cardwright.scene import Label, Node, Panel, Sprite
from cardwright.scene.drawing.canvas import Baked, Box, Draw, Image, Text
from cardwright.scene.drawing.figures import Figure, Figures
from cardwright.scene.geometry import IDENTITY, Rect
from support import ROOT, start, write_files

WHITE, CLEAR = (1, 1, 1, 1), (0, 0, 0, 0)
LOGO = "res://cardwright/assets/logo.svg"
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
    assert [count for *_, count in camera.renderer.mesh.runs] == [1]
    for point, color in {(5, 50): (255, 0, 0), (22, 50): (255, 255, 255), (75, 50): (0, 128, 0)}.items():
        assert baked.getpixel(point) == pytest.approx(color, abs=8) == apart.getpixel(point)


def test_a_whole_table_takes_a_few_draw_calls(camera, desk, registry):
    camera.capture(desk.open(start(registry)).tree.draws, (1280, 720))
    assert len(camera.renderer.mesh.runs) <= 4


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
        cached.write_bytes(cached.read_bytes()[:10])
    assert corner(8) == (0, 0, 255, 255)


def test_sizes_in_millimetres(tmp_path):
    (tmp_path / "card.svg").write_text('<svg width="25.4mm" height="1in" viewBox="0 0 1 1"/>')
    assert natural_size(tmp_path / "card.svg") == pytest.approx((96, 96))


def test_every_shipped_picture_draws_and_every_sound_decodes(tmp_path):
    for folder in (ROOT / "assets", ROOT / "plugins"):
        for path in folder.rglob("*.svg"):
            assert Images(tmp_path).read(path, (16, 16)).getbbox(), path
        for path in folder.rglob("*.wav"):
            assert 0 < read_sound(path).seconds <= 3, path


def differences(first, second):
    return sum(ImageChops.difference(first, second).convert("L").histogram()[60:])


@pytest.mark.parametrize("ease", ["out_back", "in_out_elastic"])
def test_what_the_renderer_glides_and_keeps_is_what_the_tree_says(camera, desk, ease):
    tree, pixels = desk.tree, (960, 540)
    scene = tree.change_scene(Node(position=(200, 50), rotation=10, tint="#ffcc88"))
    nodes = [scene.add_child(Panel(style="inset", size=(90, 60))), scene.add_child(Label(text="Gliding"))]
    nodes += [scene.add_child(Sprite(texture=LOGO, size=(60, 60), position=(3 * n, 200))) for n in range(260)]
    tree.speed = 2
    for number, node in enumerate(nodes):
        tween = node.tween(paced=number % 2 == 0).wait(number % 3 / 10).to("position", (3 * number, 400), 1, ease)
        tween.also("rotation", 200, 0.7, ease).also("scale", (1.05, 0.7), 0.9).also("opacity", 0.7, 0.6)
    kept, afresh = [], []
    for frames in (2, 2, 3, 9):
        for _ in range(frames):
            tree.frame(0.09)
            camera.renderer.load(tree.figures, pixels)
        kept.append(camera.capture(tree.figures, pixels))
        afresh.append(tree.draws)
        nodes.pop(5).free()
    assert min(map(differences, kept, kept[1:])) > 2000
    assert max(map(differences, kept, [camera.capture(draws, pixels) for draws in afresh])) < 150


@pytest.fixture
def slow_pictures(monkeypatch):
    """Set it, and they come."""
    release, load = threading.Event(), Images.load
    monkeypatch.setattr(Images, "load", lambda *arguments: release.wait(60) and load(*arguments))
    yield release
    release.set()


def shown(camera, figures, monkeypatch, pixels=(1280, 720)):
    """What a window would show after a frame that had no time to wait."""
    with monkeypatch.context() as patch:
        patch.setattr(camera.renderer, "load", partial(camera.renderer.load, patience=0))
        return camera.capture(figures, pixels)


def picture(path, side):
    return Draw(Image(path, (side, side)), Rect(0, 0, side, side), IDENTITY, WHITE, None)


@pytest.mark.parametrize("upset", ["nothing", "a reload", "a resize"])
def test_the_last_whole_frame_stays_until_the_next_is_whole(camera, svg, slow_pictures, monkeypatch, upset):
    camera.capture([box((1, 0, 0, 1), (0, 0, 80, 80))], (1280, 720))
    if upset == "a reload":
        camera.renderer.forget_files()
    pixels = (1920, 1080) if upset == "a resize" else (1280, 720)
    figures = Figures(Figure([box((0, 0, 1, 1), (0, 0, 80, 80))]), Figure([picture(svg, 80)]))
    assert shown(camera, figures, monkeypatch, pixels).getpixel((pixels[0] // 18, 9)) == (255, 0, 0)
    slow_pictures.set()
    whole = camera.capture(figures, pixels)
    assert (whole.getpixel((9, 9)), whole.getpixel((pixels[0] // 18, 9))) == ((0, 255, 0), (0, 0, 255))


def test_text_is_never_left_to_a_later_frame(camera, monkeypatch):
    places = [Rect(60 * (number % 20), 30 + 30 * (number // 20), 0, 0) for number in range(200)]
    draws = [Draw(Text(f"{n}?", "text", 21, 0), place, IDENTITY, WHITE, None) for n, place in enumerate(places)]
    assert shown(camera, draws, monkeypatch) == camera.capture(draws, (1280, 720))


@pytest.mark.parametrize("pixels", [(1280, 720), (1600, 900)])
def test_a_frame_waits_for_no_picture_that_it_can_do_without(camera, svg, slow_pictures, monkeypatch, pixels):
    slow_pictures.set()
    camera.capture([picture(svg, 80)], (1280, 720))
    slow_pictures.clear()
    enlarged = Figure([picture(svg, 400)])
    enlarged.expected = [picture(ROOT / "assets" / "logo.svg", 77)]
    for _ in range(2):
        assert shown(camera, Figures(enlarged), monkeypatch, pixels).getpixel((99, 300)) == (0, 255, 0)
    assert camera.renderer.lacking == 2


def test_a_picture_that_is_needed_goes_before_those_that_can_wait(camera, tmp_path, slow_pictures, monkeypatch):
    paths = [write_files(tmp_path, {f"{name}.svg": HALVES.format("red")}) / f"{name}.svg" for name in "abcdz"]
    made, load, waiting = [], Images.load, Figure()
    monkeypatch.setattr(Images, "load", lambda *arguments: made.append(arguments[1].stem) or load(*arguments))
    waiting.expected = [picture(path, 8) for path in paths[:-1]]
    shown(camera, Figures(waiting), monkeypatch)
    shown(camera, figures := Figures(waiting, Figure([picture(paths[-1], 8)])), monkeypatch)
    slow_pictures.set()
    camera.capture(figures, (1280, 720))
    assert "z" in made[:2] and len(made) == 5


def test_the_rasterising_process_draws_refuses_and_is_replaced_if_it_dies(tmp_path, svg):
    rasteriser = Rasteriser()
    images = Images(tmp_path / "rasters", rasteriser)
    assert images.load(svg, (8, 8)).getpixel((0, 0)) == (0, 255, 0, 255)
    with pytest.raises(ValueError, match="root node"):
        rasteriser.svg_to_bytes(svg_string="<svg")
    rasteriser.worker.process.kill()
    rasteriser.worker.process.wait()
    assert images.load(svg, (16, 16)).getpixel((0, 0)) == (0, 255, 0, 255)
    process = rasteriser.worker.process
    rasteriser.close()
    assert process.poll() is not None


def test_fifty_switches_between_games_leak_nothing(camera, desk, registry, monkeypatch):
    from pyglet import gl

    monkeypatch.setattr(Images, "load", lambda _, path, size: Pillow.new("RGBa", size))  # only counts matter here
    monkeypatch.setattr(Baker, "bake", lambda _, face, size: Pillow.new("RGBa", size))
    games, renderer, counts = ("scoundrel", "shed"), camera.renderer, []
    for switch in range(50):
        desk.shell.open_match(Host(start(registry, games[switch % 2])))
        for _ in range(3):  # left while its cards are still being dealt
            desk.tree.speed = 1
            desk.tree.frame(0.1)
            renderer.load(desk.tree.figures, (960, 540))
        if switch in (9, 49):
            gc.collect()
            kinds = Counter(type(thing) for thing in gc.get_objects())
            counted = {kind.__name__: count for kind, count in kinds.items() if "cardwright" in str(kind.__module__)}
            textures = sum(gl.glIsTexture(name) for name in range(1, 2000))
            counts.append(
                (kinds.total(), textures, len(desk.tree.upkeep.world.rows), len(esper.list_worlds()), counted)
            )
    assert counts[1][1:4] == counts[0][1:4]
    grown = Counter(counts[1][4]) - Counter(counts[0][4])
    assert {kind: count for kind, count in grown.items() if count >= 20} == {}  # each game has opened 20 more times
    assert counts[1][0] - counts[0][0] < 200


def test_an_idle_rasterising_process_ends_and_is_started_again(tmp_path, svg, monkeypatch):
    monkeypatch.setattr("cardwright.desktop.pictures.rasteriser._IDLE_SECONDS", 0.05)
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1])
    images = Images(tmp_path / "rasters", Rasteriser())
    for side in (8, 16):
        assert images.load(svg, (side, side)).getpixel((0, 0)) == (0, 255, 0, 255)
        started[-1].wait(60)
    assert len(started) == 2


def test_small_pictures_fill_the_room_beside_tall_ones_and_none_overlap(camera):
    from cardwright.desktop.drawing.atlas import Atlas

    atlas, sizes = Atlas(), [(300, 600), (300, 410), *[(150, 20 + number % 30) for number in range(150)]]
    regions = [atlas.store((key, size), Pillow.new("RGBa", size), (0, 0)) for key, size in enumerate(sizes)]
    rects = [Rect(r.left, r.top, r.right - r.left, r.bottom - r.top) for r in regions]
    assert atlas.textures == 1 and all(rect.right < 1 > rect.bottom for rect in rects)
    assert not any(all(one.overlap(other)[2:]) for one, other in itertools.combinations(rects, 2))
    atlas.clear()
    atlas.free(())

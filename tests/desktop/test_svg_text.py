from xml.etree import ElementTree

import pytest
from PIL import ImageChops

from cardwright.desktop.pictures import svg
from cardwright.desktop.pictures.images import Images
from cardwright.desktop.text import fonts

FLOWED = """<flowRoot xml:space="preserve" style="line-height:150%"><flowRegion>{}</flowRegion>
    <flowPara>Deal <flowSpan>three</flowSpan> damage twice</flowPara><flowPara>Draw</flowPara></flowRoot>"""
FRAME = '<rect id="frame" x="10" y="20" width="130" height="90"/>'


def page(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 120" font-size="20">{body}</svg>'


@pytest.fixture
def ink(tmp_path):
    def ink(body):
        (tmp_path / "a.svg").write_text(page(body), "utf-8")
        return Images(None).read(tmp_path / "a.svg", (300, 120)).getchannel("a")

    return ink


def alike(first, second):
    assert first.getbbox()
    return sum(ImageChops.difference(first, second).histogram()[128:]) < 10


@pytest.mark.parametrize(
    ("asked", "family"),
    [
        ("", fonts.SANS),
        ('font-family="Arial"', fonts.SANS),
        ('font-family="sans-serif"', fonts.SANS),
        ('font-family="Unheard Of"', fonts.SANS),
        ('font-family="serif"', fonts.SERIF),
        ("style=\"font-family:'Times New Roman';-inkscape-font-specification:'Times New Roman, '\"", fonts.SERIF),
        ('font-family="Unheard Of, monospace"', fonts.MONOSPACE),
        ('style="font: 20px/1.2 Consolas"', fonts.MONOSPACE),
        ('class="typed"', fonts.MONOSPACE),
        ('font-family="Unheard Of, cinzel, serif"', fonts.TITLE),
    ],
)
def test_a_family_that_we_lack_gets_one_of_its_kind(ink, asked, family):
    text = '<style>.typed {{font-family: "Courier New"}}</style><g {}><text y="50">Will 10</text></g>'
    ours = (fonts.SANS, fonts.SERIF, fonts.MONOSPACE, fonts.TITLE)
    shown = ink(text.format(asked))
    assert [name for name in ours if alike(shown, ink(text.format(f'font-family="{name}"')))] == [family]


def test_what_follows_a_font_shorthand_still_applies(ink):
    shown = ink('<style>text {font: bold 30px/1 serif; opacity: 0.5}</style><text y="50">Will</text>')
    longhand = ink('<text y="50" font-weight="bold" font-size="30" font-family="serif" opacity="0.5">Will</text>')
    assert shown.tobytes() == longhand.tobytes()


def test_a_line_in_several_scripts_is_its_parts_side_by_side(ink):
    parts = [ink(f'<text x="10" y="50">{part}</text>').getbbox() for part in ("office", "لا", "⚔")]
    whole = ink('<text x="10" y="50">office<tspan dx="40">لا</tspan><tspan dx="40">⚔</tspan></text>')
    columns = "".join(" #"[bool(whole.crop((x, 0, x + 1, 120)).getbbox())] for x in range(300))
    widths = [len(part.strip()) for part in columns.split(" " * 20) if part.strip()]
    assert widths == pytest.approx([right - left for left, _, right, _ in parts], abs=1)


@pytest.mark.parametrize(
    ("placing", "edge", "x"),
    [
        ('x="50%" text-anchor="middle"', 0.5, 150),
        ('x="280" text-anchor="end"', 1, 280),
        ('x="280" direction="rtl"', 1, 280),
    ],
)
def test_a_mixed_line_keeps_its_anchor(ink, placing, edge, x):
    left, _, right, _ = ink(f'<text y="50" {placing}>\n  فأر <tspan font-size="30">Rat</tspan> ⚔\n</text>').getbbox()
    assert left + (right - left) * edge == pytest.approx(x, abs=3)


def test_runs_stand_in_the_order_of_reading(tmp_path):
    source = svg.prepare(page('<text direction="rtl">אב 12 cd</text>').encode(), tmp_path / "a.svg", 300).source
    spans = sorted(ElementTree.fromstring(source).iterfind(".//{*}tspan"), key=lambda span: float(span.get("dx")))
    assert [word for span in spans if (word := span.text.strip(" \u200e\u200f"))] == ["cd", "12", "אב"]


def test_a_mixed_line_follows_its_path(ink):
    shown = ink('<path id="p" d="M50 0v120"/><text><textPath href="#p">ab ⚔ אב cd</textPath></text>')
    left, _, right, bottom = shown.getbbox()
    assert right - left < 25 and bottom > 90


@pytest.mark.parametrize(
    "body",
    [
        FLOWED.format(FRAME),
        f"<defs>{FRAME}</defs>" + FLOWED.format('<use href="#frame"/>'),
        f'<defs>{FRAME}</defs><text style="white-space:pre;line-height:1.5;shape-inside:url(#frame)">'
        "Deal three damage twice\nDraw</text>",
    ],
    ids=["flowRoot", "linked frame", "shape-inside"],
)
def test_inkscapes_flowed_text_is_wrapped_in_its_frame(ink, body):
    lines = {42: "Deal three", 72: "damage twice", 102: "Draw"}
    assert alike(ink(body), ink("".join(f'<text x="10" y="{y}">{line}</text>' for y, line in lines.items())))


@pytest.mark.parametrize(("encoding", "text"), [("iso-8859-2", "Łoś"), ("windows-1251", "Лес"), ("Shift_JIS", "鼠")])
def test_a_declared_encoding_is_believed(encoding, text):
    source = f'<?xml version="1.0" encoding="{encoding}"?>{page(f"<text>{text}</text>")}'
    assert svg.parse(source.encode(encoding), "a.svg")[0].text == text

import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.authoring.checking import check
from cardwright.desktop.drawing.baking import Baker
from cardwright.desktop.pictures.images import Images
from cardwright.desktop.text import fonts, glyphs, shaping
from cardwright.desktop.text.fonts import Typeface
from cardwright.scene import Label, Node, TextField
from cardwright.scene.drawing import line_breaks
from cardwright.scene.drawing.canvas import Baked, Draw, Text
from cardwright.scene.geometry import IDENTITY, Rect
from support import Desk, registry_with, watching, write_files

FAMILY, ACCENTED, FLAG = "👩\u200d👩\u200d👧", "e\u0301", "🇯🇵"
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
IN_A_CIRCLE = '<flowRoot><flowRegion><circle r="9"/></flowRegion><flowPara>Round</flowPara></flowRoot>'
with_noto = pytest.mark.skipif(sys.platform != "linux", reason="scripts/test installs the Noto fonts on Linux")


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_folders", list)
    shaping.use_plugins([])
    yield
    shaping.use_plugins([])


def shaped(text, font="text"):
    return [run.font.hb.glyph_to_string(glyph[0]) for run in shaping.shape(text, font) for glyph in run.glyphs]


def is_drawn(text, font="text"):
    return all(glyph[0] for run in shaping.shape(text, font) for glyph in run.glyphs)


def left_to_right(text):
    return "".join(text[first] for run in shaping.shape(text, "text") for first, _ in run.advances)


def shown(desk, node):
    desk.tree.change_scene(Node()).add_child(node)
    desk.tree.frame(0)
    return [draw for draw in desk.tree.draws if isinstance(draw.picture, Text)]


@pytest.mark.parametrize("font", fonts.THEME_FONTS)
@pytest.mark.parametrize("text", ["♠♥♦♣ ♤♡ ★☆ ⚔⚀ ←→ ✓✗ ∞≤ €₽ 🂡", "Тёмный Σκοτεινό Tiếng Việt", "فأر עכבר"])
def test_our_own_fonts_have_symbols_and_the_nearer_scripts(no_system_fonts, text, font):
    assert is_drawn(text, font)


@with_noto
@pytest.mark.parametrize("text", ["洞窟のネズミ", "동굴 쥐", "洞穴老鼠", "क्षत्रिय", "หนูถ้ำ", "தமிழ்", "🔥"])
def test_the_system_supplies_the_rest(text):
    assert is_drawn(text, "title") and not shaping.missing(text)


@with_noto
@pytest.mark.parametrize(("text", "form"), [("骨のネズミ", "JP"), ("骨头", "SC"), ("骨頭", "TC"), ("뼈 骨", "KR")])
def test_chinese_characters_take_their_languages_forms(text, form):
    assert shaping.shape(text, "text")[-1].font.family == f"Noto Sans CJK {form}"


@with_noto
def test_a_mods_font_file_is_fallen_back_on(tmp_path, request):
    thai = fonts.fallback("หนู", Typeface(fonts.TEXT)).path
    request.getfixturevalue("no_system_fonts")
    assert shaping.missing("a ห") == ["ห"]
    mod = write_files(tmp_path / "thai", {"plugin.toml": 'id = "thai"', "broken.ttf": "not a font"})
    shutil.copy(thai, mod / "Thai.TTF")
    Desk(registry_with(mod)).tree.close()
    assert [run.font.path for run in shaping.shape("หนู", "text")] == [mod / "Thai.TTF"]


def test_cyrillic_and_greek_titles_are_serif_small_capitals():
    for word in ("лес", "δασος"):
        (run,) = shaping.shape(word, "title")
        assert run.font.family == fonts.SERIF
        assert not {glyph[0] for glyph in run.glyphs} & {run.font.hb.get_nominal_glyph(ord(letter)) for letter in word}


@pytest.mark.parametrize("font", ["text", "bold", "italic"])
def test_a_zero_stands_taller_than_the_letter_o(font):
    zero, letter = (glyphs.set_text(Text(text, font, 100, 0), 1)[0].height for text in "0o")
    assert zero > letter + 8


def test_arabic_is_joined():
    assert shaped("ببب") == ["uniFE90", "uniFE92", "uniFE91"]  # its last, middle and first forms


@pytest.mark.parametrize(
    ("text", "seen"),
    [("ab אבג 12 c", "ab 12 גבא c"), ("אב 12 cd!", "!cd 12 בא"), ("אב (cd) ג", "ג )cd( בא"), ("ab", "ab")],
)
def test_a_line_is_ordered_by_direction(text, seen):
    assert left_to_right(text) == seen


@with_noto
@pytest.mark.parametrize("emoji", [FAMILY, FLAG, "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3"])
def test_an_emoji_is_one_picture_in_colour(emoji):
    (run,) = shaping.shape(emoji, "text")
    assert run.font.colored and 0.8 < run.width < 1.3
    assert not shaping.shape("♥", "text")[0].font.colored


@with_noto
def test_emoji_keep_their_colours_in_blue_text_in_the_window_and_on_cards(camera, tmp_path):
    draw = Draw(Text("I🔥", "bold", 60, 0), Rect(10, 70, 0, 0), IDENTITY, (0, 0, 1, 1), None)
    baked = Baker(Images(tmp_path)).bake(Baked((120, 100), (draw,)), (120, 100)).convert("RGBA")
    for picture in (camera.capture([draw], (1280, 720)), baked):
        assert picture.getpixel((19, 55))[:3] == pytest.approx((0, 0, 255), abs=20)
        red, _, blue = picture.getpixel((48, 52))[:3]
        assert red > 200 > blue


def test_an_outline_is_as_thick_as_asked():
    plain, outlined = (glyphs.set_text(Text("O", "bold", 60, outline), 2)[0] for outline in (0, 5))
    assert outlined.size == (plain.width + 20, plain.height + 20)
    edge = outlined.getchannel("a").point(lambda level: level > 127).getbbox()
    assert edge == pytest.approx((1, 1, outlined.width - 1, outlined.height - 1), abs=1)


@pytest.mark.parametrize("mark", ["\n", "\r", "\x1c", "\x85", "\u2029"])
def test_a_break_in_one_line_of_text_is_a_space(mark):
    assert shaping.shape(f"a{mark}b", "text") == shaping.shape("a b", "text")


def test_an_endless_line_is_measured_as_a_long_one():
    assert shaping.em_width("a" * 1_100_000, "text") == shaping.em_width("a" * 10_000, "text")


@pytest.mark.parametrize(
    ("paragraph", "most", "lines"),
    [
        ("one two three", 7, ["one two", "three"]),
        ("a 洞窟のネズミを倒す", 5, ["a 洞窟の", "ネズミを倒", "す"]),
        ("洞窟の鼠。「倒す」", 4, ["洞窟の", "鼠。「倒", "す」"]),
        ("造成100点伤害", 4, ["造成", "100点", "伤害"]),
        ("동굴 쥐를 잡다", 6, ["동굴 쥐를", "잡다"]),
        (ACCENTED * 3, 3, [ACCENTED] * 3),
        (FAMILY + FLAG * 2, 3, [FAMILY, FLAG, FLAG]),
        ("אבג abc", 4, ["אבג", "\u200fabc"]),
    ],
)
def test_wrapping(paragraph, most, lines):
    assert line_breaks.wrap(paragraph, lambda line: len(line) <= most) == lines


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.text() | st.text("a 1(אب\u064e洞。🔥\u200d\u0301\u202e\u2067\u2069ำเ\n"), st.integers(1, 9))
def test_any_text_is_drawn_whole_and_wrapped_without_loss(text, most):
    runs = sorted(shaping.shape(text, "text"), key=lambda run: run.start)
    assert "".join(text[run.start : run.end] for run in runs) == text
    assert len(shaping.carets(text, "text")) == len(text) + 1
    assert glyphs.set_text(Text(text, "title", 12, 1), 1)[0].mode == "RGBa"
    spans = line_breaks.line_spans(text, lambda start, end: end - start <= most)
    assert "".join(text[start:end] for start, end in spans).replace(" ", "") == text.replace(" ", "")


def test_a_wrapped_label_keeps_to_its_width_and_starts_where_its_script_does(desk):
    lines = shown(desk, Label(text="עכבר המערה " * 6, wrap=True, size=(200, 0)))
    assert len(lines) > 1 and [line.rect.right for line in lines] == pytest.approx([200] * len(lines))
    lines = shown(desk, Label(text="洞窟のネズミ" * 5, wrap=True, size=(200, 0)))
    assert "".join(line.picture.text for line in lines) == "洞窟のネズミ" * 5
    assert all(line.rect.x == 0 and line.rect.right <= 201 for line in lines)


def test_an_ellipsis_never_cuts_a_character():
    assert [line_breaks.shortened(f"a{FAMILY}b", most) for most in (0, 1, 5, 6)] == ["", "a", "a", f"a{FAMILY}"]


def test_a_field_takes_joiners_and_edits_whole_characters(desk):
    shown(desk, field := TextField(size=(300, 40)))
    desk.hands.click(field)
    desk.hands.type(f"a\u3000{FAMILY}\n{ACCENTED}{FLAG}")
    assert field.text == f"a\u3000{FAMILY}{ACCENTED}{FLAG}"
    desk.hands.press("left", "backspace", "left", "delete")
    assert field.text == f"a\u3000{FLAG}"


def test_the_caret_runs_from_the_right_in_hebrew(desk):
    shown(desk, field := TextField(size=(300, 40)))
    desk.hands.click(field)
    desk.hands.type("אבג")
    desk.hands.press("right", "backspace")
    desk.hands.click((290, 20))
    desk.hands.type("ד")
    assert field.text == "דאג"


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("plugin.toml", 'id = "odd"\nname = "鼠 ♠"', "name: no font has the characters 鼠 (U+9F20"),
        ("cards.toml", '2C.words = ["a", "\\U0010FFFD"]', "2C.words[2]: no font has the characters U+10FFFD."),
        ("rules.md", "# Rules\n\n🔥", "line 3: no font has the characters 🔥 (U+1F525 FIRE)."),
        ("__init__.py", '# 竜\nTITLE = "鼠"', "line 2: no font has the characters 鼠"),
        ("a.svg", DRAWING.format("<text>&#x9f20;</text>"), "its text: no font has the characters 鼠"),
        ("a.svg", DRAWING.format(IN_A_CIRCLE), "'Round' can't be drawn"),
        ("a.ttf", fonts.primary(fonts.THEME_FONTS["text"]).path.read_bytes()[:-99], "can't be read as a font"),
    ],
    ids=["manifest", "content", "rules", "script", "picture", "flowed", "font"],
)
def test_check_names_text_that_cannot_be_drawn(no_system_fonts, home, name, content, fault):
    manifest = 'id = "odd"\nvariants.odder = { extends = "scoundrel", title = "Тьма", rules = "rules.md" }'
    write_files(home / "mods/odd", {"plugin.toml": manifest, "rules.md": "", "README.md": "鼠", name: content})
    registry = watching(home / "mods")
    (found,) = (finding.fault for finding in check(registry, registry.plugin("odd")))
    assert name in found and fault in found


def test_the_text_font_stands_in_for_a_file_that_is_no_font(tmp_path, capsys):
    (tmp_path / "a.ttf").write_text("nonsense")
    assert shaped("Rat", str(tmp_path / "a.ttf")) == ["R", "a", "t"]
    assert "a.ttf can't be read as a font" in capsys.readouterr().err


def test_fonts_are_found_in_a_folder_of_any_name(monkeypatch, tmp_path):
    (folder := tmp_path / "Шрифты 字").mkdir()
    shutil.copy(fonts.primary(Typeface(fonts.SYMBOLS)).path, folder)
    monkeypatch.setattr(fonts, "system_folders", lambda: [folder])
    monkeypatch.setattr(fonts, "_OURS", (fonts.TEXT,))
    assert fonts.fallback.__wrapped__("⚔", Typeface(fonts.TEXT)).path.parent == folder

import csv
from functools import cache

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from typer.testing import CliRunner

from cardwright.authoring.mod_files import EXPORT_MARK
from cardwright.authoring.printing.press import Press
from cardwright.authoring.printing.proofs import changed_proofs, proofs_of
from cardwright.cli.commands import app
from cardwright.errors import BadCall, CardwrightError
from support import ROOT, cardwright, registry_with, start, write_files

MM = 25.4 / 72
GAME = """
    from dataclasses import dataclass
    from cardwright import Setup, new_game

    @dataclass(frozen=True)
    class Row:
        title: str
        text: str = ""
        copies: int = 1

    rules = new_game()
    rules.content("cards", "cards.csv", Row)
    rules.on(Setup, lambda match, _: match.add_zone("stock", kind="stock"), name="deal")
"""
CARDS = "id,title,text,copies\nwolf,Wolf,Bites.,8\nimp,Imp,Burns.,3\n"
RULES = "# Tiny\n\nPlay {nb} cards.\n\n| Beast | Might |\n|---|---|\n| Wolf | 10 |\n"


@pytest.fixture
def tiny(home):
    files = {"plugin.toml": 'id = "tiny"', "__init__.py": GAME, "cards.csv": CARDS, "rules.md": RULES}
    return write_files(home / "mods" / "tiny", files)


def printed(out, *flags, game="tiny"):
    return CliRunner().invoke(app, ["print", game, "--out", str(out), *flags], catch_exceptions=False)


def cards_on(page):
    """Each picture's left, bottom, right and top, in millimetres."""
    pictures = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    return np.array([picture.get_bounds() for picture in pictures]) * MM


def ink_on(page, scale=1):
    return 255 - np.asarray(page.render(scale).to_pil().convert("L"), float)


def words_in(pdf):
    return "\n".join(page.get_textpage().get_text_bounded() for page in pdf)


@cache
def examples():
    return registry_with(*(path for path in (ROOT / "mods").iterdir() if (path / "plugin.toml").exists()))


def test_a_strangers_game_is_printed_at_poker_size_with_its_rules(tiny, tmp_path):
    done = cardwright("print", "tiny", "--out", out := tmp_path / "tiny.pdf")
    assert (done.returncode, done.stdout) == (0, f"11 cards on 3 pages: {out}\n"), done.stderr
    first, second, rules = pdf = pypdfium2.PdfDocument(out)
    assert np.array(first.get_size()) * MM == pytest.approx((210, 297), abs=0.01)
    assert [len(cards_on(page)) for page in pdf] == [9, 2, 0]
    for left, bottom, right, top in cards_on(first):
        assert (right - left, top - bottom) == pytest.approx((63.5, 88.9), abs=0.01)
    assert next(first.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])).get_px_size() == (750, 1050)
    assert {"Play {nb} cards.", "Beast Might", "Wolf 10"} <= set(words_in([rules]).splitlines())

    ink = ink_on(second, 10 * MM)  # a pixel is 0.1 mm
    marks = np.flatnonzero(ink[120] > 100)  # above the cards
    assert marks[np.diff(marks, prepend=0) > 5] / 10 == pytest.approx([9.75, 73.25, 136.75], abs=0.2)
    assert ink[200:1000, 100:1360].mean() > 40 and not ink[200:1000, 1380:].any()


@pytest.mark.parametrize(("paper", "bleed", "on_a_page"), [("letter", 0, 9), ("a4", 3, 8)])
def test_each_back_is_behind_its_card_and_the_same_way_up(tiny, tmp_path, paper, bleed, on_a_page):
    shapes = '<path d="M0 0h5v7H0z" fill="white"/><path d="M0 0h5v1H0z"/>'
    top_heavy = f'<svg xmlns="http://www.w3.org/2000/svg" width="5" height="7">{shapes}</svg>'
    replaced = 'id = "tiny"\n[replace]\n"res://cardwright/assets/cards/back.svg" = "back.svg"'
    write_files(tiny, {"back.svg": top_heavy, "plugin.toml": replaced})
    printed(out := tmp_path / "a.pdf", "--backs", "--paper", paper, "--bleed", str(bleed), "--no-rules")
    pdf = pypdfium2.PdfDocument(out)
    assert [len(cards_on(page)) for page in pdf] == [on_a_page] * 2 + [11 - on_a_page] * 2
    faces, backs, width = cards_on(pdf[2]), cards_on(pdf[3]), pdf[2].get_width() * MM
    assert faces[:, [0, 2]] == pytest.approx(width - backs[:, [2, 0]], abs=0.01)
    assert faces[:, [1, 3]] == pytest.approx(backs[:, [1, 3]], abs=0.01)
    assert sorted(faces[0, 2:] - faces[0, :2]) == pytest.approx([63.5 + 2 * bleed, 88.9 + 2 * bleed], abs=0.01)
    face, back = (next(pdf[n].get_objects()).get_bitmap().to_pil().convert("L") for n in (2, 3))
    if bleed:  # they lie on their sides
        face, back = face.rotate(-90, expand=True), back.rotate(90, expand=True)
    assert face.getpixel((90, 110)) < 200 < face.getpixel((90, 950))  # the title's band, and the paper
    assert back.getpixel((90, 110)) < 200 < back.getpixel((90, 950))


def test_long_rules_in_any_script_stay_on_their_pages_and_what_no_font_has_is_named(tiny, tmp_path):
    numbered = "\n\n".join(f"Rule {n}: {'play on and on, ' * 12}" for n in range(25))
    write_files(tiny, {"rules.md": f"{numbered}\n\nמלך\n\nλέξη ♠\n\nOdd: \U0010fffd"})
    done = printed(out := tmp_path / "a.pdf", "--size", "20x28")
    assert "U+10FFFD" in done.stderr
    pages = list(pypdfium2.PdfDocument(out))[1:]
    assert len(pages) == 2 and all(f"Rule {n}:" in words_in(pages) for n in range(25))
    assert not any(ink_on(page)[:, -50:].any() for page in pages)
    hebrew, greek, _ = cards_on(pages[-1])
    assert (hebrew[2], greek[0]) == pytest.approx((188, 22), abs=1)  # each starts at its own margin


def test_saving_ink_takes_a_fraction_of_it(tiny, tmp_path):
    inks = []
    for flags in ([], ["--save-ink"]):
        printed(out := tmp_path / "a.pdf", "--size", "mini", *flags)  # the second replaces the first
        inks.append(ink_on(pypdfium2.PdfDocument(out.read_bytes())[0]))
    assert inks[1].mean() < inks[0].mean() / 3 and inks[1].max() > 200


def test_a_folder_gets_a_safely_named_picture_of_each_card(tiny, tmp_path):
    write_files(tiny, {"cards.csv": "id,title,copies\n../up,=1+1,2\ncon,Con,1\nback,Back,1\nёж,Ёж,1\nUP?,Up,1"})
    printed(out := tmp_path / "cards", "--backs")
    with (out / "cards.csv").open(encoding="utf-8-sig") as file:
        _, *rows = csv.reader(file)
    assert [row[0] for row in rows] == ["up.png", "con-2.png", "back-2.png", "ёж.png", "UP-2.png"]
    assert rows[0][1:] == ["'=1+1", "2"]
    assert {file.name for file in out.glob("*.png")} == {"back.png", *(row[0] for row in rows)}
    with Image.open(out / "up.png") as card:
        assert (card.size, round(card.info["dpi"][0]), card.getpixel((0, 0))[3]) == ((750, 1050), 300, 0)


def test_sheets_hold_seventy_cards_and_replace_only_the_last_print(tiny, tmp_path):
    write_files(tiny, {"cards.csv": "id,title,copies\nwolf,Wolf,69\nimp,Imp,3"})
    printed(out := tmp_path / "cards", "--size", "20x28")
    (out / "notes.txt").write_text("mine")
    printed(out, "--sheets", "--size", "20x28")
    names = ["back.png", "notes.txt", "sheet-1-70-cards.png", "sheet-2-2-cards.png"]
    assert sorted(file.name for file in out.iterdir()) == [EXPORT_MARK, *names]
    first, second = (np.vsplit(np.asarray(Image.open(out / name)), 7) for name in names[2:])
    wolf, imp = np.hsplit(first[-1], 10)[-2:]
    assert (wolf != imp).any() and [(cell == imp).all() for cell in np.hsplit(second[0], 10)[:3]] == [1, 1, 0]


@pytest.mark.parametrize("mine", ["thesis.pdf", "photos/wolf.png", f"site/{EXPORT_MARK}", "notes"])
def test_nothing_but_an_earlier_print_is_replaced(tiny, tmp_path, mine):
    write_files(tmp_path, {mine: '["index.html"]'})
    with pytest.raises(BadCall, match="--out can't be"):
        printed(tmp_path / mine.partition("/")[0])
    assert (tmp_path / mine).read_text() == '["index.html"]'


@pytest.mark.parametrize("name", ["a.pdf", "cards"])
def test_a_print_that_is_stopped_leaves_the_last_one(tiny, tmp_path, monkeypatch, name):
    def files():
        return {file: file.read_bytes() for file in (tmp_path / "out").rglob("*") if file.is_file()}

    printed(out := tmp_path / "out" / name, "--size", "20x28")
    before, drawn = files(), []
    monkeypatch.setattr(Press, "card", lambda *_, **__: drawn.append(1) or Image.new("RGB", (9, 9)))
    monkeypatch.setattr("cardwright.cli.lab_progress.Watcher.go_on", lambda _: not drawn)
    assert printed(out).exit_code == 130
    assert drawn and before and files() == before


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--size huge", "--size can't be 'huge'"),
        ("--size 2.5x3.5", "from 20 to 300 mm"),
        ("--size 250x290", "doesn't fit A4"),
        ("--bleed nan", "--bleed can't be"),
        ("--sheets", "Give a folder"),
        ("--changed", "Name one with --mod"),
        ("--deck red", "no deck 'red'"),
    ],
)
def test_a_wrong_call_is_explained(tiny, tmp_path, flags, words):
    with pytest.raises(BadCall, match=words):
        printed(tmp_path / "a.pdf", *flags.split())
    assert not (tmp_path / "a.pdf").exists()


@pytest.mark.parametrize(("cards", "words"), [("", "has no cards to print"), ("a,A,999999999", "takes 10,000")])
def test_no_cards_or_too_many(tiny, tmp_path, cards, words):
    write_files(tiny, {"cards.csv": f"id,title,copies\n{cards}"})
    with pytest.raises(CardwrightError, match=words):
        printed(tmp_path / "a.pdf")


def test_a_row_that_its_face_cannot_draw_gets_the_default_face_and_is_named(tiny):
    dealing = """
    from cardwright import component

    @component
    class Luck:
        points: int

    rules.on(Setup, lambda match, _: match.add_card("stock", "wolf", Luck(77)), name="add")
    rules.card_fact("luck", lambda match, card: match.get(card, Luck).points)
    """
    face = '[root]\ntype = "Label"\nsize = [250, 350]\nbind.text = "Luck {card.luck}"'
    cards = "id,title,face\nwolf,Wolf,res://tiny/face.toml\nimp,Imp,res://tiny/face.toml"
    write_files(tiny, {"__init__.py": GAME.replace("text:", "face:") + dealing, "face.toml": face, "cards.csv": cards})
    proofs = proofs_of(start(registry_with(tiny), "tiny"))
    words = [[d.picture.text for d in proof.face.draws if hasattr(d.picture, "text")] for proof in proofs.cards]
    assert words == [["Luck 77"], ["Imp"]] and proofs.notes[0].endswith("check their faces: Imp.")


def test_every_game_and_example_has_faces_for_its_cards():
    counts = {"scoundrel": 44, "aethelgard": 36, "ravenstorm": 60, "prisoner_of_war": 54, "duel": 76, "wilds": 20}
    counts |= {"leduc": 6} | dict.fromkeys(("match3_solitaire", "crazy_eights", "golf", "klondike", "spades"), 52)
    assert {game: len(proofs_of(start(examples(), game)).copies) for game in counts} == counts


def test_only_what_a_mod_changes():
    def changed(game, mod):
        return {proof.name: proof.copies for proof in changed_proofs(start(examples(), game, mods=(mod,))).cards}

    assert changed("duel", "cards.wolf.cost=3") == {"wolf": 3}
    assert sum(changed("scoundrel", "merchants").values()) == 8
    assert len(changed("scoundrel", "frozen_crypt")) == 44
    with pytest.raises(BadCall, match="No card looks different"):
        changed("aethelgard", "enemies.rat.health=9")

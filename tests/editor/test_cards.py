import io
import shutil

import openpyxl
import pytest

from cardwright.editor.documents.cell_text import as_cell
from cardwright.loading.rulesets.cells import read_cell
from cardwright.scene.drawing.canvas import Image, Text
from cardwright.scene.events import FilesDropped
from editing import png
from support import ROOT, write_files


def face(editor, kind):
    return [draw.picture[0] for draw in editor.screen.get("%Face").baked.draws if isinstance(draw.picture, kind)]


@pytest.fixture
def duel(edit, home):
    """A copy of the example, so that its own files are changed."""
    shutil.copytree(ROOT / "mods" / "duel", home / "mods" / "duel", ignore=shutil.ignore_patterns("__pycache__"))
    editor = edit("duel", game="duel")
    editor.click("Cards")
    return editor


def test_another_games_cards_are_changed_in_a_file_of_the_mods(edit, tmp_path):
    editor = edit()
    editor.click("Cards")
    editor.set_cell("5C", "title", "Widow")
    assert "Widow" in face(editor, Text) and editor.cell("5C", "title").look == "own"
    editor.click("Add row")
    editor.enter("imp")
    editor.hands.send(
        FilesDropped((write_files(tmp_path, {"a.png": png()}) / "a.png",), editor.on_card("imp", "value"))
    )
    assert png() in [path.read_bytes() for path in face(editor, Image)]
    editor.desk.double_click(editor.on_card("imp", "role"))
    editor.choose("potion")
    editor.hands.click(editor.on_card("2C", "title"))
    editor.click("Delete row")
    imp = {"title": "Imp", "role": "potion", "value": 5}
    assert editor.toml("content/cards.toml") == {"5C": {"title": "Widow"}, "imp": imp, "2C": {"remove": True}}
    assert {*editor.bench.sample.names} & {"imp", "2C"} == {"imp"}


def test_a_mistake_shows_in_its_cell_until_it_is_mended(duel):
    for column, text, why in (
        ("cost", "two", "whole number"),
        ("effects", "damge 2", "damage"),
        ("art", "x.png", "x.png"),
    ):
        duel.set_cell("wolf", column, text)
        assert (duel.cell("wolf", column).look, duel.cell("wolf", column).text) == ("problem", text)
        assert why in duel.cell("wolf", column).tip and duel.cell("cub", column).look != "problem"
        duel.hands.press("ctrl+z")
        assert duel.cell("wolf", column).look != "problem" and not duel.bench.problem


def test_a_sheet_has_only_its_edited_cells_written(duel, tmp_path):
    before = duel.text("cards.csv").splitlines()
    duel.hands.click(duel.on_card("cub", "triggers"))
    duel.click("Add effect…", "%When")
    duel.choose("death")
    duel.click("%Do")
    duel.choose("draw")
    duel.click("Add it")
    assert "draw" in " ".join(face(duel, Text)).casefold()
    duel.hands.send(FilesDropped((write_files(tmp_path, {"a.png": png()}) / "a.png",)))
    changed = [line for line, old in zip(duel.text("cards.csv").splitlines(), before, strict=True) if line != old]
    assert changed == ["cub,Wolf Cub,Beast,1,1,1,,,death: draw 1 to self,art/cub.png"]
    duel.hands.press("ctrl+d")
    duel.enter("pup")
    assert duel.text("cards.csv").splitlines()[-1].startswith("pup,Pup,Beast,1,1,1") and "Pup" in face(duel, Text)
    duel.click("Delete row")
    assert len(duel.text("cards.csv").splitlines()) == len(before)


def test_a_face_is_edited_with_any_card_as_the_sample(edit):
    editor = edit()
    editor.click("Cards")
    editor.hands.click(editor.on_card("5H", "title"))
    editor.click("Edit the face")
    assert (editor.bench.document.resource, editor.node("Value").text) == ("res://scoundrel/scenes/potion.toml", "5")
    editor.bench.open("res://scoundrel/scenes/card.toml")
    editor.click("%Card")
    editor.choose("Dragon")
    editor.hands.click(editor.on_node("Name"))
    editor.set("font_size", "20")
    assert (editor.node("Name").text, editor.node("Name").font_size) == ("Dragon", 20)


def test_a_workbook_is_left_to_its_own_program_and_reloads(edit):
    def workbook(value):
        book = openpyxl.Workbook()
        for row in (["id", "value"], ["2C", value]):
            book.active.append(row)
        book.save(data := io.BytesIO())
        return data.getvalue()

    editor = edit(files={"plugin.toml": 'id = "mine"\n[content.scoundrel]\ncards = "c.xlsx"', "c.xlsx": workbook(7)})
    editor.click("Cards")
    editor.set_cell("2C", "value", "9")
    assert "own program" in editor.status and not editor.bench.draft.unsaved
    write_files(editor.folder, {"c.xlsx": workbook(13)})
    editor.hands.wait(0.6)
    assert editor.cell("2C", "value").text == "13" and "13" in face(editor, Text)


def test_every_cell_of_aethelgard_reads_back_as_its_value(edit):
    editor = edit(game="aethelgard")
    editor.click("Cards")
    table, in_words = editor.bench.document, 0
    for item in table.outline():
        editor.bench.select(item.key)
        for key in table.ids:
            assert not any(table.mistake(key, column, "") for column in table.columns), key
            in_words += "effects" in table.columns and table.text(key, "effects")[:1].isalpha()
    assert in_words > 20
    for value, hint in (([1, 2], tuple[int, int]), (["a, b"], list[str]), ({"imp": 2}, dict[str, int]), (0.1, float)):
        assert read_cell(as_cell(value, hint), hint) == value

import codecs
import copy
import csv
import io
import random

import pytest
import tomli

from cardwright.editor.files.csv_text import CsvText
from cardwright.editor.files.draft import Draft
from cardwright.editor.files.toml_text import TomlText
from cardwright.errors import BadFile, InUse
from cardwright.loading.files.reading import read_text
from cardwright.loading.files.sheets import read_sheet
from editing import contents
from support import ROOT, write_files

FILES = sorted(path for top in ("scenes", "plugins", "mods") for path in (ROOT / top).rglob("*.toml"))
VALUES = (3, -0.5, True, "", 'a "b" \\ # c\n é', [1, 2], ["x", "y, z"])


def leaves(data, keys=()):
    for key, value in data.items():
        yield from leaves(value, (*keys, key)) if isinstance(value, dict) else [((*keys, key), value)]


def comments(text):
    return [line for line in text.splitlines() if line.startswith("#")]


def test_any_key_of_any_of_our_files_is_changed_alone():
    chance = random.Random(1)
    for path in (path for path in FILES if tomli.loads(read_text(path))):
        before = read_text(path)
        assert str(TomlText(before)) == before
        for _ in range(6):
            text, expected = TomlText(before), dict(leaves(tomli.loads(before)))
            keys, value, what = chance.choice([*expected]), chance.choice(VALUES), chance.choice("sar")
            keys = (*keys[:-1], "new key", "inner")[: len(keys) + chance.randrange(2)] if what == "a" else keys
            if what == "r":
                text.remove(keys)
                del expected[keys]
            else:
                text.set(keys, value)
                expected[keys] = copy.copy(value)
            assert dict(leaves(text.data)) == expected, (path, keys)
            assert comments(str(text)) == comments(before)
            assert len(set(str(text).splitlines()) - set(before.splitlines())) <= 1, (path, keys)


def test_comments_stay_with_their_keys_and_tables():
    text = TomlText("# All.\n\n# A.\n[a]\nx = 1  # one\nu = { p = 1, q = 2 }\n\n# B.\n[b]\ny = [\n  1,  # [c]\n]")
    text.set(("a", "x"), 5)
    text.set(("a", "u", "r"), 3)
    text.remove(("a", "u", "p"))
    text.set(("a", "z"), 0)
    text.put_tables(text.take_tables(("a",).__eq__))
    assert (
        str(text)
        == "# All.\n\n# B.\n[b]\ny = [\n  1,  # [c]\n]\n\n# A.\n[a]\nx = 5  # one\nu = { q = 2, r = 3 }\nz = 0"
    )


@pytest.mark.parametrize("separator", ",;\t")
def test_a_cell_is_changed_alone(tmp_path, separator):
    chance = random.Random(separator)
    words = ("", "a", "b c", 'say "x"', "one,two", "p;q", "two\nlines", "é")
    for quoting in (csv.QUOTE_ALL, csv.QUOTE_MINIMAL) * 10:
        rows = [["My cards"], ["id", "title", "text"], *([f"c{n}", *chance.choices(words, k=2)] for n in range(5))]
        csv.writer(out := io.StringIO(), delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
        (path := tmp_path / "cards.csv").write_text(before := out.getvalue(), "utf-8")
        text = CsvText(before, read_sheet(path))
        assert str(text) == before
        row, column = chance.randrange(3, 7), chance.randrange(1, 3)
        text.set(row, column, word := chance.choice(words))
        rows[row - 1][column] = word
        assert list(csv.reader(io.StringIO(str(text)), delimiter=separator)) == rows
        assert str(text).endswith(before[before.index("c4") - 1 :])


SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "bom and crlf": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, saved):
    text = '# Les cartes préférées de la forêt, à côté du château.\nname = "Créature"\nsize = 1\n'
    draft = Draft(write_files(tmp_path / "mod", {"a.toml": saved(text)}))
    with draft.change("Set"), draft.toml("a.toml") as toml:
        toml.set(("size",), 2)
    draft.save()
    assert (draft.home / "a.toml").read_bytes() == saved(text.replace("1", "2"))
    with draft.change("Set"), draft.toml("a.toml") as toml:
        toml.set(("name",), "狼")
    assert tomli.loads(read_text(draft.folder / "a.toml")) == {"name": "狼", "size": 2}


@pytest.fixture
def draft(tmp_path):
    draft = Draft(write_files(tmp_path / "mod", {"a.toml": "x = 1\n", "b.toml": "y = 1\n", "old/c.txt": "c"}))
    with draft.change("Edit"):
        for name, data in {"a.toml": b"x = 2\n", "new/d.txt": b"d", "old/c.txt": None}.items():
            draft.write(name, data)
    return draft


def test_a_crash_loses_no_edit_and_only_edits_are_trusted(draft):
    edited, on_disk = contents(draft.folder), contents(draft.home)
    with pytest.raises(InUse):
        Draft(draft.home)
    (draft.folder / "b.toml").write_bytes(b"")  # as a power cut may leave a copy
    draft.release()
    again = Draft(draft.home)
    assert (contents(again.folder), contents(again.home)) == (edited, on_disk)
    again.save()
    assert contents(again.home) == edited and not again.unsaved


def test_a_change_on_disk_is_taken_unless_it_collides(draft):
    write_files(draft.home, {"a.toml": "x = 30\n", "b.toml": "y = 30\n"})
    draft.save()
    assert (draft.collisions, draft.read("b.toml")) == (["a.toml"], b"y = 30\n")
    assert ((draft.home / "a.toml").read_bytes(), draft.read("a.toml")) == (b"x = 30\n", b"x = 2\n")
    draft.settle("a.toml", keep_mine=False)
    assert (draft.read("a.toml"), draft.unsaved) == (b"x = 30\n", set())
    draft.undo()
    assert (draft.read("a.toml"), draft.unsaved) == (b"x = 2\n", {"a.toml"})


def test_an_edit_that_fails_leaves_nothing(draft):
    before = contents(draft.folder)
    with pytest.raises(BadFile), draft.change("Fail"):
        draft.write("e.toml", b"= wrong")
        with draft.toml("e.toml"):
            pass
    assert (contents(draft.folder), len(draft.done)) == (before, 1)


def test_an_array_of_tables_is_removed_without_what_lies_between():
    text = TomlText("[[step]]\na = 1\n\n[kept]\nb = 2\n\n[[step]]\na = 3\n")
    text.remove(("step",))
    assert text.data == {"kept": {"b": 2}}

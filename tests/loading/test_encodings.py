"""Text reads the same however an editor saved it."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright.loading.files.reading import decode_text
from support import cardwright, watching, write_files

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
TITLES = {
    "cp1252": "Größe",
    "cp1250": "Miecz żołnierza",
    "cp1251": "Ледяной склеп",
    "koi8-r": "Ледяной склеп",
    "cp1253": "Παγωμένη κρύπτη",
    "cp1254": "K\u0131l\u0131ç ve kalkan",
    "cp1255": "חרב הקרח",
    "cp1256": "سيف الجليد",
    "cp932": "氷の地下室",
    "gbk": "给地牢添加新的怪物",
    "big5": "為地牢添加新的怪物",
    "cp949": "얼음 지하실",
    "euc-jp": "氷の地下室",
} | dict.fromkeys(UNICODE, "Épée ♠ 剣")


@pytest.mark.parametrize(("encoding", "title"), TITLES.items())
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_small_manifest_and_table(home, encoding, title, line_end):
    files = {
        "plugin.toml": f'id = "m"\nname = "{title}"\n[content.scoundrel]\ncards = "c.toml"\n',
        "c.toml": f'[2C]\ntitle = "{title}"\n',
    }
    write_files(
        home / "mods" / "m", {name: text.replace("\n", line_end).encode(encoding) for name, text in files.items()}
    )
    registry = watching(home / "mods")
    assert registry.plugin("m").manifest.name == title
    assert registry.ruleset("scoundrel", ["m"]).content["cards"]["2C"].title == title


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("cp1251", "\r\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("utf-16-be", "\n")]
)
def test_a_move_script_with_blank_lines(home, encoding, line_end):
    files = {
        "plugin.toml": 'id = "m"\ncontent.scoundrel.cards = "c.toml"',
        "c.toml": '"чудовище" = { role = "monster", value = 3 }',
    }
    write_files(home / "mods" / "m", files)
    script = line_end.join(["", "fight чудовище", "  ", "fight 2C", "", ""]).encode(encoding)
    done = cardwright("run", "scoundrel", "--json", "--mod", "m", "--deck", "чудовище 2C", lines=script)
    states = [json.loads(line) for line in done.stdout.splitlines()]
    assert [state["stats"]["health"] for state in states] == [20, 20, 17, 17, 15, 15]
    assert not any("error" in state for state in states)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.characters(categories=("L", "N", "P", "S", "Zs"))), st.sampled_from(UNICODE[:3]), st.binary())
def test_any_unicode_comes_back_and_any_bytes_are_read(text, encoding, junk):
    assert decode_text(f"a = '{text}'\r\n".encode(encoding)) == f"a = '{text}'\n"
    assert "\r" not in decode_text(junk)


def test_our_own_files_are_read_without_chardet():
    code = """if True:
        import sys
        from cardwright.app.plugins.validation import drop_faulty
        from cardwright.desktop.pictures.images import check_image
        from cardwright.loading.registry import Registry
        registry = Registry.discover()
        drop_faulty(registry, check_image, registry.plugins)
        print("chardet" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"

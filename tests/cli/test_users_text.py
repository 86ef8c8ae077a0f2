"""A mod's text stays text, in the terminal and in the files that commands write."""

import csv
import io
import re

import pytest

from cardwright.cli import reports
from cardwright.cli.output import filtered
from support import cardwright, watching, write_files

LOUD = r"=<script>\u001b]0;title\u0007\u009b2J\r\u202eRed"
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.fixture
def mods(home):
    files = {
        "loud/plugin.toml": f"""
            id = "loud"
            variants.loud = {{ extends = "scoundrel", title = "{LOUD}", description = "{LOUD}" }}
            presets.loud.p.description = "{LOUD}"
            content.loud.cards = "cards.toml"
        """,
        "loud/cards.toml": f'2C.title = "{LOUD}"\n"\\u001bcRed" = {{ role = "monster", value = 3 }}',
        "broken/plugin.toml": f'id = "broken"\n"{LOUD}" = 1',
    }
    return write_files(home / "mods", files)


@pytest.mark.parametrize(
    "command", ["list", "info loud", "run loud --deck 2C", "check broken", "info broken", "run loud --deck nothing"]
)
def test_no_command_prints_a_control_character(mods, command):
    done = cardwright(*command.split(), lines=["fight 2C", "rules", "fight \x1bc"])
    printed = (done.stdout + done.stderr).replace("\r\n", "\n")
    assert "Red" in printed and not CONTROL.search(printed)


def test_a_terminal_gets_our_styles_and_none_of_the_mods(mods, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    registry, out = watching(mods), io.StringIO()
    reports.info(registry, registry.ruleset("loud"), filtered(out))
    assert "\x1b[1mGame" in out.getvalue()
    assert not CONTROL.search(re.sub(r"\x1b\[[0-9;]*m", "", out.getvalue()))


def test_the_lab_keeps_it_text_in_its_tables_report_and_csv(mods, tmp_path):
    report, table = tmp_path / "r.html", tmp_path / "r.csv"
    done = cardwright("sim", "loud", "--games", 4, "--practice", 0, "--jobs", 1, "--report", report, "--csv", table)
    page = report.read_text("utf-8")
    assert "&lt;script&gt;" in page and "<script>" not in page
    assert not CONTROL.search((done.stdout + done.stderr).replace("\r\n", "\n") + page)
    cells = [cell for row in csv.reader(table.read_text("utf-8-sig").splitlines()) for cell in row]
    assert len(cells) > 20 and not any(cell.startswith("=") or CONTROL.search(cell) for cell in cells)

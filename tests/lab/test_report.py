import csv
import shlex
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from PIL import Image

from cardwright.lab.reports import charts
from cardwright.lab.reports.html_page import write_report
from cardwright.lab.results.intervals import Spread
from cardwright.play.replay import Replay
from lab.tools import small_registry, study_of
from support import write_files

MARKUP = '</title></svg><img src=x onerror=alert(1)><script>alert("&amp;")</script>{{ 7 * 7 }}'
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "a;=1"]
AWKWARD = f"""
from cardwright import *

@move
class Say:
    word: str
    card: Card

def deal(match, _):
    match.add_zone("hand")
    match.add_card("hand", "x", title={MARKUP!r})

def end(match, _):
    roll = match.chance("end").between(0, 8)
    if roll == 8:
        raise ValueError({MARKUP!r})
    match.finish([], [*{FORMULAS!r}, {MARKUP!r} + "\\x1b[2J\\x00"][roll])

@hookimpl
def cardwright_components(components):
    components.add(Say)

@hookimpl
def cardwright_games(games):
    games.add(Game("awkward", {MARKUP!r}, options=(Option("mood", "calm", "", choices=("calm", "<i>=")),)))

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("awkward")
    rules.on(Setup, deal)
    rules.offer(lambda match, _: [Say({MARKUP!r}, match.top("hand"))], name="offer")
    rules.on(Say, end)
    rules.score(lambda *_: [("Debt", -5)], name="score")
    rules.stat({MARKUP!r}, lambda match: 3)
    rules.stat("endless", lambda match: float("inf") if match.result else float("nan"))
"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append(data.strip())

    @property
    def charts(self):
        return [value for name, value in self.attributes if name == "aria-label"]


def report_of(study, folder):
    study.highlights.save_best()
    write_report(study, folder / "report.html")
    return Page((folder / "report.html").read_text())


@pytest.fixture
def awkward(tmp_path):
    registry = small_registry(write_files(tmp_path / "mod", {"plugin.toml": 'id = "awkward"', "__init__.py": AWKWARD}))
    return study_of(registry, "awkward", 60, change={"mood": ["calm", "<i>="]}, csv=tmp_path / "rows.csv")


@pytest.mark.parametrize(
    ("game", "details", "drawn"),
    [
        ("odds", {}, ["Scores", "Length", "Steps", "The move at which they end"]),
        ("odds", {"change": {"percent": [0, 50, 100]}}, ["Wins", "Scores", "Length", "Steps"]),
        ("duel", {"seats": "random,bold", "rotate": True}, ["Wins by seat", "Wins by bot", "Scores", "Length"]),
        ("duel", {"change": {"players": [3]}}, ["Wins", "Scores", "Length", "Shown", "Shown at the end"]),
        ("duel", {"change": {"players": [2, 4]}}, ["Wins", "Scores"]),
    ],
)
def test_a_report_has_its_charts_and_needs_no_other_file(toys, tmp_path, game, details, drawn):
    page = report_of(study_of(toys, game, 20, **details), tmp_path)
    assert page.charts[: len(drawn)] == drawn
    assert [value for name, value in page.attributes if "href" in name or name == "src"] == ["data:,"]
    assert "script" not in page.tags
    assert (tmp_path / "report.html").stat().st_size < 400_000


@pytest.mark.parametrize("games", [1, 3])
@pytest.mark.parametrize("percent", [0, 100])
def test_a_report_of_next_to_nothing(toys, tmp_path, games, percent):
    details = {"mods": ["trouble"], "options": {"trouble.percent": percent}}
    for change in (None, {"percent": [100]}):
        page = report_of(study_of(toys, "odds", games, change=change, **details), tmp_path)
        assert ("Stalls and errors" in page.texts, "Scores" in page.charts) == (percent == 100, percent == 0)


@pytest.mark.parametrize("values", [[0], [0.5], [0.1 + 0.2, 0.3], [-1e100, 1e100], [10**15, 10**15 + 1], [1e-9, 3e-9]])
def test_any_numbers_can_be_charted(values):
    spread, key = Spread(), charts.Key("all", "gold")
    for value in values:
        spread.add(value)
    tips = [
        text for text in Page(charts.histogram("Scores", "", [(key, spread)]).svg).texts if text.startswith("all, ")
    ]
    assert sum(int(tip.rpartition(": ")[2].split()[0]) for tip in tips) == len(values)
    assert Page(charts.courses("Stat", "", [(key, values * 2)]).svg).tags.count("circle") == 2 * len(values)


def test_the_listed_replays_are_the_telling_matches(toys, tmp_path):
    study = study_of(
        toys, "odds", 40, change={"percent": [60]}, replays=tmp_path / "my replays", csv=tmp_path / "r.csv"
    )
    commands = [text for text in report_of(study, tmp_path).texts if text.startswith("cardwright replay")]
    results = {}
    for command in commands:
        replay = Replay.load(toys, path := tmp_path / shlex.split(command)[2])
        replay.seek(replay.length)
        assert replay.ends_as_saved
        results[path.stem] = replay.match.result
    flips = [name for name in results if name.startswith("flipped") and name.endswith("before")]
    assert [(results[name].winners, results[name.replace("before", "after")].winners) for name in flips] == [
        ((), (1,))
    ] * 2
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as file:
        after = [row for row in csv.DictReader(file) if row["variant"] == "percent=60"]
    scores = {won: [int(row["score_1"]) for row in after if row["won_1"] == won] for won in "01"}
    closest = [result.scores[0] for name, result in results.items() if name.startswith("closest")]
    assert (len(after), closest) == (40, [max(scores["0"]), min(scores["1"])])


def test_names_from_mods_stay_text(awkward, tmp_path):
    page = report_of(awkward, tmp_path)
    assert not {"script", "img"} & set(page.tags)
    assert not [name for name, _ in page.attributes if name.startswith("on")]
    assert sum(MARKUP in text for text in page.texts) >= 5
    assert "<i>=" in page.texts  # on a chart's axis
    assert not {"\x1b", "\x00"} & set("".join(page.texts))


def test_no_cell_of_the_csv_is_a_formula(awkward, tmp_path):
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 3 * awkward.played
    assert {"'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "' =1", "a;'=1"} < {row["note"] for row in rows}
    assert not any(row["note"].lstrip().startswith(tuple("=+-@")) for row in rows)
    assert {row["score_1"] for row in rows} == {"-5", ""}


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_draws_the_charts_and_makes_no_element_of_a_name(awkward, tmp_path):
    written = report_of(awkward, tmp_path)
    offline = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    command = [
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--no-first-run",
        "--no-proxy-server",
        *offline,
    ]
    command += [f"--user-data-dir={tmp_path / 'profile'}", "--window-size=1280,1000", "--dump-dom"]
    command += [f"--screenshot={tmp_path / 'page.png'}", (tmp_path / "report.html").as_uri()]
    parsed = Page(subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout)
    assert (parsed.tags, parsed.charts) == (written.tags, written.charts)
    with Image.open(tmp_path / "page.png") as picture:
        colours = picture.convert("RGB").getcolors(2**24)
    bars_before = sum(count for count, colour in colours if colour[2] > 200 and colour[0] < 125)
    assert bars_before > 3000

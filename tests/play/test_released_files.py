"""Files as each released format wrote them. They are never edited: a later format adds a folder."""

import json
import shutil

import pytest

from cardwright.app.settings import Settings, SettingsFile
from cardwright.authoring.checking import check
from cardwright.desktop.storage import DISK
from cardwright.loading.experts import read_weights
from cardwright.loading.registry import Registry
from cardwright.play.achievements import achievements_of
from cardwright.play.online.visits import Visits
from cardwright.play.replay import Replay
from cardwright.play.saving import formats, saves
from cardwright.play.saving.records import Records
from cardwright.rules.views.viewer import stats_of
from support import ROOT

FOLDERS = sorted((ROOT / "tests" / "released").iterdir())
SAVES = [path for folder in FOLDERS for path in sorted(folder.glob("saves/*.json"))]


def test_every_format_and_every_game_has_its_files():
    assert [folder.name for folder in FOLDERS] == [
        f"format_{n}" for n in range(1, max(map(formats.current, formats.STEPS)) + 1)
    ]
    games = {game.id for game in Registry.discover().games.values() if game.seats}
    assert {path.stem for path in SAVES} >= games


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.parent.name}/{path.stem}")
def test_a_save_opens_whole_plays_on_and_replays(path):
    expected = json.loads((path.parent.parent / "positions.json").read_text())[path.stem]
    session = saves.load(Registry.discover(), path)
    assert {"stats": stats_of(session.match), "legal": list(session.match.legal())} == expected
    assert Replay(session).ends_as_saved and not session.differences
    session.play(session.bot_move("random"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_settings_and_records_open_whole(folder, home):
    shutil.copytree(folder, home, dirs_exist_ok=True)
    settings, warning = (file := SettingsFile(DISK)).saved, file.warning
    assert (settings, warning) == (
        Settings(
            speed="fast",
            volume=0.4,
            four_colour=True,
            window=(1600, 900),
            mods={"merchants": True},
            keys={"undo": ("u",)},
        ),
        "",
    )
    assert [(r.game, r.mods, r.played, r.won, r.won_assisted) for r in Records(DISK).summaries()] == [
        ("scoundrel", ("merchants",), 1, 0, 0),
        ("scoundrel", (), 2, 1, 1),
    ]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_history_rooms_weights_and_a_mod_open_whole(folder, home):
    shutil.copytree(folder / "home", home, dirs_exist_ok=True)
    registry = Registry.discover()
    comforts = {"music": 0.2, "text_size": "large", "high_contrast": True, "reduced_motion": True}
    chosen = {"names": ["Ann", "Bob"], "difficulties": {"scoundrel": "hard"}, "taught": ["scoundrel"]}
    assert SettingsFile(DISK).saved == Settings(**comforts, **chosen)
    (played,) = Records(DISK).matches
    assert (played.daily, played.achieved) == ("2026-12-25", ["scoundrel.daylight", "scoundrel.not_a_drop"])
    session = saves.load(registry, played.path)
    assert Replay(session).ends_as_saved and session.match.result.scores == (played.score,) == (184,)
    assert [(visit.name, visit.title) for visit in Visits(DISK).all()] == [("Ann", "Crazy Eights")]
    weights = read_weights(home / "experts" / "golf.json")
    assert (weights.game, weights.bias[0], weights.features["discards cards"][:3]) == ("golf", -83, (4, 2, -4))
    assert [finding.fault for finding in check(registry, registry.plugin("keepsake")) if finding.fault] == []
    assert "keepsake.hale" in achievements_of(registry, registry.ruleset("scoundrel", ["keepsake"]))

"""Installed copies, run from another folder. Their dependencies are borrowed from this environment, to save time."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from cardwright.loading.registry import Registry
from support import ROOT, cardwright
from xserver import Program, until


def run(*command, cwd=None):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, with a personal mod that must not ship."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    (folder / "mods" / "personal").mkdir(parents=True)
    (folder / "mods" / "personal" / "plugin.toml").write_text('id = "personal"')
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Test")):
        run(*git, *step, cwd=folder)
    return folder


@pytest.mark.parametrize("route", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_an_install_runs_the_launcher_and_scoundrel(route, repository, tmp_path, display, real_home, camera):
    source = f"git+{repository.as_uri()}"
    if route == "wheel":  # built from the sdist, which proves that too
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", repository)
        [source] = (tmp_path / "dist").glob("*.whl")
        names = zipfile.ZipFile(source).namelist()
        assert [name for name in names if "/" not in name] == ["pytest_cardwright.py"]
        assert not [name for name in names if "personal" in name or name.startswith("tests")]
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source)
    packages = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    listed = json.loads(run(python.with_name("cardwright"), "list", "--json", cwd=tmp_path))
    assert all(Path(plugin["path"]).is_relative_to(packages) for plugin in listed["plugins"])
    assert "Score" in cardwright("run", "scoundrel", "--seats", "greedy", python=python, cwd=tmp_path).stdout
    with Program(display, real_home, camera, Registry.discover(), python=python, cwd=tmp_path) as program:
        program.twin.shell.open_launcher()
        program.settle()
        program.begin("scoundrel", seed=7)
        program.press_button("Avoid room")
        save = real_home / "saves" / "scoundrel.json"
        until(lambda: json.loads(save.read_text())["moves"] == [[1, "avoid"]], "the autosave")

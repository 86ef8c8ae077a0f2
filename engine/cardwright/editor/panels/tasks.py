"""The commands behind Check, Playtest, Print, Pack and Export. Each runs in another process, with its output shown."""

import re
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.app.shell.shell import Dialog
from cardwright.editor.project import Project
from cardwright.loading.files import folders
from cardwright.scene import Button, handler

_LOOK_SECONDS = 0.2


class Task(NamedTuple):
    title: str
    arguments: Sequence[str]
    result: Path | None = None
    opens: bool = False  # its result, at once


def check(project: Project) -> Task:
    return Task("Check", ["check", project.plugin.id])


def playtest(project: Project) -> Task:
    """A game of the plugin's own has nothing to be compared with."""
    report = _output(project, "playtest.html")
    command = ["compare", project.game, "--with-mod", *project.mods] if project.mods else ["sim", project.game]
    return Task("Playtest", [*command, "--report", str(report)], report, opens=True)


def print_cards(project: Project, name: str, *flags: str) -> Task:
    out = _output(project, name)
    return Task("Print", ["print", *_game(project), "--out", str(out), *flags], out, opens=out.suffix == ".pdf")


def pack(project: Project) -> Task:
    out = _output(project, f"{project.plugin.id}-{project.plugin.manifest.version}.zip")
    return Task("Pack", ["pack", project.plugin.id, "--out", str(out)], out)


def export(project: Project, system: str) -> Task:
    out = _output(project, f"{project.game}-{system}.zip")
    return Task("Export", ["export", *_game(project), "--to", system, "--out", str(out)], out)


def _game(project: Project) -> list[str]:
    return [project.game, *(word for mod in project.mods for word in ("--mod", mod))]


def _output(project: Project, name: str) -> Path:
    return folders.user_data() / "output" / project.plugin.id / name


class TaskDialog(Dialog):
    def ready(self) -> None:
        self._task: Task = self.data.pop("task")
        self._lines: deque[str] = deque([f"$ cardwright {' '.join(self._task.arguments)}"], maxlen=200)
        if self._task.result:
            self._task.result.parent.mkdir(parents=True, exist_ok=True)
        command, pipe = [sys.executable, "-P", "-m", "cardwright", *self._task.arguments], subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=subprocess.STDOUT)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._look()

    def exit(self) -> None:
        self._process.terminate()
        self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.append(line.decode(errors="replace").rstrip())

    def _look(self) -> None:
        running, lines, task = self._reader.is_alive(), list(self._lines), self._task
        passed = not running and self._process.wait() == 0
        count = re.search(r"(\d[\d,]*) of (\d[\d,]*)", lines[-1])
        done, most = (int(part.replace(",", "")) for part in count.groups()) if count and running else (0, 1)
        title = f"{task.title}…" if running else f"{task.title}: {'done' if passed else 'something is wrong'}"
        self.provide(title=title, output="\n".join(lines), done=done, most=most, running=running)
        self.provide(result=passed and task.result is not None, leave="Stop" if running else "Close")
        if running:
            self.after(_LOOK_SECONDS, self._look)
            return
        self.get("%Leave", Button).grab_focus()
        if passed and task.result and task.opens:
            self.shell.platform.browse(task.result.as_uri())

    @handler
    def show_result(self) -> None:
        if self._task.result:
            self.shell.platform.show_folder(self._task.result.parent)

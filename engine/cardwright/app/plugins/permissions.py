"""What the scene files of a mod without code may connect. Only the player quits, moves or changes a setting."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files import folders
from cardwright.loading.files.reading import read_toml
from cardwright.loading.registry import Registry
from cardwright.scene import Node, Particles, Sound, Timer
from cardwright.scene.files.scene_file import Given

_PLAYERS_SIGNALS = ("pressed", "toggled", "edited", "submitted")
_HARMLESS = (Node.show, Particles.burst, Sound.play, Timer.start, Timer.stop)
_HARMLESS_BELOW_THE_ROOT = (Node.hide, Node.free)


def check_connection(registry: Registry, signal: str, receiver: Node, method: str, declared: Given) -> None:
    """A signal that isn't the player's may only dress the scene, or do what the handler's own scenes have it do."""
    function = getattr(type(receiver), method)
    if (
        signal in _PLAYERS_SIGNALS
        or function in _HARMLESS
        or (function in _HARMLESS_BELOW_THE_ROOT and receiver.parent)
    ):
        return
    mod = registry.owner(declared.file)
    if mod and not mod.has_code and (signal, method) not in _connections(_home(registry, function)):
        raise BadFile(
            f"{declared.where} would call '{method}' without the player asking, which a mod with no code may not do. "
            "Connect a button's pressed signal to it instead."
        )


def _home(registry: Registry, function: Callable[..., Any]) -> Path:
    plugin = registry.owner(Path(inspect.getfile(inspect.unwrap(function))))
    return plugin.source.folder if plugin else folders.engine_data() / "scenes"


def _connections(folder: Path) -> Iterator[tuple[str, str]]:
    """Each signal and method that the scenes in a folder connect."""
    for file in (file for file in files_in(folder) if file.suffix.casefold() == ".toml"):
        with suppress(BadFile, AttributeError, TypeError):  # it is no scene
            scene = read_toml(file)
            for node in (scene.get("root", {}), *scene.get("node", {}).values()):
                for signal, targets in node.get("on", {}).items():
                    for target in [targets] if isinstance(targets, str) else targets:
                        yield signal, target.rpartition(":")[2]

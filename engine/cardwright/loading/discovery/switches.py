"""The mods that aren't loaded although nothing in their files is wrong: those switched off, and those that hung."""

from dataclasses import replace
from pathlib import Path

from cardwright.loading.discovery import hangs
from cardwright.loading.discovery.plugins import Plugin, read_plugin
from cardwright.loading.discovery.sources import Source
from cardwright.loading.files import folders


def hold_back(sources: list[Source]) -> list[Source]:
    off, hung = {path.name for path in _folder().glob("*")}, hangs.hung(sources)
    if not off and not hung:
        return sources
    return [_held(source, off, hung.get(source)) for source in sources]


def switch(plugin: Plugin, on: bool) -> None:
    """An empty file for each mod that is off, so that there is nothing to damage or to overwrite."""
    hangs.forgive(replace(plugin.source, problem=""))
    if on:
        (_folder() / plugin.id).unlink(missing_ok=True)
    else:
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / plugin.id).touch()


def _held(source: Source, off: set[str], hang: hangs.Hang | None) -> Source:
    plugin = read_plugin(source)
    if plugin.error:
        return source
    if plugin.id in off:
        problem = f"It is switched off. Switch it on under Mods in the launcher, or delete {_folder() / plugin.id}."
        return replace(source, problem=problem, held="off")
    if hang:
        problem = (
            f"{source.shown} hung the program last time, in {hang.place}, so it is not loaded. "
            f"The launcher offers to switch it off. To try it again, edit it or delete {hang.report}."
        )
        return replace(source, problem=problem, held="hung")
    return source


def _folder() -> Path:
    return folders.user_config() / "switched_off"

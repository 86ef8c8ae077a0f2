"""Making an empty mod, with no code, to edit."""

import re
from collections.abc import Callable

from cardwright.app.screens.reloading import reload
from cardwright.app.shell.shell import Shell
from cardwright.editor.files.toml_text import TomlText
from cardwright.editor.panels.common import add_control, ask_for_text
from cardwright.errors import BadFile, CardwrightError, as_id
from cardwright.loading.discovery.manifest import id_fix
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import MANIFEST
from cardwright.loading.files import folders
from cardwright.loading.files.resources import find_entry
from cardwright.loading.registry import Registry
from cardwright.scene import Choice


def ask_for_new_mod(shell: Shell, base: Plugin | None, then: Callable[[str], None]) -> None:
    registry, games = shell.registry, shell.plugins.games
    first = next((n for n, g in enumerate(games) if registry.maker(g.id) is base), None)
    first = next((n for n, g in enumerate(games) if g.id == shell.last_game), 0) if first is None else first
    choice = Choice("Game", items=tuple(game.title for game in games), selected=first)

    def finish(title: str) -> None:
        try:
            name = write_empty_mod(registry, title, games[choice.selected].id)
        except (CardwrightError, OSError) as error:
            shell.dialogs.report("The mod can't be made", BadFile(str(error)))
            return
        reload(shell, [folders.own_mods() / name / MANIFEST])
        then(name)

    why = f"{base.manifest.name} is installed or zipped, so your changes to it go in a mod. " if base else ""
    dialog = ask_for_text(shell, "New mod", f"{why}Name it, and choose the game that it changes.", "", "Create", finish)
    add_control(dialog, choice)


def write_empty_mod(registry: Registry, title: str, game: str) -> str:
    """Returns its id, which comes from its title where that has Latin letters."""
    name, parent = re.sub(r"^[\d_]+|[^a-z0-9_]", "", as_id(title)).strip("_") or f"{game}_mod", folders.own_mods()
    if not title or (fix := id_fix(name)):
        raise BadFile(f"A mod can't be called '{title}'. {fix if title else 'Give it a name.'}")
    if name in (*registry.games, *(plugin.id for plugin in registry.plugins)) or find_entry(parent, name):
        raise BadFile(f"There is a plugin called {name} already. Choose another name.")
    text, maker = TomlText(""), registry.maker(game).id
    about = {"id": name, "name": title, "version": "1.0.0", "requires": {maker: "*"}}
    for key, value in about.items():
        text.set((key,), value)
    text.add_table(("options", game))  # which makes it a mod of that game from the start
    with folders.drafted(parent / name) as draft:
        (draft / MANIFEST).write_text(str(text), "utf-8")
    return name

"""The mod manager, and the questions that the window asks about mods."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cardwright.app.screens.reloading import reload
from cardwright.app.shell.shell import Dialog, Shell
from cardwright.errors import BadFile
from cardwright.loading.discovery.plugins import Plugin, inspect_zip
from cardwright.loading.edition import edition
from cardwright.loading.files import folders
from cardwright.scene import Button, Checkbox, ScrollBox, handler


class ModManager(Dialog):
    def ready(self) -> None:
        self.provide(title="Mods")
        rows = self.get("%Rows")
        for plugin in sorted(self.shell.registry.plugins, key=_rank):
            row = self.shell.scene("mod_row", mod=self._about(plugin))
            row.name = plugin.id
            toggle = row.get("%Switch", Checkbox)
            toggle.checked, toggle.visible = not plugin.source.held, not plugin.error or bool(plugin.source.held)
            toggle.toggled.connect(partial(_switch, self.shell, plugin))
            place = plugin.source.shown.parent if plugin.source.archive else plugin.source.shown
            row.get("%Folder", Button).pressed.connect(partial(self._show, place))
            row.get("%Edit", Button).pressed.connect(partial(self.shell.platform.edit, self.shell, plugin.id))
            rows.add_child(row)

    def _about(self, plugin: Plugin) -> dict[str, str]:
        manifest, held = plugin.manifest, plugin.source.held
        requires = [f"{name} {versions}".removesuffix(" *") for name, versions in manifest.requires.items()]
        facts = (
            f"By {manifest.author}" if manifest.author else "",
            self._purpose(plugin),
            f"Requires {', '.join(requires)}" if requires else "",
            f"Conflicts with {', '.join(manifest.conflicts)}" if manifest.conflicts else "",
            "" if plugin.source.problem and not held else "Runs code" if plugin.may_run_code else "Runs no code",
            manifest.license,
            manifest.url,
        )
        return {
            "name": manifest.name,
            "version": "" if manifest.version == "0" else manifest.version,
            "state": plugin.state.title(),
            "color": {"loaded": "good", "off": "muted"}.get(plugin.state, "danger"),
            "description": plugin.error if plugin.needs_one_off else manifest.description,
            "facts": "  ·  ".join(filter(None, facts)),
            "error": plugin.error if plugin.faulty else "",
            "editable": "yes" if plugin.source.shown.is_dir() and not (edition().id or plugin.source.package) else "",
        }

    def _purpose(self, plugin: Plugin) -> str:
        registry = self.shell.registry
        if plugin.contribution is None:
            return ""
        if plugin.contribution.games:
            return f"Adds {', '.join(game.title for game in plugin.contribution.games.values())}"
        changed = [g for g in registry.games.values() if not g.extends and plugin in registry.mods_for(g.id)]
        if not changed:
            return ""
        titles = "every game" if len(changed) > 3 else ", ".join(game.title for game in changed)
        return f"Changes {titles}" + ("" if self.shell.plugins.in_use(plugin) else " once you tick it for a new game")

    def _show(self, folder: Path) -> None:
        try:
            self.shell.platform.show_folder(folder)
        except OSError:
            self.shell.dialogs.ask("The folder can't be opened from here", f"It is {folder}", {"Close": None})

    @handler
    def new_mod(self) -> None:
        self.shell.platform.edit(self.shell)

    @handler
    def open_folder(self) -> None:
        self._show(folders.own_mods())


def _rank(plugin: Plugin) -> tuple[object, ...]:
    """Faults first, then the player's own mods, the shipped examples and the installed games."""
    shipped = plugin.source.shown.is_relative_to(folders.engine_data() / "mods")
    return not plugin.faulty, bool(plugin.source.package), shipped, plugin.manifest.name.casefold()


def refresh_launcher(shell: Shell, changed: Sequence[Path] = ()) -> None:
    """Read the mods again. If the manager is open, it stays so, where it was."""
    manager = next((overlay for overlay in shell.tree.overlays if isinstance(overlay, ModManager)), None)
    scroll = manager.get("%Scroll", ScrollBox).scroll if manager else 0
    focus = shell.tree.focus.node.path if shell.tree.focus.node else ""
    reload(shell, changed)
    if manager:
        shell.overlay("mods").get("%Scroll", ScrollBox).scroll = scroll
        shell.tree.update_geometry()
    if focus and (node := shell.find(focus)) and node.shown:
        node.grab_focus()


def _switch(shell: Shell, plugin: Plugin, on: bool) -> None:
    try:
        shell.platform.switch(plugin, on)
    except OSError as error:
        problem = BadFile(f"{error.filename} can't be changed: {error.strerror}.")
        shell.dialogs.report("The mod can't be switched", problem)
    else:
        refresh_launcher(shell)


def ask_about_hangs(shell: Shell) -> None:
    for plugin in shell.registry.plugins:
        if plugin.source.held == "hung":
            text = f"{plugin.error.partition(' The launcher')[0]} You can switch it on again under Mods."
            on, off = (partial(_switch, shell, plugin, state) for state in (True, False))
            choices = {"Try it again": on, "Switch it off": off}
            shell.dialogs.ask(f"{plugin.manifest.name} hung Cardwright", text, choices, safe="Switch it off")
            return


def offer_to_install(shell: Shell, paths: Sequence[Path]) -> None:
    try:
        plugins = [plugin for path in paths for plugin in inspect_zip(path)]
    except BadFile as error:
        shell.dialogs.report("That can't be installed", error)
        return
    install = partial(_install, shell, paths, ", ".join(plugin.manifest.name for plugin in plugins))
    if coded := [plugin.manifest.name for plugin in plugins if plugin.may_run_code]:
        warning = "It holds Python code, which will run with your rights: it can read and change your files."
        choices = {"Cancel": None, "Install": install}
        shell.dialogs.ask(f"Install {', '.join(coded)}?", f"{warning} Install it only if you trust it.", choices)
    else:
        install()


def _install(shell: Shell, paths: Sequence[Path], names: str) -> None:
    try:
        for path in paths:
            shell.platform.install(path)
    except BadFile as error:
        shell.dialogs.report("That can't be installed", error)
        return
    if shell.at_launcher:
        refresh_launcher(shell)
        if not shell.tree.overlays:
            shell.overlay("mods")
    else:
        text = "It will be loaded when you go back to the launcher."
        shell.dialogs.ask(f"{names} is installed", text, {"Close": None})

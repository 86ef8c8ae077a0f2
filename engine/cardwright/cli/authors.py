"""The commands for those who write mods."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli.flags import load_registry
from cardwright.cli.start import results
from cardwright.errors import as_id
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.registry import Registry


def new(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="ID", help="The mod's id, and its folder's name.")],
    base: Annotated[str | None, typer.Option("--from", metavar="GAME", help="Change this game.")] = None,
    like: Annotated[str | None, typer.Option(metavar="EXAMPLE", help="Start from a copy, as of klondike.")] = None,
) -> None:
    """Write a working mod, with a test: a small new game, a copy of an example, or a change to GAME."""
    from cardwright.authoring.scaffold import write_mod

    with results() as out:
        folder = write_mod(registry := load_registry(context), name, base, like)
        if like and as_id(like) not in registry.games:
            base = next((game for game in registry.games if registry.plugin(like) in registry.mods_for(game)), None)
        match = f"{as_id(base)} --mod {folder.name}" if base else folder.name
        print(f"Wrote {folder}", file=out)
        print(f"Play it as you edit it:  cardwright play {match} --dev", file=out)
        print(f"Check it:                cardwright check {folder.name}", file=out)


def edit(context: typer.Context, name: Annotated[str, typer.Argument(metavar="ID", help="A plugin's id.")]) -> None:
    """Open a plugin in the editor: its scenes, cards, theme and options."""
    with results():
        registry = load_registry(context, scenes=True)
        is_game = as_id(name) in registry.games.keys() - registry.loaded.keys()
        plugin = registry.maker(as_id(name)) if is_game else registry.plugin(name)
        from cardwright.desktop.main import run_window

        run_window(registry, lambda shell: shell.platform.edit(shell, plugin.id))


def check(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[ID or PATH]", help="Every plugin, if left out.")] = None,
) -> None:
    """Check plugins' files, then play random matches and run their tests. Exits with 1 on a fault."""
    from cardwright.authoring import checking

    with results() as out:
        registry, plugins = _named(context, name)
        faulty = []
        for plugin in plugins:
            print(f"{plugin.id}  ({plugin.source.shown}){'  Runs code' * plugin.may_run_code}", file=out, flush=True)
            for subject, fault in checking.check(registry, plugin, effort=1 if name is None else 4):
                print(f"  {'FAULT' if fault else 'ok':5}  {subject}", file=out, flush=True)
                if fault:
                    print(textwrap.indent(fault, " " * 9), file=out, flush=True)
                    faulty.append(plugin.id)
        print(f"Faults in: {', '.join(dict.fromkeys(faulty))}" if faulty else "No faults found.", file=out)
    if faulty:
        raise typer.Exit(1)


def pack(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="ID", help="A mod's id, or its folder.")],
    target: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.zip", help="By default, ID-VERSION.zip here.")
    ] = None,
) -> None:
    """Zip a mod for sharing, without private files or those that .gitignore names."""
    from cardwright.app.plugins.validation import drop_faulty
    from cardwright.authoring import packing
    from cardwright.desktop.pictures.images import check_image

    with results() as out:
        registry, plugins = _named(context, name)
        drop_faulty(registry, check_image, plugins)
        path, found = packing.pack(registry, plugins[0], target)
        for file, why in sorted(found.items(), key=lambda item: bool(item[1])):
            name = file.relative_to(plugins[0].source.folder).as_posix() + "/" * file.is_dir()
            print(f"  left out  {name}  ({why})" if why else f"  packed    {name}", file=out)
        print(path, file=out)


def _named(context: typer.Context, name: str | None) -> tuple[Registry, list[Plugin]]:
    """An id wins over a folder of the same name."""
    from cardwright.authoring.checking import registry_around

    mods = not context.find_root().params["no_mods"]
    registry = Registry.discover(mods=mods)
    if name is None:
        return registry, [plugin for plugin in registry.plugins if plugin.state != "off"]
    path = Path(name)
    if path.exists() and as_id(name) not in (as_id(plugin.id) for plugin in registry.plugins):
        return registry_around(path, mods=mods)
    only_a_game = as_id(name) in registry.games.keys() - registry.loaded.keys()
    plugin = registry.maker(as_id(name)) if only_a_game else registry.plugin(name)
    if plugin.source.held == "off":
        return registry_around(plugin.source.shown, mods=mods)
    return registry, [plugin]

"""What every command starts with, and the launcher. It is kept from Typer and Rich, which are slow to import."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import TextIO

from cardwright.cli.output import filtered
from cardwright.loading.registry import Registry
from cardwright.loading.startup import starting_up


@contextmanager
def results() -> Iterator[TextIO]:
    """Standard output, kept for results: whatever a plugin prints meanwhile goes to standard error."""
    out = sys.stdout
    with redirect_stderr(filtered(sys.stderr)), redirect_stdout(sys.stderr):
        if out is not sys.__stdout__ or out is None or out.isatty():
            yield filtered(out)
            return
        # A plugin's child processes write to the descriptor itself.
        with os.fdopen(os.dup(1), "w", encoding=out.encoding, errors="replace") as kept:
            os.dup2(2, 1)
            try:
                yield filtered(kept)
            finally:
                os.dup2(kept.fileno(), 1)


@starting_up()
def find_plugins(*, mods: bool, scenes: bool, named: Collection[str] = (), hurried: bool = False) -> Registry:
    """With `scenes`, or if a mod or its game is `named`, a mod whose scenes couldn't be opened fails too."""
    registry = Registry.discover(mods=mods, trusting=True, hurried=hurried)

    def open_scenes() -> None:
        from cardwright.app.plugins.validation import drop_faulty
        from cardwright.desktop.pictures.images import check_image

        drop_faulty(registry, check_image)

    makers = (registry.maker(name) if name in registry.games else registry.loaded.get(name) for name in named)
    if scenes or any(plugin and not plugin.source.package for plugin in makers):
        registry.check_once("scenes", open_scenes)
    if hurried and not registry.outlines:
        registry.complete()  # for the next launch
    for plugin in registry.plugins:
        if plugin.faulty:
            print(f"Warning: the plugin {plugin.id} is left out. {plugin.error}", file=sys.stderr)
    return registry


def launch(*, mods: bool = True, dev: bool = False) -> None:
    with starting_up():
        from cardwright.desktop.main import run_window
        from cardwright.desktop.window.display import NoDisplay

    with results() as out:
        registry = find_plugins(mods=mods, scenes=True, hurried=True)
        try:
            run_window(registry, lambda shell: shell.open_launcher(), dev=dev)
        except NoDisplay as error:
            if not (sys.stdin and sys.stdin.isatty() and out.isatty()):
                raise
            from cardwright.cli import terminal

            print(error, file=sys.stderr)
            registry.complete()
            terminal.launch(registry, out)

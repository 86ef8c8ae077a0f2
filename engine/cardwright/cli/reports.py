"""What `list` and `info` print."""

import inspect
import json
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from rich.console import Console, ConsoleOptions, RenderableType
from rich.markdown import Markdown
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from cardwright.cli.output import unfiltered, without_controls
from cardwright.loading.changes import changes, clashes
from cardwright.loading.files.reading import read_text
from cardwright.loading.registry import Registry
from cardwright.protocol.game import Game
from cardwright.protocol.options import option_text
from cardwright.protocol.values import Shape
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import DERIVED, Function


class _Console(Console):
    """Writes its own styles to the terminal, and no control character that came in with the text."""

    def render(self, renderable: RenderableType, options: ConsoleOptions | None = None) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else Segment(without_controls(segment.text), segment.style)


def console(out: TextIO) -> Console:
    width = None if out.isatty() else 160
    return _Console(file=unfiltered(out), highlight=False, markup=False, emoji=False, width=width)


def list_json(registry: Registry, out: TextIO) -> None:
    games = [{"id": g.id, "title": g.title, "plugin": registry.maker(g.id).id} for g in registry.games.values()]
    plugins = [
        {
            "id": plugin.id,
            "version": plugin.manifest.version,
            "path": str(plugin.source.shown),
            "state": "failed" if plugin.faulty else plugin.state,
            "error": plugin.error if plugin.faulty else None,
        }
        for plugin in registry.plugins
    ]
    print(json.dumps({"games": games, "plugins": plugins}), file=out)


def list_text(registry: Registry, out: TextIO) -> None:
    screen = console(out)
    games = registry.games.values()
    _section(screen, "Games", ((game.id, game.title, game.players, game.description) for game in games))
    plugins = ((p.id, p.manifest.version, p.state, p.error or str(p.source.shown)) for p in registry.plugins)
    _section(screen, "Plugins", plugins)


def print_rules(registry: Registry, game: Game, screen: Console) -> None:
    text = read_text(registry.resources.path(game.rules)) if game.rules else f"# {game.title}\n\n{game.description}"
    screen.print(Markdown(text, hyperlinks=False))
    screen.print()


def print_moves(ruleset: Ruleset, screen: Console) -> None:
    moves = ((f"{s.verb} {s.usage or ' '.join(s.kinds).upper()}".strip(), _summary(s)) for s in ruleset.shapes("move"))
    _section(screen, "Moves", moves)


def info(registry: Registry, ruleset: Ruleset, out: TextIO) -> None:
    screen, game = console(out), ruleset.game
    print_rules(registry, game, screen)
    about = {
        "id": game.id,
        "designer": game.designer,
        "seats": game.players,
        "plugins": ", ".join(ruleset.plugins),
        "bots": ", ".join(registry.bots(ruleset)) if game.seats else "",
    }
    _section(screen, "Game", (row for row in about.items() if row[1]))
    options = ruleset.options.values()
    _section(screen, "Options", ((o.name, option_text(o.default), o.allowed, o.description) for o in options))
    presets = (
        (preset.name, preset.description, " ".join(f"{key}={option_text(v)}" for key, v in preset.values.items()))
        for preset in ruleset.presets.values()
    )
    _section(screen, "Presets", presets)
    print_moves(ruleset, screen)
    events = ((f"{ruleset.tags[s.cls]}({', '.join(s.kinds)})", _summary(s)) for s in ruleset.shapes("event"))
    _section(screen, "Events", events)
    systems = (
        ("" if index else f"{role} {getattr(subject, '__name__', '')}", system.name, f"from {system.plugin}")
        for (role, subject), systems in ruleset.channels.items()
        for index, system in enumerate(systems)
    )
    _section(screen, "Systems, in the order they run", systems)
    values = ((value.__name__, (value.__doc__ or "").partition("\n")[0]) for value in _derived_values(registry, game))
    _section(screen, "Derived values", values)
    _section(screen, "Content", ((table, ", ".join(rows)) for table, rows in ruleset.content.items()))
    _section(screen, "Changes", ((c.plugin, c.action, c.thing, c.detail) for c in changes(registry, ruleset)))
    _section(screen, "Warnings", (("warning", sentence) for sentence in clashes(registry, ruleset)))
    others = (mod for mod in registry.mods_for(game.id) if mod.id not in ruleset.mods)
    _section(screen, "Mods, which --mod ID applies", ((mod.id, mod.manifest.description) for mod in others))


def _derived_values(registry: Registry, game: Game) -> list[Function]:
    """Those that the game's packages export."""
    makers = registry.applied(registry.maker(link).id for link in registry.lineage(game.id))
    packages = (sys.modules.get(maker.package) for maker in makers)
    return [value for package in packages if package for value in vars(package).values() if hasattr(value, DERIVED)]


def _summary(shape: Shape) -> str:
    first = (inspect.getdoc(shape.cls) or "").partition("\n")[0]
    return "" if first.startswith(f"{shape.cls.__name__}(") else first  # dataclasses make one up


def _section(screen: Console, title: str, rows: Iterable[Sequence[str]]) -> None:
    grid = Table.grid(padding=(0, 2))
    for first, *rest in rows:
        grid.add_row(Text(f"  {first}", "cyan", no_wrap=True), *(Text(cell, overflow="fold") for cell in rest))
    if grid.row_count:
        screen.print(Text(title, "bold"), grid, "", sep="\n")

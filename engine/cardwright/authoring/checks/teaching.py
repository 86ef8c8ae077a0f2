"""Checking a plugin's tutorials and achievements."""

from collections.abc import Iterator

from cardwright.app.main import assemble
from cardwright.app.screens.tutorial import pointed_at
from cardwright.desktop.platform import Windowless
from cardwright.errors import CardwrightError
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.registry import Registry
from cardwright.play.achievements import achievements_of, check_stats
from cardwright.play.hosting.host import Host
from cardwright.play.tutorial import play_through, start_tutorial
from cardwright.rules.match import Match
from cardwright.table import Table


def faults_in_teaching(registry: Registry, plugin: Plugin) -> Iterator[str]:
    own = plugin.contribution
    for game in sorted({*own.tutorials, *own.achievements}) if own else ():
        mods = [] if plugin.id in registry.needed(game) else [plugin.id]
        try:
            ruleset = registry.ruleset(game, mods)
            check_stats(achievements_of(registry, ruleset), Match.start(ruleset))
            for choice in (0, -1) if own and game in own.tutorials else ():
                _play_tutorial(registry, game, mods, choice)
        except CardwrightError as error:
            yield str(error)


def _play_tutorial(registry: Registry, game: str, mods: list[str], choice: int) -> None:
    (tutorial, session), shell = start_tutorial(registry, game, mods), assemble(registry, Windowless())
    try:
        for lesson in play_through(tutorial, session, choice):
            if lesson.point and not choice:
                shell.open_match(Host(session))
                shell.tree.settle()
                pointed_at(lesson, shell.tree.root.below(Table)[0], strictly=True)
    finally:
        shell.tree.close()

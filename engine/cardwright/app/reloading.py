"""Taking up changed files in a running window, and coming back to the same screen."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from cardwright.app.fittings import Fittings
from cardwright.app.match_screen import MatchScreen
from cardwright.app.setup_screen import SetupScreen
from cardwright.app.shell import Shell
from cardwright.app.vetting import check_picture, drop_faulty
from cardwright.errors import BadFile, CardwrightError
from cardwright.loading.importing import undone_on_failure
from cardwright.loading.registry import Registry
from cardwright.loading.resources import PICTURES
from cardwright.play import saves
from cardwright.play.history import apply
from cardwright.play.session import Session
from cardwright.render.images import natural_size


def reload(shell: Shell, changed: Sequence[Path] = ()) -> None:
    """If the game that is open can't go on with the new files, this raises, and the old version stays."""
    scene, before = shell.tree.scene, (shell.registry, shell.fittings)
    library, session = shell.tree.library, scene.session if isinstance(scene, MatchScreen) else None
    game = shell.last_game if session or shell.game_without_match or isinstance(scene, SetupScreen) else ""
    with undone_on_failure():
        registry = shell.registry.refreshed()
        drop_faulty(registry)
        if game:
            in_play = session.match.ruleset.plugins if session else [shell.registry.maker(game).id]
            _require_whole(registry, in_play, changed)
        carried = session and _carry_over(session, registry)
        natural_size.cache_clear()
        try:
            shell.equip(registry, Fittings(registry))
            if carried:
                shell.open_match(carried)
            elif game:
                shell.open_game(registry.game(game).id)
            else:
                arrived = [name for name in registry.games if name not in before[0].games]
                shell.last_game = arrived[0] if arrived else shell.last_game
                shell.open_launcher()
        except BaseException:
            shell.equip(*before)
            shell.tree.use(library)
            raise
    if shell.desktop:
        shell.desktop.forget_files()
    if shell.watch:
        shell.watch.follow(registry)


def _require_whole(registry: Registry, plugins: Sequence[str], changed: Sequence[Path]) -> None:
    found = [registry.plugin(name) for name in plugins]
    drop_faulty(registry, (plugin for plugin in found if plugin.source.package))
    for plugin in found:
        if plugin.error:
            raise BadFile(plugin.error)
    for path in changed:
        if path.suffix.casefold() in PICTURES and path.exists():
            check_picture(path)


def _carry_over(session: Session, registry: Registry) -> Session:
    """Through the save codec. Cards take their values as they are dealt, so new content needs the moves replayed."""
    carried = saves.from_bytes(registry, saves.to_bytes(session))
    if _content(carried) == _content(session):
        return carried
    try:
        replayed = Session.start(registry, carried.setup)
        for entry in session.history.entries:
            apply(replayed.match, entry)
            replayed.history.add(entry, replayed.match)
    except CardwrightError:
        return carried
    if replayed.match.result and not session.match.result:
        return carried
    replayed.assisted, replayed.record_id = session.assisted, session.record_id
    return saves.from_bytes(registry, saves.to_bytes(replayed))


def _content(session: Session) -> object:
    return msgspec.to_builtins({name: dict(rows) for name, rows in session.match.ruleset.content.items()})

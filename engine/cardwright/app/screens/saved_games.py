"""Starting and continuing matches, with the questions that keep a saved one from being lost."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from cardwright.app.shell.shell import Shell
from cardwright.errors import CardwrightError, InUse
from cardwright.loading.files.reading import read_bytes
from cardwright.play.codes import read_link
from cardwright.play.daily import DAILY
from cardwright.play.hosting.host import Host
from cardwright.play.saving import saves
from cardwright.play.saving.autosave import Autosave
from cardwright.protocol.setup import MatchSetup

_OFFERED_SAVES = 4
_FILE_LIMIT = 64 * 1024 * 1024


def start_match(shell: Shell, host: Host) -> None:
    """Open a new or a loaded match, asking first if it would replace an autosave."""
    if shell.editor:
        shell.open_match(host)
        return
    game = host.ruleset.game
    autosave = shell.autosaver.next_slot(host.shelf)
    begin = partial(_go_on, shell, host, autosave)
    if not host.people or autosave.moves() == 0:
        begin()
        return
    if shell.tree.scene is None:
        shell.open_launcher()
    kind = "daily deal" if host.daily else "game"
    shell.dialogs.ask(
        "Start a new game?",
        f"You have a {kind} of {game.title} in progress ({_progress(autosave)}). A new one will replace it.",
        {"Cancel": None, "Continue that game": partial(_resume, shell, autosave), "Start new game": begin},
    )


def open_file(shell: Shell, path: Path) -> None:
    try:
        host = Host(saves.resume(shell.registry, saves.parse(read_bytes(path, _FILE_LIMIT), path.name), path.name))
    except CardwrightError as error:
        shell.dialogs.report("That can't be opened", error)
    else:
        start_match(shell, host)


def give_file(shell: Shell, host: Host) -> None:
    try:
        path = shell.platform.give_file(f"{host.setup.game}-{host.setup.seed}.json", host.to_bytes())
    except CardwrightError as error:
        shell.dialogs.report("The file could not be written", error)
        return
    if path:
        shell.dialogs.ask("Saved", f"{path}\n\nTo go on from it, drop it on this window or on a page.", {"Close": None})


def open_link(shell: Shell, link: str) -> None:
    """A deal that is in progress goes on, so that a page can be loaded again."""
    setup = read_link(shell.registry, link, shell.plugins.usual_mods)
    if not shell.registry.games[setup.game].seats:
        shell.open_game(setup.game, setup.mods)
        return
    open_deal(shell, setup)


def open_deal(shell: Shell, setup: MatchSetup) -> None:
    """If it is in progress, it goes on."""
    for autosave in (*shell.autosaver.saved(setup.game), *shell.autosaver.saved(setup.game + DAILY)):
        with suppress(CardwrightError):
            if shell.link_of(autosave.load().setup) == shell.link_of(setup):
                _resume(shell, autosave)
                return
    start_match(shell, Host.start(shell.registry, setup, opponent="expert"))


def continue_game(shell: Shell, game: str) -> None:
    saved = shell.autosaver.saved(game)
    free = [autosave for autosave in saved if shell.autosaver.is_free(autosave)][:_OFFERED_SAVES]
    if len(free) > 1:
        named = {f"Game {number}": autosave for number, autosave in enumerate(reversed(free), 1)}
        text = "\n".join(f"{name}: {_progress(autosave)}" for name, autosave in named.items())
        choices = {name: partial(_resume, shell, autosave) for name, autosave in named.items()}
        shell.dialogs.ask("Continue which game?", text, {"Cancel": None, **choices}, safe=f"Game {len(free)}")
    elif saved:
        _resume(shell, (free or saved)[0])
    else:  # another window has finished it
        shell.open_game(game)


def _resume(shell: Shell, autosave: Autosave) -> None:
    try:
        shell.autosaver.take(autosave)
        _go_on(shell, Host(autosave.load()), autosave)
    except InUse:
        choices = {"Close": None, "New game": partial(shell.open_game, autosave.game.removesuffix(DAILY))}
        shell.dialogs.ask("This game is open in another window", "Go on with it there, or start another here.", choices)
    except Exception as error:  # a damaged state may satisfy the rules, and trip up only the table
        problem = error if isinstance(error, CardwrightError) else shell.plugins.blame(error)
        earlier = autosave.last_good()
        if shell.tree.scene is None:
            shell.open_launcher()
        offer = {"Open the last good autosave": partial(_go_on, shell, Host(earlier), autosave)} if earlier else {}
        shell.dialogs.ask("This game can't be continued", str(problem), {"Close": shell.autosaver.leave, **offer})


def _go_on(shell: Shell, host: Host, autosave: Autosave) -> None:
    """Play a match in this slot, once the player knows how its rules have changed since it was saved."""

    def open_it() -> None:
        with suppress(InUse):  # another window has taken it meanwhile, so the match gets a slot of its own
            if host.people:
                shell.autosaver.take(autosave)
        shell.open_match(host)

    if not host.differences:
        open_it()
        return
    if shell.tree.scene is None:
        shell.open_launcher()
    text = "\n".join([*host.differences, "", "If you go on, a copy of the old save is kept."])
    shell.dialogs.ask("This save doesn't fit today's rules", text, {"Cancel": shell.autosaver.leave, "Go on": open_it})


def _progress(autosave: Autosave) -> str:
    if (moves := autosave.moves()) is None:
        return "its save can't be read"
    when = time.strftime("%d %B, %H:%M", time.localtime(time.time() - autosave.age))
    return f"{moves} move{'s' * (moves != 1)}, last on {when.lstrip('0')}"

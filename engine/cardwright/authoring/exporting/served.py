"""The site that a server gives its players, made once for each state of the files in it."""

import shutil
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from cardwright.authoring.exporting import cargo
from cardwright.authoring.exporting.output import write_tree
from cardwright.authoring.exporting.site import MODULES, Site
from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files import folders
from cardwright.loading.marks import digest
from cardwright.loading.registry import Registry

_KEPT_SECONDS = 30 * 24 * 3600


def folder_for(registry: Registry, games: Sequence[str], address: str) -> Path:
    """A game or a mod that needs what the browser lacks is left out."""
    cache = folders.user_cache() / "exports" / "served"

    def runs(game: str, *mods: str) -> bool:
        try:
            cargo.load(registry, [game], mods, cache, served=True).refuse_imports(MODULES, "the browser")
        except BadFile as error:
            print(f"Warning: {' with '.join((game, *mods))} can't be played on the page. {error}", file=sys.stderr)
            return False
        return True

    tops = [folders.PACKAGE, *(folders.engine_data() / part for part in ("scenes", "assets"))]
    tops += (plugin.source.folder for plugin in registry.loaded.values())
    states = (
        (str(file), f"{(now := file.stat()).st_size} {now.st_mtime_ns}") for top in tops for file in files_in(top)
    )
    folder = cache / digest((name, state.encode()) for name, state in (*states, (address, " ".join(games))))
    if not folder.is_dir():
        for old in (old for old in cache.glob("*") if old.stat().st_mtime < time.time() - _KEPT_SECONDS):
            shutil.rmtree(old, ignore_errors=True)
        games = list(filter(runs, games))
        mods = {mod.id: None for game in games for mod in registry.mods_for(game) if runs(game, mod.id)}
        files = Site(cargo.load(registry, games, list(mods), cache, served=True), address).files
        with folders.drafted(folder) as draft:
            write_tree(draft, files)
    folder.touch()
    return folder

"""Where experts' weights are kept, and which bots a ruleset has."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from cardwright.bots import greedy, random, search
from cardwright.bots.decision import Bot
from cardwright.bots.expert import Expert, casual, untrained
from cardwright.bots.judging.network import MOST_BYTES, Weights
from cardwright.errors import BadFile
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files import folders
from cardwright.loading.index import EXPERTS, PluginIndex
from cardwright.rules.wiring.ruleset import Ruleset


def bots_for(index: PluginIndex, ruleset: Ruleset, expert: Bot | None = None) -> dict[str, Bot]:
    """Later plugins win, and within one its weights win over its `expert`, which they were kept for beating."""
    own: dict[str, Bot] = {"random": random, "greedy": greedy, "search": search, "casual": search, "expert": untrained}
    added: dict[str, Bot | None] = {}
    for contribution, game in index.layers(ruleset):
        added |= contribution.bots.get(game, {})
        for path in _files(index, index.loaded[contribution.plugin], game):
            added["expert"] = _expert_in(path) or added.get("expert")
    added["expert"] = expert or _expert_in(users_file(ruleset)) or added.get("expert")
    own["casual"] = casual(added["expert"] or untrained)
    return {name: chosen for name, bot in (own | added).items() if (chosen := bot or own.get(name))}


def home_for(index: PluginIndex, ruleset: Ruleset) -> Path:
    """Where training is kept: in the user's own plugin that makes these rules, if one does."""
    last = index.loaded[ruleset.plugins[-1]]
    makes_them = {*index.with_requirements([last.id]), *index.needed(ruleset.game.id)} >= {*ruleset.mods}
    if makes_them and is_users(last) and last.source.shown == last.source.folder:
        return last.source.folder / EXPERTS / f"{ruleset.game.id}.json"
    return users_file(ruleset)


def users_file(ruleset: Ruleset) -> Path:
    mods = hashlib.sha256(repr(ruleset.mods).encode()).hexdigest()[:8]
    return folders.user_data() / EXPERTS / f"{ruleset.game.id}{f'-{mods}' * bool(ruleset.mods)}.json"


def is_users(plugin: Plugin) -> bool:
    return not (plugin.is_example or plugin.source.package)


def read_weights(path: Path) -> Weights:
    try:
        with path.open("rb") as file:
            return Weights.from_bytes(file.read(MOST_BYTES + 1), path)
    except OSError as error:
        raise BadFile(f"{path} can't be read: {error.strerror}.") from None


def _files(index: PluginIndex, plugin: Plugin, game: str) -> Iterator[Path]:
    yield plugin.source.folder / EXPERTS / f"{game}.json"
    if index.maker(game) is plugin:
        yield folders.user_data() / EXPERTS / f"{game}.json"


def _expert_in(path: Path) -> Expert | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _expert(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)
def _expert(path: Path, *stamp: int) -> Expert:
    return Expert(lambda: read_weights(path))

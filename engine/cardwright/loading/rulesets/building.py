"""Building a ruleset from a game's plugins and its mods."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cardwright.errors import BadCall, BadFile, as_id, suggest
from cardwright.kit import VALUES
from cardwright.loading.files.resources import ENGINE
from cardwright.loading.index import PluginIndex
from cardwright.loading.rulesets.content import ContentLoader
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import Wiring


def build_ruleset(index: PluginIndex, game: str, mods: frozenset[str]) -> Ruleset:
    """Among the `mods` may be tweaks, which change one field of a content row: `cards.wolf.cost=3`."""
    tweaks = tuple(sorted(mod for mod in mods if "=" in mod))
    needed, mods = index.needed(game), mods.difference(tweaks)
    available = [plugin.id for plugin in index.mods_for(game)] if mods else []
    for mod in sorted(mods):
        index.refuse_failed(mod)
        if mod not in index.loaded:
            raise BadCall(f"There is no mod '{mod}'. {suggest(mod, available)}")
        # A save names the libraries that its mods require, too.
        if mod not in (*available, *index.with_requirements([*needed, *(mods & set(available))])):
            raise BadCall(f"The mod {mod} doesn't change {game}. Leave it out.")
    extra = tuple(name for name in index.with_requirements(mods) if name not in needed)
    base = index.needed(index.lineage(game)[0])
    # A variant comes before the mods, but for those that it asks to follow.
    early = (mod for name in needed if name not in base for mod in index.loaded[name].manifest.after if mod in extra)
    plugins = tuple(dict.fromkeys([*base, *index.with_requirements(early), *needed, *extra]))
    for name in plugins:
        for rival in sorted(set(index.loaded[name].manifest.conflicts) & set(plugins)):
            raise BadCall(f"The mods {name} and {rival} conflict. Use only one of them.")
    absent = {name: set(index.loaded[name].manifest.after) - set(plugins[:n]) for n, name in enumerate(plugins)}
    layers = (c.wirings[link] for c, link in index.layers_of(game, plugins) if link in c.wirings)
    wirings = [_without_options_of(absent[wiring.plugin], wiring) for wiring in layers]
    tags: dict[type, str] = {cls: f"{ENGINE}.{cls.__name__}" for cls in VALUES}
    for contribution in index.applied(plugins):
        foreign = {cls for cls, games in contribution.only_for.items() if games.isdisjoint(index.lineage(game))}
        tags = tags | {cls: tag for cls, tag in contribution.tags.items() if cls not in tags and cls not in foreign}
    loader = ContentLoader(index.resources_with(plugins), {name for name in plugins if absent[name]})
    changers = tuple(dict.fromkeys(wiring.plugin for wiring in wirings if wiring.plugin not in base))
    try:
        ruleset = Ruleset.build(index.games[game], wirings, tags, partial(loader.load, wirings, tweaks))
    except BadFile as error:  # a row that a mod removes may be missed in a file of the game's
        told = str(error)
        if told.startswith(tweaks):
            raise BadCall(told) from None
        if not changers or any(index.loaded[name].is_named_in(told) or f"plugin {name} " in told for name in changers):
            raise
        raise BadFile(f"The mod {' or '.join(changers)} changes something that the game needs. {told}") from None
    edits = [edit for edit in loader.edits if edit.plugin in changers]
    return replace(ruleset, plugins=plugins, mods=(*extra, *tweaks), changers=changers, edits=tuple(edits))


def _without_options_of(plugins: set[str], wiring: Wiring) -> Wiring:
    def kept(values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if as_id(name).partition(".")[0] not in plugins}

    presets = [replace(preset, values=kept(preset.values)) for preset in wiring.presets]
    return replace(wiring, defaults=kept(wiring.defaults), presets=presets)

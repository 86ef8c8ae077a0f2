"""Checking that a mod's manifest says all that it relies on, and asks for an order that can be had."""

from collections.abc import Iterator

from cardwright.app.plugins.validation import drop_faulty
from cardwright.desktop.pictures.images import check_image
from cardwright.errors import CardwrightError
from cardwright.loading.discovery.plugins import Plugin, loaded_before
from cardwright.loading.hooks.importing import mods_set_aside
from cardwright.loading.hooks.runner import contribute
from cardwright.loading.registry import Registry


def faults_in_dependencies(registry: Registry, plugin: Plugin) -> Iterator[str]:
    for name in plugin.manifest.after:
        if plugin.id in loaded_before(name, registry.loaded):
            why = "a plugin can't follow itself" if name == plugin.id else f"{name} must itself come after {plugin.id}"
            yield f"{plugin.manifest_path}: after names {name}, but {why}. Remove one link."
    if not plugin.source.package and (error := _error_alone(registry, plugin)):
        yield (
            f"{plugin.id} works only while another mod happens to be there, or to load first. Name that mod under "
            f"requires in {plugin.manifest_path}. Without it: {error}"
        )


def _error_alone(registry: Registry, plugin: Plugin) -> str:
    """Load it as early as its manifest allows, with no mods but those that it requires or changes."""
    own = plugin.contribution
    assert own
    games = (link for game in (*own.games, *own.touched_games) for link in registry.lineage(game))
    kept = registry.with_requirements([plugin.id, *own.restyled, *(registry.maker(game).id for game in games)])
    with mods_set_aside():
        try:
            for name in registry.with_requirements([plugin.id, *(set(plugin.manifest.after) & set(kept))]):
                contribute(registry.loaded[name], trusted=True)
        except CardwrightError as error:
            return str(error)
        alone = Registry(p.source for p in registry.loaded.values() if p.id in kept or p.source.package)
        drop_faulty(alone, check_image, [alone.plugin(plugin.id)])
        return alone.plugin(plugin.id).error

"""Whose fault it is when a screen fails."""

import sys
from collections.abc import Collection

from cardwright.errors import BadFile, CardwrightError, PluginFault, fault
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.registry import Registry


def blame(error: BaseException, registry: Registry, in_use: Collection[str]) -> CardwrightError:
    """`in_use` are the plugins behind the screen. A mod's data can trip a game's script, and then the mod is named."""
    if isinstance(error, PluginFault):
        return error
    frames, ours = fault("", error).frames, error if isinstance(error, CardwrightError) else None
    scripts, files = named_in(frames, registry), named_in(str(error), registry)
    mods = [plugin for plugin in registry.loaded.values() if plugin.id in in_use and _changes_another(plugin)]
    if script := next((plugin for plugin in reversed(scripts) if plugin in mods), None):
        return fault(f"A script of the plugin {script.id}", error)
    if ours and (mod := next((plugin for plugin in files if plugin in mods), None)):
        return PluginFault(f"The mod {mod.id} has a fault. {mod.as_the_user_knows_it(str(ours))}")
    if not (scripts or ours):
        sys.excepthook(type(error), error, error.__traceback__)
    on_this_screen = all(plugin.id in in_use for plugin in (*scripts, *files))
    if mods and on_this_screen and (not ours or (isinstance(ours, BadFile) and (frames or ".toml" in str(ours)))):
        likely = [mod for mod in mods if _changes_scenes(mod)] or mods
        cause = ours or fault("The screen", error)
        names = " or ".join(mod.id for mod in likely)
        return PluginFault(f"The mod {names} changes this screen, which has failed. Try it without.\n\n{cause}", frames)
    if ours and not frames:
        return ours
    return fault(f"A script of the plugin {scripts[-1].id}" if scripts else "Cardwright", error)


def named_in(text: str, registry: Registry) -> list[Plugin]:
    """The plugins that hold a file whose path is in the text, in load order."""
    return [plugin for plugin in registry.loaded.values() if plugin.is_named_in(text)]


def _changes_another(plugin: Plugin) -> bool:
    own = plugin.contribution
    return bool(own and (own.restyled or own.touched_games - {g.id for g in own.games.values() if not g.extends}))


def _changes_scenes(plugin: Plugin) -> bool:
    own = plugin.contribution
    assert own
    replaces_one = any(target.casefold().endswith((".toml", "scenes")) for target, _ in own.replacements)
    return bool(own.patches or own.swapped_classes or own.tables or replaces_one)

"""What a manifest contributes without code. It goes through the same registrars as a hook would."""

from pathlib import Path

from cardwright.errors import BadFile, as_id
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.manifest import Manifest
from cardwright.loading.files.converting import convert
from cardwright.loading.files.resources import in_plugin, key_of
from cardwright.loading.hooks.registrars import Games, Scenes, Systems
from cardwright.protocol.game import Game
from cardwright.protocol.options import Preset


def declare(manifest: Manifest, path: Path, into: Contribution) -> None:
    for name, variant in manifest.variants.items():
        if as_id(name) in into.games:
            raise BadFile(f"{path}: variants.{name} has the id of another of this plugin's games. Rename it.")
        Games(into).add(Game(as_id(name), **vars(variant)))
    for game, defaults in manifest.options.items():
        into.wiring(game).defaults.update(defaults)
    for game, presets in manifest.presets.items():
        for name, table in presets.items():
            values = dict(table)
            description = convert(values.pop("description", ""), str, path, f"presets.{game}.{name}.description")
            Systems(into).of(game).preset(Preset(as_id(name), description, values))
    for game in (*manifest.options, *manifest.presets):
        into.wiring(game).manifest = str(path)
    for game, tables in manifest.content.items():
        for content_table, file in tables.items():
            Systems(into).of(game).content(as_id(content_table), file)
    for game, scene in manifest.tables.items():
        Scenes(into).table(game, scene)
    for files, declared in ((into.tutorials, manifest.tutorials), (into.achievements, manifest.achievements)):
        files |= {as_id(game): in_plugin(into.plugin, file) for game, file in declared.items()}
    for key, register in (("patches", Scenes(into).patch), ("replace", Scenes(into).replace)):
        for target, own in getattr(manifest, key).items():
            try:
                key_of(target)
            except BadFile as error:
                raise BadFile(f"{path}: in [{key}], {error}") from None
            register(target, own)

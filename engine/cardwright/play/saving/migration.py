"""Bringing what a save holds of one plugin up to that plugin's present `data_version`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from cardwright.errors import fault
from cardwright.loading.contribution import Migration
from cardwright.loading.discovery.plugins import Plugin
from cardwright.play.saving.save_data import SaveData
from cardwright.rules.codec import StateData, Tagged
from cardwright.rules.state import Identity
from cardwright.rules.wiring.ruleset import ENGINE_TAGS


def migrate(save: SaveData, plugin: Plugin) -> None:
    """One version at a time: the manifest's renames, and then the plugin's own functions."""
    own, renames = plugin.contribution, plugin.manifest.migrate
    assert own
    versions = {*map(int, renames), *own.migrations, *own.option_migrations}
    for version in sorted(version for version in versions if version >= save.plugins[plugin.id]):
        if renamed := renames.get(str(version)):
            _rename_options(save, plugin.id, renamed.options)
            _rename_rows(save, renamed.rows)
        try:
            if change := own.option_migrations.get(version):
                save.options = dict(change(options := dict(save.options)) or options)
            if migration := own.migrations.get(version):
                _map_values(save, partial(_migrated, f"{plugin.id}.", migration))
        except Exception as error:
            raise fault(f"A migration of the plugin {plugin.id}", error) from None


def _migrated(prefix: str, migration: Migration, tag: str, fields: dict[str, Any]) -> Tagged:
    if not tag.startswith(prefix):
        return tag, fields
    name, changed = migration(tag.removeprefix(prefix), dict(fields)) or (tag.removeprefix(prefix), fields)
    return (prefix + name if name and "." not in name else name), changed


def _rename_options(save: SaveData, plugin: str, names: Mapping[str, str]) -> None:
    """An option that a mod adds to a game is saved under the mod's id, which the manifest may leave out."""
    prefix = f"{plugin}."
    own = {prefix + old.removeprefix(prefix): prefix + new.removeprefix(prefix) for old, new in names.items()}
    save.options = {names.get(name) or own.get(name) or name: value for name, value in save.options.items()}


def _rename_rows(save: SaveData, ids: Mapping[str, str]) -> None:
    """A row's id may be a card's name, a word of a move, an option's value, or any text in a plugin's value."""

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: renamed(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [*map(renamed, value)]
        return ids.get(value, value) if isinstance(value, str) else value

    def renamed_value(tag: str, fields: dict[str, Any]) -> Tagged:
        if tag == ENGINE_TAGS[Identity]:
            return tag, fields | {"name": renamed(fields.get("name"))}
        return tag, fields if tag in ENGINE_TAGS.values() else renamed(fields)

    def renamed_move(text: str) -> str:
        verb, *words = text.split(" ")
        return " ".join([verb, *renamed(words)])

    _map_values(save, renamed_value)
    save.moves = [(seat, renamed_move(text)) for seat, text in save.moves]
    save.proof = tuple(map(renamed_move, save.proof))
    save.options, save.deck, save.rows = renamed(save.options), renamed(save.deck), renamed(save.rows)


def _map_values(save: SaveData, change: Callable[[str, dict[str, Any]], Tagged]) -> None:
    states: list[StateData] = [save.opening, save.state, *(save.since[1:] if save.since else ())]
    for state in states:
        for entity, row in state.entities.items():
            values = [change(tag, fields) for tag, fields in row.items()]
            state.entities[entity] = {tag: fields for tag, fields in values if tag}
        for frame in (*state.queue, *state.sealed):
            frame.event = change(*frame.event)
            frame.causes = [(change(*cause), mover) for cause, mover in frame.causes]

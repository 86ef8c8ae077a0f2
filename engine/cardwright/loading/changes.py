"""Who changed what in a ruleset, and where two mods change the same thing."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from cardwright.errors import as_id
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.plugins import loaded_before
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.resources import PREFIX, key_of
from cardwright.loading.registry import Registry
from cardwright.protocol.options import option_text
from cardwright.rules.wiring.ruleset import Ruleset


class Change(NamedTuple):
    plugin: str
    action: str
    thing: str
    detail: str = ""


def changes(registry: Registry, ruleset: Ruleset) -> list[Change]:
    """What the mods, and a variant, do to the game that they build on."""
    base = registry.with_requirements([registry.maker(registry.lineage(ruleset.game.id)[0]).id])
    found: list[Change] = []
    for contribution in registry.applied(name for name in ruleset.plugins if name not in base):
        games = registry.lineage(ruleset.game.id)
        parts = [part for game in games for part in _to_rules(contribution, game)]
        for edit in (edit for edit in ruleset.edits if edit.plugin == contribution.plugin):
            parts += _to_table(f"{edit.table}.{as_id(edit.key)}", None if edit.removes else dict.fromkeys(edit.fields))
        for (role, _), systems in ruleset.channels.items():
            own = [s for s in systems if s.plugin == contribution.plugin and s.name.startswith(f"{s.plugin}.")]
            named = role in ("stat", "fact", "card_fact", "define")  # the last of one name wins
            parts += [
                ("sets", f"the {s.name.partition('.')[2]} {role}") if named else ("adds", f"the system {s.name}")
                for s in own
            ]
        parts += [("adds", f"the {cls.__cardwright__.role} {tag}") for cls, tag in contribution.tags.items()]  # type: ignore[attr-defined]
        parts += _to_looks(registry, contribution)
        found += [Change(contribution.plugin, *part) for part in dict.fromkeys(parts)]
    return found


def clashes(registry: Registry, ruleset: Ruleset) -> list[str]:
    """A sentence for each pair of mods that change one thing. A mod may change what one that it follows did."""
    things: dict[str, list[str]] = {}
    for change in changes(registry, ruleset) if len(ruleset.mods) > 1 else ():
        things.setdefault(change.plugin, []).append(change.thing)
    sentences = []
    for first, second in combinations(things, 2):
        shared = _overlap(things[first], things[second])
        if shared and first not in loaded_before(second, registry.loaded):
            more = f" and {len(shared) - 3} more" if len(shared) > 3 else ""
            sentences.append(f"The mods {first} and {second} both change {', '.join(shared[:3])}{more}; {second} wins.")
    return sentences


def _overlap(first: list[str], second: list[str]) -> list[str]:
    """The things in both, and those of which the other changes the whole: a row holds its fields."""

    def within(things: list[str], others: set[str]) -> Iterator[str]:
        return (thing for thing in things if thing in others or thing.rpartition(".")[0] in others)

    return list(dict.fromkeys([*within(first, set(second)), *within(second, set(first))]))


def _to_rules(contribution: Contribution, game: str) -> Iterator[tuple[str, ...]]:
    for name, bot in contribution.bots.get(game, {}).items():
        yield "sets" if bot else "removes", f"the bot {name}"
    if game in contribution.tables:
        yield "replaces", "the table", contribution.tables[game]
    if (wiring := contribution.wirings.get(game)) is None:
        return
    yield from (("sets", f"the option {as_id(name)}", option_text(value)) for name, value in wiring.defaults.items())
    yield from (("adds", f"the option {option.name}") for option in wiring.options)
    yield from (("replaces", f"the option {option.name}") for option in wiring.new_ranges)
    yield from (("removes", f"the option {name}") for name in wiring.fixed)
    yield from (("sets", f"the preset {preset.name}") for preset in wiring.presets)
    yield from ((action, f"the system {name}") for action, name in wiring.overrides)
    yield from (("removes", f"the move {move.__name__}") for move in wiring.withdrawn)


def _to_looks(registry: Registry, contribution: Contribution) -> Iterator[tuple[str, ...]]:
    yield from (("replaces", f"the node type or script {name}") for name in contribution.swapped_classes)
    for target, own in contribution.replacements:
        name, path = PREFIX + "/".join(key_of(target)), registry.resources.locate(own)
        inside = (f"{name}/{file.relative_to(path).as_posix().casefold()}" for file in files_in(path))
        yield from (("replaces", thing) for thing in (inside if path.is_dir() else [name]))
    for target, own in contribution.patches:
        name, patch = PREFIX + "/".join(key_of(target)), read_toml(registry.resources.path(own))
        for section, table in patch.items():
            if section in ("node", "style") and isinstance(table, dict):
                for node, fields in table.items():
                    yield from _to_table(f"{name}: {node.rpartition('/')[2].lstrip('%')}", fields)
            else:
                yield from _to_table(f"{name}: {section}", table)


def _to_table(name: str, fields: Any) -> Iterator[tuple[str, ...]]:
    if not isinstance(fields, dict) or fields.get("remove"):
        yield "removes", name
    else:
        yield from (("sets", f"{name}.{field}") for field in fields)

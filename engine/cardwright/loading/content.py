"""Content tables: TOML rows keyed by id, which later plugins merge into."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from cardwright.errors import BadFile, as_id, suggest
from cardwright.loading.files import convert, merged, read_toml
from cardwright.loading.resources import Resources, in_plugin
from cardwright.rules.systems import Wiring


def load_content(wirings: Iterable[Wiring], resources: Resources) -> dict[str, Mapping[str, Any]]:
    row_types: dict[str, type] = {}
    raw: dict[str, dict[str, dict[str, Any]]] = {}
    tables: dict[str, dict[str, Any]] = {}
    for wiring in wirings:
        for file in wiring.content:
            if file.row:
                row_types.setdefault(file.table, file.row)
            elif file.table not in row_types:
                raise BadFile(
                    f"The plugin {wiring.plugin} adds to the unknown content table '{file.table}'. "
                    f"{suggest(file.table, row_types)}"
                )
            path = resources.path(in_plugin(wiring.plugin, file.path))
            fields, rows = raw.setdefault(file.table, {}), tables.setdefault(file.table, {})
            spellings = {as_id(key): key for key in rows}
            for typed, patch in read_toml(path).items():
                key = spellings.setdefault(as_id(typed), typed)
                patch = convert(patch, dict[str, Any], path, typed)
                if not convert(patch.pop("remove", False), bool, path, f"{typed}.remove"):
                    fields[key] = merged(fields.get(key, {}), patch)
                    rows[key] = convert(fields[key], row_types[file.table], path, typed)
                elif key in rows:
                    del fields[key], rows[key]
                else:
                    raise BadFile(f"{path}: there is no row '{typed}' to remove. {suggest(typed, rows)}")
    return {name: MappingProxyType(rows) for name, rows in tables.items()}

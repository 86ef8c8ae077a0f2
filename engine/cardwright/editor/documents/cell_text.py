"""A value as one would type it: the way back from `read_cell`."""

from contextlib import suppress
from typing import Any

from cardwright.editor.files.toml_text import spelt
from cardwright.loading.rulesets.cells import read_cell, text_reader
from cardwright.rules.wiring.ruleset import Ruleset

_LEADS = {"target": "to ", "when": "if ", "where": "with ", "otherwise": "else ", "every": "every ", "until": "until "}
_ORDER = ("on", "of", "behaviour", "test", "amount", "status", "resource", "card", "target")


def as_cell(value: Any, hint: Any, ruleset: Ruleset | None = None) -> str:
    """In plain words where those read back as the same value, and else as TOML."""
    if isinstance(value, str) or value is None:
        return value or ""
    value = list(value) if isinstance(value, tuple) else value
    if not isinstance(value, list | dict):
        return f"{value:g}" if isinstance(value, float) and float(f"{value:g}") == value else spelt(value)
    with suppress(ValueError, TypeError):
        if (reader := text_reader(hint)) is None:
            items = (f"{count} {name}" for name, count in value.items()) if isinstance(value, dict) else value
            if read_cell(text := ", ".join(as_cell(item, Any) for item in items), hint) == value:
                return text
        elif ruleset and reader(text := _in_words(value), ruleset) == (value if isinstance(value, list) else [value]):
            return text
    return spelt(value) if value else ""


def _in_words(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_in_words, value))
    if not isinstance(value, dict):
        return str(value).replace("_", " ")
    keys = sorted(value.keys() - {"effects"}, key=lambda key: ([*_ORDER, key].index(key), key))
    head = " ".join("per stack" if key == "per_stack" else _LEADS.get(key, "") + _in_words(value[key]) for key in keys)
    return f"{head}: {_in_words(value['effects'])}" if "effects" in value else head

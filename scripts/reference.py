"""Write the API reference, docs/api/, from the docstrings. Run it after changing anything public."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pdoc import doc_ast

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "docs" / "api"
PINNED = (ROOT / "tests" / "public_api.txt").read_text("utf-8").splitlines()
MODULES = {
    "cardwright": "Games, rules, matches and views",
    "cardwright.kit": "Playing cards, zones, turns and scores",
    "cardwright.kit.solitaire": "Building on piles and columns",
    "cardwright.kit.tricks": "Following suit, trumps and tricks",
    "cardwright.kit.melds": "Sets and runs",
    "cardwright.kit.effects": "Cards as data, combatants and creatures",
    "cardwright.bots": "The bots that play any game",
    "cardwright.lab": "Batches of matches and learning environments",
    "cardwright.scene": "Nodes, drawing, input and tweens",
    "cardwright.table": "The nodes that show a match",
    "cardwright.testing": "Tools for a game's tests",
}
_CALLED_BY_THE_ENGINE = {"check", "component", "from_text", "log_line", "words"}
_NOTE = "<!-- Written by scripts/reference.py. Change the docstrings, not this file. -->"


class Entry(NamedTuple):
    name: str
    signature: str
    text: str
    members: tuple["Entry", ...] = ()


def entries(module: str) -> Iterator[Entry]:
    """What a module exports, with those members of each class that tests/public_api.txt pins."""
    loaded = __import__(module, fromlist=["__all__"])
    for name in loaded.__all__:
        value = getattr(loaded, name)
        if inspect.isclass(value) and value.__module__.startswith("cardwright"):
            pinned = {found[1] for line in PINNED if (found := re.match(rf"{module}\.{name}\.(\w+)", line))}
            members = _members(value, pinned - _CALLED_BY_THE_ENGINE)
            yield Entry(name, _class_signature(name, value), ast.get_docstring(_definition(value)) or "", members)
        elif inspect.isfunction(function := inspect.unwrap(value)):
            yield Entry(name, _signature(name, doc_ast.parse(function)), inspect.getdoc(function) or "")
        else:  # a constant's docstring stands under its assignment, in whichever module has that
            holders = (each for key, each in sorted(sys.modules.items()) if key.startswith("cardwright."))
            texts = (doc_ast.walk_tree(m).var_docstrings.get(name) for m in holders if vars(m).get(name) is value)
            yield Entry(name, name, next(filter(None, texts), ""))


def page(module: str) -> str:
    lines = [_NOTE, "", f"# {module}", "", f"{MODULES[module]}. [All modules](README.md).", ""]
    for entry in entries(module):
        lines += [f"## {entry.name}", "", "```python", entry.signature, "```", "", entry.text, ""]
        for member in entry.members:
            lines += [f"- `{member.signature}`  ", f"  {' '.join(member.text.split())}"]
        lines += [""] * bool(entry.members)
    return "\n".join(lines)


def pages() -> dict[str, str]:
    rows = [f"| [{module}]({module}.md) | {about} |" for module, about in MODULES.items()]
    index = [_NOTE, "", "# API reference", "", "| Module | Holds |", "|---|---|", *rows, ""]
    return {"README.md": "\n".join(index)} | {f"{module}.md": page(module) for module in MODULES}


def _definition(kind: type) -> ast.ClassDef:
    module = doc_ast.parse(sys.modules[kind.__module__])
    return next(part for part in module.body if isinstance(part, ast.ClassDef) and part.name == kind.__name__)


def _is_public(kind: type) -> bool:
    return any(getattr(sys.modules.get(module), kind.__name__, None) is kind for module in MODULES)


def _members(kind: type, names: set[str]) -> tuple[Entry, ...]:
    """One that only overrides a public base's, and says nothing new, is left to that base."""
    found: dict[str, Entry] = {}
    bases = [base for base in kind.__mro__ if base.__module__.startswith("cardwright")]
    for base in reversed(bases):
        for part, following in pairwise([*_definition(base).body, None]):
            if isinstance(part, ast.FunctionDef):
                name, text = part.name, ast.get_docstring(part) or ""
            elif isinstance(part, ast.AnnAssign | ast.Assign):
                name = ast.unparse(part.target if isinstance(part, ast.AnnAssign) else part.targets[0])
                text = str(following.value.value) if isinstance(following, ast.Expr) else ""  # type: ignore[attr-defined]
            else:
                continue
            if name in names and (text or name not in found):
                inherited = base is not kind and _is_public(base)
                found[name] = Entry(name, "" if inherited else _signature(name, part), text)
    return tuple(entry for entry in found.values() if entry.signature)


def _signature(name: str, node: ast.AST) -> str:
    """As the source has it, which keeps names such as `Card`, and is the same under every Python."""
    if isinstance(node, ast.AnnAssign):
        is_prop = isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "prop"
        default = f" = {ast.unparse(node.value.args[0])}" if is_prop else ""  # type: ignore[union-attr]
        return f"{name}: {ast.unparse(node.annotation)}{default}"
    if not isinstance(node, ast.FunctionDef):
        return name
    returns = ast.unparse(node.returns) if node.returns else "None"
    if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
        return f"{name}: {returns}"
    return f"{name}({re.sub(r'^(self|cls)(, /)?(, )?', '', ast.unparse(node.args))}) -> {returns}"


def _class_signature(name: str, kind: type) -> str:
    node = _definition(kind)
    bases = next((base.__name__ for base in kind.__mro__[1:] if _is_public(base)), "")
    fields = [part for part in node.body if isinstance(part, ast.AnnAssign)]
    is_record = hasattr(kind, "__dataclass_fields__") or hasattr(kind, "_fields")
    shown = [f"    {ast.unparse(part)}" for part in fields if is_record and not ast.unparse(part).startswith("_")]
    return "\n".join([f"class {name}" + f"({bases})" * bool(bases) + ":" * bool(shown), *shown])


def undocumented() -> list[str]:
    found = [(module, entry) for module in MODULES for entry in entries(module)]
    named = [(f"{module}.{e.name}", e) for module, e in found]
    named += [(f"{module}.{e.name}.{member.name}", member) for module, e in found for member in e.members]
    return [name for name, entry in named if not entry.text]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages().items():
        (FOLDER / file).write_text(text, "utf-8")
    if missing := undocumented():
        sys.exit(f"These have no docstring: {' '.join(missing)}")

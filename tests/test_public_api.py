"""The public API, pinned. Lines may be added to public_api.txt; to lose or narrow one breaks somebody's mod."""

import dataclasses
import importlib
import inspect
import os
import re

import tomli
import typer.main
from msgspec import Struct

from cardwright.cli.commands import app
from cardwright.loading.discovery.sources import installed_sources
from cardwright.loading.hooks import specs as hooks
from support import ROOT

PINNED = ROOT / "tests" / "public_api.txt"
MODULES = [
    "",
    ".bots",
    ".kit",
    ".kit.effects",
    ".kit.melds",
    ".kit.solitaire",
    ".kit.tricks",
    ".lab",
    ".scene",
    ".table",
    ".testing",
]
WHEEL = tomli.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
SHIPPED_MODS = [folder for folder in WHEEL["only-include"] if folder.startswith("mods/")]
MANUAL = " ".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", MANUAL, re.DOTALL))))
EXAMPLES = [*(ROOT / "plugins").rglob("*.py"), *(ROOT / "engine/cardwright/authoring").glob("templates/**/*.py*")]
EXAMPLES += [path for mod in SHIPPED_MODS for path in (ROOT / mod).rglob("*.py")]
IN_USE = DOCUMENTED | {name for path in EXAMPLES for name in re.findall(r"(?:\.|def )(\w+)", path.read_text("utf-8"))}


def parameters(function):
    marks = {
        inspect.Parameter.VAR_POSITIONAL: "*",
        inspect.Parameter.VAR_KEYWORD: "**",
        inspect.Parameter.KEYWORD_ONLY: ":",
    }
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return f"({', '.join(marks.get(p.kind, '') + p.name + '=' * (p.default is not p.empty) for p in listed)})"


def describe(name, value, counts):
    if not inspect.isclass(value):
        yield name + (parameters(value) if inspect.isfunction(inspect.unwrap(value)) and callable(value) else "")
        return
    yield name + (
        parameters(value if issubclass(value, Struct) else value.__init__) if dataclasses.is_dataclass(value) else ""
    )
    # A class's members are public where the manual or an example uses them.
    # Inherited ones stand under an exported base.
    for base in value.__mro__:
        if base is not value and (base in EXPORTED or not base.__module__.startswith("cardwright")):
            break
        for member, held in vars(base).items():
            is_field = member in getattr(base, "__dataclass_fields__", ())  # and so stands among the parameters
            if counts(member) and not member.startswith("_") and not is_field:
                yield f"{name}.{member}" + (parameters(held) if inspect.isfunction(held) else "")


def exports():
    for module in [*(f"cardwright{name}" for name in MODULES), *(source.package for source in installed_sources())]:
        for name in importlib.import_module(module).__all__:
            yield f"{module}.{name}", getattr(importlib.import_module(module), name)


EXPORTED = [value for _, value in exports() if inspect.isclass(value)]


def surface(counts):
    for name, value in exports():
        yield from describe(name, value, counts)
    yield from (
        f"hook {name}{parameters(hook)}" for name, hook in vars(hooks).items() if name.startswith("cardwright_")
    )
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        yield from (f"command {name} {flag}" for parameter in command.params for flag in parameter.opts)


def test_nothing_pinned_is_lost_or_changed():
    assert sorted(set(PINNED.read_text().splitlines()) - set(surface(lambda member: True))) == []


def test_all_that_is_public_is_pinned():
    lines = set(PINNED.read_text().splitlines())
    public = set(surface(IN_USE.__contains__))
    if os.environ.get("UPDATE_PUBLIC_API"):
        lines |= public
        PINNED.write_text("\n".join(sorted(lines)) + "\n")
    assert sorted(public - lines) == [], "Run with UPDATE_PUBLIC_API=1 to pin these."

"""The public API, pinned. Lines may be added to public_api.txt; to lose or narrow one breaks somebody's mod."""

import dataclasses
import importlib
import inspect
import os
import re

import typer.main
from msgspec import Struct

from cardwright.cli.commands import app
from cardwright.loading import hooks
from cardwright.loading.sources import installed_sources
from support import ROOT

PINNED = ROOT / "tests" / "public_api.txt"
MODULES = ["", ".bots", ".kit", ".kit.effects", ".lab", ".scene", ".table", ".testing"]
MANUAL = " ".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
DOCUMENTED = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]+`", MANUAL, re.DOTALL))))


def parameters(function):
    marks = {
        inspect.Parameter.VAR_POSITIONAL: "*",
        inspect.Parameter.VAR_KEYWORD: "**",
        inspect.Parameter.KEYWORD_ONLY: ":",
    }
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return f"({', '.join(marks.get(p.kind, '') + p.name + '=' * (p.default is not p.empty) for p in listed)})"


def describe(name, value):
    if not inspect.isclass(value):
        yield name + (parameters(value) if inspect.isfunction(inspect.unwrap(value)) and callable(value) else "")
        return
    yield name + (
        parameters(value if issubclass(value, Struct) else value.__init__) if dataclasses.is_dataclass(value) else ""
    )
    # A class's members are public where the manual names them. Inherited ones stand under an exported base.
    for base in value.__mro__:
        if base is not value and (base in EXPORTED or not base.__module__.startswith("cardwright")):
            break
        for member, held in vars(base).items():
            if member in DOCUMENTED and not member.startswith("_") and not dataclasses.is_dataclass(base):
                yield f"{name}.{member}" + (parameters(held) if inspect.isfunction(held) else "")


def exports():
    for module in [*(f"cardwright{name}" for name in MODULES), *(source.package for source in installed_sources())]:
        for name in importlib.import_module(module).__all__:
            yield f"{module}.{name}", getattr(importlib.import_module(module), name)


EXPORTED = [value for _, value in exports() if inspect.isclass(value)]


def surface():
    for name, value in exports():
        yield from describe(name, value)
    yield from (
        f"hook {name}{parameters(hook)}" for name, hook in vars(hooks).items() if name.startswith("cardwright_")
    )
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        yield from (f"command {name} {flag}" for parameter in command.params for flag in parameter.opts)


def test_the_public_api_is_as_pinned():
    lines = sorted(set(surface()))
    if os.environ.get("UPDATE_PUBLIC_API"):
        PINNED.write_text("\n".join(lines) + "\n")
    assert lines == PINNED.read_text().splitlines()

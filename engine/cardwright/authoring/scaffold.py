"""`cardwright new`: a mod that works at once, with a test."""

import keyword
import re
import shutil
import sys
import textwrap
from pathlib import Path
from string import Template

from cardwright.authoring.mod_files import contents
from cardwright.errors import BadCall, as_id, as_title, suggest
from cardwright.loading.discovery.manifest import id_fix
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files import folders
from cardwright.loading.files.reading import read_text
from cardwright.loading.files.resources import ENGINE, find_entry
from cardwright.loading.registry import Registry
from cardwright.rules.wiring.ruleset import Ruleset

_TEMPLATES = Path(__file__).parent / "templates"


def write_mod(registry: Registry, typed: str, base: str | None, like: str | None = None) -> Path:
    name, parent = as_id(typed), folders.own_mods()
    if fix := id_fix(name):
        raise BadCall(f"A mod's id can't be '{typed}'. {fix}")
    taken = [plugin.source.shown for plugin in registry.plugins if plugin.id == name]
    taken += [registry.maker(name).source.shown] if name in registry.games else []
    if place := next(iter(taken), None) or find_entry(parent, name):
        raise BadCall(f"The id {name} is taken, by {place}. Choose another.")
    if like is not None:
        if base is not None:
            raise BadCall("--like copies an example, and --from changes a game. Give one of them.")
        return _copy_example(registry, like, parent / name)
    words = {"id": name, "title": as_title(name)}
    if base is not None:
        words |= _about(registry, registry.ruleset(base))
    templates = _TEMPLATES / ("game" if base is None else "change")
    with folders.drafted(parent / name) as draft:  # a running launcher may be watching
        for template in templates.rglob("*.template"):
            path = Path(draft, Template(str(template.relative_to(templates).with_suffix(""))).substitute(words))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(template.read_text("utf-8")).substitute(words), "utf-8")
    return parent / name


def _copy_example(registry: Registry, like: str, target: Path) -> Path:
    examples = {plugin.id: plugin for plugin in registry.loaded.values() if not plugin.source.package}
    if (example := examples.get(as_id(like))) is None:
        hint = f"To change {as_id(like)}, use --from." if as_id(like) in registry.games else suggest(like, examples, 30)
        raise BadCall(f"--like names '{like}', which is no example. {hint}")
    with folders.drafted(target) as draft:
        for file in (file for file, left_out in contents(example).items() if not left_out):
            (copy := Path(draft, file.relative_to(example.source.folder))).parent.mkdir(parents=True, exist_ok=True)
            if file.suffix.casefold() not in (".py", ".toml", ".md"):
                shutil.copyfile(file, copy)
                continue
            text = _renamed(read_text(file), example, target.name)
            if file == example.manifest_path:
                text = re.sub(r"(?m)^id *=.*", f'id = "{target.name}"', text, count=1)
                text = re.sub(r"(?m)^name *=.*", f'name = "{as_title(target.name)}"', text, count=1)
            copy.write_text(text, "utf-8")
        if (game := registry.games.get(example.id)) and game.seats:
            (test := Path(draft, "tests", f"test_{target.name}.py")).parent.mkdir(exist_ok=True)
            test.write_text(Template((_TEMPLATES / "like.py.template").read_text("utf-8")).substitute(id=target.name))
    return target


def _renamed(text: str, example: Plugin, name: str) -> str:
    """The example's id stands in its paths and tags, and may be its game's. No two plugins can share a node type."""
    old, own = example.id, example.contribution
    assert own
    text = re.sub(rf"""(?<=res://){old}(?=/)|(?<=["']){old}(?=\.)|(?<=cardwright_mods\.){old}\b""", name, text)
    if old in own.games:
        text = re.sub(rf"""(?<=["']){old}(?=["'])|(?<=\[options\.){old}\b|(?<=\[presets\.){old}\b""", name, text)
    for kind in own.node_types:
        text = re.sub(rf"""(type ?[=(] ?["']){kind}(?=["'])""", rf"\g<1>{name.title().replace('_', '')}{kind}", text)
    return text


def _about(registry: Registry, ruleset: Ruleset) -> dict[str, str]:
    game = ruleset.game
    moves = [shape.cls for shape in ruleset.shapes("move")]
    if not game.seats or not moves:
        raise BadCall(f"{game.title} has no match whose rules a mod could change. Leave --from out for a new game.")
    by_module: dict[str, list[str]] = {}
    for move in moves:
        packages = (c.package for c in registry.applied(ruleset.plugins) if c.package in sys.modules)
        exporting = (name for name in packages if getattr(sys.modules[name], move.__name__, None) is move)
        by_module.setdefault(next(exporting, move.__module__), []).append(move.__name__)
    if any(keyword.iskeyword(part) for module in by_module for part in module.split(".")):
        raise BadCall(f"{game.id} is named like a Python keyword, so another mod can't import it. Rename it.")
    events = ", ".join(s.cls.__name__ for s in ruleset.shapes("event") if not ruleset.tags[s.cls].startswith(ENGINE))
    numbers = (option for option in ruleset.options.values() if type(option.default) is int)
    return {
        "game": game.id,
        "game_title": game.title.replace('"', "'").replace("\\", "/"),
        "plugin": registry.maker(game.id).id,
        "imports": "\n".join(f"from {module} import {', '.join(sorted(names))}" for module, names in by_module.items()),
        "moves": ", ".join(move.__name__ for move in moves) + "," * (len(moves) == 1),
        "events": textwrap.fill(f"Its events: {events or 'its moves alone'}.", 110),
        "option": next((f"{option.name} = {option.default}" for option in numbers), "option = value"),
    }

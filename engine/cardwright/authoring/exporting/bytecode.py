"""A site's Python, tried out and compiled by Pyodide itself, since no other Python's bytecode suits it."""

import json
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from cardwright.authoring.exporting import fetching
from cardwright.authoring.exporting.cargo import Cargo, imports_in, lacking
from cardwright.authoring.exporting.output import write_tree
from cardwright.errors import BadFile, CardwrightError
from cardwright.loading.files import folders
from cardwright.loading.marks import digest

_DESKTOPS = {"importlib.metadata"}  # large, and imported by code that a page never runs


def compiled(
    cargo: Cargo, files: Mapping[str, bytes], libraries: Collection[str]
) -> tuple[dict[str, bytes], bytes, bytes]:
    """The files with their bytecode; a zip of the standard library's modules that they need; and one of the rest."""
    needs, runtime, script = cargo.imports(), fetching.pyodide(), Path(__file__).with_name("in_pyodide.mjs")
    engine = (file for name, file in cargo.files.items() if name in files and name.endswith(".py"))
    likely = {module for file in engine for module, _ in imports_in(file)} - _DESKTOPS
    job = {"needed": sorted(needs), "likely": sorted(likely), "libraries": sorted(libraries)}
    mark = digest([(fetching.PYODIDE[0], script.with_suffix(".py").read_bytes())])
    (store := folders.user_cache() / "exports" / f"bytecode-{mark}").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_tree(folder / "packages", files)
        write_tree(folder, {"job.json": json.dumps(job).encode()})
        if (done := fetching.node(script, runtime, folder, store)).returncode:
            raise CardwrightError(f"Pyodide could not run under Node.\n{done.stderr[-1500:]}")
        report = json.loads((folder / "report.json").read_bytes())
        for module in report["lacking"]:
            raise lacking(module, needs[module], "the browser")
        for fault in report["faults"]:
            raise BadFile(f"This works here, and would not in the browser. {fault}")
        own = set(filter(cargo.is_plugins, cargo.files))  # whose sources stay, for tracebacks
        code = {name: data for name, data in files.items() if name in own or not name.endswith(".py")}
        for name, key in report["compiled"].items():
            if name in code:
                parent, _, file = name.rpartition("/")
                code[f"{parent}/__pycache__/{file.removesuffix('.py')}.cpython-314.pyc"] = (store / key).read_bytes()
            else:
                code[f"{name}c"] = (store / key).read_bytes()
        return code, (folder / "stdlib.zip").read_bytes(), (folder / "rest.zip").read_bytes()

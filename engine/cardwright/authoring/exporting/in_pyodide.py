"""Run by Pyodide at export: it loads the plugins as the page will, and compiles all that that took."""

import hashlib
import importlib
import importlib.util
import json
import marshal
import shutil
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

FOLDER, STORE, PACKAGES = Path("/job"), Path("/store"), Path("/lib/python3.14/site-packages")
STDLIB = "/lib/python314.zip"
JOB = json.loads((FOLDER / "job.json").read_bytes())
LIBRARIES = JOB["libraries"]
LATE = ("encodings.cp437", "encodings.utf_8_sig", "encodings.unicode_escape", "_strptime")  # imported only in use


def compiled(source: bytes, path: str) -> Path:
    """Bytecode that is never checked against its source. It is kept for later exports."""
    if not (file := STORE / hashlib.sha256(path.encode() + source).hexdigest()[:32]).exists():
        is_library = path.startswith(STDLIB) or path.split("/")[4] in LIBRARIES
        is_library |= (
            path.startswith(f"{PACKAGES}/cardwright/") and "/_data/" not in path
        )  # nobody reads their docstrings
        code = compile(source, path, "exec", dont_inherit=True, optimize=2 * is_library)
        draft = file.with_suffix(f".{hash(path) % 10**9}")
        draft.write_bytes(importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code))
        draft.replace(file)
    return file


def imports(module: str) -> bool:
    with suppress(ImportError):
        return bool(importlib.import_module(module))
    return False


def main() -> None:
    keys = {}
    shutil.copytree(FOLDER / "packages", PACKAGES, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for file in sorted(PACKAGES.rglob("*.py")):
        with suppress(SyntaxError):  # the registry says so, if the file is ever imported
            bytecode, cache = compiled(file.read_bytes(), str(file)), Path(importlib.util.cache_from_source(str(file)))
            cache.parent.mkdir(exist_ok=True)
            cache.write_bytes(bytecode.read_bytes())
            keys[file.relative_to(PACKAGES).as_posix()] = bytecode.name
    importlib.invalidate_caches()
    from cardwright.loading.registry import Registry

    faults = [plugin.error for plugin in Registry.discover().plugins if plugin.error]
    lacking = [module for module in JOB["needed"] if not module.startswith("cardwright_") and not imports(module)]
    for module in (*JOB["likely"], *LATE):
        imports(module)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    keys = {n: key for n, key in keys.items() if str(PACKAGES / n) in used or n.split("/")[0] not in LIBRARIES}
    with (
        zipfile.ZipFile(STDLIB) as whole,
        zipfile.ZipFile(FOLDER / "stdlib.zip", "w") as first,
        zipfile.ZipFile(FOLDER / "rest.zip", "w") as rest,
    ):
        for name in whole.namelist():
            if (path := f"{STDLIB}/{name}") in used:
                first.writestr(zipfile.ZipInfo(f"{name}c"), compiled(whole.read(name), path).read_bytes())
            else:
                rest.writestr(zipfile.ZipInfo(name), whole.read(name))
    (FOLDER / "report.json").write_text(json.dumps({"lacking": lacking, "faults": faults, "compiled": keys}))


if __name__ == "__main__":
    main()

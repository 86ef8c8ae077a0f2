"""Damaging real files, and the bounds within which any input must be dealt with."""

import copy
import datetime
import json
import os
import re
import signal
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from cardwright.app.plugins.validation import drop_faulty
from cardwright.desktop.pictures.images import check_image
from cardwright.errors import CardwrightError
from cardwright.loading.discovery.sources import folder_sources, installed_sources
from cardwright.loading.registry import Registry
from support import write_files

EFFORT = float(os.environ.get("TRUST_EFFORT", "1"))  # multiplies the number of examples, and the monkey's stay
MEMORY_CAP = 512 * 1024**2
CPU_CAP = 20  # seconds: a hang, on any machine
PACKAGES = {source.package: source for source in installed_sources()}

NUMBERS = [0, 1, -1, 2, 3, 7, 99, 999, 10**4, 10**6, 10**9, -(10**9), 2**63, 10**30, 0.5, -0.5, 1e-9, 1e308]
NUMBERS += [float("inf"), float("nan")]
WORDS = ["", " ", "x", "0", "a b", "é𝄞", "\0", "\n", "{", "{x}", "{0}", "%", "%X", "#", "#12345", "..", "/", "x" * 5000]
WORDS += ["res://", "res://cardwright", "res://cardwright/assets", "res://cardwright/assets/logo.svg", "plugin.toml"]
WORDS += ["res://cardwright/scenes/theme.toml", "res://cardwright/scenes/button.toml", "scoundrel", "cardwright"]
WORDS += ["res://cardwright/assets/sounds/win.wav", "²", "1-2", "*"]
SHAPES = [True, False, [], {}, [[]], [{}], [0], [0, 0], [-1, -1], [1, 2, 3, 4], ["x"], [""], {"x": 1}, {"": ""}]
JUNK = [*NUMBERS, *WORDS, *SHAPES, datetime.date(2024, 1, 2)]


def examples(count):
    """Run a test that takes `data` on this many examples, the same ones each time."""
    return lambda test: settings(
        max_examples=max(1, round(count * EFFORT)),
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # an example is a few edits to a real file, so there is little to shrink
        suppress_health_check=list(HealthCheck),
    )(given(data=st.data())(test))


def pick(data, choices):
    return data.draw(st.sampled_from(list(choices)))


def places(value, path=()):
    yield path, value
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        yield from places(part, (*path, key))


def like(value):
    """Values of the same type, which get past the first checks."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [*NUMBERS, value + 1, value - 1, -value]
    if isinstance(value, str):
        return [*WORDS, value.upper(), value[:-1], f" {value} "]
    if isinstance(value, list | tuple):
        filled = [[number] * len(value) for number in NUMBERS if value and isinstance(value[0], int | float)]
        return [[], list(value[:1]), list(value[::-1]), list(value) * 2, list(value) * 300, *filled]
    return [{}]


def mutated(data, original, junk=JUNK):
    """Parsed data with a value or two changed, moved, dropped or renamed."""
    tree = copy.deepcopy(original)
    for _ in range(pick(data, (1, 1, 1, 2, 3))):
        found = list(places(tree))[1:]
        if not found:
            break
        path, old = found[data.draw(st.integers(0, len(found) - 1))]
        parent, key = tree, path[-1]
        for step in path[:-1]:
            parent = parent[step]
        edit = pick(data, ("like", "like", "like", "kin", "kin", "junk", "drop", "rename"))
        if edit == "drop" or (edit == "rename" and isinstance(parent, list)):
            del parent[key]
        elif edit == "rename":
            names = [step for other, _ in found for step in other[-1:] if isinstance(step, str)]
            parent[pick(data, pick(data, (WORDS, names)))] = parent.pop(key)
        else:
            kin = [value for other, value in found if other[-1] == key and type(value) is type(old)]
            parent[key] = copy.deepcopy(pick(data, {"like": like(old), "kin": kin, "junk": junk}[edit]))
    return tree


def scrambled(data, content):
    """Bytes with a stretch cut, repeated or overwritten."""
    start = data.draw(st.integers(0, len(content)))
    end = start + pick(data, (0, 1, 1, 2, 4, 40, len(content)))
    noise = st.one_of(st.binary(max_size=4), st.sampled_from([b"\xff" * 4, b"\0" * 4, b"[" * 3000, b"9" * 5000, b'"']))
    return content[:start] + data.draw(noise | st.just(content[start:end] * 2)) + content[end:]


def toml(table):
    def text(value):
        if isinstance(value, dict):
            return f"{{ {', '.join(f'{text(key)} = {text(part)}' for key, part in value.items())} }}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(text, value))}]"
        return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)

    return "".join(f"{text(key)} = {text(value)}\n" for key, value in table.items()).encode()


def registry_of(home, game, files):
    """One bundled game and one mod, as the window would load them."""
    write_files(home / "mods" / "trial", files)
    registry = Registry([PACKAGES[game], *folder_sources([home / "mods"])])
    drop_faulty(registry, check_image)
    return registry


def assert_is_ours(message):
    """A sentence, and not a Python exception in a wrapper."""
    assert not re.search(r"\b[A-Z]\w+(Error|Exception|Iteration)\b", message), message
    assert len(message.split()) >= 4, message


class _TooSlow(BaseException):
    """Not an Exception, which the product would catch and report."""


@contextmanager
def _capped():
    if sys.platform == "win32":  # which has neither cap
        yield
        return
    import resource

    def give_up(*_):
        raise _TooSlow

    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGVTALRM, give_up)
    if (usage := Path("/proc/self/statm")).exists():
        in_use = int(usage.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + MEMORY_CAP, limits[1]))
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_CAP)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


@contextmanager
def bounded():
    """Gives a fresh user folder. The block must end, or raise one of our errors, within the caps."""
    try:
        with _capped(), tempfile.TemporaryDirectory() as home, patch.dict(os.environ, CARDWRIGHT_HOME=home):
            yield Path(home)
    except CardwrightError as error:
        assert_is_ours(str(error))
    except _TooSlow as error:
        raise AssertionError(f"This input took more than {CPU_CAP} seconds.") from error

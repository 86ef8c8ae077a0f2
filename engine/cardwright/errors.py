"""The errors that users see, and the helpers that word them."""

import re
import sys
import sysconfig
import traceback
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

_NOT_PLUGIN_CODE = (Path(__file__).parent, Path(sysconfig.get_paths()["stdlib"]))
_CALLING_LIBRARIES = {"pluggy", "esper", "pyglet"}


class CardwrightError(Exception):
    """A failure whose message is a full sentence, fit to show as it is."""


class BadCall(CardwrightError):
    """A wrong flag or argument: an unknown game, option, bot or staged card."""


class BadFile(CardwrightError):
    """A manifest, scene, table, image or save that can't be used."""


class InUse(BadFile):
    """Another copy of the program holds the file."""


class Refused(CardwrightError):
    """A move, undo or redo that isn't allowed now. Nothing has changed."""


class PluginFault(CardwrightError):
    """A plugin's Python code failed. `frames` is the traceback, cut to the plugin's own lines."""

    def __init__(self, message: str, frames: str = "") -> None:
        super().__init__(message)
        self.frames = frames


def fault(culprit: str, error: BaseException) -> PluginFault:
    """Blame `error` on `culprit`, at the last line of plugin code that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_plugin_code(frame.filename)]
    where = f" at {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    cause = str(error) if isinstance(error, CardwrightError) else f"{type(error).__name__}: {error}"
    if isinstance(error, ImportError) and (wanted := re.match(r"cannot import name '(\w+)'", str(error))):
        exported = getattr(sys.modules.get(error.name or ""), "__all__", ())
        cause += f". {suggest(wanted[1], exported)}" if exported else ""
    return PluginFault(f"{culprit} failed{where}: {cause}", "".join(traceback.format_list(frames)))


def located(error: CardwrightError) -> CardwrightError:
    """One of our own errors, with the line of a plugin's script that led to it, if any did."""
    blamed = error if isinstance(error, PluginFault) else fault("A script", error)
    return blamed if getattr(blamed, "frames", "") else error


def _is_plugin_code(filename: str) -> bool:
    path = Path(filename)
    engine, stdlib = _NOT_PLUGIN_CODE
    if filename.startswith("<") or path.is_relative_to(engine) or _CALLING_LIBRARIES & {path.stem, *path.parts}:
        return False
    return "site-packages" in path.parts or not path.is_relative_to(stdlib)


def suggest(word: str, known: Iterable[str], most: int = 12) -> str:
    """The sentence that follows "unknown X": the nearest known name, or else the choices."""
    names = {name.casefold(): name for name in known}
    typed = unicodedata.normalize("NFKC", word[:100]).casefold()  # full-width letters are the usual ones
    transposed = [name for name in names if sorted(name) == sorted(typed)]
    if close := transposed or get_close_matches(typed, names, n=1):
        return f"Did you mean '{names[close[0]]}'?"
    if not names:
        return "There are none."
    choices = list(names.values())
    return f"Choose from: {', '.join(choices[:most])}{', ...' if len(choices) > most else '.'}"


def as_id(text: str) -> str:
    """An id as typed: case and outer spaces don't count, and a hyphen reads as an underscore."""
    return text.strip().casefold().replace("-", "_")


def as_title(name: str) -> str:
    """An id as a player reads it: `max_health` is "Max health"."""
    words = " ".join("HP" if word == "hp" else word for word in name.rpartition(".")[2].split("_"))
    return words[:1].upper() + words[1:]

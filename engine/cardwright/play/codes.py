"""Deal codes, such as `scoundrel:3F7K2QW:classic:max_health=30:+merchants`; and links.

After the game come the seed in base 32 with a check letter, the nearest preset, the options that differ from it, and
the mods.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from urllib.parse import parse_qsl, urlencode

from cardwright.errors import BadCall, as_id
from cardwright.loading.registry import Registry
from cardwright.protocol.options import option_text
from cardwright.protocol.setup import MatchSetup, new_seed

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LONGEST_SEED = 40


def code_of(registry: Registry, setup: MatchSetup) -> str:
    """Empty for a staged deal, which a seed doesn't describe."""
    if setup.deck:
        return ""
    ruleset = registry.ruleset(setup.game, setup.mods)
    options = ruleset.resolve_options(setup.preset, setup.options)

    def described_from(preset: str | None) -> list[str]:
        usual = ruleset.resolve_options(preset, {})
        differing = (f"{name}={option_text(value)}" for name, value in options.items() if usual[name] != value)
        return [*filter(None, [preset]), *differing]

    nearest = min(map(described_from, [None, *ruleset.presets]), key=lambda parts: len(":".join(parts)))
    rest = [*nearest, *(f"+{mod}" for mod in ruleset.mods)]
    number, seed = abs(setup.seed), ""
    while number or not seed:
        number, digit = divmod(number, 32)
        seed = _LETTERS[digit] + seed
    seed = "-" * (setup.seed < 0) + seed
    return ":".join([ruleset.game.id, seed + check_letter(ruleset.game.id, seed, rest), *rest])


def read_code(registry: Registry, code: str) -> MatchSetup:
    game, _, tail = "".join(code.split()).partition(":")
    checked, *rest = tail.split(":")
    checked = checked.upper().translate(_LOOKALIKES)
    seed, digits = checked[:-1], checked[:-1].removeprefix("-")
    well_formed = 0 < len(digits) <= _LONGEST_SEED and set(digits) <= set(_LETTERS)
    if not well_formed or checked[-1] != check_letter(game, seed, rest):
        raise BadCall(f"'{code[:80]}' is not a whole deal code. Copy it again from the pause menu or the end screen.")
    number = sum(_LETTERS.index(letter) * 32**place for place, letter in enumerate(reversed(digits)))
    mods = tuple(part[1:] for part in rest if part.startswith("+"))
    preset = next((part for part in rest if "=" not in part and not part.startswith("+")), None)
    given = {name: value for name, equals, value in (part.partition("=") for part in rest) if equals}
    ruleset = registry.ruleset(game, mods)
    options = ruleset.resolve_options(preset, given)
    return MatchSetup(ruleset.game.id, number if seed == digits else -number, None, options, mods=ruleset.mods)


def link_of(registry: Registry, setup: MatchSetup, usual_mods: Iterable[str]) -> str:
    """What follows the # in a page's address, such as `play=scoundrel&seed=7&o.max_health=30`."""
    if setup.deck:
        return ""
    ruleset = registry.ruleset(setup.game, setup.mods)
    changed = ruleset.changed_options(ruleset.resolve_options(setup.preset, setup.options))
    parts = {"play": ruleset.game.id, "seed": setup.seed, **{f"o.{name}": text for name, text in changed.items()}}
    if ruleset.mods != registry.ruleset(setup.game, usual_mods).mods:
        parts["mods"] = " ".join(ruleset.mods)
    return urlencode(parts)


def read_link(registry: Registry, link: str, usual_mods: Callable[[str], Iterable[str]]) -> MatchSetup:
    parts = dict(parse_qsl(link, keep_blank_values=True))
    game, seed = registry.game(parts.get("play", "")).id, parts.get("seed", "").strip() or str(new_seed())
    if not re.fullmatch(r"-?[0-9]{1,60}", seed):
        raise BadCall(f"The link's seed can't be '{seed[:40]}', which is no whole number. Copy the link again.")
    ruleset = registry.ruleset(game, parts["mods"].split() if "mods" in parts else usual_mods(game))
    given = {key.removeprefix("o."): value for key, value in parts.items() if key.startswith("o.")}
    return MatchSetup(game, int(seed), None, ruleset.resolve_options(parts.get("preset"), given), mods=ruleset.mods)


def check_letter(game: str, seed: str, rest: list[str]) -> str:
    return _LETTERS[zlib.crc32(as_id(":".join([game, seed, *rest])).encode(errors="replace")) % 32]

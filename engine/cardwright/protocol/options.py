"""Options and presets: typed, ranged and documented once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cardwright.errors import BadCall, as_id, suggest

OptionValue = bool | int | str | tuple[int, int]
_SWITCH_WORDS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


@dataclass(frozen=True)
class Option:
    """A game's setting. Its default gives its type: a switch, a number, one of `choices`, or a (low, high) range.

    `choices_from` names a content table, whose rows are then the choices, a mod's included.
    """

    name: str
    default: OptionValue
    description: str
    minimum: int = 0
    maximum: int | None = None
    choices: tuple[str | int, ...] = ()
    choices_from: str = ""

    def __post_init__(self) -> None:
        default = self.default
        numbers = default if isinstance(default, tuple) and len(default) == 2 else (default,)
        if not isinstance(default, str) and not all(isinstance(number, int) for number in numbers):
            raise TypeError(
                f"The option {self.name} can't default to {default!r}. Give True or False, a whole number, a pair of "
                "them, or one of its choices; for a fraction, count in percent."
            )

    @property
    def is_choice(self) -> bool:
        return isinstance(self.default, str) or self.default in self.choices

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if self.is_choice:
            return " or ".join(map(str, self.choices)) or f"a row of {self.choices_from}, which has none"
        span = f"of {self.minimum} or more" if self.maximum is None else f"from {self.minimum} to {self.maximum}"
        return f"a whole number {span}" if isinstance(self.default, int) else f"a number or range (low-high) {span}"

    def parse(self, given: object) -> OptionValue:
        """The value that `given` means, whether it was typed or read from a file."""
        text = option_text(given).strip()
        value: OptionValue | None = None
        if isinstance(self.default, bool):
            value = _SWITCH_WORDS.get(text.casefold())
        elif self.is_choice:
            value = next((choice for choice in self.choices if as_id(str(choice)) == as_id(text)), None)
        elif found := re.fullmatch(r"([+-]?\d{1,18})(?:\s*-\s*(-?\d{1,18}))?", text):
            low, high = int(found[1]), int(found[2] or found[1])
            if self.minimum <= low <= high and (self.maximum is None or high <= self.maximum):
                value = (low, high) if isinstance(self.default, tuple) else None if found[2] else low
        if value is None:
            raise BadCall(f"The option {self.name} can't be '{text}'. It must be {self.allowed}.")
        return value


@dataclass(frozen=True)
class Preset:
    """A named set of options."""

    name: str
    description: str
    values: Mapping[str, OptionValue]


def option_text(value: object) -> str:
    """An option's value as it is typed."""
    if isinstance(value, tuple | list):
        return "-".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def parse_options(options: Mapping[str, Option], given: Mapping[str, object]) -> dict[str, OptionValue]:
    values = {}
    for name, value in given.items():
        if as_id(name) not in options:
            mod = name.rpartition(".")[0]
            unapplied = mod and not any(known.startswith(f"{as_id(mod)}.") for known in options)
            fix = f"If it is a mod's, add --mod {mod}." if unapplied else suggest(name, options)
            raise BadCall(f"There is no option '{name}'. {fix}")
        values[as_id(name)] = options[as_id(name)].parse(value)
    return values

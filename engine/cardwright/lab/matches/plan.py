"""What a batch of matches is to be: the variants of a game, and the deals that each of them plays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cardwright.bots.judging.network import Weights
from cardwright.errors import BadCall, as_id
from cardwright.lab.matches.outcome import printable
from cardwright.lab.matches.seeds import nth_seed
from cardwright.loading.registry import Registry
from cardwright.play.setup import fill_seats
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.options import option_text
from cardwright.protocol.setup import MatchSetup

DEFAULT_BOT = "expert"
CHALLENGER = "challenger"
PRACTICE = 150_000  # steps
GAMES, SECONDS = 1000, 75.0
MAX_MOVES = 5000
MOVE_SECONDS = 20.0
_MOST_SWEPT = 24


@dataclass(frozen=True)
class Variant:
    """One set of rules, with every option and seat filled in. `swept` is its value in a sweep."""

    label: str
    setup: MatchSetup
    swept: object = None
    weights: Weights | None = field(default=None, repr=False)  # the expert's
    challenger: Weights | None = field(default=None, repr=False)  # those of a bot that is on trial


@dataclass(frozen=True)
class Plan:
    """The first variant is what the others are compared with."""

    variants: tuple[Variant, ...]
    games: int
    rotate: bool = False
    max_moves: int = MAX_MOVES
    move_seconds: float = MOVE_SECONDS
    swept: str = ""  # the option that the variants sweep
    within: float | None = None  # seconds, if fewer games may be played to keep to them
    learns: bool = False  # each expert plays by its variant's weights, or by none, whatever its plugins have
    recorded: bool = False  # its matches were played before, and not from one seed
    practice: int = 0  # the steps of it that the expert has had on each variant

    def turn(self, number: int, seats: int) -> int:
        """How many seats on the bots have moved in this deal."""
        return number % seats if self.rotate else 0

    def deal(self, number: int, variant: int) -> tuple[int, tuple[str, ...]]:
        """A match's seed, and the bot in each seat."""
        setup = self.variants[variant].setup
        turn = self.turn(number, len(setup.seats))
        return nth_seed(setup.seed, number), setup.seats[-turn:] + setup.seats[:-turn] if turn else setup.seats

    def setup(self, number: int, variant: int) -> MatchSetup:
        seed, seats = self.deal(number, variant)
        return replace(self.variants[variant].setup, seed=seed, seats=seats)


def make_variant(registry: Registry, setup: MatchSetup, label: str) -> Variant:
    """Runs none of the game's systems, which are left to workers."""
    ruleset = registry.ruleset(setup.game, setup.mods)
    options, bots = ruleset.resolve_options(setup.preset, setup.options), registry.bots(ruleset)
    if not ruleset.seat_count(options):
        raise BadCall(f"{ruleset.game.title} has no match for bots to play. Open it with `cardwright play`.")
    seats = fill_seats(ruleset, options, setup.seats, bots, DEFAULT_BOT)
    if setup.seats and HUMAN in seats:
        raise BadCall(f"--seats can't name {HUMAN} here: only bots play in a batch. Choose from: {', '.join(bots)}.")
    seats = tuple(DEFAULT_BOT if player == HUMAN else player for player in seats)
    filled = MatchSetup(ruleset.game.id, setup.seed, None, options, seats, setup.deck, ruleset.mods)
    return Variant(printable(label), filled)


@dataclass(frozen=True)
class Change:
    """What `compare` does to a game. Each option or content field has one value; one may have several, to sweep."""

    mods: tuple[str, ...]
    preset: str | None
    options: Mapping[str, Sequence[str]]

    @property
    def swept(self) -> str:
        swept = [key for key, values in self.options.items() if len(values) > 1]
        if len(swept) > 1:
            raise BadCall(f"--with can sweep only one option, not both {swept[0]} and {swept[1]}. Give one a value.")
        if swept and len(self.options[swept[0]]) > _MOST_SWEPT:
            raise BadCall(f"--with can sweep {_MOST_SWEPT} values at most. Leave some of {swept[0]}'s out.")
        return swept[0] if swept else ""

    def variants(self, registry: Registry, before: MatchSetup) -> list[Variant]:
        mods, swept = (*before.mods, *self.mods), self.swept
        ruleset = registry.ruleset(before.game, mods)
        fields = [key for key in self.options if key.count(".") > 1 or key.partition(".")[0] in ruleset.content]
        fields = [key for key in fields if key not in ruleset.options]
        preset = self.preset if self.preset is not None else before.preset
        variants = []
        for value in self.options[swept] if swept else [""]:
            given = {key: value if key == swept else values[0] for key, values in self.options.items()}
            tweaks = [f"{key}={given.pop(key).strip()}" for key in fields]
            setup = replace(before, mods=(*mods, *tweaks), preset=preset, options={**before.options, **given})
            options = ruleset.resolve_options(preset, setup.options)
            parts = [
                *(mod for mod in map(as_id, self.mods) if not any(key.startswith(f"{mod}.") for key in given)),
                *([f"the preset {as_id(self.preset)}"] if self.preset is not None else []),
                *(f"{key}={option_text(options[key])}" for key in given),
                *tweaks,
            ]
            variant = make_variant(registry, setup, " and ".join(parts) or "the same rules")
            variants.append(replace(variant, swept=options.get(swept, _as_number(value)) if swept else None))
        return variants


def _as_number(text: str) -> object:
    return int(text) if text.strip().removeprefix("-").isdecimal() else text

"""The test that every ruleset must pass, played on seeded random matches."""

import itertools
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from cardwright.bots import greedy
from cardwright.bots.decision import Decision
from cardwright.errors import BadCall, BadFile, CardwrightError, PluginFault, fault, located
from cardwright.loading.registry import Registry
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.options import option_text
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.testing.promises import Chooser, check_fully, check_quickly, check_remotely

Check = Callable[[Registry, MatchSetup, Chooser, list[str]], None]
_SHRINKING_MOVES = {check_quickly: 6000, check_remotely: 600, check_fully: 200}
_OTHER_DEALS = 30
_REMOTE_SEED, _REMOTE_MOVES = 999, 400


class Nonconformance(CardwrightError):
    """A ruleset broke a promise that saves, undo, bots or the table rely on. `moves` show it, from `seed`."""

    def __init__(self, message: str, seed: int = 0, moves: Sequence[str] = (), frames: str = "") -> None:
        super().__init__(message)
        self.seed, self.moves, self.frames = seed, tuple(moves), frames


def check_conformance(
    game: str,
    mods: Iterable[str] = (),
    *,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    seeds: Iterable[int] = range(5),
    most_moves: int = 200,
    further_moves: int = 0,
    registry: Registry | None = None,
) -> int:
    """Returns the number of moves checked. Raises `Nonconformance`, with the shortest list of moves found to show it.

    Each seed is checked in full for `most_moves`. With `further_moves`, one match is then played to its end over
    a slow wire; and about that many moves go on whole matches, which are only watched for faults, stalls and
    chance that isn't the match's own.
    """
    registry = registry or Registry.discover()
    setup = MatchSetup(game, 0, preset, options or {}, (HUMAN,), (), tuple(mods))
    ruleset = registry.ruleset(game, setup.mods)
    if not ruleset.seat_count(ruleset.resolve_options(preset, setup.options)):
        raise BadCall(f"{ruleset.game.title} has no match to check.")
    checked = 0
    for seed in seeds:
        checked += _Trial(registry, replace(setup, seed=seed), check_fully).demand(Player(seed, most_moves))
    if checked and further_moves:
        checked += _Trial(registry, replace(setup, seed=_REMOTE_SEED), check_remotely).demand(Player(0, _REMOTE_MOVES))
    for seed in itertools.count(1000):
        if further_moves <= 0:
            break
        # Random play dies young in many games, so every other match is played with some sense.
        player = Player(seed, further_moves, sensible=seed % 2 == 1)
        checked += _Trial(registry, replace(setup, seed=seed), check_quickly).demand(player)
        further_moves = player.steps - 10
    return checked


class Player:
    def __init__(self, seed: int, steps: int, *, sensible: bool = False) -> None:
        self.steps, self._sensible, self._chance = steps, sensible, Chance(f"player/{seed}")

    def __call__(self, match: Match) -> str | None:
        if self.steps <= 0:
            return None
        decision = Decision(match, self._chance)
        if self._sensible and self._chance.between(0, 9):
            self.steps -= 1 + len(decision.legal) // 4
            return greedy(decision)
        self.steps -= 1
        return self._chance.choice(decision.legal)


def _following(script: Iterable[str]) -> Chooser:
    """Plays those of the moves that are legal when their turn comes."""
    remaining = iter(script)

    def choose(match: Match) -> str | None:
        legal = match.legal()
        return next((text for text in remaining if text in legal), None)

    return choose


@dataclass(frozen=True)
class _Trial:
    registry: Registry
    setup: MatchSetup
    check: Check

    def run(self, choose: Chooser) -> tuple[list[str], CardwrightError | None]:
        moves: list[str] = []
        try:
            self.check(self.registry, self.setup, choose, moves)
        except BadCall:
            raise
        except BadFile as error:
            return moves, located(error)
        except CardwrightError as error:
            return moves, error
        except (Exception, SystemExit) as error:
            return moves, fault("A script of the table", error)
        return moves, None

    def demand(self, choose: Chooser) -> int:
        moves, error = self.run(choose)
        if error is None:
            return len(moves)
        trial, quick = self, replace(self, check=check_quickly)
        # A fault met while trying a re-deal has moves of its own, which have yet to be found.
        others = range(_OTHER_DEALS if isinstance(error, PluginFault) else 0)
        ways: list[tuple[_Trial, Chooser]] = [(quick, _following(moves))]
        ways += [(replace(quick, setup=replace(self.setup, seed=seed)), Player(seed, 100)) for seed in others]
        for other, chooser in ways:
            tried, found = other.run(chooser)
            if _alike(found, error):
                trial, moves = other, tried
                break
        trial, moves, error = _shrink(trial, moves, error)
        setup = trial.setup
        after = f"after: {', '.join(moves)}" if moves else "before the first move"
        flags = [
            *(word for mod in setup.mods for word in ("--mod", mod)),
            *(("--preset", setup.preset) if setup.preset else ()),
            *(word for key, value in setup.options.items() for word in ("-o", f"{key}={option_text(value)}")),
        ]
        where = "run" if trial.check is check_quickly else "play"
        command = shlex.join(["cardwright", where, setup.game, "--seed", str(setup.seed), "--seats", HUMAN, *flags])
        raise Nonconformance(
            f"{setup.game}, seed {setup.seed}: {str(error).rstrip('.')}; {after}.\nTo see it: {command}",
            setup.seed,
            moves,
            error.frames if isinstance(error, PluginFault) else "",
        )


def _shrink(trial: _Trial, moves: list[str], error: CardwrightError) -> tuple[_Trial, list[str], CardwrightError]:
    """Keep any shorter way to the same fault, until none is found or the budget is spent."""
    budget = _SHRINKING_MOVES[trial.check]  # type: ignore[index]
    while moves:
        for other, choose in _shorter(trial, moves):
            tried, found = other.run(choose)
            budget -= len(tried) + 5
            if found and _alike(found, error) and len(tried) < len(moves):
                trial, moves, error = other, tried, found
                break
            if budget <= 0:
                return trial, moves, error
        else:
            break
    return trial, moves, error


def _shorter(trial: _Trial, moves: list[str]) -> Iterator[tuple[_Trial, Chooser]]:
    size = len(moves)
    while size := size // 2:
        for start in range(0, len(moves), size):
            yield trial, _following(moves[:start] + moves[start + size :])
    for seed in range(_OTHER_DEALS if trial.check is check_quickly else 0):
        yield replace(trial, setup=replace(trial.setup, seed=seed)), Player(seed, len(moves) - 1)


def _alike(found: CardwrightError | None, error: CardwrightError) -> bool:
    """The same promise broken, or the same line at fault."""
    return found is not None and str(found).partition(": ")[0] == str(error).partition(": ")[0]

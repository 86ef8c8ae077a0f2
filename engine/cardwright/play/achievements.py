"""Achievements: what a plugin's file asks of a finished match, and which of them a match has earned."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cardwright.errors import BadFile, CardwrightError, suggest
from cardwright.loading.files.converting import convert
from cardwright.loading.files.reading import read_toml
from cardwright.loading.registry import Registry
from cardwright.play.history import CONCEDE
from cardwright.play.session import Session
from cardwright.protocol.options import option_text
from cardwright.protocol.patterns import check_patterns, fits
from cardwright.rules.match import Match
from cardwright.rules.views.steps import Narrator
from cardwright.rules.views.viewer import stats_of
from cardwright.rules.wiring.ruleset import Ruleset

Amount = int | str  # exactly that, or text such as ">= 3"
_TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "": operator.eq}
_AMOUNT = re.compile(r"\s*([<>]=?|)\s*(-?[0-9]{1,18})\s*")


@dataclass(frozen=True)
class Achievement:
    title: str
    description: str
    won: bool = True  # whether it needs a win
    unaided: bool = False
    score: Amount | None = None
    options: dict[str, Any] = field(default_factory=dict)
    stats: dict[str, Amount] = field(default_factory=dict)  # at the end
    events: dict[str, Amount] = field(default_factory=dict)  # how often each came
    in_one_move: dict[str, Amount] = field(default_factory=dict)  # the most times that it came in a move of the seat's


def achievements_of(registry: Registry, ruleset: Ruleset) -> dict[str, Achievement]:
    """By `PLUGIN.ID`. Raises for a mistake in a file."""
    found = {}
    for contribution in registry.applied(ruleset.plugins):
        if resource := contribution.achievements.get(ruleset.game.id):
            path = registry.resources.path(resource)
            for name, table in read_toml(path).items():
                found[f"{contribution.plugin}.{name}"] = each = convert(table, Achievement, path, name)
                _check(each, ruleset, f"{path}: {name}")
    return found


def check_stats(achievements: Mapping[str, Achievement], match: Match) -> None:
    known = {*stats_of(match)} | {name.removesuffix("_1") for name in stats_of(match)}
    for name, stat in ((name, stat) for name, each in achievements.items() for stat in each.stats.keys() - known):
        raise BadFile(f"The achievement {name} reads the stat '{stat}', which there is not. {suggest(stat, known)}")


def earned(session: Session, seat: int) -> list[str]:
    """None is earned under rules that have been eased: by another's mod, or by a number that the game doesn't offer."""
    match, ruleset = session.match, session.match.ruleset
    presets = [ruleset.resolve_options(preset, {}) for preset in (None, *ruleset.presets)]
    presets += [presets[0] | dict(level.values) for level in ruleset.game.difficulties]
    numbers = (name for name, option in ruleset.options.items() if not (option.is_choice or name == ruleset.game.seats))
    if not match.result or any(all(match.options[name] != each[name] for each in presets) for name in numbers):
        return []
    others = set(ruleset.changers) & set(ruleset.mods)
    with match.guarded():
        stats = stats_of(match)
    near = {
        name: each
        for name, each in achievements_of(session.registry, ruleset).items()
        if (not others or name.partition(".")[0] in others)
        and (seat in match.result.winners or not each.won)
        and not (each.unaided and session.assisted)
        and (each.score is None or _meets(match.result.scores[seat - 1], each.score))
        and all(option_text(match.options[key]) == option_text(value) for key, value in each.options.items())
        and all(_meets(stats.get(key, stats.get(f"{key}_{seat}", 0)), amount) for key, amount in each.stats.items())
    }
    counts = _counted(session, seat, {key for each in near.values() for key in (*each.events, *each.in_one_move)})

    def has_its_events(each: Achievement) -> bool:
        wanted = zip(counts, (each.events, each.in_one_move), strict=True) if counts else ()
        met = (_meets(count[key], amount) for count, amounts in wanted for key, amount in amounts.items())
        return all(met) if counts else not (each.events or each.in_one_move)

    return [name for name, each in near.items() if has_its_events(each)]


class _Listener(Narrator):
    def __init__(self, match: Match) -> None:
        super().__init__(match, ())
        self.events: list[Any] = []

    def begin(self, event: Any | None, mover: int) -> None:
        self.events += [] if event is None else [event]


def _counted(session: Session, seat: int, patterns: Iterable[str]) -> tuple[Counter[str], Counter[str]] | None:
    """In all, and at most in one move. None if there is nothing to count, or the match can't be played again."""
    ruleset, history, total, most = session.match.ruleset, session.history, Counter[str](), Counter[str]()
    if not (patterns := list(patterns)) or history.floor:
        return None
    tags = {pattern.split()[0] for pattern in patterns}
    with suppress(CardwrightError), Match(ruleset, session.match.options, history.opening) as past, past.guarded():
        for entry in (entry for entry in history.entries if entry.text != CONCEDE):
            past.advance(past.parse(entry.text)[1], listener := _Listener(past))
            heard = ((event, tag) for event in listener.events if (tag := ruleset.tags.get(type(event), "")) in tags)
            now = Counter(key for event, tag in heard for key in patterns if fits(key, event, tag, seat))
            total += now
            most |= now if entry.seat == seat else Counter()
        return total, most
    return None


def _meets(number: float, amount: Amount) -> bool:
    found = _AMOUNT.fullmatch(str(amount))
    return bool(found and _TESTS[found[1]](number, int(found[2])))


def _check(each: Achievement, ruleset: Ruleset, where: str) -> None:
    check_patterns((*each.events, *each.in_one_move), ruleset.tags, where)
    for amount in (each.score or 0, *each.stats.values(), *each.events.values(), *each.in_one_move.values()):
        if not _AMOUNT.fullmatch(str(amount)):
            raise BadFile(f'{where}: an amount can\'t be {amount!r}. Write a whole number, or text like ">= 3".')
    for name in each.options.keys() - ruleset.options.keys():
        raise BadFile(f"{where}: there is no option '{name}'. {suggest(name, ruleset.options)}")

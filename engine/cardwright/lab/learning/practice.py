"""Practice before a batch: the expert learns each variant's rules for the same number of steps, on other deals."""

import hashlib
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.bots.expert import Expert, untrained
from cardwright.bots.judging.network import Weights
from cardwright.errors import CardwrightError
from cardwright.lab.matches.plan import Plan, Variant
from cardwright.lab.workers.batch import Crew
from cardwright.lab.workers.bundle import mark_of
from cardwright.loading import experts
from cardwright.loading.files import folders
from cardwright.loading.marks import RULES
from cardwright.loading.registry import Registry
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.system.files import write_atomically

if TYPE_CHECKING:
    from cardwright.lab.learning.course import Course

Watch = Callable[[float], bool]  # is told how much is done, and says whether to go on
_AT_ONCE = 2  # rounds of each variant, whatever the crew, so that the weights don't depend on it
_FEWEST, _FIRST_LOOK = 200, 0.1  # after fewer matches than these, the search does better by the game's own evaluation


def users_mark(registry: Registry, ruleset: Ruleset) -> str:
    """Of the plugins that the user may edit, so that weights can tell when those have changed."""
    plugins = (registry.loaded[name] for name in ruleset.plugins)
    return "".join(mark_of(plugin.source.folder, RULES)[:8] for plugin in plugins if experts.is_users(plugin))


def seats_expert(plan: Plan) -> bool:
    return any(name in ("expert", "casual") for variant in plan.variants for name in variant.setup.seats)


def with_weights(registry: Registry, plan: Plan) -> Plan:
    """Every variant's expert starts as the first's, or a mod that ships better weights would seem an easier game."""
    bots = [registry.bots(_ruleset(registry, variant))["expert"] for variant in plan.variants]
    learns = all(isinstance(bot, Expert) or bot is untrained for bot in bots)
    starts = (
        bot.judge.weights if isinstance(bot, Expert) else None for bot in (bots[:1] * len(bots) if learns else bots)
    )
    variants = (replace(variant, weights=start) for variant, start in zip(plan.variants, starts, strict=True))
    return replace(plan, variants=tuple(variants), learns=learns)


def needs_practice(registry: Registry, plan: Plan) -> bool:
    """Whether some variant's rules are new to the expert. If so, every variant gets practice."""
    return plan.learns and not all(_knows(registry, variant) for variant in plan.variants)


def practised(registry: Registry, plan: Plan, steps: int, hire: Callable[[Plan], Crew], watch: Watch) -> Plan | None:
    """The plan with each variant's weights; None if it was stopped."""
    engine = mark_of(folders.PACKAGE, (".py",))
    files = [_cache_file(registry, variant, (steps, engine)) for variant in plan.variants]
    found: dict[Path, Weights | None] = {}
    for file in files:
        with suppress(CardwrightError):
            found[file] = experts.read_weights(file)
    if missing := {file: index for index, file in enumerate(files) if file not in found}:
        from cardwright.lab.learning.course import Course, attend

        courses = {}
        for file, index in missing.items():
            start, ruleset = plan.variants[index].weights, _ruleset(registry, plan.variants[index])
            sparing = bool(ruleset.systems("features"))
            courses[file] = Course([index], start, partial(_done, steps, start is None), sparing=sparing)
        with closing(hire(plan)) as crew:
            runs = [each.run(crew, lambda: _AT_ONCE, brief=True) for each in courses.values()]
            if not attend(runs, crew, lambda: watch(sum(min(c.done(c), 1) for c in courses.values()) / len(runs))):
                return None
        for file, course in courses.items():
            found[file] = course.weights
            with suppress(CardwrightError):  # it is only a cache
                write_atomically(file, course.weights.to_bytes() if course.weights else b"")
    is_new = any(variant.weights is None for variant in plan.variants)
    if is_new and any(weights is None or weights.matches < _FEWEST for weights in found.values()):
        return plan
    variants = (replace(variant, weights=found[file]) for variant, file in zip(plan.variants, files, strict=True))
    return replace(plan, variants=tuple(variants), practice=steps)


def _done(steps: int, is_new: bool, course: "Course") -> float:
    """A new course gives up once it is plain that its matches are too long."""
    done = course.steps / steps
    return 1 if is_new and done > _FIRST_LOOK and course.matches < _FEWEST * done / 2 else done


def _ruleset(registry: Registry, variant: Variant) -> Ruleset:
    return registry.ruleset(variant.setup.game, variant.setup.mods)


def _knows(registry: Registry, variant: Variant) -> bool:
    ruleset, weights = _ruleset(registry, variant), variant.weights
    if weights is None or (weights.game, weights.mods) != (ruleset.game.id, rule_mods(ruleset)):
        return False
    options = ruleset.changed_options(variant.setup.options)
    return weights.rules == users_mark(registry, ruleset) and options in weights.options


def rule_mods(ruleset: Ruleset) -> tuple[str, ...]:
    return tuple(mod for mod in ruleset.mods if mod in ruleset.changers or "=" in mod)


def _cache_file(registry: Registry, variant: Variant, course: object) -> Path:
    ruleset, start = _ruleset(registry, variant), variant.weights
    marks = [mark_of(registry.loaded[name].source.folder, RULES) for name in ruleset.plugins]
    rules = (ruleset.game.id, ruleset.mods, marks, sorted(variant.setup.options.items()))
    key = repr((rules, course)).encode() + (start.to_bytes() if start else b"")
    return folders.user_cache() / "practice" / f"{ruleset.game.id}-{hashlib.sha256(key).hexdigest()[:24]}.json"

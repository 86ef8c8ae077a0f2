"""Holding triggers, and firing them when their moment comes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from cardwright.kit.effects.aiming import holds
from cardwright.kit.effects.data import STATUSES, Origin, Trigger
from cardwright.kit.effects.events import StatusLost, Triggered
from cardwright.kit.effects.resolution import resolve
from cardwright.kit.effects.state import Combatant, Held, Statuses, Triggers, stacks
from cardwright.kit.effects.words import MOMENTS, Moment
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.wiring.systems import Rules


def hold(
    match: Match,
    holder: int,
    triggers: Iterable[Trigger],
    *,
    title: str = "",
    owner: Card | None = None,
    status: str = "",
) -> None:
    """Give any entity more triggers. They act for `owner`, which a combatant is by itself. `title` is for the log."""
    before = match.find(holder, Triggers) or Triggers(owner=holder if match.find(holder, Combatant) else None)
    if added := tuple(Held(trigger, title, status) for trigger in triggers):
        match.set(holder, Triggers(before.held + added, owner or before.owner))


def release(match: Match, holder: int, which: Callable[[Held], bool]) -> None:
    """Take some of an entity's triggers away."""
    if before := match.find(holder, Triggers):
        match.update(holder, Triggers, held=tuple(held for held in before.held if not which(held)))


def define_moment(rules: Rules, word: str, event: type, moment: Moment) -> None:
    """Let triggers and statuses name an event. They hear it at this point in its systems, in one called `on_WORD`."""

    def hear(match: Match, happened: Any) -> None:
        _hear(match, word, *MOMENTS(match, word)(happened))

    rules.define(MOMENTS, word, moment)
    rules.on(event, hear, name=f"on_{word}")


def fire(match: Match, triggered: Triggered) -> None:
    resolve(match, triggered.effects, triggered.origin)


def _hear(match: Match, word: str, who: Card, other: Card | None) -> None:
    """What runs out now goes first, so that a trigger can renew it; but its own triggers still fire."""
    if not match.find(who, Combatant):
        return
    for status, count in own.held if (own := match.find(who, Statuses)) else ():
        if match.content(STATUSES)[status].until == word:
            match.emit(StatusLost(who, status, count))
    for holder, triggers in match.having(Triggers):
        if triggers.owner in (None, who) and [h for h in triggers.held if word in (h.trigger.on, h.trigger.until)]:
            counted = [_counted(match, holder, held, word, who, other) for held in triggers.held]
            if (kept := tuple(filter(_lasts, counted))) != triggers.held:
                match.update(holder, Triggers, held=kept)


def _counted(match: Match, holder: int, held: Held, word: str, who: Card, other: Card | None) -> Held:
    trigger = held.trigger
    if trigger.on == word and holds(match, trigger.when, who, other):
        if (held.heard + 1) % trigger.every == 0:
            origin = Origin(who, other, None, held.status, stacks(match, who, held.status) if held.status else 1)
            match.emit(Triggered(holder, held.title, trigger.effects, origin))
        if trigger.every > 1 or trigger.times:
            held = replace(held, heard=held.heard + 1)
    return replace(held, waited=held.waited + 1) if trigger.until == word else held


def _lasts(held: Held) -> bool:
    trigger = held.trigger
    return held.waited < trigger.lasting and (trigger.times is None or held.heard < trigger.times * trigger.every)

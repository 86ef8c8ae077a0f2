"""Health, statuses and resources as they change."""

from dataclasses import replace

from cardwright.kit.effects import events, state
from cardwright.kit.effects.data import STATUSES
from cardwright.kit.effects.state import Health, Statuses, health, is_alive, resource, set_resource, stacks, statuses
from cardwright.kit.effects.triggers import hold, release
from cardwright.kit.effects.words import GUARDS
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.wiring.systems import CANCEL, Cancel


def spare_the_dead(
    match: Match, change: events.Hit | events.Damaged | events.Healed | events.StatusGained | events.Gained
) -> Cancel | None:
    return None if is_alive(match, change.target) else CANCEL


# Damage and healing


def guards_against(match: Match, hit: events.Hit) -> list[events.Guarded]:
    """What the target's statuses would stop of a hit, in order. Nothing changes, so a forecast can use it too."""
    held, guarded = statuses(match, hit.target), []
    guards = [
        (status, GUARDS(match, row.guard))
        for status, row in match.content(STATUSES).items()
        if status in held and row.guard and (row.against == hit.status if row.against else not hit.direct)
    ]
    for status, guard in sorted(guards, key=lambda pair: pair[1].rank):
        if hit.amount <= 0:
            break
        stopped, spent = guard(match, hit, held[status])
        if stopped or spent:
            guarded.append(events.Guarded(hit.target, status, min(stopped, hit.amount), spent))
            hit = replace(hit, amount=hit.amount - stopped)
    return guarded


def land_hit(match: Match, hit: events.Hit) -> None:
    left = hit.amount
    for guarded in guards_against(match, hit):
        left -= guarded.amount
        match.emit(guarded)
    if left > 0:
        match.emit(events.Damaged(hit.source, hit.target, left, hit.status))


def wear_guard(match: Match, guarded: events.Guarded) -> None:
    if guarded.spent:
        match.emit(events.StatusLost(guarded.target, guarded.status, guarded.spent))


def lose_health(match: Match, damaged: events.Damaged) -> None:
    match.update(damaged.target, Health, points=max(0, health(match, damaged.target) - damaged.amount))
    if not is_alive(match, damaged.target):
        match.emit(events.Died(damaged.target, damaged.source))


def limit_healing(match: Match, healed: events.Healed) -> events.Healed | Cancel:
    now = match.get(healed.target, Health)
    amount = min(healed.amount, now.most - now.points)
    return replace(healed, amount=amount) if amount > 0 else CANCEL


def gain_health(match: Match, healed: events.Healed) -> None:
    now = match.get(healed.target, Health)
    match.set(healed.target, Health(min(now.points + healed.amount, now.most), now.most))


# Statuses


def resist_status(match: Match, gained: events.StatusGained) -> Cancel | None:
    for status in statuses(match, gained.target):
        if gained.status in match.content(STATUSES)[status].prevents:
            match.emit(events.Resisted(gained.target, gained.status, status))
            return CANCEL
    return None if gained.stacks > 0 else CANCEL


def gain_status(match: Match, gained: events.StatusGained) -> None:
    count = stacks(match, gained.target, gained.status) + gained.stacks
    _set_stacks(match, gained.target, gained.status, count if match.content(STATUSES)[gained.status].stacks else 1)


def lose_status(match: Match, lost: events.StatusLost) -> None:
    if count := stacks(match, lost.target, lost.status):
        _set_stacks(match, lost.target, lost.status, count - lost.stacks)


def _set_stacks(match: Match, who: Card, status: str, count: int) -> None:
    row, held = match.content(STATUSES)[status], statuses(match, who)
    match.set(who, Statuses(tuple((name, n) for name, n in (held | {status: count}).items() if n > 0)))
    if status not in held:
        hold(match, who, row.triggers, title=row.title, status=status)
    elif count <= 0:
        release(match, who, lambda trigger: trigger.status == status)


# Resources


def limit_gain(match: Match, gained: events.Gained) -> events.Gained | Cancel:
    limit, amount = state.resource_limit(match, gained.target, gained.resource), gained.amount
    if limit is not None:
        amount = min(amount, limit - resource(match, gained.target, gained.resource))
    return replace(gained, amount=amount) if amount > 0 else CANCEL


def gain_resource(match: Match, gained: events.Gained) -> None:
    set_resource(match, gained.target, gained.resource, resource(match, gained.target, gained.resource) + gained.amount)


def spend_resource(match: Match, spent: events.Spent) -> None:
    if held := resource(match, spent.target, spent.resource):
        set_resource(match, spent.target, spent.resource, held - spent.amount)

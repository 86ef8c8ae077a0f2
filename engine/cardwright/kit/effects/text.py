"""Rules text, made from the data that the rules run on."""

from collections.abc import Iterable

from cardwright.kit.effects.cards import card_effects
from cardwright.kit.effects.data import CARDS, ENEMY, RESOURCES, SELF, STATUSES, Condition, Effect, Origin, Trigger
from cardwright.kit.effects.resolution import effect_amount
from cardwright.kit.effects.words import BEHAVIOURS, CONDITIONS, MOMENTS, TARGETS, Behaviour, Check
from cardwright.protocol.values import Card
from cardwright.rules.match import Match

_SUBJECTS = {"self": "you", "target": "the target", "enemy": "a foe"}


def card_text(match: Match, card: Card, who: Card) -> str:
    """What a card would do if `who` played it, bonuses included."""
    return effects_text(match, card_effects(match, card), Origin(who, card=card))


def effects_text(match: Match, effects: Iterable[Effect], origin: Origin) -> str:
    """Some effects as sentences, with the numbers that they would have."""
    return " ".join(_sentence(_effect(match, effect, origin)) for effect in effects)


def triggers_text(match: Match, triggers: Iterable[Trigger], who: Card) -> str:
    """Some triggers as sentences."""
    return " ".join(_sentence(_trigger(match, trigger, Origin(who))) for trigger in triggers)


def status_text(match: Match, status: str, who: Card) -> str:
    """A status's own text, or else that of its triggers."""
    row = match.content(STATUSES)[status]
    return row.text or triggers_text(match, row.triggers, who)


def _effect(match: Match, effect: Effect, origin: Origin) -> str:
    behaviour, target = BEHAVIOURS(match, effect.behaviour), TARGETS(match, effect.target)

    def number(printed: int) -> str:
        return str(max(0, effect_amount(match, printed, effect, origin)))

    def clause(amount: str) -> str:
        words = _wording(match, behaviour, effect.target)
        whom = f"{target.words} {_filter(match, effect.where)}" if effect.where else target.words
        to = "" if effect.target == ENEMY and not effect.where else f" to {whom}"
        return words.format(target=whom, to=to, **_holes(match, effect, amount)) + " a stack" * effect.per_stack

    amount = number(effect.amount) + ("" if effect.up_to in (None, effect.amount) else f"–{number(effect.up_to or 0)}")
    if effect.when is None:
        return clause(amount)
    if effect.otherwise is None:
        return f"{_condition(match, effect.when)}, {clause(amount)}"
    return f"{clause(number(effect.otherwise))}, or {amount} {_condition(match, effect.when)}"


def _condition(match: Match, condition: Condition) -> str:
    words = _wording(match, CONDITIONS(match, condition.test), condition.of)
    return words.format(target=_SUBJECTS[condition.of], **_holes(match, condition, str(condition.amount)))


def _filter(match: Match, where: Condition) -> str:
    return _wording(match, CONDITIONS(match, where.test), SELF).format(
        target="it", **_holes(match, where, str(where.amount))
    )


def _trigger(match: Match, trigger: Trigger, origin: Origin) -> str:
    moment = MOMENTS(match, trigger.on)
    each = moment.each or f"on each {moment.words}"
    parts = [each if trigger.every == 1 else f"on every {_ordinal(trigger.every)} {moment.words}"]
    if trigger.times:
        parts.append("once" if trigger.times == 1 else f"up to {trigger.times} times")
    if trigger.until:
        count = "next" if trigger.lasting == 1 else _ordinal(trigger.lasting)
        parts.append(f"until the {count} {MOMENTS(match, trigger.until).words}")
    if trigger.when:
        parts.append(_condition(match, trigger.when))
    return f"{', '.join(parts)}: {'; '.join(_effect(match, effect, origin) for effect in trigger.effects)}"


def _wording(match: Match, meaning: Behaviour | Check, subject: str) -> str:
    words = (subject == SELF and meaning.own_words) or meaning.words
    return words if isinstance(words, str) else words(match)


def _holes(match: Match, value: Effect | Condition, amount: str) -> dict[str, str]:
    holes = {"amount": amount, "s": "" if amount == "1" else "s"}
    if value.status:
        row = match.content(STATUSES)[value.status]
        holes |= {"status": row.title, "stacks": f"{amount} {row.title}" if row.stacks else row.title}
        holes["enough"] = f"{amount}+ {row.title}" if value.amount > 1 else row.title
    if value.resource:
        holes["resource"] = match.content(RESOURCES)[value.resource].title
    if isinstance(value, Effect) and value.card:
        holes["card"] = match.content(CARDS)[value.card].title + f" ×{amount}" * (amount != "1")
    return holes


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."

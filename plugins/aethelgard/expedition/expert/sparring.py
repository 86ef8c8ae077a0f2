"""What a card or a status is good for, found by playing the same few rounds with it and without it.

The bouts are matches of their own with a fixed seed, so what they show depends on nothing but the rules, and is kept.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from aethelgard.expedition.rules.cheats import GiveStatus
from aethelgard.expedition.rules.deck import upgrade
from aethelgard.expedition.rules.events import Go
from aethelgard.expedition.rules.values import chart
from aethelgard.rules.components import DECK, DRAW, ENEMIES, ENERGY, GOLD, HAND, PLAYED, RELICS, Enemy
from aethelgard.rules.descent import add_skill
from aethelgard.rules.events import End
from aethelgard.rules.values import hero, hero_row
from cardwright import Card, Match, PluginFault
from cardwright.kit import effects
from cardwright.kit.effects import Discard, Health, Play

ROUNDS = 4
_STOUT = Health(500, 999)  # nobody dies, and all healing counts
_LINE_UPS = (("gatekeeper",), ("ogre", "cultist"))  # with no pattern, they attack for 15, and for 5 and 8


class Tally(NamedTuple):
    """What the hero has done so far."""

    damage: float = 0
    health: float = 0
    gold: float = 0
    cards: float = 0  # drawn
    energy: float = 0  # gained by the card on trial, less its cost
    is_spent: float = 0

    def less(self, other: "Tally") -> "Tally":
        return Tally(*(mine - theirs for mine, theirs in zip(self, other, strict=True)))


class Yard:
    """One hero's findings."""

    def __init__(self, ruleset: Any, hero_id: str) -> None:
        self._ruleset, self._hero_id = ruleset, hero_id
        self._idle = [self._bout(line_up, lambda _: Tally()) for line_up in _LINE_UPS]
        self.card = lru_cache(maxsize=None)(self._card)
        self.status = lru_cache(maxsize=4096)(self._status)

    def _card(self, name: str, upgraded: bool) -> Tally:
        """What one play of it adds, against one enemy and against two."""

        def try_card(match: Match) -> Tally:
            card = add_skill(match, HAND, name)
            if upgraded:
                upgrade(match, card)
            cost = _play(match, card)
            return Tally(
                energy=effects.resource(match, hero(match), ENERGY) - cost, is_spent=match.zone_of(card) == DECK
            )

        bouts = zip(_LINE_UPS, self._idle, strict=True)
        gains = [self._bout(line_up, try_card)[-1].less(idle[-1]) for line_up, idle in bouts]
        return Tally(*(sum(part) / len(gains) for part in zip(*gains, strict=True)))

    def _status(self, status: str, stacks: int, on_enemy: bool) -> list[Tally]:
        """What it has added after no rounds, one round, and so on."""
        tried = self._bout(_LINE_UPS[0], lambda _: Tally(), GiveStatus(status, stacks, on_enemy))
        return [Tally(), *(tally.less(idle) for tally, idle in zip(tried, self._idle[0], strict=True))]

    def _bout(self, line_up: tuple[str, ...], trial: Callable[[Match], Tally], *cheats: object) -> list[Tally]:
        """Each round the hero plays one of each starting card. The trial comes before the last of the first round."""
        tallies, extra, drawn = list[Tally](), Tally(), 0
        match = Match.start(self._ruleset, options={"hero": self._hero_id}, checked=False)
        with match, suppress(PluginFault), match.guarded():  # a mod's fault is reported if it ever comes up in play
            drill = _stage(match, line_up)
            for cheat in cheats:
                match.cheat(cheat)
            while len(tallies) < ROUNDS and not match.result:
                for index, name in enumerate(drill):
                    if not tallies and index == len(drill) - 1:
                        extra = trial(match)
                    _play(match, add_skill(match, HAND, name))
                    drawn += _clear_hand(match)
                match.advance(End())
                drawn += _clear_hand(match)
                who, left = hero(match), sum(effects.health(match, enemy) for enemy in match.cards(ENEMIES))
                gold = effects.resource(match, who, GOLD)
                tallies.append(Tally(-left, effects.health(match, who), gold, drawn, *extra[4:]))
        return tallies + (tallies[-1:] or [Tally()]) * (ROUNDS - len(tallies))


@lru_cache(maxsize=16)
def yard_for(ruleset: Any, hero_id: str) -> Yard:
    return Yard(ruleset, hero_id)


def _stage(match: Match, line_up: tuple[str, ...]) -> list[str]:
    """A combat with no relics, against enemies that only attack. Returns the cards to drill with, an attack last."""
    for relic in match.cards(RELICS):
        match.destroy(relic)
    match.advance(Go(chart(match).rooms[0].lane))
    found = match.cards(ENEMIES)
    names = [name if name in match.content("enemies") else match.name(found[0]) for name in line_up]
    for enemy in found:
        match.destroy(enemy)
    for name in names:
        effects.add_combatant(match, ENEMIES, name, Enemy(), _STOUT, side=ENEMIES, health=1)
    match.set(hero(match), _STOUT)
    drill = list(dict.fromkeys(hero_row(match).deck))[:3]
    for name in drill[:1] * 8 * ROUNDS:
        add_skill(match, DRAW, name)
    _clear_hand(match)
    attacks = [name for name in drill if match.content("cards")[name].type == "attack"]
    return sorted(drill, key=lambda name: name in attacks[-1:])


def _play(match: Match, card: Card) -> int:
    """At the first enemy, with just the Energy that it costs. Returns that cost."""
    cost = effects.card_cost(match, card)
    effects.set_resource(match, hero(match), ENERGY, cost)
    match.advance(Play(card, match.cards(ENEMIES)[0] if effects.needs_target(match, card) else None))
    while not match.result and isinstance(move := match.moves()[0], Discard):
        match.advance(move)
    return cost


def _clear_hand(match: Match) -> int:
    """But for one card, which is there to be discarded. Returns how many went."""
    spare = match.cards(HAND)[1:]
    for card in spare + match.cards(PLAYED):
        match.destroy(card)
    return len(spare)

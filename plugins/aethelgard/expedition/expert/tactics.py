"""What a position in a combat is worth: the HP that are left, less what the enemies should yet cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aethelgard.expedition.expert import weights
from aethelgard.expedition.expert.sparring import ROUNDS, Yard
from aethelgard.expedition.rules.values import pattern
from aethelgard.rules import values
from aethelgard.rules.components import ENEMIES, ENERGY, GOLD, HAND, Stage
from aethelgard.rules.events import End
from cardwright import Card, Match, Seat
from cardwright.kit.effects import Play, health, resource, statuses

_LIFE = 1000
_MOST_STACKS = 12  # more are taken to do more in proportion


@dataclass(slots=True)
class Turn:
    yard: Yard
    damage: float  # the deck's, in a round
    round: int
    attacks: dict[str, float]  # each kind of enemy's, in an average round

    def judge(self, match: Match, seat: Seat) -> float:
        """A turn that is not over is judged by ending it."""
        hand, state, worth = match.cards(HAND), match.snapshot(), 0.0
        kept = sum([match.knows(seat, card) for card in hand])
        if self._goes_on(match):
            energy = resource(match, values.hero(match), ENERGY)
            worth = weights.FRESH_ENERGY * min(energy, 2 * len(hand)) * (len(hand) > kept)
            for _ in range(len(hand) + 1):  # a discard may be asked for first
                if self._goes_on(match):
                    match.advance(End() if End() in (moves := match.moves()) else moves[0])
        worth += self._worth(match) - weights.KEPT_CARD * kept * bool(match.cards(ENEMIES))
        match.restore(state)
        return worth

    def order(self, match: Match, moves: Sequence[Any]) -> list[Any]:
        """It looks no further than this turn, and tries one of each card."""
        alike = {(match.title(move.card), move.target) if type(move) is Play else move: move for move in moves[::-1]}
        return [*alike.values()][::-1] if self._goes_on(match) else []

    def _goes_on(self, match: Match) -> bool:
        return not match.result and values.run(match).stage is Stage.COMBAT and values.combat(match).round == self.round

    def _worth(self, match: Match) -> float:
        who, enemies = values.hero(match), match.cards(ENEMIES)
        if match.result and not match.result.winners:
            return -_LIFE - sum([health(match, enemy) for enemy in enemies])
        gold = resource(match, who, GOLD) + sum([values.bounty(match, enemy) for enemy in enemies])
        worth = health(match, who) + weights.LOOT * gold
        if not enemies:
            return worth
        cost = rounds = each_round = 0.0
        for enemy in sorted(enemies, key=lambda enemy: health(match, enemy) / (self._attack(match, enemy) + 1)):
            left = health(match, enemy)
            harm, saved = self._lasting(match, enemy, True, rounds + left / self.damage)
            rounds += max(0.5, left - harm) / self.damage
            wounds = weights.ROUND + weights.LEAK * self._attack(match, enemy)
            cost, each_round = cost + wounds * (rounds + 0.5) - weights.LASTING * saved, each_round + wounds
        harm, saved = self._lasting(match, who, False, rounds)
        cost -= weights.LASTING * saved + harm / self.damage * each_round
        cost += weights.LOW_HEALTH * max(0, 3 * each_round - health(match, who))
        cost -= weights.KEPT_ENERGY * (resource(match, who, ENERGY) - values.energy_per_round(match))
        cost -= values.hand_size(match) - values.hero_row(match).hand_size
        # However well it goes, the cost is above 0, so that a kill is always welcome.
        return worth - (cost if cost > 1 else 1 / (2 - cost))

    def _attack(self, match: Match, enemy: Card) -> float:
        if (name := match.name(enemy)) not in self.attacks:
            blows = [move.attack * move.hits for move in pattern(match, enemy)]
            self.attacks[name] = 1 + sum(blows) / len(blows) if blows else values.printed_attack(match, enemy)
        return self.attacks[name]

    def _lasting(self, match: Match, who: Card, is_enemy: bool, rounds: float) -> tuple[float, float]:
        """The damage that a combatant's statuses add in so many rounds, and the HP that they save the hero."""
        harm = saved = 0.0
        whole = min(int(rounds), ROUNDS - 1)
        part = min(rounds, 2 * ROUNDS) - whole
        for status, stacks in statuses(match, who).items():
            course, scale = self.yard.status(status, min(stacks, _MOST_STACKS), is_enemy), max(1, stacks / _MOST_STACKS)
            before, after = course[whole], course[whole + 1]
            harm += scale * (before.damage + part * (after.damage - before.damage))
            saved += scale * (before.health + part * (after.health - before.health))
        return harm, saved

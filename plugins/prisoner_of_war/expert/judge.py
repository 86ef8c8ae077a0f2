"""How good a position is once the turn is over: a weighted sum of its features, against each rival in turn."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import mul

from prisoner_of_war.expert.model import Field, Model, Position, size
from prisoner_of_war.rules.components import JOKER

Features = tuple[float, ...]

# The features that each of the functions below returns, in order.
ARMY = ("cards", "log_cards", "piles", "value", "guarded", "kings", "stacks", "stack_power", "mergeable", "jokers")
THREAT = ("best_haul", "second_haul", "haul_share", "haul_value", "lethal", "nearly_lethal", "later_haul")
ODDS = ("casts_expected", "cast_out", "plays_expected")
HAND = ("held", "reinforcements", "reinforcing_value", "casts", "casting_value", "pairs", "jokers", "held_value")
PARTS = {"own": ARMY, "rival": ARMY, "own_threat": THREAT, "rival_threat": THREAT, "odds": ODDS, "hand": HAND}

_HAND_SIZE = 5


class Judge:
    """`unseen` holds, for each rival, the ranks that its hand comes from. `beaten` is the worth of one that is out."""

    def __init__(
        self, model: Model, unseen: Sequence[Counter[str]], weights: Mapping[str, Features], beaten: float
    ) -> None:
        self._model, self._beaten = model, beaten
        self._holds = [_chances_held(model, cards) for cards in unseen]

        def weighed(part: str, features: Callable[..., Features]) -> Callable[..., float]:
            return cache(lambda *subject: sum(map(mul, weights[part], features(*subject))))

        self._own, self._rival = weighed("own", self._army), weighed("rival", self._army)
        self._own_threat = weighed("own_threat", self._threat)
        self._rival_threat = weighed("rival_threat", self._threat)
        self._odds_worth, self._hand_worth = weighed("odds", self._odds), weighed("hand", self._hand)
        self._duel = cache(self._weigh_duel)
        self._base = weights["base"][0]

    def worth(self, position: Position) -> float:
        own, held, rivals = position.own, position.hand, position.rivals
        return sum(self._duel(own, held, rival, number) for number, rival in enumerate(rivals)) / len(rivals)

    def features(self, position: Position) -> dict[str, Features]:
        """Against the first rival, for fitting the weights."""
        own, rival = position.own, position.rivals[0]
        return {
            "base": (1,),
            "own": self._army(own),
            "rival": self._army(rival),
            "own_threat": self._threat(own, rival),
            "rival_threat": self._threat(rival, own),
            "odds": self._odds(own, rival, 0),
            "hand": self._hand(position.hand, own, rival),
        }

    def _weigh_duel(self, own: Field, held: tuple[str, ...], rival: Field, number: int) -> float:
        if not size(rival):
            return self._beaten + self._own(own) * (len(self._holds) > 1)
        armies = self._own(own) + self._rival(rival) + self._own_threat(own, rival) + self._rival_threat(rival, own)
        return self._base + armies + self._odds_worth(own, rival, number) + self._hand_worth(held, own, rival)

    def _army(self, field: Field) -> Features:
        model, piles = self._model, [pile for pile in field if pile[1]]
        cards = worth = guarded = kings = stacks = power = jokers = 0
        for card, height in piles:
            cards += height
            worth += height * model.value[card]
            guarded += height * (card in ("J", "Q", "K"))
            kings += height * (card == "K")
            jokers += height * (card == JOKER)
            if height > 1:
                stacks += 1
                power += height * model.value[card]
        mergeable = len(piles) - len({card for card, _ in piles})
        return cards, math.log(cards), len(piles), worth / 10, guarded, kings, stacks, power / 10, mergeable, jokers

    def _threat(self, field: Field, target: Field) -> Features:
        """What a battlefield's stacks could take from another: at once, and after a merge."""
        value, cards = self._model.value, size(target)
        prey = sorted((value[card], card, height) for card, height in target if height)
        hauls, later, heights = [(0, 0), (0, 0)], 0, dict[str, int]()
        for card, height in field:
            if height > 1:
                hauls.append(self._haul(card, height, prey, cards))
            if height and card in heights:
                later = max(later, self._haul(card, height + heights[card], prey, cards)[0])
            heights[card] = height
        (best, taken), (second, more) = sorted(hauls, reverse=True)[:2]
        reachable = sum(
            height for _, card, height in prey if any(n > 1 and card in self._model.removes[by] for by, n in field)
        )
        both = min(best + second, reachable)
        lethal = both >= cards
        return best, both - best, both / cards, (taken + more) / 10, lethal, best == cards - 1 > 0, later

    def _haul(self, attacker: str, height: int, prey: list[tuple[int, str, int]], cards: int) -> tuple[int, int]:
        """The cards that a stack would take, cheapest first, and their value with its own top card's."""
        model = self._model
        if attacker == JOKER:
            count = max(cards - model.survivors, 0)
            return count, 7 * count + model.value[JOKER] * (count > 0)
        power = left = model.value[attacker] * height
        count = 0
        for worth, card, lying in prey:
            if card in model.removes[attacker]:
                taken = min(lying, left // max(worth, 1))
                count, left = count + taken, left - taken * worth
        return count, power - left + model.value[attacker] * (count > 0)

    def _odds(self, own: Field, rival: Field, number: int) -> Features:
        """What the rival's unseen hand is likely to do."""
        holds, cards = self._holds[number], size(own)
        wild = holds.get(JOKER, 0)
        exposed = sum(holds[card] for card in sorted({card for card, height in own if height}))
        cast_out = math.prod((holds[card] + wild) ** height for card, height in own if height) if cards < 3 else 0
        return exposed, cast_out, sum(holds[card] for card in sorted({card for card, height in rival if height}))

    def _hand(self, held: tuple[str, ...], own: Field, rival: Field) -> Features:
        value, fielded, facing = self._model.value, dict(own), dict(rival)
        joining = [value[card] for card in held if card in fielded]
        casting = [value[card] for card in held if card in facing]
        return (
            len(held),
            len(joining),
            sum(joining) / 10,
            len(casting),
            sum(casting) / 10,
            len(held) - len(set(held)),
            held.count(JOKER),
            sum(value[card] for card in held) / 10,
        )


def _chances_held(model: Model, unseen: Counter[str]) -> dict[str, float]:
    """The chance that a full hand drawn from these cards has at least one of each rank."""
    total = unseen.total()
    drawn = min(_HAND_SIZE, total)
    return {card: 1 - math.comb(total - unseen[card], drawn) / math.comb(total, drawn) for card in model.value}

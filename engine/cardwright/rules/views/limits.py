"""Making a re-deal agree with the clues that play has given."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardwright.rules.board.clues import counts, told
from cardwright.rules.board.world import MatchWorld
from cardwright.rules.chance import Chance
from cardwright.rules.state import Contents, Identity

_TRIES = 200  # for each unknown card; only clues that contradict each other use them up


class _Limit(NamedTuple):
    """No more than `room` of these places may hold these cards."""

    slots: list[int]
    cards: frozenset[int]
    room: int


class Limits:
    """`pools` are the unknown cards that may change places. A place is named by the card that really lies there."""

    def __init__(self, world: MatchWorld, pools: Sequence[list[int]]) -> None:
        rows = world.rows
        self._pool = {slot: slots for slots in pools for slot in slots}
        self._limits: list[_Limit] = []
        self._over: dict[int, list[int]] = {slot: [] for slot in self._pool}  # the limits on each place
        for clue in told(world):
            here = [card for card in rows[world.zones[clue.zone]][Contents].cards if clue.card in (None, card)]
            if slots := [card for card in here if card in self._pool]:
                cards = frozenset(card for card in self._pool if counts(clue, rows[card][Identity].name))
                known = sum(counts(clue, rows[card][Identity].name) for card in here if card not in self._pool)
                for slot in slots:
                    self._over[slot].append(len(self._limits))
                self._limits.append(_Limit(slots, cards, clue.most - known))

    def meet(self, dealt: dict[int, int], chance: Chance) -> None:
        """Swap cards at random, never for the worse, until no limit is passed."""
        limits, over, roll = self._limits, self._over, Random(chance.seed()).random
        excess = [sum([dealt[slot] in cards for slot in slots]) - room for slots, cards, room in limits]
        tries = _TRIES * len(dealt)
        while tries > 0 and (passed := [limit for limit, more in zip(limits, excess, strict=True) if more > 0]):
            slots, cards, _ = passed[int(roll() * len(passed))]
            wrong = [slot for slot in slots if dealt[slot] in cards]
            if not wrong:
                return
            slot = wrong[int(roll() * len(wrong))]
            pool = self._pool[slot]
            for _ in pool:
                tries -= 1
                if dealt[other := pool[int(roll() * len(pool))]] in cards or other in slots:
                    continue
                after = excess.copy()
                for place, coming in ((slot, dealt[other]), (other, dealt[slot])):
                    for index in over[place]:
                        after[index] += (coming in limits[index].cards) - (dealt[place] in limits[index].cards)
                if sum([more for more in after if more > 0]) <= sum([more for more in excess if more > 0]):
                    dealt[slot], dealt[other], excess = dealt[other], dealt[slot], after
                    break

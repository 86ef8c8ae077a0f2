"""The bots that play by a learnt judgement."""

from collections.abc import Callable
from functools import cached_property

from cardwright.bots.decision import Bot, Decision
from cardwright.bots.judging.judges import LearntJudge
from cardwright.bots.judging.network import STEPS, Weights
from cardwright.bots.searching import choose, search

_SLIPS = 10  # a casual player makes one move in so many at random
_CASUAL_STEPS = 100  # with no learnt judgement


class Expert:
    """Its weights are read when it first needs them."""

    def __init__(self, load: Callable[[], Weights]) -> None:
        self._load = load

    @cached_property
    def judge(self) -> LearntJudge:
        return LearntJudge(self._load())

    def __call__(self, decision: Decision) -> str:
        return choose(decision, self.judge, self.judge.weights.steps)


def untrained(decision: Decision) -> str:
    """The expert of a game that has no weights and no bot of its own."""
    return search(decision, STEPS)


def casual(expert: Bot) -> Bot:
    """The expert's judgement with little looking ahead, and with slips. It doesn't slip in choosing a number, since
    a random bid is no slip that a person would make, and would ruin a partner's game."""

    def bot(decision: Decision) -> str:
        if not decision.chance.between(0, _SLIPS - 1) and not decision.is_of_a_number:
            return decision.chance.choice(decision.legal)
        if isinstance(expert, Expert):
            return choose(decision, expert.judge, 0)
        return search(decision, _CASUAL_STEPS) if expert is untrained else expert(decision)

    return bot

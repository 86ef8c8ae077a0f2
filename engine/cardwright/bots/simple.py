"""The bots that look no further than one move."""

from contextlib import suppress

from cardwright.bots.decision import Decision
from cardwright.errors import PluginFault


def random(decision: Decision) -> str:
    """Any legal move."""
    return decision.chance.choice(decision.legal)


def greedy(decision: Decision) -> str:
    """The move after which the game's evaluation is highest, with ties broken at random."""
    worth = {}
    with decision.redeal() as match:
        start = match.snapshot()
        for text, move in match.legal().items():
            with suppress(PluginFault), match.guarded():  # it is reported if the move is ever really made
                match.advance(move)
                worth[text] = match.evaluate(decision.seat)
            match.restore(start)
    # A game whose offers hang on hidden cards may offer other moves in the re-deal.
    return max(decision.chance.shuffled(decision.legal), key=lambda text: worth.get(text, float("-inf")))

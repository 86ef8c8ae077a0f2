"""What the words that effects are written in can mean. Each meaning carries its own wording, for card text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, ParamSpec, TypeVar

from cardwright.kit.effects import vocabularies
from cardwright.kit.effects.data import Act, Condition
from cardwright.kit.effects.events import Hit
from cardwright.protocol.values import Card
from cardwright.rules.match import Match
from cardwright.rules.wiring.vocabulary import Vocabulary

P = ParamSpec("P")
T = TypeVar("T")
Needs = Literal["", "status", "resource", "card"]
Wording = str | Callable[[Match], str]  # a clause with holes, such as "deal {amount} damage{to}"


@dataclass(frozen=True)
class _Meaning(Generic[P, T]):
    run: Callable[P, T]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.run(*args, **kwargs)

    @property
    def __wrapped__(self) -> Callable[P, T]:
        """So that a fault in `run` is blamed on the plugin that defined the word."""
        return self.run


@dataclass(frozen=True)
class Target(_Meaning[[Match, Card, Card | None], Iterable[Card]]):
    """`run(match, actor, chosen)` gives the combatants affected. If `chosen`, the player picks one first.

    The choice is from `among(match, actor)`. Without that, it is of the combatants that `run` would then affect.
    If `random`, chance makes the choice, from all that `run` gives.
    """

    words: str
    chosen: bool = False
    among: Callable[[Match, Card], Iterable[Card]] | None = None
    random: bool = False

    def __post_init__(self) -> None:
        if self.among and not self.chosen:
            raise TypeError(f"The target '{self.words}' has among=, but nothing is chosen. Add chosen=True.")


@dataclass(frozen=True)
class Behaviour(_Meaning[[Match, Act], None]):
    """`run(match, act)` emits the events of one effect on one target. `own_words` serve when that is the actor."""

    words: Wording
    own_words: Wording = ""
    needs: Needs = ""
    for_leader: bool = False  # aimed at a creature, even a dying one, it is done to that creature's hero


@dataclass(frozen=True)
class Check(_Meaning[[Match, Condition, Card], bool]):
    """`run(match, condition, who)` says whether a condition holds. `own_words` serve when `who` is the actor."""

    words: Wording
    own_words: Wording = ""
    needs: Needs = ""


@dataclass(frozen=True)
class Guard(_Meaning[[Match, Hit, int], tuple[int, int]]):
    """`run(match, hit, stacks)` gives the damage stopped and the stacks used up. Lower ranks meet a hit first."""

    rank: int


@dataclass(frozen=True)
class Moment(_Meaning[[Any], tuple[Card, Card | None]]):
    """`run(event)` gives the combatant whose moment it is, and the other party if there is one.

    `words` are a noun, as in "every 3rd attack". `each` opens a trigger's text, if "on each attack" won't do.
    """

    words: str
    each: str = ""


TARGETS: Vocabulary[Target] = vocabularies.TARGETS
"""The words for whom an effect reaches, such as `all_enemies`."""
BEHAVIOURS: Vocabulary[Behaviour] = vocabularies.BEHAVIOURS
"""The words for what an effect does, such as `damage`."""
CONDITIONS: Vocabulary[Check] = vocabularies.CONDITIONS
"""The words for what a condition tests, such as `health_below`."""
GUARDS: Vocabulary[Guard] = vocabularies.GUARDS
"""The words for how a status meets a hit, such as `absorb`."""
MOMENTS: Vocabulary[Moment] = vocabularies.MOMENTS
"""The words for when a trigger fires, such as `turn_start`."""

"""Effects, triggers and the content rows that hold them. A game subclasses a row to give it more keys."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from cardwright.errors import suggest
from cardwright.kit.effects.reading import read_condition, read_effects, read_triggers
from cardwright.kit.effects.vocabularies import BEHAVIOURS, CONDITIONS, GUARDS, MOMENTS, TARGETS
from cardwright.protocol.values import Card
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.vocabulary import Asset, RowOf, Vocabulary

CARDS, STATUSES, RESOURCES = "cards", "statuses", "resources"
SELF, ENEMY = "self", "enemy"
BLOCK = "block"
"""The id of the behaviour `block`, and of the status that it gives."""

Amount = Annotated[int, Meta(ge=0, le=999)]
"""The type of a row's whole number from 0 to 999."""
Count = Annotated[int, Meta(ge=1, le=999)]
"""The type of a row's whole number from 1 to 999."""
StatusId = Annotated[str, RowOf(STATUSES)]
ResourceId = Annotated[str, RowOf(RESOURCES)]
CardId = Annotated[str, RowOf(CARDS)]
MomentId = Annotated[str, MOMENTS]


@dataclass(frozen=True)
class Condition:
    """A test of the actor, of the effect's target, or of any one of the actor's enemies."""

    test: Annotated[str, CONDITIONS]
    of: Literal["self", "target", "enemy"] = "self"
    amount: Amount = 1
    status: StatusId = ""
    resource: ResourceId = ""

    @staticmethod
    def from_text(text: str, ruleset: Ruleset) -> list[dict[str, Any]]:
        return [read_condition(text, ruleset)]

    def check(self, ruleset: Ruleset) -> None:
        _check_needs(self, ruleset, CONDITIONS, self.test)


@dataclass(frozen=True)
class Effect:
    """A behaviour done to a target."""

    behaviour: Annotated[str, BEHAVIOURS]
    target: Annotated[str, TARGETS] = SELF
    amount: Amount = 1
    up_to: Amount | None = None  # roll between `amount` and this
    per_stack: bool = False  # in a status's trigger, multiply by its stacks
    status: StatusId = ""
    resource: ResourceId = ""
    when: Condition | None = None
    otherwise: Amount | None = None  # the amount if the condition fails; with none, nothing happens then
    where: Condition | None = None  # a test that a target must pass, to be chosen or affected
    card: CardId = ""

    from_text = staticmethod(read_effects)

    def check(self, ruleset: Ruleset) -> None:
        _check_needs(self, ruleset, BEHAVIOURS, self.behaviour)
        _meaning(ruleset, TARGETS, self.target)
        if self.behaviour == BLOCK and BLOCK not in ruleset.content.get(STATUSES, ()):
            raise ValueError(f"The behaviour '{BLOCK}' gives the status of that name. Add it to {STATUSES}.")
        if self.up_to is not None and self.up_to < self.amount:
            raise ValueError(f"up_to can't be {self.up_to}. It must be at least the amount, {self.amount}.")
        if self.otherwise is not None and self.when is None:
            raise ValueError("'otherwise' is the amount when a condition fails. Add 'when', or leave it out.")


@dataclass(frozen=True)
class Trigger:
    """Effects that happen by themselves, at a moment of the combatant that they belong to."""

    on: MomentId
    effects: tuple[Effect, ...]
    when: Condition | None = None
    every: Count = 1
    times: Count | None = None  # it ends once it has fired this often
    until: MomentId = ""  # it ends when this moment has come `lasting` times
    lasting: Count = 1

    from_text = staticmethod(read_triggers)

    def check(self, ruleset: Ruleset) -> None:
        _meaning(ruleset, MOMENTS, self.on)
        if self.lasting > 1 and not self.until:
            raise ValueError("'lasting' counts the moments named by 'until'. Add that, or leave it out.")


@dataclass(frozen=True, kw_only=True)
class CardRow:
    """A row of the table `cards`. A card finds its row by its name."""

    title: str
    cost: Amount
    effects: tuple[Effect, ...]
    art: Asset = ""


@dataclass(frozen=True, kw_only=True)
class CreatureRow(CardRow):
    """A row of `cards` in a game with creatures. A card with `health` is one, and its `effects` happen as it arrives.

    `keywords` are the statuses that it starts with. `type` is a word for its face, such as "Beast".
    """

    effects: tuple[Effect, ...] = ()
    attack: Amount | None = None
    health: Count | None = None
    keywords: tuple[StatusId, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    type: str = ""

    def check(self, ruleset: Ruleset) -> None:
        if self.health is None and (self.attack is not None or self.keywords or self.triggers):
            raise ValueError("Only a creature has attack, keywords or triggers. Give it health, or leave them out.")


@dataclass(frozen=True, kw_only=True)
class DeckRow:
    """A deck list: its `cards`, each with its number of copies. A `portrait` shows it on the set-up screen."""

    title: str
    cards: dict[CardId, Count]
    description: str = ""
    portrait: Asset = ""


@dataclass(frozen=True, kw_only=True)
class StatusRow:
    """A row of the table `statuses`."""

    title: str
    text: str = ""
    icon: Asset = ""
    stacks: bool = True
    until: MomentId = ""
    triggers: tuple[Trigger, ...] = ()
    prevents: tuple[StatusId, ...] = ()
    guard: Annotated[str, GUARDS] = ""
    against: StatusId = ""  # guard against this status's damage, in place of attacks
    draws_attacks: bool = False  # creatures must attack its holder before any other
    attacks_at_once: bool = False  # its holder can attack in the turn that it arrives


@dataclass(frozen=True, kw_only=True)
class ResourceRow:
    """A row of the table `resources`."""

    title: str
    most: Amount | None = None


@dataclass(frozen=True)
class Origin:
    """Where effects come from: who acts, the combatant that they chose, and the card or status behind them, if any."""

    actor: Card
    chosen: Card | None = None
    card: Card | None = None
    status: str = ""
    stacks: int = 1


@dataclass(frozen=True)
class Act:
    """One effect on one target, with its amount settled."""

    effect: Effect
    origin: Origin
    target: Card
    amount: int


def _meaning(ruleset: Ruleset, vocabulary: Vocabulary[Any], word: str) -> Any:
    """The loader has checked every word but the empty one."""
    if word not in (meanings := ruleset.words(vocabulary)):
        raise ValueError(f"A {vocabulary.__name__} can't be '{word}'. Choose from: {', '.join(meanings)}.")
    return meanings[word]


def _check_needs(value: Condition | Effect, ruleset: Ruleset, vocabulary: Vocabulary[Any], word: str) -> None:
    needs, what = _meaning(ruleset, vocabulary, word).needs, f"The {vocabulary.__name__} '{word}'"
    for key, table in (("status", STATUSES), ("resource", RESOURCES), ("card", CARDS)):
        if key == needs and not getattr(value, key, ""):
            raise ValueError(f"{what} needs a {key}. {suggest('', ruleset.content.get(table, ()), most=60)}")
        if key != needs and getattr(value, key, ""):
            raise ValueError(f"{what} takes no {key}. Leave it out.")

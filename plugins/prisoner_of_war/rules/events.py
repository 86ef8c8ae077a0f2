"""The questions that the rules ask, and the events that follow from moves."""

from cardwright import Card, Seat, Zone, event


@event
class WhichPacket:
    """The question of the draft."""


@event
class WhichBattlefield:
    """The question that every seat answers in secret."""


@event
class WhichCard:
    """The question at each step of an attack."""


@event
class RoundBegan:
    """The cards are about to be shuffled and dealt."""

    number: int


@event
class PacketsDealt:
    """The packets lie face down."""


@event
class PacketsOpened:
    """Every seat has its two packets, and looks at them."""


@event
class BattleBegan:
    """Every battlefield is laid out."""


@event
class TurnBegan:
    """A seat is about to draw and to charge its stacks."""

    seat: Seat


@event(log="The discards are shuffled into a new draw pile.")
class Reshuffled:
    """The draw pile has run out."""


@event(log="{seat} draws {count}.")
class Drew:
    """A seat draws cards that are there to be drawn."""

    seat: Seat
    count: int


@event
class Readied:
    """A stack becomes charged."""

    slot: Zone


@event(log="{who} makes a stack of {height} {ranks}.")
class Stacked:
    """Two piles have become one."""

    slot: Zone
    height: int
    ranks: str


@event(log="{who} switches in the {given} for the {taken}.")
class Switched:
    """A hand card and a single change places."""

    given: Card
    taken: Card


@event(log="{who} attacks {target} with {ranks}, at power {power}.")
class Assaulted:
    """An ordinary attack begins."""

    slot: Zone
    target: Seat
    ranks: str
    power: int


@event(log="{who} sends the jokers against {target}.")
class Routed:
    """A joker attack begins."""

    slot: Zone
    target: Seat


@event
class Spent:
    """An attacking stack gives up its top card."""

    card: Card


@event(log="{seat} loses the {card}.")
class Captured:
    """A cast or an attack removes a card from a seat's battlefield."""

    card: Card
    seat: Seat
    slot: Zone


@event(log="{seat} has no battlefield left, and is out.")
class Eliminated:
    """A seat is out of this round."""

    seat: Seat


@event
class Acted:
    """One of the turn's actions is complete."""


@event
class TurnEnded:
    """A seat's turn is over."""

    seat: Seat


@event(log="{reason}")
class RoundEnded:
    """One seat is left, or there is a stalemate and no `survivor`."""

    number: int
    survivor: Seat | None
    reason: str


@event(log="{seat} scores {points} for round {number}.")
class Scored:
    """In competitive mode, a seat's prisoners are counted."""

    seat: Seat
    points: int
    number: int


@event
class Tallied:
    """In competitive mode, every seat has scored and another round is to come."""

    number: int

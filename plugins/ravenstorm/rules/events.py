"""The two moves, and the events that follow from them."""

from cardwright import Card, Match, Seat, Zone, event, move
from ravenstorm.rules.components import Slot, Troop
from ravenstorm.rules.grid import Edge


@move(usage="POSITION TILE", log="{who} places the {card} on {tile}.")
class Place:
    """Put a card from your hand on a free tile, where it strikes."""

    card: Card
    tile: Zone

    def words(self, match: Match) -> tuple[int, Zone]:
        slot = match.find(self.card, Slot)
        return slot.number if slot else match.cards(match.zone_of(self.card)).index(self.card) + 1, self.tile


@move(usage="TILE", log="")
class Keep:
    """Take the card on this tile as your prize."""

    tile: Zone


@event
class Strikes:
    """A card that has been placed or captured goes through its attack edges."""

    card: Card


@event
class Hit:
    """The striker's `edge` meets an enemy."""

    striker: Card
    target: Card
    edge: Edge


@event(log="The armour on {tile} absorbs {amount}.")
class Absorbed:
    """Armour is about to fall."""

    card: Card
    tile: Zone
    amount: int


@event(log="The card on {tile} takes {amount} damage.")
class Wounded:
    """Damage has got past the armour. `amount` may be more than the health that is left."""

    card: Card
    tile: Zone
    amount: int


@event(log="{seat} captures {tile}.")
class Captured:
    """A card is about to change sides."""

    card: Card
    tile: Zone
    seat: Seat


@event(log="Round {number} begins, and {opener} opens.")
class RoundBegan:
    """Tiles are blocked and hands are drawn."""

    number: int
    opener: Seat


@event(log="Round {number} is tied.")
class RoundTied:
    """The board is complete, and neither side leads."""

    number: int


@event(log="{seat} wins the round by {held} cards to {lost}.")
class RoundWon:
    """The board is complete, and one side leads."""

    seat: Seat
    held: int
    lost: int


@event
class BoardCleared:
    """The cards on the board are set aside, each with its owner."""


@event(log="Each side shuffles all its cards into a full deck.")
class Regathered:
    """The decks are made whole again."""


@event(log="Match {number} begins, against {rival}.")
class MatchBegan:
    """The next opponent takes the field. `staged` are the cards of `--deck`."""

    number: int
    rival: str
    staged: tuple[Troop, ...] = ()


@event(log="{seat} wins the match.")
class MatchWon:
    """`margin` is the lead in cards, and 0 for a win by the round limit."""

    seat: Seat
    margin: int


@event(log="{seat} absorbs the shard of {name}.")
class ShardTaken:
    """A shard goes to the winner of a match."""

    seat: Seat
    shard: str
    name: str


@event
class PrizeDue:
    """The question that `Keep` answers."""


@event(log="{seat} keeps the {card}.")
class Claimed:
    """A prize is healed, and joins the winner's deck."""

    card: Card
    seat: Seat

"""The player's one move, and the events that follow from it."""

from cardwright import Match, Zone, event, move


@move(usage="PLACE [DONOR]", log="")
class Claim:
    """Fill a place from its lane, after swapping the donor's card in if the lane is one short."""

    place: Zone
    donor: Zone | None = None


@event
class Swapped:
    """Two cells exchange their contents."""

    donor: Zone
    odd: Zone

    def log_line(self, match: Match, _: object) -> str:
        cards = (match.top(self.odd), match.top(self.donor))
        return f"You swap {' with '.join(f'the {match.title(card)}' if card else 'a gap' for card in cards)}."


@event(log="That was a long swap.")
class Spent:
    """The long swaps left are about to fall."""

    amount: int


@event(log="You fill {place} with three {suit}.")
class Filled:
    """A lane's cards go to its place. `suit` is a word, such as "hearts"."""

    place: Zone
    suit: str


@event
class Refilled:
    """The stock, if any is left, deals into a place's lane."""

    place: Zone


@event
class Settled:
    """A move is over, so the match may be. A mod's own move should defer this too."""

"""Golf, with four cards. The engine keeps track of who has seen what. The rules are in rules.md."""

from cardwright import Card, Match, Option, Seat, Setup, Visibility, kit, move, new_game

POINTS = {"A": 1, "J": 10, "Q": 10, "K": 0}

PLAYERS = Option("players", 2, "How many play.", minimum=2, maximum=4)
rules = new_game(seats="players", minutes=5, options=(PLAYERS,), goal="End with the lowest cards")


@move(log="{who} draws a card.", click="stock")
class Draw:
    """Look at the stock's top card, and then swap it or discard it."""


@move(log="{who} takes the top discard.", click="discards")
class Take:
    """Take the top discard, and then swap it."""


@move(log="{who} swaps out the {old}.", usage="PLACE")
class Swap:
    """Put the card that you hold in one of your four places."""

    held: Card
    old: Card

    def words(self, match: Match) -> list[int]:
        return [match.index(self.old) + 1]


@move(log="{who} discards it.", click="discards")
class Discard:
    """Throw away the card that you drew."""


@move(log="{who} knocks.")
class Knock:
    """Give everyone else one more turn."""


@rules.on(Setup)
def deal(match: Match, _: Setup) -> None:
    match.add_zone("stock", kind="stock")
    match.add_zone("discards", kind="pile")
    kit.add_playing_cards(match, "stock")
    match.shuffle("stock")
    for seat in match.seats:
        match.add_zone(f"square_{seat}", Visibility.NOBODY, seat, kind="square")
    kit.add_seat_zones(match, hand="hand")
    kit.deal_around(match, "stock", "square", 4)
    match.deal("stock", "discards")
    for seat in match.seats:
        match.glance(seat, *match.cards(f"square_{seat}")[2:])


@rules.offer()
def offer_moves(match: Match, seat: Seat) -> list[object]:
    if held := match.top(f"hand_{seat}"):
        swaps = [Swap(held, old) for old in match.cards(f"square_{seat}")]
        return [*swaps] if match.is_face_up(held) else [*swaps, Discard()]
    return [Draw(), Take()] if match.having(kit.Out) else [Draw(), Take(), Knock()]


@rules.on(Draw)
def draw(match: Match, _: Draw) -> None:
    match.deal("stock", f"hand_{match.turn}")


@rules.on(Take)
def take(match: Match, _: Take) -> None:
    match.reveal(*match.deal("discards", f"hand_{match.turn}"))


@rules.on(Swap)
def swap(match: Match, swapped: Swap) -> None:
    match.swap(swapped.held, swapped.old)


@rules.on(Swap)
@rules.on(Discard)
@rules.on(Knock)
def end_turn(match: Match, last: object) -> None:
    match.move_all(f"hand_{match.turn}", "discards")
    if isinstance(last, Knock) or match.having(kit.Out):  # from the knock on, each turn is that seat's last
        kit.eliminate(match, match.turn)
    if kit.seats_in(match) and match.cards("stock"):
        kit.pass_turn(match)
    else:
        kit.reveal_all(match, "square")
        match.finish(kit.leaders(match), "The lowest total wins.")


@rules.score()
def score_square(match: Match, seat: Seat) -> list[tuple[str, int]]:
    return [("Cards", -sum(int(POINTS.get(rank, rank)) for rank in kit.ranks(match, f"square_{seat}")))]

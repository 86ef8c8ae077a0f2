"""Klondike. The kit moves the cards; this says where they may go. The rules are in rules.md."""

from collections.abc import Iterator

from cardwright import Match, Option, Seat, Setup, move, new_game
from cardwright.kit import SUITS, add_playing_cards, add_zones, solitaire, turn_over
from cardwright.kit.solitaire import Build

COLUMNS = [f"column_{number}" for number in range(1, 8)]
HOMES = {f"home_{suit.lower()}": Build(1, "same", first=f"A{suit}", home=True) for suit in SUITS}
BUILDS = {
    "waste": Build(first="none"),
    **HOMES,
    **dict.fromkeys(COLUMNS, Build(-1, "alternate", first="K", lifts="any")),
}

DRAW = Option("draw", 1, "How many cards are turned at a time.", choices=(1, 3))
rules = new_game(minutes=10, options=(DRAW,), goal="Build each suit, from ace to king")
solitaire.wire(rules, BUILDS)


@move(click="stock")
class Draw:
    """Turn cards from the stock onto the waste; or, when the stock is empty, turn the waste over."""


@rules.on(Setup)
def lay_table(match: Match, _: Setup) -> None:
    match.add_zone("stock", kind="stock")
    match.add_zone("waste", kind="pile", fanned=match.options["draw"])
    add_zones(match, "pile", *HOMES)
    add_zones(match, "column", *COLUMNS)
    add_playing_cards(match, "stock")


@rules.on(Setup)
def deal(match: Match, _: Setup) -> None:
    match.shuffle("stock")
    for row, finished in enumerate(COLUMNS):
        for column in COLUMNS[row:]:
            match.deal("stock", column, face_down=column != finished)


@rules.offer()
def offer_draw(match: Match, _: Seat) -> Iterator[Draw]:
    yield Draw()


@rules.veto(Draw)
def need_cards(match: Match, _: Draw) -> str | None:
    return None if match.cards("stock") or match.cards("waste") else "There are no cards left to draw."


@rules.on(Draw)
def draw(match: Match, _: Draw) -> None:
    if match.cards("stock"):
        match.deal("stock", "waste", match.options["draw"])
    else:
        turn_over(match, "waste", "stock")

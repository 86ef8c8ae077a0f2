from cardwright import Setup, Visibility, component, event
from cardwright.kit import Squares, add_seat_zones, next_round, reshuffle
from cardwright.rules.views.viewer import view_of
from support import Toy


@component
class Round:
    number: int


@event
class Began:
    number: int
    dealer: int


def test_squares_know_their_neighbours():
    board = Squares("abc", "12")
    assert board.zones == ("a1", "b1", "c1", "a2", "b2", "c2")
    assert [board.neighbour("c1", *step) for step in ((-1, 1), (1, 0), (0, -1))] == ["b2", None, None]
    assert [zone for zone in board.zones if board.share_a_side("c1", zone)] == ["b1", "c2"]


def test_each_seat_gets_its_zones_and_a_reshuffle_takes_the_discards():
    toy = Toy(seats=2)

    @toy.setup
    def lay(match, _):
        add_seat_zones(match, deck=Visibility.NOBODY, discard=Visibility.EVERYONE)
        for name in "abc":
            match.add_card("discard_2", name)
        reshuffle(match, "discard_2", "deck_2")

    zones = view_of(toy.start(), 2).zones.values()
    assert [(zone.name, zone.owner, len(zone.cards)) for zone in zones] == [
        ("deck_1", 1, 0), ("discard_1", 1, 0), ("deck_2", 2, 3), ("discard_2", 2, 0),
    ]  # fmt: skip


def test_rounds_count_from_one():
    toy, seen = Toy(Round, Began), []

    def begin(match, began):
        seen.append(began)
        match.set(match.table, Round(began.number))
        if began.number < 2:
            next_round(match, Round, Began, 8)

    toy.rules.on(Setup, lambda match, _: next_round(match, Round, Began, 7), name="start")
    toy.rules.on(Began, begin)
    toy.start()
    assert seen == [Began(1, 7), Began(2, 8)]

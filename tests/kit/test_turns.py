import pytest

from cardwright import Setup, kit, move
from support import Toy


@move
class Go:
    what: str


def table(seats=4, **game):
    toy = Toy(Go, seats=seats, **game)
    toy.rules.offer(kit.during("play")(lambda match, seat: [Go("on")]), name="offer")
    toy.rules.on(Go, lambda match, _: kit.next_round(match), name="deal")
    toy.rules.on(Setup, lambda match, _: kit.begin_phase(match, "play"), name="set_up")
    return toy


def turns(match, count):
    return [kit.pass_turn(match) for _ in range(count)]


def test_direction_skips_and_elimination():
    match = table().start()
    kit.skip_turn(match, 3)
    kit.skip_turn(match, 3)
    assert turns(match, 8) == [2, 4, 1, 2, 4, 1, 2, 3]
    kit.reverse_play(match)
    kit.eliminate(match, 1)
    assert turns(match, 4) == [2, 4, 3, 2] and kit.seats_from(match, 1) == [4, 3, 2]
    kit.restore_seats(match)
    assert turns(match, 3) == [3, 4, 1]
    with pytest.raises(ValueError, match="No seat is left"):
        kit.pass_turn(match, [])


def test_a_skip_between_two_gives_another_turn():
    match = table(2).start()
    kit.skip_turn(match, 2)
    assert turns(match, 2) == [1, 2]


def test_the_deal_passes_on_over_seats_that_are_out_and_a_phase_gates_offers():
    match, seen = table().start(), []
    kit.eliminate(match, 2)
    for _ in range(4):
        match.play("go on")
        seen.append((kit.round_number(match), match.get(match.table, kit.Round).dealer, match.turn))
    assert seen == [(1, 4, 1), (2, 1, 3), (3, 3, 4), (4, 4, 1)]
    match.set(match.table, kit.Phase("other"))
    assert not match.legal()


@pytest.mark.parametrize(
    ("teams", "seats", "wanted"),
    [
        (0, 2, ((1,), (2,))),
        (1, 3, ((1, 2, 3),)),
        (3, 6, ((1, 4), (2, 5), (3, 6))),
        (((2, 3, 4),), 4, ((2, 3, 4), (1,))),
    ],
)
def test_teams_share_their_scores_and_wins(teams, seats, wanted):
    toy = table(seats, teams=teams)
    toy.rules.score(lambda match, seat: [("Own", seat)], name="score")
    toy.rules.on(Go, lambda match, _: match.finish([seats]), name="win")
    (match := toy.start()).play("go on")
    assert match.teams == wanted and match.result.winners == match.team(seats)
    assert match.result.scores == tuple(sum(match.team(seat)) for seat in match.seats)

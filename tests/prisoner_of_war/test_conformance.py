import pytest

from cardwright.testing import check_conformance


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({"players": 3, "turn_limit": 1}, 10),
        ({"players": 8, "draft": "skip"}, 2),
        ({"mode": "competitive", "rounds": 2, "turn_limit": 1}, 8),
    ],
)
def test_conformance(registry, options, moves):
    assert (
        check_conformance("prisoner_of_war", options=options, seeds=[1], most_moves=moves, registry=registry) == moves
    )

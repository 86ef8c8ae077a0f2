from dataclasses import dataclass, replace

import pytest

from cardwright import Match, component
from cardwright.errors import BadCall
from cardwright.play.collection import collection
from support import ROOT, Toy, registry_with, start


@pytest.fixture(scope="module")
def duel():
    return start(registry_with(ROOT / "mods" / "duel"), "duel").match


def copies(match, deck=""):
    return {each.card.name: each.copies for each in collection(match, deck)}


def test_every_deck_can_be_built_and_the_match_is_untouched(duel):
    before, found = duel.snapshot(), copies(duel)
    assert list(found) == list(duel.content("cards"))
    assert [found[name] for name in ("wolf", "jelly", "maren", "cub")] == [3, 3, 1, 1]  # only the first is dealt
    assert duel.snapshot() == before


def test_one_deck(duel, registry):
    assert copies(duel, "Tidewater") == {"maren": 1, **duel.content("decks")["tidewater"].cards}
    assert sum(copies(start(registry, "prisoner_of_war").match).values()) == 54
    assert sum(each.copies for each in collection(start(registry, "ravenstorm").match, "seat_2")) == 30
    with pytest.raises(BadCall, match="tidewater"):
        collection(duel, "tidewatr")


def test_a_row_that_is_not_dealt_has_the_facts_that_it_would_have(registry):
    dealt = start(registry, "aethelgard", options={"hero": "wither"}).match
    first, second = (
        {each.card.name: each.card.facts for each in collection(match) if each.card.name.startswith("WI")}
        for match in (dealt, start(registry, "aethelgard").match)
    )
    assert len(first) == 12 and first == second and first["WI-A01"]["text"]


@component
class Spell:
    pass


@component
class Price:
    gold: int


@dataclass(frozen=True)
class Row:
    title: str
    cost: int = 0
    points: int = 0


def deal(match, _):
    match.add_zone("hand")
    match.add_card("hand", "cheap", Spell(), Price(1))


@pytest.mark.parametrize("look", [Match.find, Match.get])
@pytest.mark.parametrize(("cost", "points", "facts"), [(1, 0, {"price": 5}), (1, 1, {}), (0, 0, {})])
def test_a_components_value_comes_from_the_one_column_that_fits_and_never_from_another_card(look, cost, points, facts):
    toy = Toy(Spell, Price)
    toy.setup(deal)
    toy.rules.card_fact("price", lambda match, card: (price := look(match, card, Price)) and price.gold)
    rows = {"cheap": Row("Cheap", cost, points), "dear": Row("Dear", 5, 2)}
    cheap, dear = collection(Match.start(replace(toy.build(), content={"cards": rows})))
    assert (cheap.card.facts, cheap.guessed) == ({"price": 1}, False)
    assert (dear.card.title, dear.card.facts, dear.guessed) == ("Dear", facts, True)

import pytest

from cardwright.kit import PlayingCard
from prisoner_of_war import DISCARD, Charged, draw_pile, hand, rank, slots
from support import play, start


@pytest.fixture
def position(registry):
    """Stages battlefields like "5,5 9 - - -", one for each seat, with seat 1 to move and its stacks charged."""

    def stage(*fields, holding="", seats=(), registry=registry, mods=(), **options):
        options = {"players": len(fields), "draft": "skip", **options}
        session = start(registry, "prisoner_of_war", options=options, seats=seats, mods=mods)
        match = play(session, *["battlefield 1"] * len(fields)).match
        for seat in match.seats:
            for zone in (*slots(seat), hand(seat)):
                match.move_all(zone, draw_pile(match, seat))

        def put(name, seat, zone):
            pile = draw_pile(match, seat)
            card = next((card for card in match.cards(pile) if name in (rank(match, card), match.name(card))), None)
            if card:
                match.move(card, zone)
            else:  # more of a rank than the decks hold
                face = PlayingCard(name, "" if name == "X" else "S")
                match.add_card(zone, face.name, face, title=face.title, pool=pile)

        for seat, field in enumerate(fields, 1):
            for slot, pile in zip(slots(seat), field.split(), strict=False):
                for name in pile.split(",") if pile != "-" else ():
                    put(name, seat, slot)
                if seat == 1 and "," in pile:
                    match.set(match.zone(slot), Charged())
        for name in holding.split():
            put(name, 1, hand(1))
        for seat in match.seats:
            match.shuffle(draw_pile(match, seat))
        assert not match.cards(DISCARD)
        return session

    return stage

"""Setting up a round: the decks, the draft and the choice of battlefield."""

from collections.abc import Iterator

from cardwright import Match, Seat, Setup, Visibility, Zone
from cardwright.kit import PlayingCard, next_round, restore_seats
from prisoner_of_war.rules.components import (
    DISCARD,
    DRAW,
    SLOTS,
    Charged,
    Enlisted,
    Packet,
    Round,
    Slot,
    Tally,
    deck,
    hand,
    packet,
    prisoners,
    slots,
)
from prisoner_of_war.rules.events import (
    BattleBegan,
    PacketsDealt,
    PacketsOpened,
    RoundBegan,
    TurnBegan,
    WhichBattlefield,
    WhichPacket,
)
from prisoner_of_war.rules.moves import Battlefield, Pick
from prisoner_of_war.rules.values import draw_pile, is_competitive, packets_of


def lay_table(match: Match, _: Setup) -> None:
    match.add_zone(DISCARD, kind="pile")
    for number in _packet_numbers(match):
        match.add_zone(packet(number), Visibility.NOBODY, kind="row")
    for seat in match.seats:
        match.add_zone(hand(seat), owner=seat, kind="hand")
        for number, slot in enumerate(slots(seat), 1):
            match.set(match.add_zone(slot, owner=seat, kind="pile"), Slot(seat, number))
        if is_competitive(match):
            match.add_zone(prisoners(seat), owner=seat, kind="pile")
            match.set(match.player(seat), Tally())


def build_decks(match: Match, _: Setup) -> None:
    if is_competitive(match):
        for seat in match.seats:
            match.add_zone(deck(seat), owner=seat, kind="stock")
            _add_deck(match, deck(seat), Enlisted(seat))
    else:
        match.add_zone(DRAW, kind="stock")
        for _seat in match.seats[1:]:
            _add_deck(match, DRAW)


def start(match: Match, _: Setup) -> None:
    next_round(match, Round, RoundBegan)


def clear_table(match: Match, began: RoundBegan) -> None:
    match.set(match.table, Round(began.number))
    restore_seats(match)
    for entity, _ in match.having(Charged):
        match.unset(entity, Charged)
    # Every card is moved, in one order, so that a round's deal doesn't depend on how the last was played.
    for card, enlisted in match.having(Enlisted) if began.number > 1 else ():
        match.move(card, deck(enlisted.seat))


def shuffle(match: Match, _: RoundBegan) -> None:
    for pile in dict.fromkeys(draw_pile(match, seat) for seat in match.seats):
        match.shuffle(pile)
    match.emit(PacketsDealt())


def deal_packets(match: Match, _: PacketsDealt) -> None:
    drafting = match.options["draft"] == "blind" and not is_competitive(match)
    for number in _packet_numbers(match):
        seat, order = (number + 1) // 2, 2 - number % 2
        match.deal(draw_pile(match, seat), packet(number), SLOTS)
        match.set(match.zone(packet(number)), Packet(number) if drafting else Packet(number, seat, order))
    for seat in (*match.seats, *reversed(match.seats)) if drafting else ():
        match.ask(seat, WhichPacket(), "Pick a packet, unseen")
    match.emit(PacketsOpened())


def offer_packets(match: Match, seat: Seat, _: WhichPacket) -> Iterator[Pick]:
    return (Pick(packet(number)) for number in _packet_numbers(match))


def limit_picks(match: Match, move: Pick) -> str | None:
    owner = match.get(match.zone(move.packet), Packet).seat
    return f"Seat {owner} has already taken that packet." if owner else None


def claim_packet(match: Match, move: Pick) -> None:
    order = len(packets_of(match, match.mover)) + 1
    match.update(match.zone(move.packet), Packet, seat=match.mover, order=order)


def open_packets(match: Match, _: PacketsOpened) -> None:
    for seat in match.seats:
        for zone in packets_of(match, seat):
            for card in match.cards(zone):
                match.peek(seat, card)
    match.ask_all(WhichBattlefield(), "Choose your battlefield; the other packet is your hand")
    match.emit(BattleBegan())


def offer_battlefields(match: Match, seat: Seat, _: WhichBattlefield) -> Iterator[Battlefield]:
    return map(Battlefield, packets_of(match, seat))


def deploy(match: Match, move: Battlefield) -> None:
    for card, slot in zip(match.cards(move.packet), slots(match.mover), strict=False):
        match.move(card, slot)
    for zone in packets_of(match, match.mover):
        match.move_all(zone, hand(match.mover))


def begin_battle(match: Match, _: BattleBegan) -> None:
    rounds_played = match.get(match.table, Round).number - 1
    match.emit(TurnBegan(rounds_played % len(match.seats) + 1))


def _add_deck(match: Match, zone: Zone, *components: object) -> None:
    for name, row in match.content("ranks").items():
        for suit in row.suits:
            face = PlayingCard(name, suit)
            match.add_card(zone, face.name, face, *components, title=face.title)


def _packet_numbers(match: Match) -> range:
    return range(1, 2 * len(match.seats) + 1)

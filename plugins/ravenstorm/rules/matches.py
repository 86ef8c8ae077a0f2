"""The rules above the board: ties, prizes, shards and the run."""

from collections.abc import Iterator

from cardwright import BadCall, Match, Seat, Setup, Zone
from cardwright.kit import add_seat_zones, next_round
from ravenstorm.rules.cards import generate_deck, print_card, read_troop, stage_deck
from ravenstorm.rules.components import (
    OPPONENT,
    PLAYER,
    Cascade,
    Clan,
    Fielded,
    Owner,
    Rival,
    Round,
    Run,
    Slot,
    Spoils,
    Troop,
    Victories,
    aside,
    deck,
    hand,
    other,
)
from ravenstorm.rules.events import (
    BoardCleared,
    Claimed,
    Keep,
    MatchBegan,
    MatchWon,
    PrizeDue,
    Regathered,
    RoundBegan,
    RoundTied,
    RoundWon,
    ShardTaken,
)
from ravenstorm.rules.grid import TILES
from ravenstorm.rules.values import clan_name, control, hand_size, ties_per_shuffle

# Setting up


def lay_table(match: Match, _: Setup) -> None:
    for tile in TILES:
        match.add_zone(tile, kind="pile")
    add_seat_zones(match, hand="hand", deck="stock", aside="stock")
    for seat in match.seats:
        match.set(match.player(seat), Victories(), Spoils())
    match.set(match.table, Cascade(), Round(1, PLAYER))


def plan_run(match: Match, _: Setup) -> None:
    clans, shards = match.content("clans"), match.chance("shards").shuffled(match.content("shards"))
    if min(len(clans), len(shards)) < 2:
        raise BadCall("Ravenstorm needs two clans and two shards at least. Switch off the mod that removes them.")
    own, *others = clans
    rivals = tuple(
        Rival(clan, shard, clans[clan].style if match.options["opponents"] == "ladder" else "random")
        for clan, shard in zip(others, shards[1:], strict=False)
    )
    match.set(match.table, Run(shards[0], rivals if is_run(match) else rivals[:1]))
    match.set(match.player(PLAYER), Clan(own), Spoils(shards=(shards[0],) if is_run(match) else ()))


def start(match: Match, _: Setup) -> None:
    staged = tuple(map(read_troop, match.take_staged()))
    if len(staged) > (most := sum(hand_size(match, seat) for seat in match.seats)):
        raise BadCall(f"--deck names {len(staged)} cards, and the two first hands hold {most}. Leave some out.")
    generate_deck(match, PLAYER, "player")
    match.emit(MatchBegan(1, _rival_name(match, 1), staged))


# A match


def meet_rival(match: Match, began: MatchBegan) -> None:
    match.update(match.table, Run, stage=began.number)
    rival = match.get(match.table, Run).rival
    match.set(match.player(OPPONENT), Clan(rival.clan), Spoils(shards=(rival.shard,) if is_run(match) else ()))
    for card, owner in match.having(Owner):
        if owner.seat == OPPONENT:
            match.destroy(card)
    generate_deck(match, OPPONENT, f"rival_{began.number}")


def shuffle_decks(match: Match, _: MatchBegan | Regathered) -> None:
    for seat in match.seats:
        for card in (*match.cards(aside(seat)), *match.cards(hand(seat))):
            match.unset(card, Slot)
            match.move(card, deck(seat))
        match.shuffle(deck(seat), f"shuffle_{seat}")


def stage_hands(match: Match, began: MatchBegan) -> None:
    first = hand_size(match, PLAYER)
    stage_deck(match, PLAYER, began.staged[:first])
    stage_deck(match, OPPONENT, began.staged[first:])


def choose_opener(match: Match, _: MatchBegan) -> None:
    rule = match.options["opener"]
    if rule == "coin" or (rule == "auto" and not is_run(match)):
        match.emit(RoundBegan(1, match.chance("opener").choice(match.seats)))
    else:
        match.emit(RoundBegan(1, PLAYER if rule == "player" else OPPONENT))


def replay_tie(match: Match, tied: RoundTied) -> None:
    opener = match.get(match.table, Round).opener
    if tied.number >= match.options["round_limit"]:
        match.emit(MatchWon(opener, 0))
        return
    match.emit(BoardCleared())
    # Only a mod's hands or decks can run short, or leave cards in hand, before the usual shuffle.
    uneven = any(len(match.cards(deck(s))) < hand_size(match, s) or match.cards(hand(s)) for s in match.seats)
    if uneven or tied.number % ties_per_shuffle(match) == 0:
        match.emit(Regathered())
    next_round(match, Round, RoundBegan, other(opener))


def decide_match(match: Match, won: RoundWon) -> None:
    match.emit(MatchWon(won.seat, won.held - won.lost))


def record_victory(match: Match, won: MatchWon) -> None:
    winner = match.player(won.seat)
    match.set(winner, Victories((*match.get(winner, Victories).margins, won.margin)))
    match.update(match.table, Round, decided=True)


# Prizes


def award_prize(match: Match, won: MatchWon) -> None:
    if not won.margin or _ends_game(match, won):
        return
    if control(match, other(won.seat)):
        match.ask(won.seat, PrizeDue(), "Choose one captured card to keep.")
        return
    for tile in TILES:
        if match.cards(tile) and not _why_no_prize(match, tile, won.seat):
            match.emit(Claimed(match.cards(tile)[-1], won.seat))


def offer_prizes(match: Match, seat: Seat, _: PrizeDue) -> Iterator[Keep]:
    return map(Keep, TILES)


def limit_prizes(match: Match, move: Keep) -> str | None:
    return _why_no_prize(match, move.tile, match.to_move or PLAYER)


def _why_no_prize(match: Match, tile: Zone, winner: Seat) -> str | None:
    card = match.top(tile)
    if card is None:
        return f"There is no card on {tile}. Keep one that you captured."
    if match.get(card, Owner).seat == winner:
        return f"The card on {tile} is already yours. Keep one that you captured."
    if match.get(card, Fielded).controller != winner:
        return f"Your opponent still controls {tile}. Keep a card that you captured."
    return None


def keep(match: Match, move: Keep) -> None:
    match.emit(Claimed(match.cards(move.tile)[-1], match.mover))


def claim(match: Match, claimed: Claimed) -> None:
    card, winner = claimed.card, match.player(claimed.seat)
    troop = match.get(card, Troop)
    match.unset(card, Fielded)
    print_card(match, card, troop, match.get(card, Clan), claimed.seat)
    match.move(card, deck(claimed.seat))
    match.update(winner, Spoils, prizes=(*match.get(winner, Spoils).prizes, troop))


# A run


def is_run(match: Match) -> bool:
    return bool(match.options["mode"] == "run")


def take_shards(match: Match, won: MatchWon) -> None:
    for shard in match.get(match.player(other(won.seat)), Spoils).shards:
        match.emit(ShardTaken(won.seat, shard, match.content("shards")[shard].name))


def absorb_shard(match: Match, taken: ShardTaken) -> None:
    for seat in match.seats:
        kept = tuple(shard for shard in match.get(match.player(seat), Spoils).shards if shard != taken.shard)
        match.update(match.player(seat), Spoils, shards=(*kept, taken.shard) if seat == taken.seat else kept)


def march_on(match: Match, won: MatchWon) -> None:
    if _ends_game(match, won):
        match.finish([won.seat], _summary(match, won))
        return
    stage = match.get(match.table, Run).stage + 1
    match.emit(BoardCleared())
    match.emit(MatchBegan(stage, _rival_name(match, stage)))


def _ends_game(match: Match, won: MatchWon) -> bool:
    run = match.get(match.table, Run)
    return won.seat == OPPONENT or run.stage == len(run.rivals)


def _rival_name(match: Match, stage: int) -> str:
    return f"the {match.content('clans')[match.get(match.table, Run).rivals[stage - 1].clan].name}"


def _summary(match: Match, won: MatchWon) -> str:
    winner, loser = (clan_name(match, seat) for seat in (won.seat, other(won.seat)))
    count = f"by {control(match, won.seat)} cards to {control(match, other(won.seat))}"
    victory = f"The {winner} wins {count if won.margin else 'as the opener of the last round allowed'}"
    if not is_run(match):
        return f"{victory}."
    if won.seat == PLAYER:
        return f"{victory} and holds every shard. The comet is whole, and the storm breaks."
    taken = len(match.get(match.player(OPPONENT), Spoils).shards) - 1
    return f"{victory} and absorbs the {loser}’s {'shard' if taken == 1 else f'{taken} shards'}."

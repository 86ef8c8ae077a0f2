"""A throwaway shedding game with no scene: hidden hands, sealed bets, a choice in mid-move and a blind steal."""

from cardwright import Card, Game, Option, Seat, Setup, Visibility, component, event, hookimpl, move
from cardwright.kit import SUITS, PlayingCard, add_playing_cards, pass_turn


@component
class Wanted:
    suit: str


@component(secret=True)
class Stake:
    chips: int


@event
class Betting:
    pass


@event
class Naming:
    pass


@event(log="{seat} draws {card}.")
class Drew:
    seat: Seat
    card: Card


@event
class TurnEnded:
    pass


@move(secret=True)
class Bet:
    chips: int


@move
class Play:
    card: Card


@move
class Name:
    suit: str


@move
class Steal:
    card: Card


@move
class Draw:
    pass


def hand(seat):
    return f"hand_{seat}"


def deal(match, _):
    match.add_zone("stock", Visibility.NOBODY)
    match.add_zone("pile")
    add_playing_cards(match, "stock", ranks=("7", "8", "9", "10", "J", "Q", "K", "A"))
    match.shuffle("stock")
    for seat in match.seats:
        match.add_zone(hand(seat), Visibility.OWNER, owner=seat)
        match.deal("stock", hand(seat), 4)
    [first] = match.deal("stock", "pile")
    match.set(match.table, Wanted(match.get(first, PlayingCard).suit))
    match.ask_all(Betting(), "Place your bet")


def offer(match, seat):
    yield from map(Play, match.cards(hand(seat)))
    yield Draw()
    yield from map(Steal, match.cards(hand(seat % len(match.seats) + 1))[1:2])


def must_follow(match, play):
    face, top = match.get(play.card, PlayingCard), match.get(match.top("pile"), PlayingCard)
    if face.rank not in ("8", top.rank) and face.suit != match.get(match.table, Wanted).suit:
        return "It must follow the rank or the suit."
    return None


def play(match, played):
    face = match.get(played.card, PlayingCard)
    match.move(played.card, "pile")
    match.set(match.table, Wanted(face.suit))
    if face.rank == "8":
        match.ask(match.mover, Naming(), "Name a suit")


def draw(match, _):
    for card in match.deal("stock", hand(match.mover)):
        match.emit(Drew(match.mover, card))


def end_turn(match, _):
    if not match.cards(hand(match.turn)) or not match.cards("stock"):
        fewest = min(len(match.cards(hand(seat))) for seat in match.seats)
        match.finish(seat for seat in match.seats if len(match.cards(hand(seat))) == fewest)
    else:
        pass_turn(match)


def score(match, seat):
    yield "Cards held", -len(match.cards(hand(seat)))
    yield "Stake", getattr(match.find(match.player(seat), Stake), "chips", 0)


@hookimpl
def cardwright_components(components):
    components.add(Wanted, Stake, Betting, Naming, Drew, TurnEnded, Bet, Play, Name, Steal, Draw)


@hookimpl
def cardwright_games(games):
    players = Option("players", 2, "How many play.", minimum=2, maximum=5)
    games.add(Game("shed", "Shed", "Be the first to empty your hand.", seats="players", options=(players,), minutes=5))


@hookimpl
def cardwright_systems(systems):
    rules = systems.of("shed")
    rules.on(Setup, deal)
    rules.offer(offer)
    rules.veto(Play, must_follow)
    rules.answer(Betting, lambda *_: map(Bet, (1, 2, 3)), name="bets")
    rules.answer(Naming, lambda *_: map(Name, SUITS), name="suits")
    rules.on(Bet, lambda match, bet: match.set(match.player(match.mover), Stake(bet.chips)), name="bet")
    rules.on(Name, lambda match, name: match.set(match.table, Wanted(name.suit)), name="name")
    rules.on(Steal, lambda match, steal: match.move(steal.card, hand(match.mover)), name="steal")
    rules.on(Play, play)
    rules.on(Draw, draw)
    for kind in (Play, Draw, Steal):
        rules.on(kind, lambda match, _: match.emit(TurnEnded()), name="then_end_turn")
    rules.on(TurnEnded, end_turn)
    rules.score(score)
    rules.stat("cards", lambda match, seat: len(match.cards(hand(seat))), per_seat=True)

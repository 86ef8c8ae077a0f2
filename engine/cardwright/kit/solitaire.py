"""Solitaires: building on piles and columns, and moving runs. `wire` gives a game all of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, get_args

from cardwright.errors import as_title, suggest
from cardwright.kit.playing_cards import NUMBERS, RANK_NAMES, SUIT_NAMES, PlayingCard
from cardwright.protocol.values import Card, Seat, Zone, event, move
from cardwright.rules.match import Match
from cardwright.rules.state import Place
from cardwright.rules.wiring.systems import Rules

__all__ = ["Build", "Move", "Uncovered", "wire"]

Suits = Literal["any", "same", "colour", "alternate", "other"]
Lifts = Literal["none", "top", "run", "suit_run", "any"]
_SUITS = {"any": "", "same": " of the same suit", "colour": " of the same colour", "alternate": " of the other colour"}
_SUITS["other"] = " of another suit"
_FINISHING_MOVES = 600


@dataclass(frozen=True)
class Build:
    """What may be put on a zone, and taken from it. Aces are low.

    `step` is how a card's rank must differ from the one below: -1 builds down, 1 up, and (1, -1) either way; with
    `wraps`, kings and aces are neighbours. With no step, nothing is built here. `suits` relates the two cards' suits.
    `first` is what an empty zone takes: a rank, a card such as "AS", "any" or "none". `lifts` is what may leave: the
    "top" card, a "run" that is in order, a "suit_run" of one suit, or "any" face-up card with those on it. A zone that
    lifts only its top card, or "none", takes cards one at a time. A `home` is where cards go to win.
    """

    step: int | tuple[int, ...] = ()
    suits: Suits = "any"
    first: str = "any"
    lifts: Lifts = "top"
    wraps: bool = False
    home: bool = False

    def __post_init__(self) -> None:
        for name, known in (("suits", get_args(Suits)), ("lifts", get_args(Lifts))):
            if (word := getattr(self, name)) not in known:
                raise ValueError(f"A Build's {name} can't be '{word}'. {suggest(word, known)}")
        if self.first not in ("any", "none", *NUMBERS) and not PlayingCard.named(self.first):
            raise ValueError(f"A Build's first can't be '{self.first}'. Give \"any\", \"none\", a rank or a card.")

    def fits(self, card: PlayingCard, below: PlayingCard | None) -> bool:
        """Whether a card may go on another; or, given None, on the empty zone."""
        return card in _fitting(self, below)


Builds = Mapping[Zone, Build]


@move(usage="CARD ZONE", log="{card} goes to {zone}.")
class Move:
    """Move a card, with any that lie on it, to another zone."""

    card: Card
    zone: Zone


@event(log="The {card} turns up.")
class Uncovered:
    """A face-down card has come to be the last of its zone, and turns up."""

    card: Card


def wire(rules: Rules, builds: Builds | Callable[[Match], Builds]) -> None:
    """Give a game the move `Move` between these zones, and turn up each card that a move uncovers.

    If there are homes, the stat `home` and the score count the cards there, and the match is won when all are. Once
    nothing is hidden and the rest is routine, the table gets a button that plays it.
    """

    def builds_of(match: Match) -> Builds:
        return builds(match) if callable(builds) else builds

    def offer_moves(match: Match, _: Seat) -> list[Move]:
        zones, offers = builds_of(match), []
        wanted: dict[PlayingCard, list[Zone]] = {}
        for zone, build in sorted(zones.items(), key=lambda pair: not pair[1].home):
            for face in _wanted(match, zone, build):
                wanted.setdefault(face, []).append(zone)
        for source, build in zones.items():
            for height, card in enumerate(_lifted(match, source, build)):
                for zone in wanted.get(match.get(card, PlayingCard), ()):
                    if zone != source and (not height or zones[zone].lifts not in ("top", "none")):
                        offers.append(Move(card, zone))
        return offers

    def refuse_moves(match: Match, seat: Seat) -> Iterator[tuple[Move, str]]:
        zones, offered = builds_of(match), set(offer_moves(match, seat))
        for source, build in zones.items():
            lifted, cards = _lifted(match, source, build), match.cards(source)
            for card in filter(match.is_face_up, cards[-1:] if build.lifts in ("top", "none") else cards):
                for zone in (zone for zone in zones if zone != source and Move(card, zone) not in offered):
                    yield Move(card, zone), _why_not(match, card, zone, zones[zone], card in lifted)

    def at_home(match: Match) -> int:
        return sum(len(match.cards(zone)) for zone, build in builds_of(match).items() if build.home)

    def win_when_all_are_home(match: Match, moved: Move) -> None:
        if builds_of(match)[moved.zone].home and at_home(match) == len(match.having(PlayingCard)):
            match.finish([1], "Every card is home.")

    def play_the_rest(match: Match, _: Seat) -> Any:
        return _finishing_move(match, builds_of)

    rules.values(Move, Uncovered)
    rules.offer(offer_moves)
    rules.refuse(refuse_moves)
    rules.on(Move, move_cards, win_when_all_are_home)
    rules.on(Uncovered, turn_up)
    if callable(builds) or any(build.home for build in builds.values()):
        rules.stat("home", at_home)
        rules.score(lambda match, _: [("Cards at home", at_home(match))], name="score_home")
        rules.shortcut("Finish", play_the_rest)


def move_cards(match: Match, moved: Move) -> None:
    source = match.zone_of(moved.card)
    match.move_run(moved.card, moved.zone)
    if (last := match.top(source)) and not match.is_face_up(last):
        match.emit(Uncovered(last))


def turn_up(match: Match, uncovered: Uncovered) -> None:
    match.turn_up(uncovered.card)


def _steps(build: Build) -> tuple[int, ...]:
    return (build.step,) if isinstance(build.step, int) else build.step


@lru_cache(maxsize=4096)
def _fitting(build: Build, below: PlayingCard | None) -> tuple[PlayingCard, ...]:
    faces = [PlayingCard(rank, suit) for rank in NUMBERS for suit in SUIT_NAMES]
    if below is None:
        return tuple(face for face in faces if build.first in ("any", face.rank, face.name))

    def follows(face: PlayingCard) -> bool:
        apart, same, alike = NUMBERS[face.rank] - NUMBERS.get(below.rank, 0), face.suit == below.suit, face.is_red
        suits = {"same": same, "other": not same, "colour": alike == below.is_red, "alternate": alike != below.is_red}
        ranks = any(apart == step or (build.wraps and (apart - step) % 13 == 0) for step in _steps(build))
        return ranks and suits.get(build.suits, True)

    return tuple(filter(follows, faces))


def _wanted(match: Match, zone: Zone, build: Build) -> Sequence[PlayingCard]:
    if (top := match.top(zone)) is None:
        return _fitting(build, None)
    return _fitting(build, match.get(top, PlayingCard)) if match.is_face_up(top) else ()


def _lifted(match: Match, zone: Zone, build: Build) -> list[Card]:
    """The cards that can be picked up, from the top down."""
    cards = []
    for card in reversed(match.cards(zone)[-1:] if build.lifts == "top" else match.cards(zone)):
        if build.lifts == "none" or not match.is_face_up(card):
            break
        cards.append(card)
    if build.lifts in ("run", "suit_run"):
        for count, (upper, lower) in enumerate(pairwise(match.get(card, PlayingCard) for card in cards), 1):
            if not build.fits(upper, lower) or (build.lifts == "suit_run" and upper.suit != lower.suit):
                return cards[:count]
    return cards


def _reason(build: Build, below: PlayingCard | None) -> str:
    if below is None:
        face = PlayingCard.named(build.first)
        wanted = f"the {face.title}" if face else f"{RANK_NAMES.get(build.first, build.first).lower()}s"
        return "Nothing can be put there." if build.first == "none" else f"Only {wanted} can start there."
    if not (steps := _steps(build)):
        return "Nothing can be put on that card."
    ways = (f"{abs(step)} {'higher' if step > 0 else 'lower'}" if step else "of its rank" for step in steps)
    return f"The {below.title} takes only a card {' or '.join(ways).replace('1 ', 'one ')}{_SUITS[build.suits]}."


def _why_not(match: Match, card: Card, zone: Zone, build: Build, is_free: bool) -> str:
    if not is_free:
        source = as_title(match.zone_of(card)).lower()
        return "The cards on it are not a run." if len(match.run_from(card)) > 1 else f"No card can leave {source}."
    if (top := match.top(zone)) and not match.is_face_up(top):
        return "Nothing can be put on a card that is face down."
    below = match.get(top, PlayingCard) if top else None
    return "Cards go there one at a time." if build.fits(match.get(card, PlayingCard), below) else _reason(build, below)


def _finishing_move(match: Match, builds_of: Callable[[Match], Builds]) -> Any:
    """The first of the moves that win by going home and turning the stock, if they do, and nothing is hidden."""
    if any(place.face_down or 0 in place.handles for _, place in match.having(Place)):
        return None
    first, idle = None, 0
    with match.copy() as trial:
        for _ in range(_FINISHING_MOVES):
            homes = [zone for zone, build in builds_of(trial).items() if build.home]
            going = [
                m for m in trial.moves() if type(m) is Move and m.zone in homes and trial.zone_of(m.card) not in homes
            ]
            routine = going or [m for m in trial.moves() if type(m) in trial.ruleset.bare_verbs]
            if not routine or (idle := 0 if going else idle + 1) > len(NUMBERS) * len(SUIT_NAMES):
                break
            first = first or routine[0]
            trial.advance(routine[0])
        return first if trial.result and trial.result.winners else None

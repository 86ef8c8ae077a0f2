"""Re-deals: a copy of a match that agrees with one seat's knowledge and invents the rest."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeVar

from cardwright.protocol.values import CardMap, map_cards, shape_of
from cardwright.rules.board.world import MatchWorld, is_held
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Asked, Cause, Clues, Contents, Dice, Frame, Identity, Paused, Place, Staged
from cardwright.rules.views.limits import Limits

M = TypeVar("M", bound=Match)


def redeal(match: Match, seat: int, chance: Chance, into: type[M]) -> M:
    return Redealer(match, seat).deal(chance, into)


class Redealer:
    """Works out once what a seat doesn't know of a position, to deal it anew many times."""

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._seat, self._state = match, seat, match.snapshot()
        self._zones, self._systems = match.world.zones.copy(), match.ruleset.systems("redeal")
        rows = self._state.rows
        pools: dict[tuple[str, int], list[int]] = defaultdict(list)
        for zone in match.world.zones:
            for card in match.cards(zone):
                if not rows[card][Place].handles[seat - 1]:
                    pools[rows[card][Identity].pool, rows[card][Place].deck].append(card)
        # Each pool's places, and its cards in an order that says nothing of where they lie.
        self._pools = [
            (slots, sorted(slots, key=lambda card: (rows[card][Identity].name, card)))
            for _, slots in sorted(pools.items())
        ]
        unknown = self._unknown = {slot for slots in pools.values() for slot in slots}
        self._limits = Limits(match.world, [slots for slots, _ in self._pools]) if Clues in rows[TABLE] else None
        self._hands = list(_hands_partly_known(match.world, seat))
        self._piles: list[tuple[int, tuple[int, ...]]] = []
        self._naming: list[tuple[int, type, Any]] = []  # the components that can name a card, and whose they are
        self._staying: dict[int, dict[type, Any]] = {slot: {} for slot in unknown}
        rows[TABLE].pop(Staged, None)
        for entity, row in rows.items():
            for kind, value in tuple(row.items()):
                if kind is Contents:
                    self._piles += [] if unknown.isdisjoint(value.cards) else [(entity, value.cards)]
                elif kind is Paused:
                    continue
                elif (shape := shape_of(kind)).secret and (entity in unknown or match.world.owner_of(entity) != seat):
                    del row[kind]
                else:
                    if shape.positional and entity in unknown:
                        self._staying[entity][kind] = row.pop(kind)
                    if shape.mapper:
                        self._naming.append((entity, kind, value))

    def deal(self, chance: Chance, into: type[M]) -> M:
        """The result depends on `chance` and on what the seat knows, never on where the unknown cards really lie."""
        copy = self._match.on_world(MatchWorld({}, 0, {}), into)
        self.deal_again(chance, copy)
        return copy

    def deal_again(self, chance: Chance, copy: Match) -> None:
        """The same, in place of whatever a copy of the match has come to."""
        copy.world.restore(self._state, self._zones)
        rows = copy.world.rows
        swaps, staying = dict[int, int](), self._staying
        for slots, cards in self._pools:
            swaps.update(zip(slots, chance.shuffled(cards)))  # noqa: B905 - a keyword doubles this line's cost
        if self._limits:
            self._limits.meet(swaps, chance)
        for slot, card in swaps.items():
            rows[card] |= staying[slot]
        for zone, pile in self._piles:
            rows[zone][Contents] = Contents(tuple(map(swaps.get, pile, pile)))
        for zone, unseen in self._hands:
            order = iter(chance.shuffled([swaps.get(card, card) for card in unseen]))
            held = self._state.rows[zone][Contents].cards
            rows[zone][Contents] = Contents(tuple(next(order) if card in unseen else card for card in held))
        for entity, kind, value in self._naming:
            holder = swaps.get(entity, entity) if shape_of(kind).positional else entity
            rows[holder][kind] = map_cards(value, _swapping(swaps))
        rows[TABLE][Dice] = Dice(chance.seed())
        if paused := rows[TABLE].get(Paused):
            rows[TABLE][Paused] = _map_paused(paused, _swapping(swaps))
        if self._systems or paused:
            with copy.guarded():
                for system in self._systems:
                    system.run(copy, self._seat)
                _guess_secrets(copy, self._seat, chance)


def _hands_partly_known(world: MatchWorld, seat: int) -> Iterator[tuple[int, list[int]]]:
    """The hands in which a seat remembers a card but not its place; each with the cards that it can't see there."""
    for name, zone in world.zones.items():
        if is_held(info := world.info(name)) and info.owner != seat:
            unseen = [card for card in world.rows[zone][Contents].cards if not world.shows(world.place(card), seat)]
            handles = {card: world.place(card).handles[seat - 1] for card in unseen}
            if len(unseen) > 1 and any(handles.values()):
                yield zone, sorted(unseen, key=handles.__getitem__)


def is_kept_from(seat: int, event: Any, mover: int) -> bool:
    if type(event) is Asked or not (shape := shape_of(event)).secret:
        return False
    return seat != (mover if shape.role == "move" else event.seat)


def _guess_secrets(copy: Match, seat: int, chance: Chance) -> None:
    """Replace other seats' secret and sealed moves in the queue by guesses. What can't be guessed is left out."""
    paused, turn = copy.find(TABLE, Paused), copy.turn
    if paused is None:
        return
    guesses: dict[tuple[Any, int], Any] = {}

    def guess(event: Any, mover: int, cause: Any, *, sealed: bool = False) -> Any:
        if not (is_kept_from(seat, event, mover) or (sealed and mover != seat)):
            return event
        if shape_of(event).role == "move" and (event, mover) not in guesses:
            copy.turn = mover
            copy.world.discard(TABLE, Paused)
            if cause is not None:  # the question that it answered
                copy.world.put(TABLE, Paused((Frame(Asked(mover, cause, "", sealed), 0, None, mover),), ()))
            # The verb of a secret move is known; that of a sealed one is not.
            moves = [move for move in copy.moves() if sealed or type(move) is type(event)]
            guesses[event, mover] = chance.choice(moves) if moves else None
        return guesses.get((event, mover))

    def rebuilt(frames: tuple[Frame, ...], *, sealed: bool) -> Iterator[Frame]:
        for frame in frames:
            links = Cause.links(frame.cause)
            causes = [*(event for event, _ in links), None]
            guessed = [(guess(*link, cause), link[1]) for link, cause in zip(links, causes[1:], strict=True)]
            if (event := guess(frame.event, frame.mover, causes[0], sealed=sealed)) is not None:
                yield frame._replace(event=event, cause=Cause.chain([link for link in guessed if link[0] is not None]))

    paused = Paused(tuple(rebuilt(paused.queue, sealed=False)), tuple(rebuilt(paused.sealed, sealed=True)))
    copy.turn = turn
    copy.world.put(TABLE, paused)


def _swapping(swaps: dict[int, int]) -> CardMap:
    return lambda card: swaps.get(card, card)


def _map_paused(paused: Paused, swap: CardMap) -> Paused:
    return Paused(*(tuple(_map_frame(frame, swap) for frame in frames) for frames in paused))


def _map_frame(frame: Frame, swap: CardMap) -> Frame:
    event: Any = frame.event
    event = event._replace(question=map_cards(event.question, swap)) if type(event) is Asked else map_cards(event, swap)
    links = [(map_cards(cause, swap), mover) for cause, mover in Cause.links(frame.cause)]
    return frame._replace(event=event, cause=Cause.chain(links))

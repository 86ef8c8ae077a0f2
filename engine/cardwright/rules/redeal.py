"""Re-deals: a copy of a match that agrees with one seat's knowledge and invents the rest."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeVar

from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Asked, Cause, Dice, Frame, Identity, Paused, Staged
from cardwright.rules.values import CardMap, map_cards, shape_of
from cardwright.rules.view import owner_of

M = TypeVar("M", bound=Match)


def redeal(match: Match, seat: int, chance: Chance, into: type[M]) -> M:
    """The result depends on `chance` and on what `seat` knows, never on where the unknown cards really lie."""
    snapshot = match.snapshot()
    swaps = _permutation(match, seat, chance)

    def swap(card: int) -> int:
        return swaps.get(card, card)

    for entity, row in snapshot.rows.items():
        private = entity in swaps or owner_of(match, entity) != seat
        for kind, value in list(row.items()):
            if kind is Paused:
                row[kind] = Paused(*(tuple(_map_frame(frame, swap) for frame in frames) for frames in value))
            elif private and shape_of(kind).secret:
                del row[kind]
            else:
                row[kind] = map_cards(value, swap)
    staying = {
        slot: {kind: row.pop(kind) for kind in list(row) if shape_of(kind).positional}
        for slot in swaps
        for row in [snapshot.rows[slot]]
    }
    for slot, card in swaps.items():
        snapshot.rows[card] |= staying[slot]
    snapshot.rows[TABLE][Dice] = Dice(chance.seed())
    snapshot.rows[TABLE].pop(Staged, None)

    copy = into(match.ruleset, match.options, snapshot)
    with copy.guarded():
        for system in match.ruleset.systems("redeal"):
            system.run(copy, seat)
        _guess_secrets(copy, seat, chance)
    return copy


def _permutation(match: Match, seat: int, chance: Chance) -> dict[int, int]:
    """For each card that `seat` doesn't know, the card that takes its place."""
    pools: dict[str, list[int]] = defaultdict(list)
    for zone in match._zones:
        for card in match.cards(zone):
            if not match.knows(seat, card):
                pools[match._rows[card][Identity].pool].append(card)
    swaps: dict[int, int] = {}
    for _, slots in sorted(pools.items()):
        ordered = sorted(slots, key=lambda card: (match._rows[card][Identity].name, card))
        swaps.update(zip(slots, chance.shuffled(ordered), strict=True))
    return swaps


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
            copy._world.discard(TABLE, Paused)
            if cause is not None:  # the question that it answered
                copy._world.put(TABLE, Paused((Frame(Asked(mover, cause, "", sealed), 0, None, mover),), ()))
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
    copy._world.put(TABLE, paused)


def _map_frame(frame: Frame, swap: CardMap) -> Frame:
    event: Any = frame.event
    event = event._replace(question=map_cards(event.question, swap)) if type(event) is Asked else map_cards(event, swap)
    links = [(map_cards(cause, swap), mover) for cause, mover in Cause.links(frame.cause)]
    return frame._replace(event=event, cause=Cause.chain(links))

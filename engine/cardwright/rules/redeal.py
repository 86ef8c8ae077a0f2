"""Re-deals: a copy of a match that agrees with one seat's knowledge and invents the rest."""

from collections import defaultdict
from typing import Any, TypeVar

from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Asked, Cause, Dice, Frame, Identity, Paused, Place, Staged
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
        private = entity not in swaps and owner_of(match, entity) != seat
        for kind, value in list(row.items()):
            if kind is Paused:
                row[kind] = Paused(*(tuple(_map_frame(frame, swap) for frame in frames) for frames in value))
            elif private and shape_of(kind).secret:
                del row[kind]
            else:
                row[kind] = map_cards(value, swap)
    for slot, card in swaps.items():
        snapshot.rows[card][Place] = match._rows[slot][Place]
    snapshot.rows[TABLE][Dice] = Dice(chance.seed())
    snapshot.rows[TABLE].pop(Staged, None)

    copy = into(match.ruleset, match.options, snapshot)
    with copy.guarded():
        for system in match.ruleset.systems("redeal"):
            system.run(copy, seat)
        _guess_sealed_answers(copy, seat, chance)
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


def _guess_sealed_answers(copy: Match, seat: int, chance: Chance) -> None:
    paused = copy.find(TABLE, Paused)
    if paused is None or not paused.sealed:
        return
    guesses = []
    for answer in paused.sealed:
        if answer.mover != seat and answer.cause:
            asking = Frame(Asked(answer.mover, answer.cause.event, "", sealed=True), 0, None, answer.mover)
            copy._world.put(TABLE, Paused((asking,), ()))
            if not copy.moves():  # with these cards, that seat would not have been asked
                continue
            answer = answer._replace(event=chance.choice(copy.moves()))
        guesses.append(answer)
    copy._world.put(TABLE, paused._replace(sealed=tuple(guesses)))


def _map_frame(frame: Frame, swap: CardMap) -> Frame:
    event: Any = frame.event
    event = event._replace(question=map_cards(event.question, swap)) if type(event) is Asked else map_cards(event, swap)
    return frame._replace(event=event, cause=Cause.chain([map_cards(link, swap) for link in Cause.events(frame.cause)]))

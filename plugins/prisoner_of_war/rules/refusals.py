"""Reasons for typed moves that are too far off to have been offered."""

from collections.abc import Sequence

from cardwright import Match, Seat
from prisoner_of_war.rules.components import SLOTS, Assault, Orders, hand, slots
from prisoner_of_war.rules.values import opponents, rank

_FORMS = {
    "play": "RANK SLOT",
    "stack": "SLOT SLOT",
    "switch": "RANK SLOT",
    "cast": "RANK SEAT SLOT",
    "attack": "SLOT SEAT",
    "take": "SLOT",
    "stop": "",
    "end": "",
}


def explain(match: Match, words: Sequence[str]) -> str | None:
    verb, *given = words
    if verb not in _FORMS:
        return None
    if reason := _bad_moment(match, verb):
        return reason
    if len(given) != len(form := _FORMS[verb].split()):
        return f"Type it as: {' '.join((verb, *form))}."
    assault = match.find(match.table, Assault)
    owner = assault.target if assault else match.turn
    for kind, word in zip(form, given, strict=True):
        if reason := _bad_word(match, kind, word, owner):
            return reason
        owner = int(word) if kind == "SEAT" else owner
    if verb == "stack" and given[0] >= given[1]:
        return "Name two different slots, the lower first."
    return None


def _bad_moment(match: Match, verb: str) -> str | None:
    if not match.find(match.table, Orders):
        return f"The battle has not begun. You can play: {', '.join(match.legal())}."
    if match.find(match.table, Assault):
        return None if verb in ("take", "stop") else f"Finish the attack first: {', '.join(match.legal())}."
    return "No attack is under way. Start one with: attack SLOT SEAT." if verb in ("take", "stop") else None


def _bad_word(match: Match, kind: str, word: str, owner: Seat) -> str | None:
    if kind == "RANK":
        held = [rank(match, card) for card in match.cards(hand(match.turn))]
        if word not in map(str.casefold, held):
            return f"Name a rank in your hand, without its suit. You hold: {' '.join(held) or 'nothing'}."
    elif kind == "SEAT":
        if word not in (seats := [str(seat) for seat in opponents(match, match.turn)]):
            return f"Name an opponent who is still in: seat {' or '.join(seats)}."
    elif word not in map(str, range(1, SLOTS + 1)):
        return f"Slots are numbered from 1 to {SLOTS}."
    elif not match.cards(slots(owner)[int(word) - 1]):
        return f"{'Your' if owner == match.turn else f'Seat {owner}’s'} slot {word} is empty."
    return None

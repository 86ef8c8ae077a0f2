"""What the table says."""

from collections.abc import Sequence
from typing import Any

from cardwright import Offer, View
from cardwright.kit import Out
from prisoner_of_war.rules.components import Orders, Round, Slot
from prisoner_of_war.rules.terminal import packets

_STALEMATE_WARNING = 4  # turns ahead


def is_drafting(view: View) -> bool:
    return any(claim.seat is None for claim in packets(view).values())


def guide(view: View, names: Sequence[str]) -> str:
    """The line across the middle of the table, unless the rules have a prompt for it."""
    if view.prompt:
        return ""
    if view.result or view.to_move is None:
        return "The campaign is over"
    mine, orders, name = view.to_move == view.seat, view.table.find(Orders), names[view.to_move - 1]
    if orders:
        return "Pick a card from your hand, or one of your piles" if mine else f"{name} is giving orders"
    if not any(view.zones[zone].cards for zone in packets(view)):
        return "The armies regroup"
    if is_drafting(view):
        return f"{name} is picking a packet"
    return "The battlefields are being chosen"


def next_pick(offers: Sequence[Offer]) -> str:
    """What can be done with a card or a pile that has been picked."""
    verbs = list(dict.fromkeys(offer.label.lower() for offer in offers))
    listed = " or ".join(filter(None, (", ".join(verbs[:-1]), verbs[-1])))
    return f"Choose where to {listed}"


def stalemate_warning(view: View) -> str:
    now = view.table.find(Round)
    if not now or not view.table.find(Orders):
        return ""
    left = sum(not player.find(Out) for player in view.players)
    quiet = view.options["quiet_turns"] * left - now.quiet_turns
    turns = min(quiet, view.options["turn_limit"] * len(view.players) - now.turns)
    return f"Stalemate in {turns} turn{'s' * (turns > 1)}" if turns <= _STALEMATE_WARNING else ""


def sentence(offer: Offer, view: View, names: Sequence[str]) -> str | None:
    """One of the game's own moves in full, as a hint words it."""

    def card(handle: int) -> str:
        seen = view.card(handle)
        return f"the {seen.title}" if seen else "a card"

    def slot(zone: str) -> Slot:
        return view.zones[zone].find(Slot) or Slot(view.seat, 0)

    parts: list[Any] = [offer.verb, *(pick.value for pick in offer.picks)]
    match parts:
        case "pick", zone:
            return f"Pick packet {packets(view)[zone].number}"
        case "battlefield", zone:
            return f"Deploy the {'left' if packets(view)[zone].order == 1 else 'right'} packet"
        case "play", handle, zone:
            return f"Play {card(handle)} in slot {slot(zone).number}"
        case "switch", handle, zone:
            return f"Switch {card(handle)} for {card(view.zones[zone].cards[-1].handle)}"
        case "cast", handle, zone:
            return f"Cast {card(handle)} at {card(view.zones[zone].cards[-1].handle)}"
        case "stack", zone, other:
            return f"Stack slots {slot(zone).number} and {slot(other).number}"
        case "attack", zone, seat:
            return f"Attack {names[seat - 1]} with slot {slot(zone).number}"
        case "take", handle:
            return f"Take {card(handle)}"
    return None

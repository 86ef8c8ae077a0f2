"""Expedition in words: its picture in a terminal, and the reasons for refusing a typed move."""

from aethelgard.expedition.rules.components import SPOILS, Chart, Phase
from aethelgard.expedition.rules.values import phase
from aethelgard.rules import terminal
from aethelgard.rules.components import DECK, SHOP
from aethelgard.rules.terminal import Rows, listed, skill_line
from cardwright import CardView, Match, View

_PROMPTS = {
    Phase.MAP: "Choose the next room: go LANE.",
    Phase.REWARD: "Choose a card: take CARD, or onward to pass.",
    Phase.REST: "At a campfire: rest, or forge CARD to upgrade it.",
    Phase.SHOP: "In the shop: buy CARD, cleanse to remove one, or onward.",
    Phase.EVENT: "Make a choice: choose CHOICE.",
    Phase.OUTCOME: "Type onward to return to the map.",
    Phase.FORGE: "Choose a card to upgrade: forge CARD.",
    Phase.PURGE: "Choose a card to remove: purge CARD.",
}


def picture(view: View) -> Rows:
    now, spoils = view.facts["stage"], view.zones[SPOILS].cards
    yield from terminal.standing(view)
    if now == Phase.MAP:
        yield from listed("Map", _map(view))
    elif now == Phase.REWARD:
        yield from listed("Cards", [*map(skill_line, spoils)])
    elif now == Phase.SHOP:
        yield from listed("Wares", [_ware(card) for card in view.zones[SHOP].cards])
        if (price := view.facts["removal_price"]) is not None:
            yield "Removal", f"{price} Gold"
    elif now in (Phase.REST, Phase.FORGE, Phase.PURGE):
        yield from listed("Deck", [*map(_own, view.zones[DECK].cards)])
        if now == Phase.REST:
            yield "Rest", f"Heals {view.facts['rest_heal']} HP."
    elif event := view.facts["event"]:
        yield event["title"], event["text"]
        yield from (("", f"{one['id']}: {one['label']}. {one['text']}") for one in event["choices"])
    if now in _PROMPTS:
        yield "Next", _PROMPTS[now]


def _map(view: View) -> list[str]:
    """A line for each depth ahead: every room's lane and kind, and the lanes that it leads to."""
    chart = view.table.find(Chart) or Chart()
    lines: dict[int, list[str]] = {}
    for room in chart.rooms:
        if room.depth > len(chart.path):
            exits = f" > {','.join(map(str, room.exits))}" if room.exits else ""
            lines.setdefault(room.depth, []).append(f"{room.lane} {room.kind}{exits}".ljust(18))
    return ["".join(line).rstrip() for line in lines.values()]


def _ware(card: CardView) -> str:
    words = skill_line(card) if "cost" in card.facts else f"{card.name}  {card.title}: {card.facts['text']}"
    return f"{card.facts['price']:>3} Gold  {words}"


def _own(card: CardView) -> str:
    forged = card.facts.get("forged")
    return skill_line(card) + (f"  Upgraded: ({forged['cost']}) {forged['text']}" if forged else "")


def explain(match: Match, words: list[str]) -> str | None:
    if (now := phase(match)) in _PROMPTS:
        return f"That can't be done now. {_PROMPTS[now]}"
    return "That must wait until the combat is won." if words[0] == "buy" else terminal.explain(match, words)

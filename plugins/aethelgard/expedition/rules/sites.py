"""Campfires and events."""

from collections.abc import Iterator

from aethelgard.expedition.rules.components import Journey, Phase
from aethelgard.expedition.rules.events import Arrived, Choose, Chosen, EventMet, Rest, Rested
from aethelgard.expedition.rules.values import begin, journey, phase, present_event, rest_heal
from aethelgard.rules.components import GOLD
from aethelgard.rules.shop import too_dear
from aethelgard.rules.values import hero
from cardwright import Match, Seat
from cardwright.kit.effects import Damaged, Healed, Origin, Spent, health, resolve


def enter_site(match: Match, arrived: Arrived) -> None:
    """No event comes twice until all have been met."""
    room = match.content("rooms")[arrived.kind]
    if room.holds == "rest":
        begin(match, Phase.REST)
    elif room.holds == "event":
        names = [room.event] if room.event else [name for name, row in match.content("events").items() if row.random]
        if names := [name for name in names if name not in journey(match).events] or names:
            match.emit(EventMet(match.chance("events").choice(names)))


def meet_event(match: Match, met: EventMet) -> None:
    match.update(match.table, Journey, events=(*journey(match).events, met.name))
    begin(match, Phase.EVENT)


def offer_choices(match: Match, _: Seat) -> Iterator[Rest | Choose]:
    if (now := phase(match)) is Phase.REST:
        yield Rest()
    elif now is Phase.EVENT:
        yield from map(Choose, present_event(match).choices)


def rest(match: Match, _: Rest) -> None:
    match.emit(Healed(hero(match), rest_heal(match)))
    match.emit(Rested(hero(match)))


def limit_choosing(match: Match, choose: Choose) -> str | None:
    choice, left = match.content("choices")[choose.choice], health(match, hero(match))
    if choice.blood >= left:
        return f"That costs {choice.blood} HP, and you have only {left}."
    return too_dear(match, "That", choice.gold)


def make_choice(match: Match, choose: Choose) -> None:
    who, choice = hero(match), match.content("choices")[choose.choice]
    match.update(match.table, Journey, choice=choose.choice)
    begin(match, Phase.OUTCOME)
    match.emit(Chosen(choice.outcome))
    if choice.gold:
        match.emit(Spent(who, GOLD, choice.gold))
    if choice.blood:
        match.emit(Damaged(None, who, choice.blood))
    resolve(match, choice.effects, Origin(who))

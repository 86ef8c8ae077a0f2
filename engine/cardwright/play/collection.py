"""Which cards a game has, and how many of each: those that set-up deals, and the other rows of the table `cards`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, NamedTuple

from cardwright.errors import BadCall, PluginFault, as_id, suggest
from cardwright.protocol.views import CardView
from cardwright.rules.match import Match
from cardwright.rules.views.viewer import open_card, view_of
from cardwright.rules.wiring.ruleset import Ruleset


class Collected(NamedTuple):
    card: CardView
    copies: int
    guessed: bool = False  # it was made from its row, so its components' values may be missing or mistaken


def collection(match: Match, deck: str = "", only: str = "") -> list[Collected]:
    """Every card of a match that has just started, face up, or those of one `deck`. The match is left as it is.

    Rows of `cards` come first, in order. Cards that share a name and differ otherwise are listed apart. With `only`,
    the cards of other names are left out.
    """
    rows, lists, dealt = match.ruleset.content.get("cards", {}), _deck_lists(match.ruleset), _dealt(match)
    by_name: dict[str, list[Collected]] = {name: [] for name in rows}
    decks = _seats_decks(match, dealt) | lists
    if deck and as_id(deck) not in decks:
        hint = suggest(deck, decks) if decks else "It has no separate decks."
        raise BadCall(f"{match.ruleset.game.title} has no deck '{deck}'. {hint}")
    chosen = decks.get(as_id(deck))
    for card in chosen if isinstance(chosen, list) else dealt:
        _count_in(by_name.setdefault(card.name, []), card)
    if isinstance(chosen, list):
        return [each for alike in by_name.values() for each in alike]

    wanted = chosen or sum(lists.values(), Counter[str]())
    elsewhere = _dealt_elsewhere(match, {name for name in wanted if not by_name[name]}, lists)
    peers = [card for card in (*dealt, *elsewhere.values()) if card.name in rows]
    found = []
    for name, alike in by_name.items():
        if (chosen and name not in chosen) or only not in ("", name):
            continue
        if not alike:
            first = Collected(elsewhere[name], 1) if name in elsewhere else _from_row(match.copy(), name, peers)
            found.append(first._replace(copies=wanted[name] or _stated_copies(rows[name])))
        elif chosen or wanted[name] > sum(each.copies for each in alike):
            found.append(alike[0]._replace(copies=wanted[name]))
        else:
            found += alike
    return found


def option_for(ruleset: Ruleset, deck: str) -> dict[str, str]:
    """The option that deals this deck, with its value; or nothing."""
    offered = ((o.name, str(choice)) for o in ruleset.options.values() if o.choices_from for choice in o.choices)
    return next(({name: choice} for name, choice in offered if as_id(choice) == as_id(deck)), {})


def _dealt(match: Match) -> list[CardView]:
    """In the order that they were made, whatever the shuffle."""
    zones = view_of(match, 1, open_cards=True).zones.values()
    return sorted((card for zone in zones for card in zone.cards), key=lambda card: card.handle)


def _count_in(alike: list[Collected], card: CardView) -> None:
    for index, (known, copies, _) in enumerate(alike):
        if replace(card, handle=known.handle, zone=known.zone, played_by=known.played_by) == known:
            alike[index] = Collected(known, copies + 1)
            return
    alike.append(Collected(card, 1))


def _seats_decks(match: Match, dealt: list[CardView]) -> dict[str, list[CardView] | Counter[str]]:
    """All the cards of each seat that has a stock of its own."""
    stocks = (info for info in map(match.world.info, match.world.zones) if info.kind == "stock" and info.owner)
    return {f"seat_{info.owner}": [card for card in dealt if match.owner(card.zone) == info.owner] for info in stocks}


def _deck_lists(ruleset: Ruleset) -> dict[str, Counter[str]]:
    """The rows that list cards, in the table `decks` and in those that an option chooses from."""
    tables = dict.fromkeys(("decks", *(option.choices_from for option in ruleset.options.values())))
    rows = (pair for table in tables if table != "cards" for pair in ruleset.content.get(table, {}).items())
    lists = {as_id(name): +sum(_cards_in(row, ruleset.content.get("cards", {})), Counter[str]()) for name, row in rows}
    return {name: cards for name, cards in lists.items() if cards}


def _cards_in(row: Any, cards: Mapping[str, Any]) -> Iterator[Counter[str]]:
    """Each field that is a card's id, a list of them, or their counts."""
    for value in (getattr(row, field.name) for field in fields(row) if field.name != "title"):
        names = value if isinstance(value, tuple | list | Mapping) else [value]
        counted = not isinstance(names, Mapping) or all(isinstance(count, int) for count in names.values())
        if counted and all(isinstance(name, str) and name in cards for name in names):
            yield Counter(names)


def _dealt_elsewhere(match: Match, names: set[str], lists: Mapping[str, Counter[str]]) -> dict[str, CardView]:
    """These cards as set-up makes them once their deck is chosen."""
    ruleset, found = match.ruleset, dict[str, CardView]()
    for deck, cards in lists.items():
        if (names - found.keys()) & cards.keys() and (option := option_for(ruleset, deck)):
            with suppress(BadCall):  # set-up refuses this mix of options
                other = Match.start(ruleset, options=ruleset.changed_options(match.options) | option)
                found = {card.name: card for card in _dealt(other) if card.name in names} | found
    return found


def _from_row(scratch: Match, name: str, peers: list[CardView]) -> Collected:
    """It takes the components that all dealt cards of its type have, as far as its row can fill them in."""
    printed, rows = scratch.ruleset.printed(name), scratch.content("cards")
    peers = [peer for peer in peers if peer.printed.get("type") == printed.get("type")] or peers
    kinds = [type(part) for peer in peers[:1] for part in peer.components.values()]
    shared = [kind for kind in kinds if all(peer.find(kind) for peer in peers)]
    zone = peers[0].zone if peers else next(iter(scratch.world.zones), "")
    try:
        with scratch.guarded():
            parts = (_filled_in(kind, rows[name], [(p.find(kind), rows[p.name]) for p in peers]) for kind in shared)
            card = open_card(scratch, scratch.add_card(zone, name, *filter(None, parts)))
            return Collected(card, 1, any(map(fields, shared)))
    except PluginFault:  # a card fact needs more than that
        return Collected(CardView({}, 1, zone, name, str(printed.get("title", name)), {}, printed), 1, True)


def _filled_in(kind: type, row: Any, examples: list[tuple[Any, Any]]) -> object | None:
    """Each field is read from the column that held it for every dealt card. None if that leaves any in doubt."""
    values, columns = {}, [field.name for field in fields(row)]
    for name in (field.name for field in fields(kind)):
        fitting = [c for c in columns if all(getattr(part, name) == getattr(its, c) for part, its in examples)]
        found = [getattr(row, column) for column in ([name] if name in fitting else fitting)]
        if not found or found.count(found[0]) < len(found):
            return None
        values[name] = found[0]
    component: object = kind(**values)
    return component


def _stated_copies(row: object) -> int:
    stated = (getattr(row, field, None) for field in ("copies", "count", "quantity"))
    return next((copies for copies in stated if type(copies) is int and copies > 0), 1)

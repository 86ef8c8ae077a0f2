"""How a view is shown, on the default table and in the terminal alike."""

from collections.abc import Sequence
from typing import Any

from cardwright.kit.playing_cards import NUMBERS, PlayingCard
from cardwright.kit.scores import ScoreSheet
from cardwright.kit.turns import Phase, Round, TurnOrder
from cardwright.protocol.views import CardView, View, ZoneView

Rows = tuple[tuple[str, ...], ...]
_SUIT_ORDER = ("C", "D", "S", "H", "")  # black and red in turn
_HAND_ORDER = "suit rank cost title"


def shown_order(zone: ZoneView) -> list[int]:
    """The indexes of its cards, from the first shown to the last. A zone with any face down stays as it lies."""
    keys = (zone.sort or (_HAND_ORDER if zone.kind == "hand" else "none")).split()
    indexes = list(range(len(zone.cards)))
    if keys == ["none"] or not all(card.face_up for card in zone.cards):
        return indexes
    return sorted(indexes, key=lambda index: [_key(zone.cards[index], key) for key in keys])


def _key(card: CardView, key: str) -> tuple[float, str]:
    """A card's fact of that name wins over the built-in meaning."""
    known: dict[str, object] = {"title": card.title, "name": card.name}
    if face := card.find(PlayingCard):
        low = NUMBERS.get(face.rank, 15)
        order = _SUIT_ORDER.index(face.suit) if face.suit in _SUIT_ORDER else len(_SUIT_ORDER)
        known |= {"suit": order, "rank": 14 if low == 1 else low, "ace_low": low}
    value = {**known, **card.printed, **card.facts}.get(key, "")
    return (value, "") if isinstance(value, int | float) else (float("inf"), str(value))


def progress(view: View) -> dict[str, str]:
    """What the kit keeps on the table."""
    now, phase, order = view.table.find(Round), view.table.find(Phase), view.table.find(TurnOrder)
    words: dict[str, Any] = {"Round": now and str(now.number), "Phase": phase and phase.name.replace("_", " ")}
    words["Play"] = order and ("clockwise" if order.clockwise else "anticlockwise")
    return {caption: text for caption, text in words.items() if text}


def score_rows(sheet: ScoreSheet, view: View) -> Rows:
    """A column for each team, the viewer's first."""
    teams = sorted(
        view.teams or [(seat,) for seat in range(1, len(view.players) + 1)], key=lambda t: view.seat not in t
    )
    points: dict[int, list[int]] = {}
    for line in sheet.lines:
        column = next(index for index, team in enumerate(teams) if line.seat in team)
        points.setdefault(line.round, [0] * len(teams))[column] += line.points
    totals = [sum(row[column] for row in points.values()) for column in range(len(teams))]
    rounds = (_row(str(number), row) for number, row in points.items())
    return (("Round", *(_heading(team, view) for team in teams)), *rounds, _row("Total", totals))


def _heading(team: Sequence[int], view: View) -> str:
    if len(view.teams) == 2:
        return "Us" if view.seat in team else "Them"
    return "You" if view.seat in team else "+".join(map(str, team)) if view.teams else f"Seat {team[0]}"


def _row(label: str, points: Sequence[int]) -> tuple[str, ...]:
    return (label, *(str(number).replace("-", "−") for number in points))

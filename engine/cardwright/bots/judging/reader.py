"""Reading what a seat knows of a position into one large integer.

Its low bits are a hash, by which a search recognises the position. The rest hold the sum of its features' weights, one
lane of bits for each unit of the network. So a position is the sum of its entities' parts, and after a move only
those that changed are read again.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b
from typing import Any

from msgspec import Struct

from cardwright.bots.judging.traits import Standpoint, Trait
from cardwright.kit.playing_cards import PlayingCard
from cardwright.protocol.values import Seat, shape_of
from cardwright.rules.board.world import Rows, Snapshot, differing
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Clues, Contents, Dice, Glances, Handles, Identity, Paused, Place, ZoneInfo

Encode = Callable[[str, Iterable[Trait]], int]  # the lanes for some traits in a place
HASH_BITS = 96

_HASH, _PRIME, _BASE = (1 << HASH_BITS) - 1, (1 << 60) - 107, 0x9E3779B97F4A7C1
_UNREAD = frozenset((Place, Contents, ZoneInfo, Dice, Handles, Glances, Clues))
_STACKED = ("stock", "pile", "column", "trick")
_SOON = 4  # of a stock's cards
_MOST_KEPT = 5000


class Memo(dict[Any, int]):
    def __init__(self, work: Callable[[Any], int]) -> None:
        self._work = work

    def __missing__(self, key: object) -> int:
        if len(self) > _MOST_KEPT:
            self.clear()
        self[key] = value = self._work(key)
        return value


class Reading(Struct):
    state: Snapshot  # it shares its rows with other readings
    parts: dict[int, int]
    total: int
    changed: list[int]  # since the reading that it was made from


class _Zone(Struct):
    """For each way that a card can lie there, what its components come to."""

    key: int
    kind: str
    own: Memo
    counts: Memo
    holds: Memo
    top: Memo
    first: Memo  # the first card that is known; in a stock, the next few
    alike: Memo


class Reader:
    """For one seat, in the matches of one ruleset and one set of options. Without `encode` it reads only the hash."""

    def __init__(self, match: Match, seat: Seat, encode: Encode | None) -> None:
        self._seat, self._encode, self._names = seat, encode, Standpoint(match, seat)
        self._seats, self._sparing = len(match.seats), not encode or bool(match.ruleset.systems("features"))
        self._zones: dict[tuple[str, int], _Zone] = {}
        self._places: dict[tuple[object, ...], Memo] = {}
        decks = (f"unseen{self._names.side(deck)}" for deck in range(self._seats + 1))
        self._unseen = [self._memo(False, place) for place in decks]
        self._last = Reading(Snapshot({}, 0), {}, 0, [])

    def read(self, match: Match, before: Reading | None = None) -> Reading:
        """It is quickest from a reading that is like it."""
        world, is_root = match.world, before is None
        before = before or self._last
        zones, rows, parts, total = world.zones, before.state.rows.copy(), before.parts.copy(), before.total
        changed = differing(world.rows, rows)
        for entity in changed:
            rows[entity] = world.rows[entity].copy()
        if len(rows) != len(world.rows):
            for entity in rows.keys() - world.rows.keys():
                total -= parts.pop(entity)
                del rows[entity]
        if is_root:
            rows = {entity: rows[entity] for entity in world.rows}  # oldest first, as in the match
        index, touched = self._seat - 1, set()
        for entity in changed:
            row = rows[entity]
            if (place := row.get(Place)) is not None:
                touched.add(home := zones[place.zone])
                if not place.handles[index]:
                    part = 0 if self._sparing else _sum(self._unseen[place.deck], row)
                else:
                    zone = self._zones.get((place.zone, home)) or self._zone(home, rows[home][ZoneInfo])
                    holds = (
                        self._memo(False, f"played{self._names.seat(by)}") if (by := place.played_by) else zone.holds
                    )
                    part = _sum(holds, row)
                    part += _mixed(part + zone.key + place.face_down)
            elif ZoneInfo in row:
                touched.add(entity)
                continue
            else:
                part = _sum(self._other(entity), row)
                part += _mixed(part)
            total += part - parts.get(entity, 0)
            parts[entity] = part
        for entity in touched:
            part = self._read_zone(entity, rows, parts)
            total += part - parts.get(entity, 0)
            parts[entity] = part
        reading = Reading(Snapshot(rows, world.next_entity), parts, total, changed)
        if is_root:
            self._last = reading
        return reading

    def _read_zone(self, entity: int, rows: Rows, parts: dict[int, int]) -> int:
        row, index = rows[entity], self._seat - 1
        zone = self._zones.get((row[ZoneInfo].name, entity)) or self._zone(entity, row[ZoneInfo])
        cards, kind = row[Contents].cards, zone.kind
        known = [card for card in cards if rows[card][Place].handles[index]]
        part = zone.counts[len(cards), len(cards) - len(known)]
        if len(row) > 2:
            part += _sum(zone.own, row)
        if known and not self._sparing:  # a game that gives features of its own has said what matters here
            part += _arrangement(zone, cards, known, rows)
        if known and kind not in ("hand", "pile"):  # whose order seldom matters, so that moves in another order meet
            order = 0
            for card in cards:
                order = (order + (parts[card] & _HASH if rows[card][Place].handles[index] else 0)) * _BASE % _PRIME
            part += order
        return part

    def _zone(self, entity: int, info: ZoneInfo) -> _Zone:
        name, family, mine = self._names.zone(info), self._names.family(info), info.owner == self._seat

        def counts(both: tuple[int, int]) -> int:
            traits = [("cards", both[0]), ("unknown", both[1])]
            return self._lanes((name, family), traits) + _key((name, *both))

        zone = self._zones[info.name, entity] = _Zone(
            _key(entity),
            info.kind,
            own=self._memo(mine, name, family),
            counts=Memo(counts),
            holds=self._memo(mine, family),
            top=self._memo(mine, f"{name} top", f"{family} top"),
            first=self._memo(mine, f"{family} first"),
            alike=Memo(lambda names: self._lanes((family,), list(_alike(names)))),
        )
        return zone

    def _other(self, entity: int) -> Memo:
        if not 0 < (seat := entity - TABLE) <= self._seats:
            return self._memo(False, "table" if entity == TABLE else "thing")
        return self._memo(seat == self._seat, f"player{self._names.seat(seat)}")

    def _memo(self, mine: bool, *places: str) -> Memo:
        def part(value: object) -> int:
            if type(value) is not Paused and shape_of(value).secret and not mine:
                return 0
            unread = not self._encode or (self._sparing and type(value) is Identity)
            traits = [] if unread else list(self._names.traits(value))
            return self._lanes(places, traits) + _key((places, value))

        if (key := (mine, *places)) not in self._places:
            self._places[key] = Memo(part)
        return self._places[key]

    def _lanes(self, places: Iterable[str], traits: Sequence[Trait]) -> int:
        return sum([self._encode(place, traits) for place in places]) << HASH_BITS if self._encode else 0


def _key(value: object) -> int:
    """Not `hash`: it differs between runs and machines, and sums of tuples' hashes often collide."""
    return int.from_bytes(blake2b(ascii(value).encode(), digest_size=8).digest()) % _PRIME


def _mixed(part: int) -> int:
    """So that it matters which entity has which components, and where."""
    return (part & _HASH) ** 3 % _PRIME


def _arrangement(zone: _Zone, cards: tuple[int, ...], known: list[int], rows: Rows) -> int:
    kind = zone.kind
    part = _sum(zone.top, rows[known[-1]]) if kind in _STACKED and known[-1] == cards[-1] else 0
    if kind == "stock":
        return part + sum([_sum(zone.first, rows[card]) for card in cards[-_SOON:] if card in known])
    if kind in ("column", "trick"):
        return part + _sum(zone.first, rows[known[0]])
    if kind in ("hand", "square") and PlayingCard in rows[known[0]]:
        return part + zone.alike[tuple(sorted([rows[card][Identity].name for card in known]))]
    return part


def _sum(memo: Memo, row: dict[type, Any]) -> int:
    total = 0
    for kind, value in row.items():
        if kind not in _UNREAD:
            total += memo[value]
    return total


def _alike(names: tuple[str, ...]) -> Iterable[Trait]:
    """The lengths of a hand's suits, and its pairs and sets."""
    faces = list(filter(None, map(PlayingCard.named, names)))
    suits, ranks = Counter(face.suit for face in faces), Counter(face.rank for face in faces)
    yield from ((f"suit {suit}", count) for suit, count in suits.items())
    yield "suits", len(suits)
    for rank, count in ranks.items():
        if count > 1:
            yield from ((f"{count} of {rank}", None), (f"{count} of a kind", None))

"""The moves that can be made now, as values and as text."""

from collections.abc import Sequence
from typing import Any

from cardwright.errors import Refused
from cardwright.protocol.views import plain
from cardwright.rules.board.esper_calls import entered, inside
from cardwright.rules.board.sight import Board
from cardwright.rules.moves.likeness import Likeness
from cardwright.rules.moves.offers import Pickings, gather, refusal, spell
from cardwright.rules.moves.refusals import explain
from cardwright.rules.state import TABLE, Paused
from cardwright.rules.wiring.systems import Function


class Position(Board):
    """Each list is kept with the version of the world that it was made for."""

    _offered_at = -1
    _legal: tuple[Any, ...]
    _vetoed: list[tuple[Any, object]] | None  # None if some were skipped
    _skipping = _skipped = False
    _pickings: Pickings
    _spelt: tuple[int, Sequence[tuple[str, Any]]] = (-1, ())
    _refused: tuple[int, tuple[tuple[Any, str], ...]] = (-1, ())
    _distinct: tuple[int, dict[str, Any]] = (-1, {})

    def moves(self) -> tuple[Any, ...]:
        """The legal moves of the seat to move."""
        if self._offered_at != self.world.version:
            self._skipping, self._skipped = not self.world.checking, False
            self._legal, vetoed, self._pickings = gather(self) if entered.match is self else inside(self, gather, self)
            self._offered_at, self._vetoed = self.world.version, None if self._skipped else vetoed
        return self._legal

    def has_move(self) -> bool:
        """Whether the seat to move has any legal move. It is quicker than `moves`."""
        self._skipping = not self.world.checking
        return bool(inside(self, gather, self, first=True)[0])

    def may_skip(self, veto: Function, *values: Function) -> bool:
        """Whether an offer system may yield just the moves that `veto` allows, which spares bots the asking.

        It may if nobody wants the reasons, the veto is still in force, and no mod changes these derived `values`.
        """
        ruleset = self.ruleset
        if self._skipping and (others := ruleset.vetoes_without.get(veto)) and ruleset.modified.isdisjoint(values):
            self.world.vetoes, self._skipped = others, True
            return True
        return False

    def vetoed(self) -> tuple[tuple[Any, str], ...]:
        """The moves that a person might try and that are refused, each with its reason."""
        if self._refused[0] != self.world.version:
            self._refused = (self.world.version, self._gather_refused())
        return self._refused[1]

    def _gather_refused(self) -> tuple[tuple[Any, str], ...]:
        self.moves()
        if self._vetoed is None:
            self._skipping = False
            self._vetoed = inside(self, gather, self)[1]
        refused = [*self._vetoed]
        if self.to_move and Paused not in self._rows[TABLE]:
            with self.guarded():
                refused += (pair for system in self.ruleset.systems("refuse") for pair in system.run(self, self.turn))
        return tuple((move, str(reason)) for move, reason in refused)

    def pickings(self) -> Pickings:
        self.moves()
        return self._pickings

    def legal(self) -> dict[str, Any]:
        """The legal moves by their text. Of several that the seat can't tell apart, the first stands for all."""
        if self._distinct[0] != self.world.version:
            if len(by_text := dict(spelt := self._spelt_moves())) < len(spelt):
                with self.guarded():
                    by_text = self._told_apart(spelt)
            self._distinct = (self.world.version, by_text)
        return self._distinct[1].copy()

    def _told_apart(self, spelt: Sequence[tuple[str, Any]]) -> dict[str, Any]:
        by_text, seen, likeness = {}, dict[str, int](), Likeness(self, self.to_move or 0)
        for text, move in spelt:
            seen[text] = count = seen.get(text, 0) + 1
            if count == 1:
                by_text[text] = move
            elif likeness.is_new(text, by_text[text], move):
                by_text[f"{text} #{count}"] = move
        return by_text

    def spellings(self) -> dict[str, Any]:
        """Every legal move under a text of its own: the second of those spelt `play 5` is `play 5 #2`."""
        by_text, seen = dict[str, Any](), dict[str, int]()
        for text, move in self._spelt_moves():
            seen[text] = count = seen.get(text, 0) + 1
            by_text[text if count == 1 else f"{text} #{count}"] = move
        return by_text

    def parse(self, text: str) -> tuple[str, Any]:
        """The legal move that `text` means, with its proper spelling. Raises `Refused` with the reason."""
        for spelling, move in self._spelt_moves():
            if spelling == text:
                return spelling, move
        typed = plain(text)
        for spelling, move in self.spellings().items():
            if plain(spelling) == typed:
                return spelling, move
        with self.guarded((Refused,)):
            for spelling, move in filter(None, (picking.read(self, text) for picking, _ in self._pickings)):
                if reason := refusal(self, move):
                    raise Refused(reason)
                return next((text for text, listed in self.spellings().items() if listed == move), spelling), move
            answers = {id(answer) for _, some in self._pickings for answer in some}
            others = [text for text, move in self.legal().items() if id(move) not in answers]
            choices = [*(picking.advice(self) for picking, _ in self._pickings), *others]
        raise Refused(explain(self, text, choices, self.vetoed()))

    def _spelt_moves(self) -> Sequence[tuple[str, Any]]:
        if self._spelt[0] != self.world.version:
            with self.guarded():
                self._spelt = (self.world.version, [(spell(self, move), move) for move in self.moves()])
        return self._spelt[1]

"""Matches between bots, played as `run` plays them; but only the first has its values' types checked."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from cardwright.bots.decision import RESIGN, decide
from cardwright.bots.expert import Expert, untrained
from cardwright.bots.patience import Patience
from cardwright.bots.trail import Trail
from cardwright.errors import BadCall, CardwrightError
from cardwright.lab.matches.measuring import Notes, bounded, stat_readers
from cardwright.lab.matches.outcome import Ending, Outcome, printable
from cardwright.lab.matches.plan import CHALLENGER, Plan
from cardwright.loading.experts import bots_for
from cardwright.loading.registry import Registry
from cardwright.play.history import Entry, apply
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol.messages import STALLED
from cardwright.protocol.setup import MatchSetup
from cardwright.rules.match import Match

Reached = Callable[[int], object]


class Playouts:
    """The matches of one variant."""

    def __init__(self, registry: Registry, plan: Plan, variant: int) -> None:
        self._registry, self._plan, self._variant = registry, plan, variant
        setup = plan.variants[variant].setup
        self._ruleset, self._deck = registry.ruleset(setup.game, setup.mods), setup.deck
        weights, challenger = plan.variants[variant].weights, plan.variants[variant].challenger
        expert = Expert(lambda: weights) if weights else untrained if plan.learns else None
        self._bots = bots_for(registry, self._ruleset, expert)
        if challenger:
            self._bots[CHALLENGER] = Expert(lambda: challenger)
        self._options = {key: setup.options[key] for key in self._ruleset.changed_options(setup.options)}
        self._stats = stat_readers(self._ruleset, len(setup.seats))

    def play(self, number: int, max_moves: int, reached: Reached) -> Outcome:
        """`reached` is told the number of moves made, once the match is set up and after each move."""
        began, (seed, seats) = time.perf_counter(), self._plan.deal(number, self._variant)
        checked = number == 0
        try:
            match = Match.start(self._ruleset, seed=seed, options=self._options, deck=self._deck, checked=checked)
        except CardwrightError as error:
            return Outcome(number, seed, seats, "error", printable(str(error)), refused=isinstance(error, BadCall))
        notes, moves = Notes(match, self._stats), list[str]()
        ending: Ending = "stalled"
        try:
            with match, match.guarded():
                note = self._play(match, number, notes, moves, max_moves, reached)
                if result := match.result:
                    told = result.winners, tuple(map(bounded, result.scores)), notes.stats(), notes.uses(result.winners)
                    seconds = time.perf_counter() - began
                    return Outcome(
                        number, seed, seats, "finished", printable(note), tuple(moves), *told, *notes.choices(), seconds
                    )
        except CardwrightError as error:
            ending, note = "error", str(error)
        seconds = time.perf_counter() - began
        return Outcome(number, seed, seats, ending, printable(note), tuple(moves), seconds=seconds)

    def with_save(self, outcome: Outcome, reached: Reached) -> Outcome:
        """One that didn't finish, with a save from before the move that failed, if its moves can be made again."""
        with suppress(CardwrightError):
            setup = self._plan.setup(outcome.number, self._variant)
            return outcome._replace(save=save_of(self._registry, setup, outcome.moves, reached))
        return outcome

    def _play(self, match: Match, number: int, notes: Notes, moves: list[str], max_moves: int, reached: Reached) -> str:
        (seed, seats), checked = self._plan.deal(number, self._variant), number == 0
        bots, legal, patience, trail = self._bots, match.legal(), Patience(), Trail()
        while True:
            notes.sample()
            reached(made := len(moves))
            if (seat := match.to_move) is None:
                return match.result.summary if match.result else ""
            if not legal:
                return STALLED
            if made >= max_moves:
                return f"The match was not over after {max_moves:,} moves. --max-moves allows more."
            name = seats[seat - 1]
            text = RESIGN if patience.has_run_out(match) else decide(name, bots[name], match, seed, made, trail)
            if text == RESIGN:
                apply(match, Entry(seat, RESIGN))
                moves.append(RESIGN)
                continue
            move = legal[text] if text in legal else match.parse(text)[1]
            notes.choose(seat, move)
            if checked:
                match.play(text)
            else:
                match.advance(move)
            legal = match.legal()  # a fault in the next offers belongs to this move too
            moves.append(text)


def save_of(registry: Registry, setup: MatchSetup, moves: Iterable[str], reached: Reached = int) -> bytes:
    session = Session.start(registry, setup)
    with session.match as match:
        for made, text in enumerate(moves, 1):
            session.history.entries.append(entry := Entry(match.to_move or 0, text))
            apply(match, entry)
            reached(made)
        return saves.to_bytes(session)

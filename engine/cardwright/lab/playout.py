"""One match between bots, played as `run` plays it, with the notes that a batch keeps."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from cardwright.bots.decision import decide
from cardwright.errors import BadCall, CardwrightError
from cardwright.lab.outcome import SAMPLES, Ending, Outcome, Subject, Use, printable
from cardwright.loading.registry import Registry
from cardwright.play import saves
from cardwright.play.history import Entry, History
from cardwright.play.session import STALLED, Session
from cardwright.play.setup import MatchSetup
from cardwright.rules.match import Match
from cardwright.rules.values import Kind, arguments_of, shape_of
from cardwright.rules.view import stats_of

_LARGEST = 1e100  # a stat beyond this is taken as this, so that sums of squares stay finite


def play_out(
    registry: Registry, setup: MatchSetup, number: int, max_moves: int, reached: Callable[[int], None]
) -> Outcome:
    """`reached` is told the number of moves made, once the match is set up and after each move."""
    began, ruleset = time.process_time(), registry.ruleset(setup.game, setup.mods)
    try:
        match = Match.start(ruleset, seed=setup.seed, options=setup.options, deck=setup.deck)
    except CardwrightError as error:
        return Outcome(
            number, setup.seed, setup.seats, "error", printable(str(error)), refused=isinstance(error, BadCall)
        )
    with match:
        session, notes = Session(registry, setup, match, History(match.snapshot(), [])), _Notes(match)
        try:
            ending, note = _play(session, notes, max_moves, reached)
        except CardwrightError as error:
            ending, note = "error", str(error)
        moves = tuple(entry.text for entry in session.history.entries)
        outcome = Outcome(number, setup.seed, setup.seats, ending, printable(note), moves)
        if ending == "finished" and (result := match.result):
            scores, uses = tuple(map(_bounded, result.scores)), notes.uses(result.winners)
            outcome = outcome._replace(winners=result.winners, scores=scores, stats=notes.stats(), uses=uses)
        else:
            with suppress(CardwrightError):
                outcome = outcome._replace(save=saves.to_bytes(session))
    return outcome._replace(seconds=time.process_time() - began)


def _play(session: Session, notes: "_Notes", max_moves: int, reached: Callable[[int], None]) -> tuple[Ending, str]:
    match, setup, entries = session.match, session.setup, session.history.entries
    bots = session.registry.bots(match.ruleset)
    while True:
        notes.sample()
        reached(len(entries))
        if match.result:
            return "finished", match.result.summary
        if not (legal := match.spellings()):
            return "stalled", STALLED
        if len(entries) >= max_moves:
            return "stalled", f"The match was not over after {max_moves:,} moves. --max-moves allows more."
        seat = match.to_move or 0
        text = decide(setup.seats[seat - 1], bots[setup.seats[seat - 1]], match, setup.seed, len(entries))
        notes.choose(seat, legal, text)
        match.play(text)
        entries.append(Entry(seat, text))


class _Notes:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._stats: list[dict[str, float]] = []
        self._offered, self._chosen = Counter[Subject](), {seat: Counter[Subject]() for seat in match.seats}

    def sample(self) -> None:
        with self._match.guarded():
            self._stats.append(stats_of(self._match))

    def choose(self, seat: int, legal: dict[str, object], text: str) -> None:
        cards: dict[int, Subject | None] = {}
        with self._match.guarded():
            subjects = {spelling: self._subjects(seat, move, cards) for spelling, move in legal.items()}
        self._offered.update({subject: None for some in subjects.values() for subject in some}.keys())
        self._chosen[seat].update(set(subjects[text]))

    def stats(self) -> tuple[tuple[str, tuple[float, ...]], ...]:
        last = len(self._stats) - 1
        moments = [self._stats[round(last * step / (SAMPLES - 1))] for step in range(SAMPLES)]
        return tuple((key, tuple(_bounded(moment[key]) for moment in moments)) for key in self._stats[0])

    def uses(self, winners: tuple[int, ...]) -> tuple[tuple[Subject, Use], ...]:
        chosen, won = Counter[Subject](), Counter[Subject]()
        for seat, own in self._chosen.items():
            chosen.update(own)
            if seat in winners:
                won.update(own)
        return tuple((subject, Use(count, chosen[subject], won[subject])) for subject, count in self._offered.items())

    def _subjects(self, seat: int, move: object, cards: dict[int, Subject | None]) -> list[Subject]:
        verb = shape_of(move).verb
        subjects = [("move", verb)]
        for kind, value in arguments_of(move):
            if kind is Kind.CHOICE and isinstance(value, str):
                subjects.append(("choice", f"{verb} {value}"))
            elif kind is Kind.CARD:
                if value not in cards:  # a card picked blind was not chosen for what it is
                    cards[value] = ("card", self._match.title(value)) if self._match.sees(seat, value) else None
                if subject := cards[value]:
                    subjects.append(subject)
        return subjects


def _bounded(value: float) -> float:
    return max(-_LARGEST, min(value, _LARGEST)) if value == value else 0

"""The running totals of one variant, and of its difference from another. None grows with the number of matches."""

import operator
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from cardwright.lab.matches.measuring import stat_readers
from cardwright.lab.matches.outcome import SAMPLES, Outcome, Subject, printable
from cardwright.lab.matches.plan import Plan, Variant
from cardwright.lab.results.intervals import Estimate, Mean, Spread, apart, paired_proportions, proportion
from cardwright.rules.wiring.ruleset import Ruleset

T = TypeVar("T")
OTHERS = "(others)"
_MOST_NAMES = 2000  # a game may invent names without end
_MOST_NOTES = 200


@dataclass
class Player:
    """A seat; or one of the bots named, wherever it sat."""

    bot: str
    wins: int = 0
    scores: Spread = field(default_factory=Spread)
    lead: Mean = field(default_factory=Mean)  # its wins, less the average of the others'


@dataclass
class Usage:
    offered: int = 0
    chosen: int = 0
    won: int = 0


@dataclass
class Course:
    """A stat's average from the start of a match to its end, and where it ends."""

    totals: list[float] = field(default_factory=lambda: [0.0] * SAMPLES)
    final: Spread = field(default_factory=Spread)

    @property
    def means(self) -> list[float]:
        count = self.final.mean.count
        return [total / count for total in self.totals] if count else []


class Tally:
    """`won` and `lost` are seat 1's matches; for a stat that each seat has, they are that seat's."""

    def __init__(self, plan: Plan, variant: Variant, ruleset: Ruleset) -> None:
        self.variant, self._plan = variant, plan
        bots = variant.setup.seats
        mixed = "/".join(dict.fromkeys(bots))
        self.seats = [Player(mixed if plan.rotate else bot) for bot in bots]
        self.bots = [Player(bot) for bot in bots] if plan.rotate else self.seats
        self.teams = ruleset.game.teams_for(len(bots), variant.setup.options)
        self._rivals = [
            [s for team in self.teams if seat not in team for s in team] for seat in range(1, len(bots) + 1)
        ]
        self.games = self.draws = self.shared = self.stalled = self.errors = self.decisions = 0
        self.busy_seconds = 0.0
        self.lengths, self.lost_lengths = Spread(), Spread()
        self.losses, self.problems = Counter[str](), Counter[str]()
        self.usage: dict[Subject, Usage] = {}
        self.numbers: dict[str, Spread] = {}
        self._cards: dict[str, list[int]] = {}  # the teams that met it early, and their wins
        self._sides = self._side_wins = 0
        self.stats: dict[str, dict[str, Course]] = {}
        self._stat_owners: dict[str, tuple[dict[str, Course], int]] = {}
        self.per_seat = {printable(system.key) for system in ruleset.systems("stat") if system.per_seat}
        for key, system, seat in stat_readers(ruleset, len(bots)):
            courses = self.stats.setdefault(printable(system.key), {"won": Course(), "lost": Course()})
            self._stat_owners[key] = (courses, seat or 1)

    @property
    def finished(self) -> int:
        return self.games - self.stalled - self.errors

    @property
    def stat_keys(self) -> list[str]:
        return list(self._stat_owners)

    def by_team(self, players: Sequence[T]) -> list[T]:
        """Of what is kept for each seat, one for each team: partners win and score alike."""
        return [players[team[0] - 1] for team in self.teams if team[0] <= len(players)]

    @property
    def names(self) -> list[str]:
        """Each team's, as "seat 2" or "team 1+3"."""
        return [f"{'team' if len(team) > 1 else 'seat'} {'+'.join(map(str, team))}" for team in self.teams]

    def bots_of(self, team: Sequence[int], players: Sequence[Player]) -> str:
        return "+".join(dict.fromkeys(players[seat - 1].bot for seat in team))

    def win_rate(self, player: Player) -> Estimate:
        return proportion(player.wins, self.games)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.decisions += len(outcome.moves)
        self.busy_seconds += outcome.seconds
        if outcome.finished:
            self._add_result(outcome)
            self._add_play(outcome)
        else:
            self.stalled += outcome.ending == "stalled"
            self.errors += outcome.ending == "error"
            _count(self.problems, outcome.note)

    def _add_result(self, outcome: Outcome) -> None:
        count, winners = len(self.seats), outcome.winners
        self.draws += count > 1 and not winners
        self.shared += sum(team[0] in winners for team in self.teams) > 1
        turn = self._plan.turn(outcome.number, count)
        for index, score in enumerate(outcome.scores):
            won, rivals = index + 1 in winners, self._rivals[index]
            seat, bot = self.seats[index], self.bots[(index - turn) % count]
            for player in (seat,) if bot is seat else (seat, bot):
                player.wins += won
                player.scores.add(score)
                player.lead.add(won - sum(rival in winners for rival in rivals) / max(len(rivals), 1))
        self.lengths.add(len(outcome.moves))
        if 1 not in winners:  # a draw too: nothing tells it from a match that all the seats lost together
            self.lost_lengths.add(len(outcome.moves))
            _count(self.losses, outcome.note or _last_move(outcome))

    def _add_play(self, outcome: Outcome) -> None:
        for key, samples in outcome.stats:
            courses, seat = self._stat_owners[key]
            course = courses["won" if seat in outcome.winners else "lost"]
            course.totals = list(map(operator.add, course.totals, samples))
            course.final.add(samples[-1])
        for subject, offered, chosen, won in outcome.uses:
            if (usage := self.usage.get(subject)) is None:
                kept = subject if len(self.usage) < _MOST_NAMES or subject[0] == "move" else (subject[0], OTHERS)
                usage = self.usage.setdefault(kept, Usage())
            usage.offered += offered
            usage.chosen += chosen
            usage.won += won
        for verb, value in outcome.numbers:
            (self.numbers.get(verb) or self.numbers.setdefault(verb, Spread())).add(value)
        for team in self.teams if outcome.met else ():
            won = team[0] in outcome.winners
            self._sides, self._side_wins = self._sides + 1, self._side_wins + won
            for name in dict.fromkeys(name for seat in team for name in outcome.met[seat - 1]):
                if name in self._cards or len(self._cards) < _MOST_NAMES:
                    counts = self._cards.setdefault(name, [0, 0])
                    counts[0] += 1
                    counts[1] += won

    def card_effects(self) -> dict[str, Estimate]:
        """The win rate of the teams that met a card early, less the others'."""
        effects = (
            (name, apart(wins, teams, self._side_wins - wins, self._sides - teams))
            for name, (teams, wins) in sorted(self._cards.items())
        )
        return {printable(name, 80): effect for name, effect in effects if effect}

    def used(self, kind: str) -> list[tuple[str, Usage]]:
        """The moves, cards or choices, the most chosen first."""
        found = [(printable(name, 80), usage) for (sort, name), usage in self.usage.items() if sort == kind]
        return sorted(found, key=lambda pair: (-pair[1].chosen, pair[0]))


def _last_move(outcome: Outcome) -> str:
    return printable(f"The last move was {outcome.moves[-1]}.") if outcome.moves else "No move was made."


def _count(notes: Counter[str], note: str) -> None:
    notes[note if note in notes or len(notes) < _MOST_NOTES else OTHERS] += 1


@dataclass
class Shift:
    """How one seat fared differently."""

    gained: int = 0
    lost: int = 0
    score: Mean = field(default_factory=Mean)


class Difference:
    """Deal by deal, a variant less the first. Scores and lengths come from the deals that finished under both."""

    def __init__(self, before: Tally, after: Tally) -> None:
        self.before, self.after = before, after
        self.seats = [Shift() for _ in zip(before.seats, after.seats, strict=False)]
        self.length = Mean()
        self.pairs = self.altered = 0

    def add(self, before: Outcome, after: Outcome) -> None:
        self.pairs += 1
        self.altered += not before.plays_like(after)
        both = before.finished and after.finished
        if both:
            self.length.add(len(after.moves) - len(before.moves))
        for seat, shift in enumerate(self.seats, 1):
            shift.gained += seat in after.winners and seat not in before.winners
            shift.lost += seat in before.winners and seat not in after.winners
            if both:
                shift.score.add(after.scores[seat - 1] - before.scores[seat - 1])

    def win_rate(self, shift: Shift) -> Estimate:
        """Exactly zero while the two have played alike in every move, stat and score."""
        if self.pairs and not self.altered:
            return Estimate(0.0, 0.0, 0.0)
        return paired_proportions(shift.gained, shift.lost, self.pairs)

"""Judges: what a position is worth to a seat."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from random import Random

from cardwright.bots.judging.network import SCORE_SHARE, Network, Weights
from cardwright.bots.judging.reader import HASH_BITS, Encode, Memo, Reader
from cardwright.bots.judging.traits import Trait
from cardwright.errors import PluginFault
from cardwright.protocol.values import Seat
from cardwright.rules.match import Match
from cardwright.rules.state import Contents, Place, ZoneInfo
from cardwright.rules.views.viewer import stats_of

Judgement = Callable[[Match, Seat], float]
_DECISIVE = 1e9
_GUIDANCE = 0.01
_MOST_READERS = 32
_PLAYOUT_MOVES = (30, 120)  # the fewest, and the most if no score has changed by then


class Judge:
    """This one goes by a function that looks at one re-deal, so that its worths are only samples."""

    margin = float("inf")  # a line that is so far behind the best is not worth a second look
    noise = 0.0  # a gain so small is no reason to move a card
    trust = 1  # how many re-deals the first worth of a line counts as
    allows_for_luck = False  # whether it can judge a finished match as it stood before its last chance fell
    looks_ahead = True  # whether to play the replies before judging

    _encode: Encode | None = None
    _readers: dict[object, Reader] = {}  # noqa: RUF012 - all that have no network share theirs

    def __init__(self, judgement: Judgement) -> None:
        self._judgement = judgement
        self.steps = 0  # the moves that have been tried for it

    def reader(self, match: Match, seat: Seat) -> Reader:
        if (key := (match.ruleset, seat, match.teams)) not in self._readers:
            if len(self._readers) >= _MOST_READERS:
                self._readers.clear()
            self._readers[key] = Reader(match, seat, self._encode)
        return self._readers[key]

    def worth(self, match: Match, seat: Seat, total: int) -> float:
        return self._judgement(match, seat)

    def final(self, match: Match, seat: Seat) -> float:
        solo = (_DECISIVE if has_won(match, seat) else -_DECISIVE) if len(match.seats) == 1 else 0
        return solo + self._judgement(match, seat)


class PlayoutJudge(Judge):
    """For a game with no evaluation: the score, some random moves later."""

    looks_ahead = False

    def __init__(self, seed: int) -> None:
        super().__init__(Match.score)
        self._roll = Random(seed).random  # the one method of Random that no Python version may change

    def worth(self, match: Match, seat: Seat, total: int) -> float:
        now, copy, (fewest, most) = lead(match, seat), match.copy(), _PLAYOUT_MOVES
        with copy.guarded():
            for made in range(most):
                if not (moves := copy.moves()) or (made and not made % fewest and lead(copy, seat) != now):
                    break
                copy.advance(moves[int(self._roll() * len(moves))])
                self.steps += 1
            return lead(copy, seat)


class Numbers:
    """What a game says of a position itself: its options, and its `features` or else its stats and scores."""

    def __init__(self, encode: Encode) -> None:
        self._parts = Memo(lambda trait: encode("game", [trait]) << HASH_BITS)
        self._options: tuple[object, int] = (None, 0)

    def total(self, match: Match, seat: Seat) -> int:
        part = self._parts.__getitem__
        if self._options[0] is not match.options:
            changed = match.ruleset.changed_options(match.options).items()
            self._options = match.options, sum(part((f"{key}={text}", None)) for key, text in changed)
        total = self._options[1]
        for system in (systems := match.ruleset.systems("features")):
            features = system.run(match, seat)
            try:
                total += sum(map(part, features.items()))
            except (AttributeError, TypeError):
                raise PluginFault(f"{system.described} must return a dictionary of names and numbers.") from None
        return total if systems else total + sum(map(part, _published(match, seat)))


class LearntJudge(Judge):
    """Its worths run from 0 to 1."""

    margin = 0.06
    noise = 0.002
    trust = 3
    allows_for_luck = True

    def __init__(self, weights: Weights) -> None:
        super().__init__(Match.score)
        self.weights, self._network = weights, Network(weights)
        self._encode, self._numbers, self._readers = self._network.encode, Numbers(self._network.encode), {}

    def worth(self, match: Match, seat: Seat, total: int) -> float:
        return self._network.worth(total + self._numbers.total(match, seat)) + self.guide(match, seat)

    def guide(self, match: Match, seat: Seat) -> float:
        """A tableau has so many moves that gain nothing that a network alone, with its small errors, would wander."""
        return _GUIDANCE * standing(match, seat) if self.weights.is_guided else 0

    def final(self, match: Match, seat: Seat) -> float:
        return result_worth(self.weights, share_of_win(match, seat), standing(match, seat)) + self.guide(match, seat)


def result_worth(weights: Weights, share: float, score: float) -> float:
    """The score counts for a little, so that a bot which can't win yet has something to learn from.

    Only its rank among the usual scores does, so that games which count their points otherwise are learnt alike.
    """
    usual = weights.scores
    rank = (bisect_left(usual, score) + bisect_right(usual, score) + 1) / (2 * len(usual) + 2)
    return (1 - SCORE_SHARE) * share + SCORE_SHARE * rank


def has_won(match: Match, seat: Seat) -> bool:
    return match.result is not None and seat in match.result.winners


def share_of_win(match: Match, seat: Seat) -> float:
    """A draw is worth less than an even chance, or self-play would settle into doing nothing."""
    winners = match.result.winners if match.result else ()
    if not winners:
        return 0 if len(match.teams) == 1 else 0.5 / len(match.teams)
    return len(match.team(seat)) / len(winners) if seat in winners else 0


def evaluated(match: Match, seat: Seat) -> float:
    return standing(match, seat, Match.evaluate)


def standing(match: Match, seat: Seat, judgement: Judgement = Match.score) -> float:
    """A solitaire's score seldom counts the cards that lie open in its columns, which are most of its progress."""
    if len(match.seats) > 1:
        return lead(match, seat, judgement)
    rows, laid = match.world.rows, 0
    for zone in match.world.zones.values():
        if rows[zone][ZoneInfo].kind == "column":
            laid += sum([-1 if rows[card][Place].face_down else 1 for card in rows[zone][Contents].cards])
    return judgement(match, seat) + laid / 2


def lead(match: Match, seat: Seat, judgement: Judgement = Match.score) -> float:
    """Over the other teams' average."""
    if len(match.seats) == 1:
        return judgement(match, seat)
    rivals, total = [team[0] for team in match.teams if seat not in team], 0.0
    for rival in rivals:
        total += judgement(match, rival)
    return judgement(match, seat) - total / max(len(rivals), 1)


def _published(match: Match, seat: Seat) -> Iterable[Trait]:
    stats, count = stats_of(match), len(match.seats)
    for system in match.ruleset.systems("stat"):
        if system.per_seat:
            yield from (
                (f"{system.key}@{(each - seat) % count}", stats[f"{system.key}_{each}"]) for each in match.seats
            )
        else:
            yield system.key, stats[system.key]
    if count > 1:
        yield "lead", lead(match, seat)

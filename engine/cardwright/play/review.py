"""What a player's moves cost, by the expert's judgement of what the player knew at each."""

import statistics
from contextlib import suppress
from typing import NamedTuple

from cardwright.bots.decision import RESIGN, Decision, decide
from cardwright.bots.expert import Expert
from cardwright.bots.judging.judges import Judge, PlayoutJudge, evaluated
from cardwright.bots.searching import worth_from_here
from cardwright.errors import CardwrightError
from cardwright.loading.registry import Registry
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.views.steps import Narrator

_REDEALS, _AT_A_TIME = 8, 6


class Slip(NamedTuple):
    cost: float  # by the expert's own measure, which only ranks them
    moves_before: int
    seat: int
    better: str
    played_in_words: str
    better_in_words: str


def find_slips(registry: Registry, save: bytes, start: int) -> tuple[list[Slip], int, int]:
    """Among the next few moves that people made. It also returns where to go on from, and where the end is."""
    session = saves.restore(registry, saves.parse(save, "The match"), "The match")
    replay, bot = Replay(session), registry.bots(session.match.ruleset)["expert"]
    has_evaluation = session.match.ruleset.systems("evaluate")
    judge = bot.judge if isinstance(bot, Expert) else Judge(evaluated) if has_evaluation else PlayoutJudge(1)
    theirs = [n for n in range(start, replay.length) if replay.moves[n].seat in session.people][:_AT_A_TIME]
    slips = []
    for number in theirs:
        replay.seek(number)
        match, (seat, played) = replay.match, replay.moves[number]
        if len(match.legal()) < 2 or played not in match.spellings():
            continue
        better = decide("expert", bot, match, session.setup.seed, number)
        if better not in (played, RESIGN) and (cost := _cost(match, judge, played, better)) > 0:
            slips.append(Slip(cost, number, seat, better, _in_words(match, played), _in_words(match, better)))
    return slips, theirs[-1] + 1 if len(theirs) == _AT_A_TIME else replay.length, replay.length


def _cost(match: Match, judge: Judge, played: str, better: str) -> float:
    """Both meet the same re-deals. A difference that luck could explain counts for nothing."""
    decision, losses = Decision(match, Chance("review")), []
    for _ in range(_REDEALS):
        with suppress(CardwrightError):
            deal, worths = decision.redeal(), []
            for text in (better, played):
                (tried := deal.copy()).play(text)
                with tried.guarded():
                    worths.append(worth_from_here(judge, tried, decision.seat, None, {}))
            losses.append(worths[0] - worths[1])
    if len(losses) < 2:
        return 0
    mean = statistics.fmean(losses)
    return mean if mean > 2 * statistics.stdev(losses) / len(losses) ** 0.5 + 1e-6 else 0


def _in_words(match: Match, text: str) -> str:
    seat, tried = match.to_move or 0, match.copy()
    tried.play(text, narrator := Narrator(tried, [seat]))
    return next(iter(narrator.lines[seat]), text)

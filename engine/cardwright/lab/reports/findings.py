"""What the numbers say, in plain sentences and short phrases."""

from collections.abc import Sequence

from cardwright.lab.matches.plan import Plan
from cardwright.lab.results.intervals import Estimate, proportion
from cardwright.lab.results.tally import Difference, Player, Tally
from cardwright.protocol.messages import HUMAN

NO_CHANGE = "no change detected at this sample size"
_FEWEST_FOR_A_CLAIM = 10  # matches: below this, an interval on a mean is not to be trusted


def percent(share: float, *, fine: bool = False) -> str:
    fine = fine or 0 < share < 0.095 or 0.99 < share < 1
    return f"{share:.1%}" if fine else f"{share:.0%}"


def number(value: float | None, sign: str = "") -> str:
    if value is None:
        return "–"
    if abs(value) >= 1e12:
        return f"{value:{sign}.2e}"
    digits = 0 if value == round(value) or abs(value) >= 1000 else 1 if abs(value) >= 10 else 2
    return f"{value:{sign},.{digits}f}" if value else "0"


def rate_range(rate: Estimate) -> str:
    return f"{rate.low:.1%} to {rate.high:.1%}"


def points(change: float) -> str:
    return f"{100 * change:+.1f}" if change else "0"


def points_range(change: Estimate) -> str:
    return f"{points(change.low)} to {points(change.high)}"


def number_range(estimate: Estimate | None, sign: str = "") -> str:
    return f"{number(estimate.low, sign)} to {number(estimate.high, sign)}" if estimate else "–"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def of_study(plan: Plan, first: Tally, differences: Sequence[Difference]) -> tuple[list[str], list[str]]:
    """The headlines, and the lesser findings."""
    if not differences or not first.games:
        headline, *others = of_batch(plan, first)
        return [headline], others
    lesser = [f"Before the change, {trouble}" for trouble in troubles(first)]
    for difference in differences:
        lesser += (f"With {difference.after.variant.label}, {trouble}" for trouble in troubles(difference.after))
    return list(map(verdict, differences)), (_side_effects(differences[0]) if len(differences) == 1 else []) + lesser


def of_batch(plan: Plan, tally: Tally) -> list[str]:
    """The most telling first."""
    if not tally.games:
        return ["No match was played."]
    if not tally.finished:
        return troubles(tally)
    short, usual, long = (number(tally.lengths.quantile(share)) for share in (0.1, 0.5, 0.9))
    length = f"A typical match takes {usual} moves" + ("." if short == long else f", and most take {short} to {long}.")
    return [*_standings(plan, tally), length, *troubles(tally)]


def troubles(tally: Tally) -> list[str]:
    kinds = ((tally.stalled, "stalled"), (tally.errors, "ended in an error"))
    return [f"{count:,} of {counted(tally.games, 'match', 'matches')} {what}." for count, what in kinds if count]


def _standings(plan: Plan, tally: Tally) -> list[str]:
    if len(tally.seats) == 1:
        rate = tally.win_rate(solo := tally.seats[0])
        who = "People win {} of their" if solo.bot == HUMAN else f"The {solo.bot} bot wins {{}} of its"
        return [f"{who.replace('{}', percent(rate.value))} matches (95% interval {rate_range(rate)})."]
    together = all(seat.wins == tally.shared for seat in tally.seats) and tally.shared + tally.draws == tally.finished
    if together or len(tally.teams) == 1:
        rate = tally.win_rate(tally.seats[0])
        return [f"The seats win together in {percent(rate.value)} of matches (95% interval {rate_range(rate)})."]
    seats, names = tally.by_team(tally.seats), [name.capitalize() for name in tally.names]
    nobody = "No seat" if len(seats) == len(tally.seats) else "No team"
    if len({player.bot for player in tally.bots}) == 1:
        return [_edge(tally, seats, names, nobody)]
    if plan.rotate:
        bots = [f"The {tally.bots_of(team, tally.bots)} bot" for team in tally.teams]
        return [_edge(tally, tally.by_team(tally.bots), bots, "No bot"), _edge(tally, seats, names, nobody)]
    advice = [] if plan.recorded else ["Add --rotate to tell a seat's advantage from its bot's."]
    both = [f"{name} ({tally.bots_of(team, tally.seats)})" for name, team in zip(names, tally.teams, strict=True)]
    return [_edge(tally, seats, both, "No player"), *advice]


def _edge(tally: Tally, players: Sequence[Player], names: Sequence[str], nobody: str) -> str:
    best, name = max(zip(players, names, strict=True), key=lambda pair: pair[0].wins)
    lead = best.lead.estimate(looks=len(players) if len(players) > 2 else 1)
    rates = [player.wins / tally.games for player in players]
    if not lead or lead.low <= 0 or tally.finished < _FEWEST_FOR_A_CLAIM:
        low, high = percent(min(rates)), percent(max(rates))
        spread = f"each wins {low}" if low == high else f"they win from {low} to {high}"
        return f"{nobody} shows an advantage at this sample size: {spread}."
    own, others = _apart(max(rates), (sum(rates) - max(rates)) / (len(rates) - 1))
    rest = "the other" if len(players) == 2 else "the others, on average"
    return f"{name} has the advantage: it wins {own}, against {others} for {rest}."


def surest(difference: Difference) -> int:
    """The index of the team whose wins moved most surely."""
    changes = [difference.win_rate(shift) for shift in difference.before.by_team(difference.seats)]
    return max(range(len(changes)), key=lambda i: (changes[i].excludes_zero, abs(changes[i].value)))


def verdict(difference: Difference) -> str:
    """One sentence on wins: the seat's whose rate moved most surely."""
    opening, pairs = f"With {difference.after.variant.label}", difference.pairs
    if not pairs:
        return "No match was played."
    if not difference.altered:
        return f"{opening}, {NO_CHANGE}: {'the one deal' if pairs == 1 else f'all {pairs:,} deals'} played out alike."
    changes = [difference.win_rate(shift) for shift in difference.before.by_team(difference.seats)]
    index = surest(difference)
    change, whose = changes[index], "wins" if len(changes) == 1 else f"{difference.before.names[index]}'s wins"
    seat = difference.before.teams[index][0]
    before, after = _apart(*(tally.seats[seat - 1].wins / pairs for tally in (difference.before, difference.after)))
    interval = f"({points(change.value)} points, 95% interval {points_range(change)})"
    if change.excludes_zero:
        return f"{opening}, {whose} {'rise' if change.value > 0 else 'fall'} from {before} to {after} {interval}."
    return f"{opening}, {NO_CHANGE}: {whose} are {before} before and {after} after {interval}."


def _side_effects(difference: Difference) -> list[str]:
    found = []
    if difference.pairs and not difference.altered:
        found.append(f"At most {percent(proportion(0, difference.pairs).high)} of deals can be touched by it.")
    if difference.length.count >= _FEWEST_FOR_A_CLAIM:
        if (length := difference.length.estimate()) and length.excludes_zero:
            way = "longer" if length.value > 0 else "shorter"
            found.append(f"Matches run {number(abs(length.value))} moves {way} on average.")
        for name, shift in zip(difference.before.names, difference.before.by_team(difference.seats), strict=False):
            if (score := shift.score.estimate()) and score.excludes_zero:
                whose = "The score" if len(difference.seats) == 1 else f"{name.capitalize()}'s score"
                found.append(f"{whose} {'rises' if score.value > 0 else 'falls'} by {number(abs(score.value))}.")
    return found


def _apart(first: float, second: float) -> tuple[str, str]:
    fine = 0 < abs(first - second) < 0.02
    return percent(first, fine=fine), percent(second, fine=fine)

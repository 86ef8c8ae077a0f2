"""Two throwaway games of known odds.

`odds` is solo: after three steps it is won if a roll of 1 to 100 is at most `percent`. In `duel` each seat in turn
plays its weak or its strong card; the higher wins, and between equals seat 1 wins with odds of `edge` in 100.
"""

from cardwright import Card, Game, Option, Setup, component, hookimpl, move


@component
class Count:
    value: int = 0


@move
class Step:
    pace: str


@move
class Show:
    card: Card


def steps(match):
    return match.get(match.table, Count).value


def start(match, _):
    match.set(match.table, Count())


def step(match, _):
    match.set(match.table, Count(steps(match) + 1))
    if steps(match) == 3:
        roll = match.chance("roll").between(1, 100)
        match.set(match.player(1), Count(roll))
        won = roll <= match.options["percent"]
        match.finish([1] if won else [], "Lucky." if won else "Unlucky.")


def points(match, seat):
    yield "Points", (match.find(match.player(seat), Count) or Count()).value


def deal(match, _):
    for seat in match.seats:
        match.add_zone(f"hand_{seat}", owner=seat)
        match.add_card(f"hand_{seat}", "weak", Count(1), title="Weak")
        match.add_card(f"hand_{seat}", "S", Count(2), title="Strong")


def show(match, shown):
    match.set(match.player(match.mover), match.get(shown.card, Count))
    if match.mover < len(match.seats):
        match.turn += 1
        return
    best = max(map(match.score, match.seats))
    leaders = [seat for seat in match.seats if match.score(seat) == best]
    if len(leaders) > 1 and match.options["ties"] != "shared":
        first = match.chance("tie").between(1, 100) <= match.options["edge"]
        leaders = [] if match.options["ties"] == "drawn" else [leaders[0 if first else -1]]
    match.finish(leaders)


@hookimpl
def cardwright_components(components):
    components.add(Count, Step, Show)


@hookimpl
def cardwright_games(games):
    games.add(Game("odds", "Odds", options=(Option("percent", 30, "The odds.", maximum=100),)))
    options = (
        Option("players", 2, "How many play.", minimum=2, maximum=4),
        Option("edge", 50, "Seat 1's odds in a tie.", maximum=100),
        Option("ties", "rolled", "What a tie comes to.", choices=("rolled", "drawn", "shared")),
    )
    games.add(Game("duel", "Duel", seats="players", options=options))


@hookimpl
def cardwright_systems(systems):
    solo, duel = systems.of("odds"), systems.of("duel")
    solo.on(Setup, start)
    solo.offer(lambda *_: (Step("slow"), Step("fast")), name="offer")
    solo.on(Step, step)
    solo.score(points)
    solo.stat("steps", steps)
    duel.on(Setup, deal)
    duel.offer(lambda match, seat: map(Show, match.cards(f"hand_{seat}")), name="offer")
    duel.on(Show, show)
    duel.score(points)
    duel.stat("shown", lambda match, seat: match.score(seat), per_seat=True)


@hookimpl
def cardwright_bots(bots):
    bots.add("duel", "meek", lambda _: "show weak")
    bots.add("duel", "bold", lambda _: "show S")

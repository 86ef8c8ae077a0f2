"""The game's declaration, and the one place where its systems are wired."""

from cardwright import Game, Option, Preset, Rules, Setup
from match3_solitaire.rules import scoring, systems, values
from match3_solitaire.rules.events import Claim, Filled, Refilled, Settled, Spent, Swapped
from match3_solitaire.rules.features import features
from match3_solitaire.rules.terminal import draw_board

_PRESETS = (
    Preset("easy", "Eight long swaps.", {"long_swaps": 8}),
    Preset("normal", "Five long swaps.", {"long_swaps": 5}),
    Preset("hard", "Three long swaps.", {"long_swaps": 3}),
)

GAME = Game(
    id="match3_solitaire",
    title="Match 3 Solitaire",
    description="Swap cards into rows of one suit, and fill the sixteen places round a grid of sixteen.",
    goal="Fill all sixteen places",
    minutes=5,
    cover="assets/cover.svg",
    backdrop="assets/room.svg",
    options=(
        Option("long_swaps", 5, "How many swaps may join cells that share no side.", maximum=16),
        Option("open_stock", False, "Show the stock's order, which makes the deal a pure puzzle."),
    ),
    presets=_PRESETS,
    difficulties=_PRESETS,
)


def wire(rules: Rules) -> None:
    rules.on(Setup, systems.build_board, systems.deal, systems.open_stock)

    rules.offer(systems.offer_claims)
    rules.veto(Claim, systems.require_triple, systems.limit_long_swaps)
    rules.explain(systems.explain_claim)

    rules.on(Claim, systems.claim)
    rules.on(Swapped, systems.swap)
    rules.on(Spent, systems.spend)
    rules.on(Filled, systems.fill)
    rules.on(Refilled, systems.refill)
    rules.on(Settled, systems.check_end)

    rules.score(scoring.score_places)
    rules.evaluate(scoring.prospects)
    rules.features(features)

    rules.diagram(draw_board)
    rules.stat("filled", values.filled)
    rules.stat("long_swaps", values.long_swaps)
    rules.fact("starting_long_swaps", lambda match, _: values.starting_long_swaps(match))
    rules.fact("suits_to_come", lambda match, _: values.suits_to_come(match))
    rules.fact("pairs", lambda match, _: values.pairs(match))

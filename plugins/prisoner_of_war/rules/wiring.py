"""Prisoner of War's declaration, and the one place where its systems are wired."""

from cardwright import Game, Option, Rules, Setup
from prisoner_of_war.rules import actions, dealing, events, refusals, scoring, turns, values
from prisoner_of_war.rules.components import RankRow
from prisoner_of_war.rules.features import features
from prisoner_of_war.rules.moves import Attack, Battlefield, Cast, End, Pick, Play, Stack, Stop, Switch, Take
from prisoner_of_war.rules.terminal import diagram

GAME = Game(
    id="prisoner_of_war",
    title="Prisoner of War",
    description="Raise stacks of equal rank, let them charge, and sweep every rival from the field.",
    designer="Iceball of IceIndie",
    seats="players",
    goal="Clear every rival’s battlefield",
    minutes=15,
    cover="assets/cover.svg",
    backdrop="assets/backdrop.svg",
    options=(
        Option("players", 2, "How many play. Two to four is best.", minimum=2, maximum=8),
        Option(
            "mode",
            "standard",
            "Be the last one in, or compete for prisoners over several rounds.",
            choices=("standard", "competitive"),
        ),
        Option("rounds", 3, "The rounds in a competitive match.", minimum=1),
        Option("draft", "blind", "Pick your face-down packets, or have them dealt.", choices=("blind", "skip")),
        Option("quiet_turns", 5, "Turns each with no cast or attack that make a stalemate.", minimum=1),
        Option("turn_limit", 100, "Turns each after which a round is a stalemate.", minimum=1),
    ),
)


def wire(rules: Rules) -> None:
    rules.content("ranks", "content/ranks.toml", RankRow)
    _wire_dealing(rules)
    _wire_actions(rules)
    _wire_turns(rules)

    rules.score(scoring.score_survival, scoring.score_prisoners)
    rules.evaluate(scoring.prospects)
    rules.features(features)

    rules.stat("cards", lambda match, seat: len(values.battlefield(match, seat)), per_seat=True)
    rules.fact("actions_per_turn", lambda match, _: values.actions_per_turn(match, match.turn))
    rules.fact("powers", values.powers)
    rules.fact("reach", actions.reach)
    rules.card_fact("value", values.value)
    rules.diagram(diagram)


def _wire_dealing(rules: Rules) -> None:
    rules.on(Setup, dealing.lay_table, dealing.build_decks, dealing.start)
    rules.on(events.RoundBegan, dealing.clear_table, dealing.shuffle)
    rules.on(events.PacketsDealt, dealing.deal_packets)

    rules.answer(events.WhichPacket, dealing.offer_packets)
    rules.veto(Pick, dealing.limit_picks)
    rules.on(Pick, dealing.claim_packet)

    rules.on(events.PacketsOpened, dealing.open_packets)
    rules.answer(events.WhichBattlefield, dealing.offer_battlefields)
    rules.on(Battlefield, dealing.deploy)
    rules.on(events.BattleBegan, dealing.begin_battle)


def _wire_actions(rules: Rules) -> None:
    # A pile that can do nothing gives the reason of its first offer, so attacks come before stacks.
    rules.offer(actions.offer_attacks, actions.offer_casts, actions.offer_plays)
    rules.offer(actions.offer_stacks, actions.offer_switches, turns.offer_end)
    rules.veto(Play, actions.limit_playing)
    rules.veto(Stack, actions.limit_stacking)
    rules.veto(Switch, actions.limit_switching)
    rules.veto(Cast, actions.limit_casting)
    rules.veto(Attack, actions.require_charge, actions.require_target)
    rules.explain(refusals.explain)

    rules.on(Play, actions.play, turns.complete_action)
    rules.on(Stack, actions.stack, turns.complete_action)
    rules.on(Switch, actions.switch, turns.complete_action)
    rules.on(Cast, turns.break_quiet, actions.cast, turns.complete_action)
    rules.on(Attack, turns.break_quiet, actions.attack, turns.complete_action)
    rules.on(End, turns.end_turn)

    rules.on(events.Switched, actions.exchange)
    rules.on(events.Routed, actions.spend_top, actions.rout)
    rules.on(events.Assaulted, actions.open_assault, actions.spend_top, actions.press_on, actions.close_assault)
    rules.answer(events.WhichCard, actions.offer_targets)
    rules.veto(Take, actions.limit_taking)
    rules.veto(Stop, actions.limit_stopping)
    rules.on(Take, actions.take, actions.press_on)
    rules.on(events.Spent, actions.remove_card)
    rules.on(events.Captured, actions.remove_card, turns.check_battlefield)


def _wire_turns(rules: Rules) -> None:
    rules.on(events.TurnBegan, turns.give_orders, turns.refill_hand, turns.ready_stacks)
    rules.on(events.Drew, turns.draw)
    rules.on(events.Reshuffled, turns.reshuffle)
    rules.on(events.Readied, turns.charge)
    rules.on(events.Acted, turns.count_action)
    rules.on(events.TurnEnded, turns.count_turn, turns.next_turn)
    rules.on(events.Eliminated, turns.eliminate)
    rules.on(events.RoundEnded, turns.count_prisoners, turns.conclude)
    rules.on(events.Scored, turns.bank)
    rules.on(events.Tallied, turns.next_round)

"""Ravenstorm's declaration, and the one place where its systems are wired."""

from collections.abc import Mapping
from typing import Any

from cardwright import Game, Option, Preset, Rules, Setup
from ravenstorm.rules import cards, facts, matches, rounds, scoring, terminal, values
from ravenstorm.rules.cards import LARGEST_NUMBER
from ravenstorm.rules.components import OPPONENT, ClanRow, ShardRow
from ravenstorm.rules.events import (
    Absorbed,
    BoardCleared,
    Captured,
    Claimed,
    Hit,
    Keep,
    MatchBegan,
    MatchWon,
    Place,
    PrizeDue,
    Regathered,
    RoundBegan,
    RoundTied,
    RoundWon,
    ShardTaken,
    Strikes,
    Wounded,
)
from ravenstorm.rules.features import features


def _default_bots(options: Mapping[str, Any]) -> dict[int, str]:
    return {OPPONENT: "ladder"} if options["mode"] == "run" else {}


GAME = Game(
    id="ravenstorm",
    title="Ravenstorm",
    description="Capture cards in cascades on a storm-swept board, and win the five shards of a fallen comet.",
    seats=2,
    goal="Control more of the ten cards",
    minutes=15,
    cover="assets/cover.svg",
    default_bots=_default_bots,
    backdrop="assets/backdrop.svg",
    options=(
        Option("mode", "run", "A run of four matches for the shards, or one duel.", choices=("run", "duel")),
        Option(
            "opponents",
            "ladder",
            "A run's opponents grow wiser, or all play at random.",
            choices=("ladder", "random"),
        ),
        Option(
            "opener",
            "auto",
            "Who opens a match. Auto is the opponent in a run, and a coin in a duel.",
            choices=("auto", "opponent", "player", "coin"),
        ),
        Option("blocked_tiles", (0, 5), "How many tiles are blocked in each round.", maximum=5),
        Option("attack", (1, 5), "A generated card's attack.", minimum=1, maximum=LARGEST_NUMBER),
        Option("health", (2, 6), "A generated card's health.", minimum=1, maximum=LARGEST_NUMBER),
        Option("armour", (1, 4), "A generated card's armour.", maximum=LARGEST_NUMBER),
        Option("attack_edges", (2, 4), "How many of a generated card's eight edges attack.", maximum=8),
        Option("armour_at_zero_health", False, "Armour still protects a card that has no health left."),
        Option("round_limit", 60, "If this round is tied, its opener wins the match.", minimum=1),
    ),
    difficulties=(
        Preset("easy", "A run's opponents all play at random.", {"opponents": "random"}),
        Preset("normal", "Each of a run's opponents is wiser than the last.", {"opponents": "ladder"}),
    ),
)


def wire(rules: Rules) -> None:
    rules.content("clans", "content/clans.toml", ClanRow)
    rules.content("shards", "content/shards.toml", ShardRow)
    rules.on(Setup, matches.lay_table, matches.plan_run, matches.start)
    rules.on(MatchBegan, matches.meet_rival, matches.shuffle_decks, matches.stage_hands, matches.choose_opener)
    rules.on(RoundBegan, rounds.open_round, rounds.block_tiles, rounds.draw_hands)

    rules.offer(rounds.offer_placements)
    rules.veto(Place, rounds.limit_tiles)
    rules.explain(terminal.explain)
    rules.on(Place, rounds.place, rounds.end_turn)
    rules.on(Strikes, rounds.hit_neighbours, rounds.continue_cascade)
    rules.on(Hit, rounds.resolve_hit)
    rules.on(Absorbed, rounds.lose_armour)
    rules.on(Wounded, rounds.lose_health, rounds.check_capture)
    rules.on(Captured, rounds.capture)

    rules.on(RoundTied, matches.replay_tie)
    rules.on(BoardCleared, rounds.clear_board)
    rules.on(Regathered, matches.shuffle_decks)
    rules.on(RoundWon, matches.decide_match)
    rules.on(MatchWon, matches.record_victory, matches.take_shards, matches.award_prize, matches.march_on)
    rules.on(ShardTaken, matches.absorb_shard)

    rules.answer(PrizeDue, matches.offer_prizes)
    rules.veto(Keep, matches.limit_prizes)
    rules.on(Keep, matches.keep)
    rules.on(Claimed, matches.claim)

    rules.score(scoring.score_matches)
    rules.evaluate(scoring.prospects)
    rules.features(features)
    rules.redeal(cards.invent_unseen)

    rules.diagram(terminal.diagram)
    rules.stat("round", facts.round_number)
    rules.stat("control", values.control, per_seat=True)
    rules.fact("deck", facts.deck_list)
    rules.fact("lore", facts.lore)
    rules.fact("ties_per_shuffle", facts.shuffle_interval)
    rules.card_fact("face", facts.face)

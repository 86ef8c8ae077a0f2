"""Aethelgard's declaration, and the one place where its rules are wired."""

from aethelgard.rules import cheats, descent, facts, rounds, rows, scoring, shop, terminal, vocabulary
from aethelgard.rules.events import (
    AbilityUsed,
    Attacked,
    Buy,
    CombatStarted,
    CombatWon,
    End,
    EnemyStep,
    Enter,
    Leave,
    PortalOpened,
    RoomEntered,
    RoundEnded,
    RoundStarted,
    ShopOpened,
    Slain,
    Upgrade,
    Upkeep,
    VoidDrained,
)
from cardwright import Card, Game, Option, Preset, Rules, Setup
from cardwright.kit import effects
from cardwright.kit.effects import BEHAVIOURS, CONDITIONS, GUARDS, CardPlayed, Died, Moment, define_moment

_STANDARD = {
    "energy_per_round": 5,
    "control_resistance": True,
    "void_round": 20,
    "loot_limit": 1,
    "boss_attack": 15,
    "rest_heal": 0,
}
_HARD = Preset("standard", "Hard. You will need other heroes' cards from the shop.", _STANDARD)
_GENTLE = Preset(
    "apprentice",
    "Start here: gentler bosses, and full health after each combat.",
    _STANDARD | {"boss_attack": 8, "rest_heal": 60},
)

GAME = Game(
    id="aethelgard",
    title="Shadows of Aethelgard",
    description="The Void is eating the land. Build a deck as you fight down three floors to end it.",
    goal="Slay the boss of the last floor",
    minutes=45,
    rules="rules.md",
    cover="assets/cover.svg",
    backdrop="assets/backdrops/title.svg",
    options=(
        Option("hero", "bastion", "Who descends.", choices_from="heroes"),
        Option("energy_per_round", 5, "The Energy you regain as each round ends.", maximum=99),
        Option("control_resistance", True, "An enemy can't be Stunned or Outpaced two rounds running."),
        Option("void_round", 20, "The round from which the Void drains you; 0 for never.", maximum=999),
        Option("loot_limit", 1, "How often Loot pays in one combat; 0 for no limit.", maximum=99),
        Option("boss_attack", 15, "Every boss's attack.", maximum=999),
        Option("rest_heal", 0, "The HP you regain after each combat.", maximum=999),
    ),
    presets=(
        _HARD,
        _GENTLE,
        Preset(
            "as_written",
            "The original numbers, for comparison. No bot has won with them.",
            _STANDARD | {"energy_per_round": 1, "control_resistance": False, "void_round": 0, "loot_limit": 0},
        ),
    ),
    difficulties=(_GENTLE, _HARD),
)

_TABLES = {
    "cards": rows.CardRow,
    "statuses": rows.StatusRow,
    "resources": rows.ResourceRow,
    "heroes": rows.HeroRow,
    "relics": rows.RelicRow,
    "enemies": rows.EnemyRow,
    "floors": rows.FloorRow,
    "prices": rows.PriceRow,
    "upgrades": rows.UpgradeRow,
}


def wire(rules: Rules) -> None:
    effects.wire(rules)
    for table, row in _TABLES.items():
        rules.content(table, f"content/{table}.toml", row)
    _define_words(rules)

    rules.on(Setup, descent.create_hero, descent.build_deck, descent.set_out)
    rules.on(RoomEntered, descent.prepare_hero, descent.fill_room, descent.start_combat)
    rules.offer(rounds.offer_turn, shop.offer_wares, descent.offer_portal)

    rules.on(RoundStarted, rounds.start_round, rounds.raise_bulwark, rounds.fill_hand)
    rules.on(CardPlayed, rounds.declare_attack, before="aethelgard.resolve_card")
    rules.on(End, rounds.end_turn)
    rules.on(EnemyStep, rounds.start_step, rounds.use_ability, rounds.make_attack, rounds.end_step)
    rules.on(Attacked, rounds.strike)
    rules.on(RoundEnded, rounds.afflict_hero, rounds.recover, rounds.next_round)
    rules.on(VoidDrained, rounds.drain)
    rules.on(Died, rounds.slay, descent.lose)
    rules.on(Slain, rounds.pay_bounty, rounds.remove_enemy)
    rules.on(CombatWon, descent.count_victory, descent.pack_up, descent.rest, descent.move_on)

    rules.on(ShopOpened, shop.open_shop, shop.hide_sold_out)
    rules.veto(Buy, shop.limit_buying)
    rules.veto(Upgrade, shop.limit_upgrading)
    rules.on(Buy, shop.buy_card, shop.hide_sold_out)
    rules.on(Upgrade, shop.buy_upgrade)
    rules.on(Leave, shop.close_shop, shop.walk_on)

    rules.on(PortalOpened, descent.open_portal)
    rules.on(Enter, descent.win)

    rules.score(scoring.score_combats)
    rules.evaluate(scoring.prospects)
    rules.diagram(terminal.picture)
    rules.explain(terminal.explain)
    facts.publish(rules)
    cheats.wire(rules)


def _define_words(rules: Rules) -> None:
    rules.define(BEHAVIOURS, "pierce", vocabulary.PIERCE)
    rules.define(BEHAVIOURS, "hand_size", vocabulary.HAND_SIZE)
    rules.define(BEHAVIOURS, "loot", vocabulary.LOOT)
    rules.define(CONDITIONS, "control_resistance", vocabulary.CONTROL_RESISTANCE)
    rules.define(GUARDS, "distance", vocabulary.DISTANCE)
    rules.modify(effects.effect_amount, vocabulary.add_might)
    define_moment(rules, "combat_start", CombatStarted, Moment(_alone, "combat", "as combat begins"))
    define_moment(rules, "upkeep", Upkeep, Moment(_alone, "round", "each round"))
    define_moment(rules, "ability", AbilityUsed, Moment(lambda used: (used.enemy, None), "turn", "each turn"))
    define_moment(rules, "attack", Attacked, Moment(lambda attacked: (attacked.attacker, attacked.target), "attack"))


def _alone(moment: CombatStarted | Upkeep) -> tuple[Card, None]:
    return moment.who, None

"""A round of combat, in the order of the rules page. Cards and statuses are resolved by the kit."""

from collections.abc import Iterator

from aethelgard.rules.components import DISCARD, ENEMIES, ENERGY, GOLD, HAND, PLAYED, Combat, Enemy, Stage
from aethelgard.rules.events import (
    AbilityUsed,
    Attacked,
    CombatWon,
    End,
    EnemyStep,
    RoundEnded,
    RoundStarted,
    Slain,
    Stopped,
    Upkeep,
    VoidDrained,
)
from aethelgard.rules.values import (
    attack,
    bounty,
    bulwark,
    combat,
    energy_per_round,
    hand_size,
    hero,
    run,
    stopped_by,
    void_drain,
)
from cardwright import Card, Match, Seat
from cardwright.kit.effects import (
    BLOCK,
    CardPlayed,
    Damaged,
    Died,
    Gained,
    Hit,
    Play,
    StatusGained,
    Trigger,
    Triggers,
    TurnEnded,
    TurnStarted,
    draw,
    is_alive,
    plays,
    statuses,
)

# The hero's turn


def start_round(match: Match, started: RoundStarted) -> None:
    match.update(match.table, Combat, round=started.round)
    match.emit(TurnStarted(hero(match)))


def raise_bulwark(match: Match, _: RoundStarted) -> None:
    match.emit(StatusGained(hero(match), BLOCK, bulwark(match)))


def fill_hand(match: Match, _: RoundStarted) -> None:
    draw(match, hero(match), hand_size(match) - len(match.cards(HAND)))


def offer_turn(match: Match, _: Seat) -> Iterator[Play | End]:
    if run(match).stage is Stage.COMBAT:
        yield from plays(match, hero(match))
        yield End()


def declare_attack(match: Match, played: CardPlayed) -> None:
    if match.content("cards")[match.name(played.card)].type == "attack":
        match.emit(Attacked(played.who, played.target))


def end_turn(match: Match, _: End) -> None:
    match.emit(TurnEnded(hero(match)))
    for enemy in match.cards(ENEMIES):
        match.emit(EnemyStep(enemy))
    match.emit(RoundEnded())


# An enemy's step, at any point of which it may die


def abilities(match: Match, enemy: Card) -> list[Trigger]:
    triggers = match.find(enemy, Triggers) or Triggers()
    return [held.trigger for held in triggers.held if held.trigger.on == "ability"]


def start_step(match: Match, step: EnemyStep) -> None:
    match.emit(Upkeep(step.enemy))
    match.emit(TurnStarted(step.enemy))


def use_ability(match: Match, step: EnemyStep) -> None:
    if abilities(match, step.enemy):
        status = stopped_by(match, step.enemy, "ability")
        match.emit(Stopped(step.enemy, "ability", status) if status else AbilityUsed(step.enemy))


def make_attack(match: Match, step: EnemyStep) -> None:
    if is_alive(match, step.enemy):
        status = stopped_by(match, step.enemy, "attack")
        match.emit(Stopped(step.enemy, "attack", status) if status else Attacked(step.enemy, hero(match)))


def strike(match: Match, attacked: Attacked) -> None:
    enemy = attacked.attacker
    if match.find(enemy, Enemy) and attacked.target:
        match.emit(Hit(enemy, attacked.target, attack(match, enemy, statuses(match, enemy))))


def end_step(match: Match, step: EnemyStep) -> None:
    match.emit(TurnEnded(step.enemy))


# The end of the round


def afflict_hero(match: Match, _: RoundEnded) -> None:
    match.emit(Upkeep(hero(match)))
    if amount := void_drain(match, combat(match).round):
        match.emit(VoidDrained(amount))


def drain(match: Match, drained: VoidDrained) -> None:
    match.emit(Damaged(None, hero(match), drained.amount))


def recover(match: Match, _: RoundEnded) -> None:
    match.emit(Gained(hero(match), ENERGY, energy_per_round(match)))


def next_round(match: Match, _: RoundEnded) -> None:
    match.move_all(PLAYED, DISCARD)
    match.emit(RoundStarted(combat(match).round + 1))


# Deaths


def slay(match: Match, died: Died) -> None:
    if match.find(died.target, Enemy):
        match.emit(Slain(died.target, bounty(match, died.target)))


def pay_bounty(match: Match, slain: Slain) -> None:
    match.emit(Gained(hero(match), GOLD, slain.bounty))


def remove_enemy(match: Match, slain: Slain) -> None:
    match.destroy(slain.enemy)
    if not match.cards(ENEMIES):
        match.drop_events()
        match.emit(CombatWon())

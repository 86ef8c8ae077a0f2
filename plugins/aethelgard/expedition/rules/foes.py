"""Enemies: who waits in a room, and the patterns that they fight by."""

from aethelgard.expedition.rules.components import Plan
from aethelgard.expedition.rules.events import Arrived, Felled, Schemed, Struck
from aethelgard.expedition.rules.values import at_boss, at_elite, coming_move, difficulty, pattern, share
from aethelgard.rules import rounds
from aethelgard.rules.components import ENEMIES
from aethelgard.rules.descent import add_enemy
from aethelgard.rules.events import Appeared, EnemyStep, RoomEntered, Slain, Stopped
from aethelgard.rules.values import floors, hero, run, stopped_by
from cardwright import Card, Match
from cardwright.kit.effects import Combatant, Health, Hit, Origin, holds, is_alive, resolve

CROWD = 3  # no enemy is summoned beyond this many


def open_door(match: Match, arrived: Arrived) -> None:
    if match.content("rooms")[arrived.kind].holds in ("enemies", "elite"):
        match.emit(RoomEntered(run(match).floor, run(match).room))


def fill_room(match: Match, entered: RoomEntered) -> None:
    """The floor's `rooms` give the places at each depth, and a large enemy takes more than one."""
    floor, dice, patterns = floors(match)[entered.floor - 1], match.chance("roster"), match.content("patterns")
    floor_id = list(match.content("floors"))[entered.floor - 1]
    elites = [name for name, row in patterns.items() if row.elite_on == floor_id and name in match.content("enemies")]
    if at_boss(match):
        add_enemy(match, floor.boss, boss=True)
    elif elites and at_elite(match):
        add_enemy(match, dice.choice(elites))
    else:
        kinds = [name for name, odds in floor.enemies.items() for _ in range(odds)]
        sizes = {name: patterns[name].size if name in patterns else 1 for name in kinds}
        places = max(floor.rooms[entered.room - 1], min(sizes.values()))
        while fitting := [name for name in kinds if sizes[name] <= places]:
            add_enemy(match, name := dice.choice(fitting))
            places -= sizes[name]


def harden(match: Match, appeared: Appeared) -> None:
    life, percent = match.get(appeared.enemy, Health), difficulty(match).enemy_health
    match.set(appeared.enemy, Health(max(1, share(life.points, percent)), max(1, share(life.most, percent))))


def plan_move(match: Match, moment: Appeared | EnemyStep) -> None:
    """The next in its pattern whose condition holds; or for a random pattern, any but the last one."""
    enemy = moment.enemy
    if not is_alive(match, enemy) or not (moves := pattern(match, enemy)):
        return
    plan, row = match.find(enemy, Plan), match.content("patterns")[match.name(enemy)]
    order = [(step + (plan.step + 1 if plan else 0)) % len(moves) for step in range(len(moves))]
    fit = [n for n in order if not (plan and moves[n].opens) and holds(match, moves[n].when, enemy, hero(match))]
    if row.random and not moves[order[0]].opens:
        fit = match.chance("patterns").shuffled(n for n in fit if not plan or n != plan.step) or fit
    step = (fit or order)[0]
    match.set(enemy, Plan(row.moves[step], step))


def planned_attack(match: Match, printed: int, enemy: Card) -> int:
    move = coming_move(match, enemy)
    return share(move.attack if move else printed, difficulty(match).enemy_attack)


def make_attack(match: Match, step: EnemyStep) -> None:
    if is_alive(match, step.enemy):
        move = coming_move(match, step.enemy)
        hits = move.hits * bool(move.attack) if move else 1
        for _ in range(min(hits, 1) if stopped_by(match, step.enemy, "attack") else hits):
            rounds.make_attack(match, step)


def scheme(match: Match, step: EnemyStep) -> None:
    """What stops an ability stops this too."""
    move = coming_move(match, step.enemy) if is_alive(match, step.enemy) else None
    if move and (move.effects or move.summons):
        status = stopped_by(match, step.enemy, "ability")
        match.emit(Stopped(step.enemy, "ability", status) if status else Schemed(step.enemy, move.title))


def carry_out(match: Match, schemed: Schemed) -> None:
    if move := coming_move(match, schemed.enemy):
        resolve(match, move.effects, Origin(schemed.enemy, hero(match)))
        taken = {match.get(enemy, Combatant).position for enemy in match.cards(ENEMIES)}
        if move.summons and len(taken) < CROWD:
            match.update(add_enemy(match, move.summons), Combatant, position=min({*range(1, CROWD + 1)} - taken))


def feel_blow(match: Match, hit: Hit) -> None:
    if not hit.direct and not hit.status:
        match.emit(Struck(hit.target, hit.source))


def count_kill(match: Match, _: Slain) -> None:
    match.emit(Felled(hero(match)))

"""The score, a rough forecast of a fight, and how bots judge a position. All go by what the hero has seen."""

from collections.abc import Iterable, Iterator

from cardwright import Match, Seat
from cardwright.kit import effects

from . import land
from .fights import hand_size
from .state import DECK, DISCARD, DRAW, FOES, HAND, Fight, Sight, hero, journey

EASY, RISKY = 0.45, 0.9  # the shares of the hero's health up to which a fight is called so
CHOOSING_WELL = 1.3  # the cards that one picks from a hand beat the deck's average by about this


def score_run(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    yield "Monsters slain", 10 * len(journey(match).slain)
    yield "Caches opened", 5 * journey(match).caches
    if match.result and match.result.winners:
        yield "The curse lifted", 100
        yield "Daylight left", journey(match).daylight


def output(match: Match) -> tuple[float, float]:
    """The damage that the deck deals in an average turn, and the damage that it blocks or heals."""
    rows = [
        match.content("cards")[match.name(card)] for zone in (DECK, DRAW, HAND, DISCARD) for card in match.cards(zone)
    ]
    played = min(hand_size(match) / max(len(rows), 1), match.options["mana"] / max(sum(row.cost for row in rows), 1))
    amounts = dict.fromkeys(("damage", "block", "heal"), 0.0)
    for effect in (effect for row in rows for effect in row.effects if effect.behaviour in amounts):
        amounts[effect.behaviour] += effect.amount * (1.4 if effect.target == "all_enemies" else 1)
    return max(CHOOSING_WELL * played * amounts["damage"], 1), 0.5 * played * (amounts["block"] + amounts["heal"])


def toll(match: Match, monsters: Iterable[tuple[str, int]], block: int) -> float:
    """The share of the hero's health that it should cost to kill these, given each one's health and block."""
    (damage, defence), turns, loss = output(match), 0.0, 0.0
    for name, points in sorted(monsters, key=lambda monster: monster[1]):
        attack = match.content("monsters")[name].attack
        turns += points / damage
        loss += max(turns - 0.5, 0) * (attack.amount + (attack.up_to or attack.amount)) / 2
    return (loss - max(turns - 0.5, 0) * defence - block) / max(effects.health(match, hero(match)), 1)


def pack_toll(match: Match, pack: str) -> float:
    block, rows = match.options["block"], match.content("monsters")
    return toll(match, [(name, rows[name].health + block) for name in match.content("packs")[pack].members], block)


def odds(match: Match, pack: str) -> str:
    share = pack_toll(match, pack)
    return "easy" if share <= EASY else "risky" if share <= RISKY else "deadly"


def nerve(match: Match) -> float:
    """The toll that a bot will pay. It rises as the day wears on, so that a blocked path is fought for in the end."""
    return float(EASY + 2 * max(0, 0.65 - journey(match).daylight / match.options["daylight"]))


def steps_to_goal(match: Match) -> tuple[int, bool]:
    """How far it is to the nearest thing worth doing, and whether nothing is left but a hard fight."""
    sight, here, body = match.get(match.table, Sight), journey(match).spot, match.get(hero(match), effects.Health)
    tolls = {roamer.spot: pack_toll(match, roamer.pack) for roamer in sight.roamers}
    hard = {spot for spot, share in tolls.items() if share > nerve(match)}
    wanted = (land.CACHE, land.UNKNOWN, *([land.SPRING] if body.points < 0.7 * body.most else []))
    steps = land.distances(sight.tiles, here, ends=hard)
    for spot, count in steps.items():
        if spot not in hard and (spot in tolls or sight.tiles[spot] in wanted):
            return count, False
    return steps.get(min(tolls, key=tolls.__getitem__, default=here), 0), True


def prospects(match: Match, seat: Seat) -> float:
    """Everything done counts for more than any distance, so reaching a goal is never a step back."""
    if match.result:
        return 10_000 if match.result.winners else -10_000
    rows, block, who = match.content("monsters"), match.options["block"], hero(match)
    worth = effects.health(match, who) + 4 * sum(output(match)) + 5 * journey(match).caches
    worth += sum(15 + 0.7 * (rows[name].health + block) for name in journey(match).slain)
    worth -= 0.2 * match.get(match.table, Sight).tiles.count(land.UNKNOWN)
    if not match.find(match.table, Fight):
        return float(worth - 0.004 * steps_to_goal(match)[0])
    foes = [(match.name(foe), effects.health(match, foe) + _block(match, foe)) for foe in match.cards(FOES)]
    worth += sum(0.7 * (rows[name].health + block - points) for name, points in foes)
    worth += 0.8 * (min(_block(match, who), 15) - min(block, 15))
    if (danger := toll(match, foes, _block(match, who)) - nerve(match)) > 0 and not steps_to_goal(match)[1]:
        worth -= 20 * danger
    return float(worth)


def _block(match: Match, who: int) -> int:
    return effects.stacks(match, who, effects.BLOCK)

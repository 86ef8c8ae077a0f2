"""Starting and ending fights, and the cards that are won. What a card does is the kit's business."""

from cardwright import Match, Seat, Setup, Visibility, derived
from cardwright.kit import effects

from .state import (
    DECK,
    DISCARD,
    DRAW,
    FOES,
    HAND,
    HERO,
    MANA,
    REWARD,
    Attacked,
    Choosing,
    End,
    Fight,
    Journey,
    Leave,
    Met,
    Opened,
    Spell,
    Take,
    Won,
    World,
    hero,
    journey,
)


@derived
def hand_size(match: Match) -> int:
    return 5


@derived
def growth(match: Match) -> int:
    """The health, and highest health, that a won fight adds."""
    return 3


def create_hero(match: Match, _: Setup) -> None:
    match.add_zone(DRAW, Visibility.NOBODY)
    for zone in (HERO, FOES, DECK, HAND, DISCARD, REWARD):
        match.add_zone(zone)
    deck, health = effects.Deck(1, MANA), match.options["health"]
    effects.add_combatant(match, HERO, "wanderer", deck, side=HERO, health=health, title="Wanderer")
    for name, row in match.content("cards").items():
        for _copy in range(row.starting):
            match.add_card(DECK, name, Spell(), title=row.title)


# A fight


def start_fight(match: Match, met: Met) -> None:
    match.set(match.table, Fight(met.roamer))
    for name in match.content("packs")[met.roamer.pack].members:
        row = match.content("monsters")[name]
        effects.add_combatant(match, FOES, name, side=FOES, health=row.health, title=row.title)
    for who in (hero(match), *match.cards(FOES)):
        match.emit(effects.StatusGained(who, effects.BLOCK, match.options["block"]))
    match.move_all(DECK, DRAW)
    match.shuffle(DRAW)


def start_turn(match: Match, _: Met | End) -> None:
    if match.find(match.table, Fight):  # a mod's poison, say, may have ended it
        effects.set_resource(match, hero(match), MANA, match.options["mana"])
        match.emit(effects.TurnStarted(hero(match)))
        effects.draw(match, hero(match), hand_size(match))


def offer_turn(match: Match, _: Seat) -> list[effects.Play | End]:
    return [*effects.plays(match, hero(match)), End()] if match.find(match.table, Fight) else []


def end_turn(match: Match, _: End) -> None:
    match.move_all(HAND, DISCARD)
    match.emit(effects.TurnEnded(hero(match)))
    for monster in match.cards(FOES):
        for happening in (effects.TurnStarted, Attacked, effects.TurnEnded):
            match.emit(happening(monster))


def attack(match: Match, attacked: Attacked) -> None:
    if effects.is_alive(match, attacked.monster):
        row = match.content("monsters")[match.name(attacked.monster)]
        effects.resolve(match, [row.attack], effects.Origin(attacked.monster))


def bury(match: Match, died: effects.Died) -> None:
    roamer = match.get(match.table, Fight).roamer
    if died.target == hero(match):
        match.finish([], f"You fell to {match.content('packs')[roamer.pack].title}.")
        return
    match.update(match.table, Journey, slain=(*journey(match).slain, match.name(died.target)))
    match.destroy(died.target)
    if not match.cards(FOES):
        match.defer(Won(roamer))  # once the card that did it has finished


def end_fight(match: Match, won: Won) -> None:
    roamers = match.get(match.table, World).roamers
    match.update(match.table, World, roamers=tuple(other for other in roamers if other.number != won.roamer.number))
    match.unset(match.table, Fight)
    for status, stacks in effects.statuses(match, hero(match)).items():
        match.emit(effects.StatusLost(hero(match), status, stacks))
    # In order of name, so that the open deck says nothing of the last shuffle.
    for card in sorted(match.cards(DRAW) + match.cards(HAND) + match.cards(DISCARD), key=match.name):
        match.move(card, DECK)


# Rewards


def claim_spoils(match: Match, won: Won) -> None:
    if match.content("packs")[won.roamer.pack].lord:
        match.finish([1], f"You brought down {match.content('packs')[won.roamer.pack].title}, and the curse is lifted.")
        return
    match.update(hero(match), effects.Health, most=match.get(hero(match), effects.Health).most + growth(match))
    match.emit(effects.Healed(hero(match), growth(match)))
    lay_out_rewards(match, "fight", "The spoils: choose a card")


def open_cache(match: Match, _: Opened) -> None:
    match.update(match.table, Journey, caches=journey(match).caches + 1)
    lay_out_rewards(match, "cache", "A cache: choose a card")


def lay_out_rewards(match: Match, found: str, prompt: str) -> None:
    rows = match.content("cards")
    for name in match.chance("rewards").shuffled(name for name, row in rows.items() if row.found == found)[:3]:
        match.add_card(REWARD, name, Spell(), title=rows[name].title)
    match.ask(1, Choosing(), prompt)


def offer_rewards(match: Match, seat: Seat, _: Choosing) -> list[Take | Leave]:
    return [*map(Take, match.cards(REWARD)), Leave()]


def take_card(match: Match, take: Take) -> None:
    match.move(take.card, DECK)


def clear_rewards(match: Match, _: Take | Leave) -> None:
    for card in match.cards(REWARD):
        match.destroy(card)

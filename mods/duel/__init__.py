"""A duel with creatures. The cards are in cards.csv, the decks in decks.csv, and the rules in rules.md."""

from dataclasses import dataclass
from typing import Annotated

from cardwright import Card, Match, Option, RowOf, Seat, Setup, kit, move, new_game
from cardwright.kit import effects
from cardwright.kit.effects import Deck, Died, Hit, Reshuffled, TurnEnded, TurnStarted

OPTIONS = (
    Option("deck_1", "wildwood", "Seat 1’s deck.", choices_from="decks"),
    Option("deck_2", "emberfall", "Seat 2’s deck.", choices_from="decks"),
)
OPENING_HANDS = {1: 3, 2: 5}
EXHAUSTION = 5


@dataclass(frozen=True, kw_only=True)
class DeckList(effects.DeckRow):
    hero: Annotated[str, RowOf("cards")]


rules = new_game(seats=2, minutes=15, options=OPTIONS, goal="Bring down the other warden")
effects.wire(rules, with_creatures=True)
rules.content("cards", "cards.csv", effects.CreatureRow)
rules.content("decks", "decks.csv", DeckList)
rules.content("statuses", "statuses.toml", effects.StatusRow)
rules.content("resources", "resources.toml", effects.ResourceRow)


@move(verb="end", label="End turn", log="{who} ends the turn.")
class EndTurn:
    """Let the other warden play."""


def hero(match: Match, seat: Seat) -> Card:
    return match.cards(f"hero_{seat}")[0]


@rules.on(Setup)
def lay_table(match: Match, _: Setup) -> None:
    kit.add_seat_zones(match, hero="row", field="battlefield", hand="hand", deck="stock", fallen="pile")
    for seat in match.seats:
        chosen = match.content("decks")[match.options[f"deck_{seat}"]]
        draw, hand, fallen, field = (f"{name}_{seat}" for name in ("deck", "hand", "fallen", "field"))
        deck = Deck(seat, "mana", draw, hand, played=fallen, discard=fallen, battlefield=field)
        health = match.content("cards")[chosen.hero].health
        effects.add_combatant(match, f"hero_{seat}", chosen.hero, deck, side=str(seat), health=health)
        kit.add_deck(match, draw, chosen.cards)
        match.shuffle(draw)
        match.deal(draw, hand, OPENING_HANDS[seat])
    match.emit(TurnStarted(hero(match, 1)))


@rules.on(TurnStarted)
def dig_a_well(match: Match, started: TurnStarted) -> None:
    if (who := started.who) == hero(match, match.turn):
        effects.set_resource(match, who, "wells", effects.resource(match, who, "wells") + 1)
        effects.set_resource(match, who, "mana", effects.resource(match, who, "wells"))
        effects.draw(match, who)


@rules.offer()
def offer_turn(match: Match, seat: Seat) -> list[object]:
    return [*effects.plays(match, hero(match, seat)), *effects.attacks(match, hero(match, seat)), EndTurn()]


@rules.on(EndTurn)
def end_turn(match: Match, _: EndTurn) -> None:
    match.emit(TurnEnded(hero(match, match.turn)))
    match.emit(TurnStarted(hero(match, kit.pass_turn(match))))


@rules.on(Reshuffled)
def exhaust(match: Match, reshuffled: Reshuffled) -> None:
    match.emit(Hit(None, reshuffled.who, EXHAUSTION, direct=True))


@rules.on(Died)
def end_when_a_warden_falls(match: Match, died: Died) -> None:
    if deck := match.find(died.target, Deck):
        match.finish([3 - deck.seat], f"{match.title(died.target)} has fallen.")


@rules.evaluate()
def strength(match: Match, seat: Seat) -> float:
    """For bots: a side's health and attack, less the other side's."""
    sides = (effects.friends_of(match, hero(match, seat)), effects.enemies_of(match, hero(match, seat)))
    ours, theirs = (sum(effects.health(match, who) + effects.attack_of(match, who) for who in side) for side in sides)
    return ours - theirs + 100 * match.score(seat)


rules.stat("mana", lambda match, seat: effects.resource(match, hero(match, seat), "mana"), per_seat=True)
rules.stat("wells", lambda match, seat: effects.resource(match, hero(match, seat), "wells"), per_seat=True)

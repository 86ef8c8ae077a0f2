"""Playing, drawing and discarding cards."""

from collections.abc import Iterator

from cardwright.kit import zones
from cardwright.kit.effects.aiming import choices, passing, shared_choices
from cardwright.kit.effects.data import CARDS, RESOURCES, Condition, CreatureRow, Effect, Origin
from cardwright.kit.effects.events import CardPlayed, Discard, Discarding, Drawing, Drew, Play, Reshuffled, Spent
from cardwright.kit.effects.resolution import resolve
from cardwright.kit.effects.state import Creature, Deck, holder_of, resource
from cardwright.kit.effects.words import TARGETS
from cardwright.protocol.values import Card, Seat
from cardwright.rules.derived import derived
from cardwright.rules.match import Match


@derived
def card_cost(match: Match, card: Card) -> int:
    """What a card costs to play now. Mods can modify it."""
    return int(match.content(CARDS)[match.name(card)].cost)


@derived
def card_effects(match: Match, card: Card) -> tuple[Effect, ...]:
    """What a card does when it is played. Mods can modify it."""
    return tuple(match.content(CARDS)[match.name(card)].effects)


def needs_target(match: Match, card: Card) -> bool:
    """Whether the player must pick a target for this card."""
    return any(TARGETS(match, effect.target).chosen for effect in card_effects(match, card))


def plays(match: Match, who: Card) -> Iterator[Play]:
    """Every way to play a card from a combatant's hand, for the game to offer on its turn."""
    options: dict[tuple[str, Condition | None], list[Card]] = {}
    for card in match.cards(match.get(who, Deck).hand):
        if not (aims := [(e.target, e.where) for e in card_effects(match, card) if TARGETS(match, e.target).chosen]):
            yield Play(card, None)
            continue
        for word, where in (aim for aim in aims if aim not in options):
            options[word, where] = passing(match, where, choices(match, TARGETS(match, word), who))
        targets = options[aims[0]] if len(aims) == 1 else shared_choices([options[aim] for aim in aims])
        for target in targets if targets or not is_creature(match, card) else [None]:
            yield Play(card, target)


def is_creature(match: Match, card: Card) -> bool:
    """Whether a card is summoned when it is played."""
    row = match.content(CARDS).get(match.name(card))
    return isinstance(row, CreatureRow) and row.health is not None


def limit_cost(match: Match, play: Play) -> str | None:
    who, deck = _holder(match, play.card)
    cost, held = card_cost(match, play.card), resource(match, who, deck.currency)
    if cost > held:
        currency = match.content(RESOURCES)[deck.currency].title
        return f"{match.title(play.card)} costs {cost} {currency}, and you have {held}."
    return None


def pay_for_card(match: Match, play: Play) -> None:
    who, deck = _holder(match, play.card)
    if (cost := card_cost(match, play.card)) > 0:
        match.emit(Spent(who, deck.currency, cost))
    match.move(play.card, deck.battlefield if is_creature(match, play.card) else deck.played)
    match.emit(CardPlayed(who, play.card, play.target))


def resolve_card(match: Match, played: CardPlayed) -> None:
    actor = played.card if match.find(played.card, Creature) else played.who
    resolve(match, card_effects(match, played.card), Origin(actor, played.target, played.card))


def draw(match: Match, who: Card, count: int = 1) -> None:
    """A combatant with no deck draws nothing."""
    deck = match.find(who, Deck)
    for _ in range(min(count, deck.hand_limit) if deck else 0):
        match.emit(Drawing(who))


def refill_draw_pile(match: Match, drawing: Drawing) -> None:
    deck = match.get(drawing.who, Deck)
    if _has_room(match, deck) and not match.cards(deck.draw) and match.cards(deck.discard):
        match.emit(Reshuffled(drawing.who))


def reshuffle(match: Match, reshuffled: Reshuffled) -> None:
    deck = match.get(reshuffled.who, Deck)
    zones.reshuffle(match, deck.discard, deck.draw)


def draw_card(match: Match, drawing: Drawing) -> None:
    deck = match.get(drawing.who, Deck)
    for card in match.deal(deck.draw, deck.hand) if _has_room(match, deck) else ():
        match.emit(Drew(drawing.who, card))


def offer_discards(match: Match, _: Seat, question: Discarding) -> list[Discard]:
    return [Discard(card) for card in match.cards(match.get(question.who, Deck).hand)]


def discard_card(match: Match, discard: Discard) -> None:
    match.move(discard.card, _holder(match, discard.card)[1].discard)


def _holder(match: Match, card: Card) -> tuple[Card, Deck]:
    if (who := holder_of(match, card)) is None:
        zone = match.zone_of(card)
        raise LookupError(f"{match.name(card)} lies in '{zone}', which is the hand of no combatant's Deck.")
    return who, match.get(who, Deck)


def _has_room(match: Match, deck: Deck) -> bool:
    return len(match.cards(deck.hand)) < deck.hand_limit

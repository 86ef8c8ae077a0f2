"""The expert: it tries both of its actions together, and judges what each plan would leave open to its rivals."""

from collections import Counter
from collections.abc import Callable, Iterator

from cardwright import Decision, Match, Seat
from cardwright.bots import search
from cardwright.kit import PlayingCard
from prisoner_of_war.expert import weights
from prisoner_of_war.expert.judge import Judge
from prisoner_of_war.expert.model import Field, Model, Position, Words, size, swapped
from prisoner_of_war.expert.planner import plan
from prisoner_of_war.rules.components import Assault, Orders, Round, hand, slots
from prisoner_of_war.rules.moves import Attack, Battlefield, Cast, End, Pick, Play, Stack, Stop, Switch, Take
from prisoner_of_war.rules.values import draw_pile, is_competitive, packets_of, pile_rank, rank

_KNOWN = (Attack, Battlefield, Cast, End, Pick, Play, Stack, Stop, Switch, Take)
_DECISIVE = 10_000
_BEATEN = 0.5  # the worth of a rival being out, in log-odds, while others are still in
_RIVAL_FIELDS = 4  # guessed, to choose a battlefield against


def expert(decision: Decision) -> str:
    if len(decision.legal) == 1:
        return decision.legal[0]
    with decision.redeal() as match:
        choice = _choose(decision, match) if _is_familiar(match, decision.seat) else None
    return choice if choice in decision.legal else search(decision)


def _is_familiar(match: Match, seat: Seat) -> bool:
    """Whether no mod has put a strange move or a strange card in play."""
    fields = (slot for other in match.seats for slot in slots(other))
    zones = (hand(seat), *fields, *packets_of(match, seat))
    cards = (card for zone in zones for card in match.cards(zone))
    return all(isinstance(move, _KNOWN) for move in match.moves()) and all(match.find(c, PlayingCard) for c in cards)


def _choose(decision: Decision, match: Match) -> str | None:
    if all(isinstance(move, Pick) for move in match.moves()):  # nobody can tell one packet from another
        return decision.chance.choice(decision.legal)
    model = Model(match, decision.seat)
    worth, orders = _appraiser(match, model), match.find(match.table, Orders)
    if all(isinstance(move, Battlefield) for move in match.moves()):
        return _choose_battlefield(decision, match, model, worth)
    if orders is None:
        return None
    position, assault = model.read(match), match.find(match.table, Assault)
    steps = _takes(match, model, position, assault) if assault else model.actions(position)
    openings = [line for line in (*steps, (("end",), position)) if _text(line[0]) in decision.legal]
    return _text(plan(model, worth, openings, may_follow=orders.actions > 1)[1]) if openings else None


def _appraiser(match: Match, model: Model) -> Callable[[Position], float]:
    unseen = [_unseen(match, model.seat, rival) for rival in model.rival_seats]
    if not is_competitive(match):
        judge = Judge(model, unseen, weights.STANDARD, _BEATEN)
        return lambda position: judge.worth(position) if any(map(size, position.rivals)) else _DECISIVE
    judge = Judge(model, unseen, weights.COMPETITIVE, 0)
    lead = match.score(model.seat) - max(map(match.score, model.rival_seats))
    last_round: bool = match.get(match.table, Round).number >= match.options["rounds"]

    def worth(position: Position) -> float:
        if any(map(size, position.rivals)):
            return position.loot + judge.worth(position)
        # Ending the last round ends the match, which only the leader wants.
        return position.loot + last_round * (_DECISIVE if lead + position.loot > 0 else -_DECISIVE)

    return worth


def _unseen(match: Match, seat: Seat, rival: Seat) -> Counter[str]:
    """The ranks that a rival may hold. The re-deal has dealt them about, but their counts are known."""
    holders = [rival] if is_competitive(match) else [other for other in match.seats if other != seat]
    zones = [
        draw_pile(match, rival),
        *(zone for holder in holders for zone in (hand(holder), *packets_of(match, holder))),
    ]
    return Counter(rank(match, card) for zone in zones for card in match.cards(zone))


def _takes(match: Match, model: Model, position: Position, assault: Assault) -> Iterator[tuple[Words, Position]]:
    number = model.rival_seats.index(assault.target)
    field = position.rivals[number]
    for left, taken in model.hauls(pile_rank(match, assault.stack) or "", assault.left, field):
        slot = next(index for index, pile in enumerate(field) if left[index] != pile)
        yield ("take", slot + 1), position._replace(rivals=swapped(position.rivals, number, left), loot=taken)
    yield ("stop",), position


def _choose_battlefield(decision: Decision, match: Match, model: Model, worth: Callable[[Position], float]) -> str:
    """Try a first turn with each packet, against battlefields drawn from the cards unseen."""
    packets = [[rank(match, card) for card in match.cards(zone)] for zone in packets_of(match, model.seat)]
    unseen = sorted(card for card in _unseen(match, model.seat, model.rival_seats[0]).elements() if card in model.value)
    merits = [0.0, 0.0]
    for _ in range(_RIVAL_FIELDS):
        rival = _laid_out(decision.chance.shuffled(unseen)[: len(packets[0])])
        for order in (0, 1):
            start = Position(_laid_out(packets[order]), tuple(sorted(packets[1 - order])), frozenset(), (rival,))
            merits[order] += plan(model, worth, [(("end",), start), *model.actions(start)], may_follow=True)[0]
    return f"battlefield {1 if merits[0] >= merits[1] else 2}"


def _laid_out(cards: list[str]) -> Field:
    return tuple((card, 1) for card in cards)


def _text(words: Words) -> str:
    return " ".join(map(str, words))

"""From a view to the words and pictures that the scenes bind."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from cardwright import CardView, View
from ravenstorm.rules.components import PLAYER, Fielded, Owner, aside, hand, other
from ravenstorm.rules.facts import Face
from ravenstorm.rules.reading import clan_name, clan_of, is_run, on_board, round_of, run_of
from ravenstorm.table.paths import ASSETS


def crest(clan: str) -> str:
    return f"{ASSETS}clans/{clan}.svg"


def with_face(card: CardView, face: Face) -> CardView:
    return replace(card, facts={**card.facts, "face": face})


def healed(face: Face, side: int) -> Face:
    return structs.replace(face, health=face.full_health, armour=face.full_armour, side=side)


def prizes(view: View) -> list[CardView]:
    """The cards on offer, while this seat is asked to keep one."""
    if not (view.prompt and round_of(view).decided):
        return []
    held = (card for card in on_board(view) if (now := card.find(Fielded)) and now.controller == view.seat)
    return [card for card in held if card.find(Owner) != Owner(view.seat)]


def side(view: View, seat: int, player: str) -> dict[str, Any]:
    clan, every = clan_of(view, seat), view.facts["ties_per_shuffle"]
    active = view.to_move == seat and bool(view.zones[hand(seat)].cards)
    return {
        "seat": seat,
        "mine": seat == view.seat,
        "crest": crest(clan),
        "name": clan_name(view, clan),
        "player": player,
        "style": f"{'active' if active else 'side'}_{seat}",
        "aside": len(view.zones[aside(seat)].cards),
        "shuffle": f"The cards of tied rounds. All are shuffled back if round {_next_shuffle(view, every)} is tied.",
    }


def _next_shuffle(view: View, every: int) -> int:
    return -(-round_of(view).number // every) * every


def heading(view: View) -> str:
    run = run_of(view)
    stage = f"Match {run.stage} of {len(run.rivals)}" if is_run(view) else "Duel"
    return f"{stage} · Round {round_of(view).number}"


def guide(view: View) -> str:
    if view.result or round_of(view).decided or not any(view.zones[hand(seat)].cards for seat in (1, 2)):
        return ""
    last = other(round_of(view).opener)
    order = "You place last." if last == view.seat else f"{clan_name(view, clan_of(view, last))} places last."
    return f"Place a card on a green tile. {order}" if view.to_move == view.seat else order


def verdict(view: View, winner: int | None, addressed: bool) -> dict[str, Any]:
    """A finished round; `winner` is None for a tie. If `addressed`, the viewer is the only person playing."""
    now, run = round_of(view), run_of(view)
    shown = {"score": f"{view.stats['control_1']:g} – {view.stats['control_2']:g}", "button": "Continue"}
    if winner is None:
        last = now.number >= view.options["round_limit"]
        name = clan_name(view, clan_of(view, now.opener if last else other(now.opener)))
        shuffle = " All the cards are shuffled back first." if now.number % view.facts["ties_per_shuffle"] == 0 else ""
        return shown | {
            "crests": [crest(clan_of(view, seat)) for seat in (1, 2)],
            "heading": "A tie",
            "words": f"That was the last round allowed. {name} opened it, and so wins the match."
            if last
            else f"{name} opens a new round.{shuffle}",
            "button": "Continue" if last else "Next round",
        }
    perfect, name = not view.stats[f"control_{other(winner)}"], clan_name(view, clan_of(view, winner))
    words = f"{name} takes the duel."
    if is_run(view):
        shard = view.facts["lore"]["shards"][run.rival.shard]["name"]
        words = f"{name} absorbs the shard of {shard}." if winner == PLAYER else f"{name} ends the run."
        if winner == view.seat == PLAYER and run.stage < len(run.rivals):
            words += " Every captured card is yours to keep." if perfect else ""
            shown["button"] = "Take them all" if perfect else "Choose a prize"
    own = "Match lost" if winner != view.seat else "Perfect win" if perfect else "Match won"
    crests = [crest(clan_of(view, winner))]
    return shown | {"crests": crests, "heading": own if addressed else f"{name} wins", "words": words}

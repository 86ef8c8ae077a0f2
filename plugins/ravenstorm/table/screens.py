"""The map, the deck browser and the prize screen."""

import math
from functools import partial
from itertools import pairwise

from cardwright import CardView, View
from cardwright.scene import Button, Canvas, Label, Node, Overlay, Rect, Sprite
from cardwright.table import Card, MoveButton, Table
from ravenstorm.rules import reading
from ravenstorm.rules.components import OPPONENT, PLAYER, Spoils
from ravenstorm.rules.facts import Listed
from ravenstorm.table import captions
from ravenstorm.table.paths import ASSETS, SCENES

_DOT_SPACING = 17
_STYLES = {"random": "Plays wildly", "greedy": "Plays greedily", "careful": "Plays carefully"}


def shard_icon(shard: str, side: float) -> Sprite:
    """A mod's shard that has no picture borrows one."""
    return Sprite(texture=f"{ASSETS}shards/{shard}.svg", fallback=f"{ASSETS}shards/erasure.svg", size=(side, side))


class Road(Node):
    """Joins its children with a line of dots, lit as far as the one numbered `reached`."""

    reached = 0

    def draw(self, canvas: Canvas) -> None:
        stops = [self.to_local(stop.get("Crest").global_rect.center) for stop in self.children]
        for leg, (start, end) in enumerate(pairwise(stops)):
            style = self.look("travelled" if leg < self.reached else "ahead")
            count = max(1, round(math.dist(start, end) / _DOT_SPACING))
            for share in (step / count for step in range(count)):
                x = start[0] + (end[0] - start[0]) * share
                y = start[1] + (end[1] - start[1]) * (1 - math.cos(share * math.pi)) / 2
                canvas.box(style, Rect(x - 4.5, y - 4.5, 9, 9))


class RunMap(Overlay):
    """The road from clan to clan, with the shards won so far and the story of the next match."""

    def ready(self) -> None:
        view: View = self.data.pop("view")
        run, lore, held = reading.run_of(view), view.facts["lore"], reading.shards_of(view, PLAYER)
        own, road = reading.clan_of(view, PLAYER), self.get("%Road", Road)
        stops = [(own, run.home_shard, ""), *((rival.clan, rival.shard, rival.style) for rival in run.rivals)]
        road.reached = run.stage
        for index, (clan, shard, style) in enumerate(stops):
            won, facing = shard in held, index == run.stage and not view.result
            words, unwon = lore["shards"][shard], "Shard lost" if index < run.stage else _STYLES[style]
            stop = {
                "crest": captions.crest(clan),
                "name": reading.clan_name(view, clan),
                "shard": f"{ASSETS}shards/{shard}.svg",
                "shard_name": words["name"],
                "lore": f"{words['name']}: {words['lore']}",
                "status": ("Shard won" if index else "Your shard") if won else unwon,
                "status_color": "good" if won else "muted",
                "beaten": won and index > 0,
                "facing": facing and not won,
                "tint": "#77738a" if index and won else "#ffffff",
            }
            road.add_child(self.tree.instantiate(f"{SCENES}stop.toml", stop=stop))
            self.get("%Sockets").add_child(shard_icon(shard, 44)).color = "#ffffff" if won else "#30304890"
        self._place_stops()
        self.tree.layout_changed.connect(self._place_stops)
        kept = len((view.players[PLAYER - 1].find(Spoils) or Spoils()).prizes)
        tellers = [own] * (run.stage == 1) + [reading.clan_of(view, OPPONENT)]
        self.provide(
            title=f"Match {run.stage}: {reading.clan_name(view, run.rival.clan)}",
            story=view.result.summary if view.result else " ".join(lore["clans"][clan]["story"] for clan in tellers),
            tally=f"{len(held)} of {len(stops)} shards" + (f", {kept} prize{'s' * (kept > 1)}" if kept else ""),
        )

    def _place_stops(self) -> None:
        stops, upright = self.get("%Road").children, self.tree.layout == "upright"
        for index, stop in enumerate(stops):
            along = 0.02 + 0.96 * index / (len(stops) - 1)
            stop.anchor = (0.94 if index % 2 else 0.06, along) if upright else (along, 0.94 if index % 2 else 0.7)


def browse_deck(table: Table) -> None:
    """The viewer's own cards, the strongest first."""
    listed: list[Listed] = table.view.facts["deck"]
    waiting = sum(card.where == "deck" for card in listed)
    note = f"{len(listed)} cards, {waiting} still to draw. The strongest are first; the order of drawing is secret."
    overlay = table.tree.instantiate(f"{SCENES}deck.toml", title="Your deck", note=note)
    for card in listed:
        face = captions.healed(card.face, table.view.seat)
        seen = CardView({"ravenstorm.Troop": None}, 1, "", "", card.title, {"face": face})
        button = overlay.get("%Cards").add_child(Button(style="bare", tooltip=card.title))
        picture = button.add_child(Card(size=(112, 112), catches_pointer=False))
        picture.face = table.face_of(seen)
        if card.where != "deck":
            picture.tint = "#8a8a9a"
            words = "In hand" if card.where == "hand" else "Played"
            button.add_child(Label(text=words, style="mark", anchor="center", position=(0, -10)))
        button.pressed.connect(partial(table.enlarge, seen))
    table.tree.push_overlay(overlay)


class PrizeScreen(Node):
    _offered: tuple[CardView, ...] = ()

    def offer(self, table: Table, cards: list[CardView]) -> None:
        """Show these cards as they would be in the winner's deck, or hide if there are none."""
        self.visible = bool(cards)
        if tuple(cards) == self._offered:
            return
        self._offered, shelf = tuple(cards), self.get("%Prizes")
        shelf.clear()
        for order, card in enumerate(cards):
            choice = self.tree.instantiate(f"{SCENES}prize_card.toml", title=card.title, tile=card.zone)
            assert isinstance(choice, MoveButton)
            choice.move, choice.autofocus, choice.opacity = f"keep {card.zone}", order == 0, 0
            shelf.add_child(choice).tween().wait(0.08 * order).to("opacity", 1, 0.25)
            face = captions.healed(card.facts["face"], table.view.seat)
            choice.get("%Card", Card).face = table.face_of(captions.with_face(card, face))
        if cards:
            shelf.children[0].grab_focus()

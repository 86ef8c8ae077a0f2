"""The hero and the enemies: each a card, shown as a figure over its health and statuses."""

from typing import Any

from aethelgard.rules.components import Enemy
from aethelgard.table.cards import Figure
from aethelgard.table.widgets import ASSETS, fill
from cardwright import CardView
from cardwright.kit.effects import Combatant, Health
from cardwright.scene import Color, Particles, Rect, Sprite, Tween, Vec, prop
from cardwright.table import Spot, Table, ZoneNode

_REACH = {"short": "Short reach: it misses a hero in the Back Row.", "long": "Long reach: it hits the Back Row too."}
_WORD_PLACES = ((0, -50), (-14, 6), (14, 62))


def details(view: CardView) -> dict[str, Any]:
    """What a fighter's scenes bind."""
    life, enemy = view.find(Health) or Health(0, 0), view.find(Enemy)
    data = {
        "title": view.title,
        "text": view.facts["text"],
        "art": view.facts["art"],
        "hp": max(life.points, 0),
        "most": life.most,
        "boss": bool(enemy and enemy.boss),
        "ability": view.facts["text"] if enemy and enemy.boss else "",
        "statuses": view.facts["statuses"],
    }
    if (intent := view.facts.get("intent")) and life.points > 0:
        foiled = f" Foiled by {intent['foiled_by']}." if intent["foiled_by"] else ""
        data["intent"] = {
            **intent,
            "icon": f"{ASSETS}icons/{intent['reach']}_reach.svg",
            "note": intent["foiled_by"] or intent["reach"],
            "style": "foiled_intent" if foiled else "intent",
            "text": intent.get("words") or f"Attacks for {intent['damage']}. {_REACH[intent['reach']]}{foiled}",
        }
    return data


class Fighter(Figure):
    _posing: Tween | None = None
    _said = 0

    def prepare(self) -> None:
        self.body = self.get("Body", Sprite)
        self._statuses: dict[str, dict[str, str]] = {}  # all it has had, as an event may name one that is spent

    @property
    def facing(self) -> int:
        return -1 if self.view and self.view.find(Enemy) else 1

    @property
    def heart(self) -> Vec:
        return self.get("Heart").global_rect.center

    def show_card(self, view: CardView, face: Any) -> None:
        if view == self.view:
            return
        super().show_card(view, face)
        data = details(view)
        self.provide(fighter=data)
        self._statuses |= {status["id"]: status for status in data["statuses"]}
        fill(self.get("%Statuses"), "status.toml", data["statuses"])
        self.shrink(self.body.scale[0])
        if not (self._posing and self._posing.running):
            self._rest()

    def shrink(self, scale: float) -> None:
        """Its figure alone, in a crowd. The intent stays over its head."""
        self.body.scale = (scale, scale)
        is_boss = self.view and (enemy := self.view.find(Enemy)) and enemy.boss
        beside = is_boss and self.tree.layout == "wide"
        self.get("Intent").position = (-190, -380) if beside else (0, -95 - (385 if is_boss else 297) * scale)
        self.get("Heart").position = (0, -95 - 130 * scale)

    def status_title(self, status: str) -> str:
        return self._statuses.get(status, {}).get("title") or status.replace("_", " ").title()

    def status_icon(self, status: str) -> str:
        return self._statuses.get(status, {}).get("icon", "")

    def lunge(self, distance: float) -> None:
        self._pose("attack", 0.5)
        self._jolt(distance * self.facing, 0.14)

    def flinch(self, color: Color) -> None:
        self._pose("hit" if self.facing > 0 else "hurt", 0.45)
        self._jolt(-18 * self.facing, 0.06)
        self.body.tint = color
        self.body.tween().to("tint", "#ffffff", 0.4, "in_quad")

    def sidestep(self) -> None:
        self._jolt(-60 * self.facing, 0.1)

    def flash(self, texture: str) -> None:
        """A picture swells over it and fades."""
        mark = self.get("%Mark", Sprite)
        mark.texture, mark.opacity, mark.scale = texture, 1, (0.6, 0.6)
        mark.tween().to("scale", (1.1, 1.1), 0.25).also("opacity", 0, 0.55, "in_cubic")

    def burst(self, name: str, color: Color) -> None:
        particles = self.get(f"%{name}", Particles)
        particles.color = color
        particles.burst()

    def say(self, text: str, style: str) -> None:
        """Words in quick succession start from different places, so that each can be read."""
        voice, self._said = self.get("%Voice"), self._said + 1
        voice.position = _WORD_PLACES[self._said % len(_WORD_PLACES)]
        self.above(Table).float_text(text, voice, style)

    def _jolt(self, distance: float, seconds: float) -> None:
        self.body.tween().to("position", (distance, 0), seconds).wait(0.08).to("position", (0, 0), 0.28, "in_out_sine")

    def _pose(self, frame: str, seconds: float) -> None:
        if self._posing:
            self._posing.stop()
        self._show_frame(frame)
        self._posing = self.tween().wait(seconds).call(self._rest)

    def _rest(self) -> None:
        self._show_frame("idle" if self.data["fighter"]["hp"] else "hit" if self.facing > 0 else "hurt")

    def _show_frame(self, frame: str) -> None:
        if self.view:
            sprites = self.view.facts["sprites"]
            self.body.texture = sprites.get(frame, sprites["idle"])

    def changed(self, name: str) -> None:
        if name in ("glow", "lift"):
            ring = self.get("Ring", Sprite)
            ring.visible, ring.color = bool(self.glow), self.look("picked" if self.lift > 0.5 else self.glow).color


class Lineup(ZoneNode):
    """Fighters side by side. Each keeps its position when another falls, and a crowd is drawn smaller."""

    figure_scale: float = prop(1, "layout")
    outlined = False
    catches_pointer = False

    def spots(self, extent: Vec) -> list[Spot]:
        step = extent[0] / self.places()
        return [Spot(((position - 0.5) * step - extent[0] / 2, 0)) for position in self._positions()]

    @property
    def card_size(self) -> Vec:
        return min(self.card_width, self.size[0] / self.places() - 8), self.size[1]

    def arrange(self, area: Rect) -> None:
        super().arrange(area)
        shrink = self.figure_scale * min(1, 2.4 / self.places())
        for fighter in self.below(Fighter):
            fighter.shrink(shrink)

    def _positions(self) -> list[int]:
        places = (card.view.find(Combatant) if card.view else None for card in self.cards)
        return [max(place.position, 1) if place else 1 for place in places]

    def places(self) -> int:
        """How many it keeps room for."""
        view = self.above(Table).view
        rooms, room = view.facts["floors"][int(view.stats["floor"]) - 1]["rooms"], int(view.stats["room"])
        hostile = any(card.view and card.view.find(Enemy) for card in self.cards)
        return int(max(1, *self._positions(), rooms[room - 1] if hostile and room <= len(rooms) else 1))

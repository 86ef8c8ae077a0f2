"""The sights and sounds that go with each event."""

from aethelgard.rules.components import ENERGY, GOLD, HERO, RELICS, Enemy
from aethelgard.rules.events import (
    Appeared,
    Attacked,
    Buy,
    CombatWon,
    EnemyStep,
    Enter,
    PortalOpened,
    RoomEntered,
    RoundStarted,
    Stopped,
    VoidDrained,
)
from aethelgard.table.fighters import Fighter
from aethelgard.table.floor_map import FloorMap
from aethelgard.table.widgets import ASSETS, pulse
from cardwright import View
from cardwright.kit.effects import BLOCK, Damaged, Died, Gained, Guarded, Healed, Resisted, StatusGained, Triggered
from cardwright.scene import Label, Particles, Tween
from cardwright.table import Card, Table

_EVASIONS = {"back_row": "Miss", "dodge": "Dodged"}


class Effects:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._showing: Tween | None = None

    def act_out(self, event: object, view: View) -> None:
        subject = next((getattr(event, key) for key in ("attacker", "enemy", "target") if hasattr(event, key)), None)
        node = self._table.card_node(subject) if isinstance(subject, int) else None
        if isinstance(node, Fighter) and node.shown:
            self._table.hold(self._in_combat(event, node))
        self._table.hold(self._on_the_way(event, view))

    def _in_combat(self, event: object, who: Fighter) -> float:
        """Returns how long to dwell on it."""
        match event:
            case EnemyStep():
                pulse(who.get("Intent"))
                return 0.2
            case Attacked():
                return self._attack(who, self._table.card_node(event.target) if event.target else None)
            case Guarded() if event.status in _EVASIONS:
                who.sidestep()
                return self._remark(who, _EVASIONS[event.status], "remark", "miss")
            case Guarded():
                self._flash_status(who, event.status)
                return self._remark(who, f"{who.status_title(event.status)} stops {event.amount}", "guarded", "guard")
            case Damaged() if event.amount:
                return self._wound(who, event)
            case Healed() if event.amount:
                who.burst("Shimmer", "good")
                return self._remark(who, f"+{event.amount}", "gain", "heal")
            case StatusGained():
                self._flash_status(who, event.status)
                words = who.status_title(event.status) + (f" +{event.stacks}" if event.stacks > 1 else "")
                return self._remark(
                    who, words, *(("guarded", "armour") if event.status == BLOCK else ("hexed", "curse"))
                )
            case Resisted():
                return self._remark(who, f"{who.status_title(event.by)}: no effect", "remark", "miss")
            case Stopped():
                return self._remark(who, f"No {event.action}", "remark", "miss")
            case Died() if who.facing < 0:
                self._sound("slain")
                who.burst("Shatter", "void_light")
                who.body.tween().wait(0.15).to("opacity", 0, 0.45, "in_quad")
                who.tween().wait(1.5).call(lambda: setattr(who.body, "opacity", 1))  # a mod may raise it again
                return 0.65
            case Died():
                return 0.8
            case Gained(resource=resource) if resource == GOLD and event.amount:
                who.burst("Shimmer", "gold_bright")
        return 0

    def _on_the_way(self, event: object, view: View) -> float:
        table, plan = self._table, view.facts["floors"][int(view.stats["floor"]) - 1]
        match event:
            case Gained(resource=resource, amount=amount) if amount and resource == ENERGY:
                pulse(table.get("%Orb"), 1.15)
            case Gained(resource=resource, amount=amount) if amount and resource == GOLD:
                self._sound("coins")
                pulse(table.get("%Gold"))
                table.float_text(f"+{amount} Gold", table.get("%Purse"), "riches")
                return 0.25
            case Triggered(holder=holder) if (relic := table.card_node(holder)) in table.zones[RELICS].cards and relic:
                pulse(relic, 1.5)
                return 0.2
            case RoomEntered(floor=floor, room=room):
                self._announce(plan["title"], f"Floor {floor} · Room {room}")
            case Appeared(enemy=enemy) if (seen := view.card(enemy)) and seen.find(Enemy) == Enemy(boss=True):
                self._sound("boss")
                self._announce(seen.title, f"Master of {plan['title']}".replace(" The ", " the "))
                return 0.6
            case RoundStarted():
                pulse(table.get("%Round"))
            case VoidDrained():
                self._wash("void_light", 0.45, 0.9)
                return 0.4
            case CombatWon():
                return self._celebrate(view, boss=view.stats["room"] > len(plan["rooms"]))
            case Buy(card=card):
                self._send_to_deck(table.card_node(card))
            case PortalOpened():
                self._open_portal()
                return 0.8
            case Enter():
                return self._enter_portal()
        return 0

    def _attack(self, who: Fighter, target: object) -> float:
        ranged = who.view is not None and who.view.facts.get("intent", {}).get("reach") == "long"
        who.lunge(30 if ranged else 130)
        self._sound("swing")
        if ranged and isinstance(target, Fighter):
            bolt = self._table.get("%Bolt")
            assert bolt.parent
            bolt.position, bolt.opacity = bolt.parent.to_local(who.heart), 1
            bolt.tween().to("position", bolt.parent.to_local(target.heart), 0.26, "in_quad").to("opacity", 0, 0.05)
            return 0.26
        return 0.16

    def _wound(self, who: Fighter, event: Damaged) -> float:
        lingering = bool(event.status)
        who.flinch("ember" if lingering else "#ff7060")
        who.say(f"−{event.amount}", "lingering" if lingering else "loss")
        who.burst("Shimmer" if lingering else "Splinters", "ember" if lingering else "#ff5a40")
        self._sound("sear" if lingering else "strike" if who.facing < 0 else "wound")
        if lingering:
            self._flash_status(who, event.status)
        else:
            who.flash(f"{ASSETS}effects/slash.svg")
        if who.facing > 0:
            self._wash("#c01008", 0.1 + min(event.amount, 15) / 75, 0.5)
        shake, force = self._table.get("%Arena").tween(), min(event.amount, 12)
        for swing in (1, -0.7, 0.4, 0):
            shake.to("position", (swing * force, -swing * force / 3), 0.05, "in_out_sine")
        return 0.36

    def _remark(self, who: Fighter, words: str, style: str, sound: str) -> float:
        who.say(words, style)
        self._sound(sound)
        return 0.32

    def _flash_status(self, who: Fighter, status: str) -> None:
        if icon := who.status_icon(status):
            who.flash(icon)

    def _celebrate(self, view: View, *, boss: bool) -> float:
        table = self._table
        if boss and view.stats["floor"] == len(view.facts["floors"]):
            return 0.3
        self._sound("cleared")
        if boss:
            table.get("%ClearedMap", FloorMap).show_run(view, won=True)
            table.pause_at(table.get("%Cleared"))
            return 0
        self._announce("Room Cleared", "")
        return 1.2

    def _send_to_deck(self, ware: Card | None) -> None:
        if ware and ware.face:
            table, middle = self._table, self._table.rect.center
            start, end = (table.to_local(node.global_rect.center) for node in (ware, table.get("%Deck")))
            copy = Card(size=ware.size, position=(start[0] - middle[0], start[1] - middle[1]), z=95)
            copy.face, copy.catches_pointer = ware.face, False
            flight = table.add_child(copy).tween().to("position", (end[0] - middle[0], end[1] - middle[1]), 0.45)
            flight.also("scale", (0.25, 0.25), 0.45).call(copy.free)

    def _open_portal(self) -> None:
        gate = self._table.get("%Gate")
        gate.opacity, gate.scale = 0, (0.7, 0.7)
        gate.tween().to("opacity", 1, 0.7).also("scale", (1, 1), 0.8, "out_back")
        self._table.get("%Radiance", Particles).burst()

    def _enter_portal(self) -> float:
        table = self._table
        hero = table.zones[HERO].cards[0]
        if isinstance(hero, Fighter):
            across = table.get("%Gate").global_rect.center[0] - hero.heart[0]
            walk = hero.body.tween().to("position", (across, -30), 0.9, "in_out_sine")
            walk.also("opacity", 0, 1, "in_cubic", on=table.zones[HERO]).to("position", (0, 0), 0)
        table.tween().wait(0.8).call(lambda: self._wash("#fff0c0", 0.9, 0.9)).call(
            lambda: self._announce("Floor Cleared", "The Void is ended")
        )
        return 2.2

    def _announce(self, title: str, detail: str) -> None:
        banner = self._table.get("%Banner")
        banner.get("Title", Label).text, line = title, banner.get("Detail", Label)
        line.text, line.visible = detail, bool(detail)
        if self._showing:
            self._showing.stop()
        banner.opacity, banner.scale = 0, (1.15, 1.15)
        self._showing = banner.tween().to("opacity", 1, 0.2).also("scale", (1, 1), 0.3).wait(0.9).to("opacity", 0, 0.3)

    def _wash(self, color: str, strength: float, seconds: float) -> None:
        wash = self._table.get("Wash")
        wash.tint, wash.opacity = color, strength
        wash.tween().to("opacity", 0, seconds, "out_quad")

    def _sound(self, name: str) -> None:
        self._table.tree.play_sound(f"{ASSETS}sounds/{name}.wav")

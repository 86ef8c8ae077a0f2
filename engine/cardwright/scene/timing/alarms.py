"""Calls that wait for a time, without keeping the window drawing."""

from collections.abc import Callable
from dataclasses import dataclass

from cardwright.scene.core import Element, World


@dataclass(eq=False)
class Alarm:
    node: Element
    due: float
    callback: Callable[[], object]
    pending: bool = True

    def cancel(self) -> None:
        self.pending = False


class Alarms:
    def __init__(self, world: World) -> None:
        self.now = 0.0
        self._world = world

    def add(self, node: Element, seconds: float, callback: Callable[[], object]) -> Alarm:
        alarm = Alarm(node, self.now + seconds, callback)
        self._world.create(alarm)
        return alarm

    def until_next(self) -> float | None:
        dues = [alarm.due for _, alarm in self._world.having(Alarm) if alarm.pending and alarm.node.entity]
        return max(0, min(dues) - self.now) if dues else None

    def ring(self) -> None:
        for entity, alarm in sorted(self._world.having(Alarm), key=lambda pair: pair[1].due):
            live = alarm.pending and alarm.node.entity
            if not live or alarm.due <= self.now:
                self._world.delete(entity)
                alarm.pending = False
                if live:
                    alarm.callback()

"""A tutorial's screen: a match that takes only the moves being taught, with a few words over it."""

from dataclasses import replace

from cardwright.app.screens.match import MatchScreen
from cardwright.app.shell.shell import Shell
from cardwright.errors import BadFile, CardwrightError, suggest
from cardwright.play.hosting.host import Host
from cardwright.play.tutorial import Lesson, Tutorial, start_tutorial
from cardwright.protocol.connection import News, Played
from cardwright.protocol.views import Offer
from cardwright.scene import Button, Label, Node, ProgressBar, Rect, handler
from cardwright.scene.core.layout import wanted
from cardwright.table import Card, Table
from cardwright.table.nodes.marks import Marks

_IN_THE_WAY = ((Card, 1), (Button, 2), (Label, 3), (ProgressBar, 8))  # how much each matters, for its size
_PLACES = [(across, down) for down in (1, 0, 0.5, 0.75, 0.25) for across in (0.5, 1, 0, 0.75, 0.25)]


def open_tutorial(shell: Shell, game: str) -> None:
    try:
        tutorial, session = start_tutorial(shell.registry, game, shell.plugins.mods_in_use(game))
    except CardwrightError as error:
        shell.dialogs.report("The tutorial can't start", error)
        return
    shell.last_game, host = game, Host(session)
    shell.change_scene("res://cardwright/scenes/tutorial.toml", host.ruleset.plugins, host=host, tutorial=tutorial)
    host.bots = shell.plugins.bots
    shell.settings.change(taught=sorted({*shell.settings.current.taught, game}))


def pointed_at(lesson: Lesson, table: Table, *, strictly: bool = False) -> list[Node]:
    cards = {card.view.name.casefold(): card for card in table.below(Card) if card.view and card.view.name}
    found = {name: table.find(name) or table.zones.get(name) or cards.get(name.casefold()) for name in lesson.point}
    for name in (name for name, node in found.items() if strictly and node is None):
        known = [*table.zones, *cards, *(f"%{node.name}" for node in table.walk())]
        raise BadFile(f"The tutorial points at '{name}', which is not on the table then. {suggest(name, known)}")
    return [node for node in found.values() if node]


class TutorialScreen(MatchScreen):
    def ready(self) -> None:
        self._tutorial: Tutorial = self.data.pop("tutorial")
        self._number = self._made = 0
        self._sent = False
        self._coach, self._marks = self.get("Coach"), self.add_child(Marks("Marks", numbered=False))
        super().ready()
        self.table.settled.connect(self._point)
        self.tree.layout_changed.connect(self._point)
        self._point()

    @property
    def lesson(self) -> Lesson | None:
        return self._tutorial.step[self._number] if self._number < len(self._tutorial.step) else None

    @property
    def may_undo(self) -> bool:
        return False

    @property
    def offers(self) -> tuple[Offer, ...]:
        """A step that the match has strayed from takes any move, so that nobody is trapped."""
        lesson, offers = self.lesson, self.connection.offers
        if not lesson or (lesson.accept and not any(lesson.accepts(o.text) for o in offers if not o.reason)):
            return offers
        why = "Not yet: do as the tutorial says." if lesson.accept else "Press Next first."
        return tuple(o if o.reason or lesson.accepts(o.text) else replace(o, reason=why) for o in offers)

    def play(self, text: str) -> None:
        self._sent = True
        super().play(text)
        self._sent &= self.connection.busy

    def hear(self, news: News) -> None:
        if isinstance(news, Played) and self._sent and (lesson := self.lesson):
            self._sent, self._made = False, self._made + 1
            self._marks.point_at(())
            if self._made >= lesson.moves:
                self._number, self._made = self._number + 1, 0
                self._coach.visible = False  # until the table is still
        super().hear(news)

    def show_state(self) -> None:
        super().show_state()
        lesson, count = self.lesson, len(self._tutorial.step)
        self.provide(match=self.data["match"] | {"may_hint": self.data["match"]["may_hint"] and not lesson})
        waits, last = bool(lesson and not lesson.accept), self._number == count - 1
        words = {"say": lesson.say if lesson else "", "count": f"{self._number + 1} of {count}"}
        self.provide(
            lesson=words | {"waits": waits, "next": "Play on" if last else "Next", "leave": "Done" if last else "Skip"}
        )

    @handler
    def go_on(self) -> None:
        self._number += 1
        self.tree.presses.spend()
        self.show_state()
        self.table.play((), self.connection.view, self.offers)
        self._point()

    @handler
    def leave(self) -> None:
        self.shell.open_game(self.game.id)

    def _point(self) -> None:
        lesson, view = self.lesson, self.connection.view
        self._coach.visible = bool(lesson) and (view.to_move == self.viewer or view.result is not None)
        if not (lesson and self._coach.visible):
            self._marks.point_at(())
            return
        self.tree.update_geometry()
        table, legal = self.table, [offer for offer in self.offers if not offer.reason]
        picks = (value for offer in legal for _, value in offer.picks)
        needed = [*filter(None, (table.card_node(value) or table.zones.get(value) for value in picks))]
        targets = pointed_at(lesson, table) + [
            node for node in needed[:1] if len(legal) == 1 and isinstance(node, Card)
        ]
        self._marks.point_at(list(dict.fromkeys(targets)))
        (width, height), room = wanted(self._coach, self.extent[0]), self.rect
        shown = (node for node in self.walk() if node.shown and self._coach not in node.lineage())
        in_the_way = [(node.global_rect, w) for node in shown for kind, w in _IN_THE_WAY if isinstance(node, kind)]
        in_the_way += ((node.global_rect, 40) for node in (*targets, *needed))

        def cost(place: tuple[float, float]) -> float:
            rect = Rect((room.width - width) * place[0], (room.height - height) * place[1], width, height)
            return sum(weight * (part := rect.overlap(other)).width * part.height for other, weight in in_the_way)

        self._coach.anchor = min(_PLACES, key=cost)
        if not lesson.accept:
            self._coach.get("%Next").grab_focus()

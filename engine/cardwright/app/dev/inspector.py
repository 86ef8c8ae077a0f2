"""The inspector: the live node tree, the match's entities, the systems behind each event, and the game's cheats."""

from collections.abc import Callable
from functools import partial

from cardwright.app.dev import nodes
from cardwright.app.screens.match import MatchScreen
from cardwright.app.shell.shell import Shell
from cardwright.errors import CardwrightError, as_title
from cardwright.play.hosting import inspection
from cardwright.protocol.inspection import CheatForm, Entry
from cardwright.protocol.messages import Cheat
from cardwright.scene import Button, Choice, HBox, Label, Node, TextField, VBox
from cardwright.scene.timing.alarms import Alarm

_TABS = ("Nodes", "Entities", "Events", "Cheats")
_REFRESH_SECONDS = 0.3


class Inspector(VBox):
    def ready(self) -> None:
        self._tab = _TABS[0]
        self._opened: set[str] = set()  # the keys of unfolded lines; a node's is its path, which outlives a reload
        self._chosen = ""
        self._shown: object = None
        self._node: Node | None = None
        self._fields: dict[str, TextField] = {}
        self._next: Alarm | None = None
        for tab in _TABS:
            button = self.get("Tabs").add_child(Button(tab, text=tab, style="key", expand=1))
            button.pressed.connect(partial(self._choose_tab, tab))

    def toggle(self) -> None:
        self.visible = not self.visible
        self._refresh()

    def _choose_tab(self, tab: str) -> None:
        self._tab = tab
        self._complain("")
        self._refresh()

    def _refresh(self) -> None:
        if self._next:
            self._next.cancel()
        node = self.find(self._chosen) if self.visible and self._tab == "Nodes" and self._chosen else None
        self._show_node(node)
        if not self.visible:
            return
        self._next = self.after(_REFRESH_SECONDS, self._refresh)
        for button in self.get("Tabs").children:
            button.tint = "gold_bright" if button.name == self._tab else "muted"
        screen = self.tree.scene if isinstance(self.tree.scene, MatchScreen) else None
        if self._tab == "Nodes":
            layers = [layer for layer in self.tree.root.children if layer is not self.parent]
            self._show_lines(list(nodes.lines(layers, self._opened)))
        elif screen is None:
            self._show_lines([Entry("No match is open.")])
        elif self._tab == "Cheats":
            self._show_cheats(screen)
        else:
            source = inspection.entities if self._tab == "Entities" else inspection.events
            self._show_lines(list(source(screen.host, self._opened)))

    def _show_lines(self, lines: list[Entry]) -> None:
        if self._shown == (lines, self._chosen):
            return
        self._shown, box = (lines, self._chosen), self.get("%Lines")
        box.clear()
        for line in lines:
            indent = (14 * line.depth, 0, 8, 0)
            if not line.key:
                box.add_child(Label(text=line.text, wrap=True, font_size=17, color=line.color, margin=indent))
                continue
            mark = "" if not line.folds else "− " if line.key in self._opened else "+ "
            button = Button(text=mark + line.text, style="line", text_align="start", margin=indent, sound="")
            button.tint = "gold_bright" if line.key == self._chosen else line.color or button.tint
            box.add_child(button).pressed.connect(partial(self._press, line.key))

    def _press(self, key: str) -> None:
        self._opened ^= {key}
        self._chosen = key
        self._complain("")
        self._refresh()

    def _complain(self, problem: str) -> None:
        label = self.get("Problem", Label)
        label.text, label.visible = problem, bool(problem)

    # A node's properties

    def _show_node(self, node: Node | None) -> None:
        grid, outline = self.get("%Properties"), self.get("../Outline")
        self.get("Lower").visible, outline.visible = node is not None, node is not None and node.shown
        if node is not self._node:
            self._node, self._fields = node, {}
            grid.clear()
            for name in sorted(node.properties, key=Node.properties.__contains__) if node else ():
                assert node
                grid.add_child(Label(text=name, style="note", tooltip=node.property_sources.get(name, "")))
                self._fields[name] = grid.add_child(TextField(name, expand=1, max_length=2000))
                self._fields[name].submitted.connect(partial(self._set, name))
        if node:
            area = node.global_rect
            outline.position, outline.size = (area.x, area.y), (max(area.width, 4), max(area.height, 4))
            for name, field in self._fields.items():
                if not field.focused:
                    field.text = nodes.as_typed(getattr(node, name))

    def _set(self, name: str, text: str) -> None:
        try:
            if self._node and not self._node.freed:
                nodes.set_property(self.get("/Shell", Shell).tree.library, self._node, name, text)
            self._complain("")
        except CardwrightError as error:
            self._complain(str(error))

    # Cheats

    def _show_cheats(self, screen: MatchScreen) -> None:
        cheats = inspection.cheats(screen.host)
        if not cheats:
            self._show_lines([Entry("This game has no cheats. A plugin adds one with rules.cheat(Event).")])
        elif self._shown != (screen, cheats):
            self._shown, box = (screen, cheats), self.get("%Lines")
            box.clear()
            box.add_child(Label(text="A match with a cheat in it stays out of the records.", style="note", wrap=True))
            for form in cheats:
                box.add_child(_cheat_row(form, partial(self._cheat, screen, form.tag)))

    def _cheat(self, screen: MatchScreen, tag: str, fields: dict[str, object]) -> None:
        if not screen.freed:  # its rows stay until the next refresh
            screen.send(Cheat(tag, fields))


def _cheat_row(form: CheatForm, use: Callable[[dict[str, object]], None]) -> Node:
    fields, row = form.fields, HBox(form.tag.rpartition(".")[2], gap=6, margin=(0, 8, 8, 0))
    button = row.add_child(Button("Use", text=form.label, style="key", size=(140, 0)))
    controls: dict[str, Choice | TextField] = {}
    for name, choices in fields.items():
        if choices:
            controls[name] = Choice(name, items=tuple(map(str, choices)), expand=1)
        else:
            controls[name] = TextField(name, placeholder=as_title(name), expand=1)
        row.add_child(controls[name])

    def apply() -> None:
        typed = {name: c.text.strip() for name, c in controls.items() if isinstance(c, TextField)}
        use({name: (fields[name] or [])[c.selected] for name, c in controls.items() if isinstance(c, Choice)} | typed)

    for signal in (button.pressed, *(c.submitted for c in controls.values() if isinstance(c, TextField))):
        signal.connect(apply)
    return row

"""Putting an effect or a trigger together from the words that the game's rules define."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from cardwright.editor.documents.cell_text import as_cell
from cardwright.kit.effects.data import CARDS, RESOURCES, STATUSES, Trigger
from cardwright.kit.effects.vocabularies import BEHAVIOURS, MOMENTS, TARGETS
from cardwright.loading.rulesets.cells import bare, read_cell, text_reader
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.scene import Button, Cell, GridBox, Label, Menu, MenuItem, Popup, TextField

_TABLES = {"status": STATUSES, "resource": RESOURCES, "card": CARDS}


class EffectBuilder(Popup):
    """`finish` is given the cell's text with the new clause added."""

    def __init__(self, ruleset: Ruleset, hint: Any, text: str, finish: Callable[[str], object]) -> None:
        super().__init__()
        self._ruleset, self._hint, self._text, self._finish = ruleset, hint, text, finish
        self._grid, self._buttons = self.box.add_child(GridBox(columns=2, gap=(10, 4))), dict[str, Button]()
        self._line("When", lambda: ruleset.words(MOMENTS))
        self._line("Do", lambda: ruleset.words(BEHAVIOURS))
        self._grid.add_child(Label(text="How much", style="note"))
        self._amount = self._grid.add_child(TextField("Amount", text="1", max_length=9))
        self._line("Which", lambda: ruleset.content.get(self._needs, ()))
        self._line("To", lambda: ruleset.words(TARGETS))
        self._clause = self.box.add_child(Label("Clause", wrap=True, size=(300, 0), style="strong"))
        self.box.add_child(Button("Add", text="Add it", style="primary")).pressed.connect(self._add)
        self._amount.edited.connect(self._update)

    def ready(self) -> None:
        self._update()

    @property
    def _needs(self) -> str:
        behaviour = self._ruleset.words(BEHAVIOURS).get(self._buttons["Do"].text.replace(" ", "_"))
        return _TABLES.get(getattr(behaviour, "needs", ""), "")

    def _line(self, name: str, words: Callable[[], Iterable[str]]) -> None:
        def offer() -> None:
            texts = (word.replace("_", " ") for word in words())
            Menu([MenuItem(Cell(text), partial(self._choose, name, text)) for text in texts]).open(button)

        self._grid.add_child(Label(f"{name}Label", text=name, style="note"))
        first = next(iter(words()), "").replace("_", " ")
        button = self._buttons[name] = self._grid.add_child(Button(name, text=first, size=(210, 0), text_align="start"))
        button.pressed.connect(offer)

    def _choose(self, name: str, text: str) -> None:
        self._buttons[name].text = text
        if name == "Do":
            self._buttons["Which"].text = next(iter(self._ruleset.content.get(self._needs, ())), "").replace("_", " ")
        self._update()

    def _update(self) -> None:
        is_trigger, said = Trigger in bare(self._hint)[1], {name: button.text for name, button in self._buttons.items()}
        for name, shown in (("When", is_trigger), ("Which", bool(self._needs))):
            self._buttons[name].visible = self._grid.get(f"{name}Label").visible = shown
        words = (f"{said['When']}:" * is_trigger, said["Do"], self._amount.text, said["Which"], "to", said["To"])
        self._clause.text = " ".join(filter(None, words))

    def _add(self) -> None:
        text, reader = "; ".join(filter(None, (self._text, self._clause.text))), text_reader(self._hint)
        if self._text.startswith("[") and reader:  # words can't say what is there, so the clause joins it as TOML
            with suppress(ValueError):
                text = as_cell(read_cell(self._text, self._hint) + reader(self._clause.text, self._ruleset), self._hint)
        self.close()
        self._finish(text)

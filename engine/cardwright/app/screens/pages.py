"""The rules page and the records page."""

from cardwright.app.shell.shell import Dialog
from cardwright.errors import as_title
from cardwright.loading.files.reading import read_text
from cardwright.play.saving.records import Records
from cardwright.protocol.messages import Record
from cardwright.protocol.options import option_text
from cardwright.scene import Label, VBox, handler
from cardwright.scene.bindings import as_text

_CONTROLS = "res://cardwright/assets/controls.md"


class RulesPage(Dialog):
    def ready(self) -> None:
        game = self.shell.registry.games[self.data["game"]]
        text = read_text(self.tree.resources.path(game.rules)).lstrip() if game.rules else game.description
        body = text.partition("\n")[2] if text.startswith("# ") else text  # the dialog has the title
        controls = read_text(self.tree.resources.locate(_CONTROLS)) if game.seats else ""
        self.provide(title=game.title, text=f"{body}\n\n{controls.format_map(self.tree.input_map.titles())}")


def record_words(record: Record) -> dict[str, str]:
    helped = f" ({record.won_assisted} with help)" if record.won_assisted else ""
    return {
        "Played": str(record.played),
        "Won": f"{record.won}{helped}",
        "Best": as_text(record.best).replace("-", "−") + " (with help)" * record.best_assisted,
        "Streak": str(record.streak),
    }


class RecordsPage(Dialog):
    def ready(self) -> None:
        records, grid = Records(self.shell.platform.storage).summaries(), self.get("%Rows")
        self.provide(title="Records", any=bool(records))
        for heading in ("Game", "Played", "Won", "Best", "Streak", "Longest"):
            grid.add_child(Label(text=heading, style="note", text_align="start" if heading == "Game" else "end"))
        for record in records:
            title, variant = self._describe(record)
            cell = grid.add_child(VBox(gap=0, expand=1))
            cell.add_child(Label(text=title, style="strong"))
            cell.add_child(Label(text=variant, style="note", wrap=True, visible=bool(variant)))
            for words in (*record_words(record).values(), str(record.best_streak)):
                grid.add_child(Label(text=words, text_align="end"))

    @handler
    def history(self) -> None:
        self.shell.overlay("history")

    @handler
    def achievements(self) -> None:
        self.shell.overlay("achievements")

    def _describe(self, record: Record) -> tuple[str, str]:
        """The game's title, and how these matches differed from its defaults."""
        registry = self.shell.registry
        if record.game not in registry.games:
            return as_title(record.game), ", ".join(record.mods)
        ruleset = registry.ruleset(record.game)

        def differences(preset: str | None) -> list[str]:
            usual = {name: option_text(value) for name, value in ruleset.resolve_options(preset, {}).items()}
            return [f"{as_title(key).lower()} {text}" for key, text in record.options.items() if usual.get(key) != text]

        nearest = min([*ruleset.presets, None], key=lambda preset: len(differences(preset)))
        mods = [registry.loaded[mod].manifest.name if mod in registry.loaded else mod for mod in record.mods]
        parts = [*([as_title(nearest)] if nearest else []), *differences(nearest), *mods]
        return ruleset.game.title, ", ".join(parts).replace("_", " ")

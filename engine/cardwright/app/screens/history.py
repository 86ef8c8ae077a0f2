"""What a player has done: every finished match, with a chart, and the achievements."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from cardwright.app.screens.review import review
from cardwright.app.shell.shell import Dialog
from cardwright.errors import CardwrightError, as_title
from cardwright.play.achievements import Achievement, achievements_of
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.saving.records import Played, Records
from cardwright.scene import Button, Canvas, Choice, Node, Rect, handler, prop
from cardwright.scene.bindings import as_text

_PAGE, _CHARTED, _RECENT = 12, 60, 20


class Chart(Node):
    """Bars, of which those `lit` have a dot over them too."""

    values: tuple[float, ...] = prop(())
    lit: tuple[bool, ...] = prop(())
    caption: str = prop("")
    top: float = prop(0)  # of its scale, at the least

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.look(), self.rect)
        label, area = self.look("label"), self.rect.inset((50, 36, 10, 12))
        canvas.text(self.caption, label, Rect(10, 4, self.extent[0] - 20, 22))
        low, high = min((0, *self.values)), max((self.top, 1, *self.values))
        step, zero = area.width / max(len(self.values), 12), area.y + area.height * high / (high - low)
        for value, y in ((high, area.y), (low, area.bottom)):
            canvas.text(as_text(value).replace("-", "−"), label, Rect(4, y - 10, 40, 20), "end")
        canvas.box(self.look("axis"), Rect(area.x, zero, area.width, 1))
        for index, value in enumerate(self.values):
            height, lit = max(2, abs(value) / (high - low) * area.height), self.lit[index : index + 1] == (True,)
            bar = Rect(area.x + index * step, zero - height * (value >= 0), max(step - 2, 1), height)
            canvas.box(self.look("lit" if lit else "bar"), bar)
            if lit:
                canvas.box(self.look("lit"), Rect(bar.center[0] - 2, bar.y - 7, 4, 4))


class _ByGame(Dialog):
    def start(self, title: str, games: Sequence[str]) -> None:
        known = self.shell.registry.games
        self._games, choice = games, self.get("%Game", Choice)
        choice.items = tuple(known[game].title if game in known else as_title(game) for game in games)
        choice.selected = games.index(self.shell.last_game) if self.shell.last_game in games else 0
        self.provide(title=title, any=bool(games))
        self.choose_game(choice.selected)

    @handler
    def choose_game(self, index: int) -> None:
        self.get("%Rows").clear()
        self.get("%Scroll").scroll = 0  # type: ignore[attr-defined]
        self.show_game(self._games[index] if self._games else "")

    def show_game(self, game: str) -> None:
        raise NotImplementedError


class HistoryPage(_ByGame):
    def ready(self) -> None:
        self._all = Records(self.shell.platform.storage).matches
        self.start("History", list(dict.fromkeys(match.game for match in reversed(self._all))))

    def show_game(self, game: str) -> None:
        self._matches = [match for match in self._all if match.game == game]
        counted = [match for match in self._matches if match.counted]
        last, wins = counted[-_CHARTED:], sum(match.won for match in counted)
        ends = range(len(counted) - len(last) + 1, len(counted) + 1)
        rates = [round(100 * sum(m.won for m in counted[max(0, n - _RECENT) : n]) / min(n, _RECENT)) for n in ends]
        summary = f"{len(counted):,} played, {wins:,} won" + (f" ({wins / len(counted):.0%})" if counted else "")
        self.provide(scores=[m.score for m in last], wins=[m.won for m in last], rates=rates, summary=summary)
        self.more()

    @handler
    def more(self) -> None:
        rows, storage = self.get("%Rows"), self.shell.platform.storage
        for match in self._matches[::-1][len(rows.children) :][:_PAGE]:
            facts = (match.date, f"{match.moves} moves" * bool(match.moves), "daily" * bool(match.daily))
            notes = (*facts, "with help" * match.assisted, "not counted" * (not match.counted), *match.mods)
            outcome = f"{'Won' if match.won else 'Lost'}, {as_text(match.score).replace('-', '−')}"
            kept = storage.age(match.path) is not None
            about = {"outcome": outcome, "color": "good" if match.won else "muted", "kept": kept}
            row = rows.add_child(self.shell.scene("history_row", **about, notes=" · ".join(filter(None, notes))))
            for action in ("Replay", "Review", "Share"):
                row.get(action, Button).pressed.connect(partial(self._use, match, action))
        self.provide(has_more=len(rows.children) < len(self._matches))

    def _use(self, match: Played, action: str) -> None:
        shell = self.shell

        def come_back() -> None:
            shell.open_launcher()
            shell.overlay("history")

        try:
            save = shell.platform.storage.read(match.path)
            if action == "Share":
                path = shell.platform.give_file(f"{match.game}-{match.date}.json", save)
                _ = path and shell.dialogs.ask(
                    "Saved", f"{path}\n\nA friend can drop it on their window.", {"Close": None}
                )
            elif action == "Review":
                review(shell, save, come_back)
            else:
                shell.open_replay(ReplayHost.of_save(shell.registry, save), come_back)
        except CardwrightError as error:
            shell.dialogs.report("That match can't be opened", error)


class AchievementsPage(_ByGame):
    def ready(self) -> None:
        matches = Records(self.shell.platform.storage).matches
        self._dates = {name: match.date for match in reversed(matches) for name in match.achieved}
        self._known: dict[str, dict[str, Achievement]] = {}
        for game in (game.id for game in self.shell.plugins.games if game.seats):
            with suppress(CardwrightError):
                ruleset = self.shell.registry.ruleset(game, self.shell.plugins.mods_in_use(game))
                self._known[game] = achievements_of(self.shell.registry, ruleset)
        self.start("Achievements", [game for game, some in self._known.items() if some])

    def show_game(self, game: str) -> None:
        known = self._known.get(game, {})
        self.provide(summary=f"{len(known.keys() & self._dates.keys())} of {len(known)}")
        for name, each in known.items():
            date = self._dates.get(name, "")
            about = {"title": each.title, "description": each.description, "date": date or "Not yet"}
            self.get("%Rows").add_child(self.shell.scene("achievement", **about, color="gold" if date else "line"))

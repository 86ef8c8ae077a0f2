"""The set-up screen, derived from a game's seats, presets, options and mods."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from cardwright.app.screens.covers import game_data
from cardwright.app.screens.difficulty import Difficulty
from cardwright.app.screens.saved_games import open_deal, start_match
from cardwright.app.screens.tutorial import open_tutorial
from cardwright.app.screens.winnable import deal_winnable
from cardwright.app.shell.shell import Screen
from cardwright.errors import BadCall, CardwrightError, as_title
from cardwright.loading.changes import clashes
from cardwright.play.codes import read_code
from cardwright.play.daily import daily
from cardwright.play.hosting.host import Host
from cardwright.play.setup import fill_seats
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.options import Option, OptionValue, Preset, option_text, parse_options
from cardwright.protocol.setup import MatchSetup, new_seed
from cardwright.scene import Button, Checkbox, Choice, FlowBox, Label, Node, Sprite, TextField, handler
from cardwright.scene.nodes.buttons import ICONS

_LEVELS = "A casual bot is gentle, and the expert the strongest."
_LONGEST_NAME = 20
_STEPPED_UP_TO = 20  # a number with more values than this is typed


class SetupScreen(Screen):
    _is_local = True

    def ready(self) -> None:
        self._game = self.shell.registry.games[self.data["game"]]
        self._mods = set(self.shell.plugins.mods_in_use(self._game.id))
        self._chosen: dict[str, object] = {}  # as entered, so perhaps not valid
        self._seats: dict[int, str] = {}
        self._difficulty = Difficulty(self.shell.settings, self._game)
        self._seed, self._winnable, self._advanced = "", False, False
        self.provide(game=game_data(self._game), problem="", warning="")
        taught = self._game.id in self.shell.settings.current.taught
        teaches = self._is_local and self.shell.plugins.has_tutorial(self._game.id)
        self.provide(is_new=teaches and not taught, was_taught=teaches and taught)
        if self._game.backdrop:
            self.get("Backdrop", Sprite).texture = self._game.backdrop
        self._load_rules()
        self._take_difficulty()
        self._rebuild()

    def _load_rules(self) -> None:
        try:
            self._ruleset = self.shell.registry.ruleset(self._game.id, self._mods)
        except CardwrightError:  # mods that conflict; _check says so
            self._ruleset = self.shell.registry.ruleset(self._game.id)
        offered = [*filter(self._fits, self._game.difficulties), *self._ruleset.presets.values()]
        meanings = [self._ruleset.resolve_options(None, preset.values) for preset in offered]
        self._presets = [preset for index, preset in enumerate(offered) if meanings.index(meanings[index]) == index]

    def _fits(self, level: Preset) -> bool:
        """A difficulty must not undo what a mod has made of an option."""
        options = {option.name: option for option in self._game.options}
        with suppress(BadCall):
            names = parse_options(self._ruleset.options, level.values)
            return all(self._ruleset.defaults[name] == options[name].default for name in names)
        return False

    def _take_difficulty(self) -> None:
        levels = self._game.difficulties
        if self._is_local and levels and self._fits(level := levels[self._difficulty.index]):
            self._chosen = parse_options(self._ruleset.options, level.values) | self._chosen

    def _rebuild(self, focus: str = "") -> None:
        self._load_rules()
        registry, form, options = self.shell.registry, self.get("%Form"), self._ruleset.options
        known = ((name, value, options[name].choices) for name, value in self._chosen.items() if name in options)
        self._chosen = {name: value for name, value, choices in known if not choices or value in choices}
        form.clear()
        self._first_rows()
        pictured = [name for name, option in options.items() if self._portraits(option)]
        for name in pictured:
            self._portrait_row(options[name])
        if self._presets:
            self._row("Difficulty" if self._game.difficulties else "Preset", "", Choice("Preset"), self._choose_preset)
        leading = [name for name in options if name == self._game.seats and name not in pictured]
        for name in leading:
            self._option_row(options[name])
        self._seat_rows()
        for plugin in registry.mods_for(self._game.id):
            switch = Checkbox(f"Mod_{plugin.id}", checked=plugin.id in self._mods, text="Use this mod")
            self._row(plugin.manifest.name, plugin.manifest.description, switch, partial(self._switch_mod, plugin.id))
        more = form.add_child(Button("Advanced", text="Advanced", style="tool", align="start", size=(150, 0)))
        more.icon, first = f"{ICONS}{'down' if self._advanced else 'right'}.svg", len(form.children)
        more.pressed.connect(self._toggle_advanced)
        for name in (name for name in options if name not in (*pictured, *leading)):
            self._option_row(options[name])
        self._last_rows()
        more.visible = len(form.children) > first
        for row in form.children[first:]:
            row.visible = self._advanced
        self.provide(warning=" ".join(clashes(registry, self._ruleset)))
        self._check()
        if focus and (node := form.find(f"%{focus}")):
            self.tree.update_geometry()
            node.grab_focus()

    def _toggle_advanced(self) -> None:
        self._advanced = not self._advanced
        self._rebuild("Advanced")

    def _first_rows(self) -> None:
        pass

    def _last_rows(self) -> None:
        seed = TextField("Seed", text=self._seed, placeholder="A new deal", max_length=400)
        self._row("Seed", "The same seed always deals the same game. You can paste a deal code.", seed, self._type_seed)
        if len(self._players()) == 1:
            winnable = Checkbox("Winnable", checked=self._winnable)
            note = "Deal only a game that is proven winnable. If you lose, you can watch the win."
            self._row("Winnable deal", note, winnable, partial(setattr, self, "_winnable"))

    def _row(self, title: str, note: str, control: Node, on_change: Callable[..., None]) -> None:
        row = self.shell.scene("form_row", title=title, note=note)
        control.size, control.align = (236 if self.tree.layout == "wide" else 210, 0), "center"
        row.add_child(control)
        signal = control.toggled if isinstance(control, Checkbox) else control.edited  # type: ignore[attr-defined]
        signal.connect(on_change)
        self.get("%Form").add_child(row)

    def _option_row(self, option: Option) -> None:
        value = self._chosen.get(option.name, option.default)
        choose, title = partial(self._choose, option.name), as_title(option.name)
        values: list[OptionValue] = list(option.choices)
        if type(option.default) is int and option.maximum is not None and not option.is_choice:
            span = range(option.minimum, option.maximum + 1)
            values = [*span] if option.maximum - option.minimum < _STEPPED_UP_TO else []
        if isinstance(option.default, bool):
            self._row(title, option.description, Checkbox(option.name, checked=value is True), choose)
        elif values:
            items = tuple(as_title(str(item)) for item in values)
            choice = Choice(option.name, items=items, selected=values.index(option.parse(value)))
            self._row(title, option.description, choice, lambda index: choose(values[index]))
        else:
            self._row(title, option.description, TextField(option.name, text=option_text(value)), choose)

    def _portraits(self, option: Option) -> Mapping[str, Any]:
        """The rows that an option chooses among, if they have pictures."""
        rows = self._ruleset.content.get(option.choices_from, {})
        return rows if any(getattr(row, "portrait", "") for row in rows.values()) else {}

    def _portrait_row(self, option: Option) -> None:
        rows, chosen = self._portraits(option), str(self._chosen.get(option.name, option.default))
        box = self.get("%Form").add_child(FlowBox(option.name, gap=10, justify="center"))
        for name, row in rows.items():
            title = getattr(row, "title", "") or as_title(name)
            button = self.shell.scene("portrait", title=title, picture=row.portrait)
            assert isinstance(button, Button)
            button.name, button.style = f"{option.name}_{name}", "portrait_chosen" if name == chosen else "portrait"
            button.pressed.connect(partial(self._choose_portrait, option.name, name))
            box.add_child(button)
        about = getattr(rows[chosen], "description", "")
        self.get("%Form").add_child(Label(text=about, wrap=True, text_align="center", font_size=18))

    def _choose_portrait(self, name: str, value: str) -> None:
        self._chosen[name] = value
        self._rebuild(f"{name}_{value}")

    def _seat_rows(self) -> None:
        def choose(seat: int, index: int) -> None:
            self._seats[seat] = players[index]
            self._check()

        players = [HUMAN, *self.shell.registry.bots(self._ruleset)]
        items = tuple("A person" if player == HUMAN else f"{as_title(player)} bot" for player in players)
        seats = self._players()
        for seat, player in enumerate(seats, 1):
            choice = Choice(f"Seat{seat}", items=items, selected=players.index(player))
            title, note = (
                (f"Seat {seat}", self._partners(seat, len(seats)) or _LEVELS * (seat == 2))
                if len(seats) > 1
                else ("Player", "Play yourself, or watch a bot.")
            )
            self._row(title, note, choice, partial(choose, seat))
        if self._is_local and len(seats) > 1:
            names = TextField("Names", text=", ".join(self.shell.settings.current.names), max_length=160)
            self._row("Names", "Yours, then any other people's, with commas between.", names, self._name_people)

    def _name_people(self, text: str) -> None:
        self.shell.settings.change(names=[name.strip()[:_LONGEST_NAME] for name in text.split(",")] if text else [])

    def _partners(self, seat: int, seats: int) -> str:
        teams = () if isinstance(self._game.teams, str) else self._game.teams_for(seats, {})
        others = [str(other) for team in teams if seat in team for other in team if other != seat]
        return f"Plays with seat {' and '.join(others)}." if others else ""

    def _players(self) -> tuple[str, ...]:
        ruleset, bots = self._ruleset, self.shell.registry.bots(self._ruleset)
        try:
            options = ruleset.resolve_options(None, self._chosen)
        except BadCall:
            options = ruleset.resolve_options(None, {})
        opponent = self._difficulty.opponent if self._is_local else HUMAN
        defaults = enumerate(fill_seats(ruleset, options, (), bots, opponent), 1)
        chosen = {seat: player for seat, player in self._seats.items() if player in (HUMAN, *bots)}
        return tuple(chosen.get(seat, player) for seat, player in defaults)

    def _choose(self, name: str, value: object) -> None:
        before = self._players()
        self._chosen[name] = value
        if self._players() != before:
            self._rebuild(name)
        self._check()

    def _choose_preset(self, index: int) -> None:
        if index < len(self._presets):
            preset = self._presets[index]
            self._chosen = self._apart_from_presets(self._chosen) | parse_options(self._ruleset.options, preset.values)
            if self._is_local and preset in self._game.difficulties:
                self._difficulty.choose(self._difficulty.levels.index(preset))
            self._rebuild("Preset")

    def _apart_from_presets(self, values: Mapping[str, object]) -> dict[str, object]:
        owned = {name for preset in self._presets for name in parse_options(self._ruleset.options, preset.values)}
        return {name: value for name, value in values.items() if name not in owned}

    def _switch_mod(self, mod: str, on: bool) -> None:
        by_difficulty = self._preset() in self._game.difficulties
        if by_difficulty:
            self._chosen = self._apart_from_presets(self._chosen)
        self._mods = self._mods | {mod} if on else self._mods - {mod}
        self.shell.settings.change(mods=self.shell.settings.current.mods | {mod: on})
        if by_difficulty:
            self._load_rules()
            self._take_difficulty()
        self._rebuild(f"Mod_{mod}")

    def _type_seed(self, text: str) -> None:
        self._seed = text
        with suppress(CardwrightError):  # _check says what is wrong with a code
            if ":" in text:
                self._take(self._read_code())
        self._check()

    def _read_code(self) -> MatchSetup:
        setup = read_code(self.shell.registry, self._seed)
        if setup.game != self._game.id:
            raise BadCall(f"That code is for {self.shell.registry.games[setup.game].title}. Paste it there.")
        return setup

    def _take(self, setup: MatchSetup) -> None:
        self._seed, self._mods, self._chosen = str(setup.seed), set(setup.mods), dict(setup.options)
        self._rebuild("Seed")

    def _setup(self) -> MatchSetup:
        self.shell.registry.ruleset(self._game.id, self._mods)
        options = self._ruleset.resolve_options(None, self._chosen)
        if ":" in self._seed:
            self._read_code()
        try:
            seed = int(self._seed) if self._seed.strip() else new_seed()
        except ValueError:
            raise BadCall(f"The seed can't be '{self._seed[:40]}'. Type a whole number, or leave it empty.") from None
        return MatchSetup(self._game.id, seed, None, options, self._players(), (), tuple(self._mods))

    def _preset(self) -> Preset | None:
        """The one that the options add up to."""
        with suppress(BadCall):
            resolve = partial(self._ruleset.resolve_options, None)
            options = resolve(self._chosen)
            rest = self._apart_from_presets(options)
            return next((preset for preset in self._presets if resolve({**preset.values, **rest}) == options), None)
        return None

    def _check(self) -> None:
        """Say what is wrong, if anything, and name the preset that the options add up to."""
        problem = ""
        try:
            self._setup()
        except CardwrightError as error:
            problem = str(error)
            for name in self._ruleset.options:
                problem = problem.replace(f"The option {name} ", f"{as_title(name)} ")
        self.provide(problem=problem)
        self.tree.focus.scroll_to()  # the problem takes its room from the form
        if isinstance(choice := self.find("%Preset"), Choice) and choice.parent:
            presets, current = self._presets, self._preset()
            choice.items = (*(as_title(preset.name) for preset in presets), *(() if current else ("Custom",)))
            choice.selected = presets.index(current) if current else len(presets)
            choice.parent.provide(
                note=current.description if current else "Your own mix of the options under Advanced."
            )

    @handler
    def start(self) -> None:
        try:
            host = Host.start(self.shell.registry, self._setup())
        except CardwrightError as error:
            self.shell.dialogs.report("The game can't start", error)
            return
        if self._winnable and len(host.setup.seats) == 1:
            deal_winnable(self.shell, host.setup, partial(start_match, self.shell))
        else:
            start_match(self.shell, host)

    @handler
    def learn(self) -> None:
        open_tutorial(self.shell, self._game.id)

    @handler
    def daily(self) -> None:
        open_deal(self.shell, daily(self._game.id))

    @handler
    def rules(self) -> None:
        self.shell.show_rules(self._game.id)

    @handler
    def back(self) -> None:
        self.shell.open_launcher()

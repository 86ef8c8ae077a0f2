"""The scripts of the menu and the duel. Scene files connect signals to the methods marked `@handler`."""

from functools import partial

from cardwright.scene import InputEvent, Label, Node, Particles, PointerMoved, PointerPressed, Sound, handler, prop

from .pieces import Arena, Runner

SCENES = "res://death_spinners/scenes/"


class Screen(Node):
    """What the buttons of the menu and of the victory screen do."""

    def play(self, computer: bool) -> None:
        self.tree.change_scene(self.tree.instantiate(f"{SCENES}duel.toml", computer=computer))

    @handler
    def play_a_friend(self) -> None:
        self.play(computer=False)

    @handler
    def play_the_computer(self) -> None:
        self.play(computer=True)

    @handler
    def play_again(self) -> None:
        self.play(self.data["computer"])

    @handler
    def open_menu(self) -> None:
        self.tree.change_scene(f"{SCENES}menu.toml")

    @handler
    def open_rules(self) -> None:
        self.tree.open_screen("rules")

    @handler
    def open_settings(self) -> None:
        self.tree.open_screen("settings")

    @handler
    def leave(self) -> None:
        self.tree.open_screen("launcher")


class Duel(Node):
    goal: int = prop(5)

    _pressed_at = 0j

    def ready(self) -> None:
        self.arena = self.get("Arena", Arena)
        self.provide(goal=self.goal, kills={runner.team: 0 for runner in self.arena.runners})
        # Real time takes no notice of the player's animation speed.
        countdown = self.tween(paced=False)
        for count in ("3", "2", "1"):
            countdown.call(partial(self._announce, count, "Tick")).wait(0.6)
        countdown.call(partial(self._announce, "Go", "Go")).call(partial(setattr, self.arena, "running", True))

    def input(self, event: InputEvent) -> None:
        """A finger steers red, anywhere on the screen, by the way that it has slid."""
        red = self.get("Arena/Red", Runner)
        if isinstance(event, PointerPressed):
            self._pressed_at = complex(*event.position)
        elif isinstance(event, PointerMoved):
            red.steering = complex(*event.position) - self._pressed_at if self.tree.pointer.held else 0j

    @handler
    def open_menu(self) -> None:
        self.tree.change_scene(f"{SCENES}menu.toml")

    def _announce(self, words: str, sound: str) -> None:
        banner = self.get("Banner", Label)
        banner.text, banner.scale = words, (1.5, 1.5)
        banner.tween(paced=False).to("opacity", 1, 0).to("scale", (1, 1), 0.3).to("opacity", 0, 0.28)
        self.get(f"Sounds/{sound}", Sound).play()

    @handler
    def explode(self, victim: Runner) -> None:
        shards = self.get(f"Arena/{victim.team.title()}Shards", Particles)
        shards.position = victim.position
        shards.burst()
        self.get("Sounds/Kill", Sound).play()
        shake = self.arena.tween()
        for offset in ((9, -6), (-7, 5), (4, 3), (0, 0)):
            shake.to("position", offset, 0.05, "in_out_sine")
        self.provide(kills={runner.team: runner.kills for runner in self.arena.runners})

    @handler
    def check_victory(self) -> None:
        """After a whole step, since both can die in one: a tie plays on."""
        behind, ahead = sorted(self.arena.runners, key=lambda runner: runner.kills)
        if self.arena.running and ahead.kills >= self.goal and ahead.kills > behind.kills:
            self.arena.running = False
            behind.hide()
            result = {"team": ahead.team, "name": ahead.team.title(), "score": f"{ahead.kills} – {behind.kills}"}
            victory = self.tree.instantiate(f"{SCENES}victory.toml", winner=result, computer=self.data["computer"])
            self.tween(paced=False).wait(0.9).call(partial(self.tree.change_scene, victory))

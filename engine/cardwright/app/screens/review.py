"""The review of a finished match: the few moves that cost most, each to be seen on the table."""

from collections.abc import Callable
from functools import partial

from cardwright.app.shell.shell import Dialog, Shell
from cardwright.errors import CardwrightError
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.review import Slip, find_slips
from cardwright.scene import Button

_SHOWN, _POLL_SECONDS = 3, 0.1


def review(shell: Shell, save: bytes, come_back: Callable[[], None], slips: list[Slip] | None = None) -> None:
    """`come_back` opens the screen that it is over."""
    shell.overlay("review", save=save, come_back=come_back, slips=slips)


class ReviewPage(Dialog):
    def ready(self) -> None:
        self._save, self._come_back, known = (self.data.pop(name) for name in ("save", "come_back", "slips"))
        self._slips: list[Slip] = known or []
        self.provide(title="Review", words="The expert is going through your moves.", working=True, done=0, most=1)
        self.closed.connect(self.shell.plugins.bots.cancel)
        self._show() if known else self._collect(0)

    def _collect(self, start: int | None = None) -> None:
        bots = self.shell.plugins.bots
        try:
            if start is not None:
                bots.submit(find_slips, self._save, start)
            answer = bots.answer()
        except CardwrightError as error:
            self.close()
            self.shell.dialogs.report("The match can't be reviewed", error)
            return
        if answer is None:
            self.after(_POLL_SECONDS, self._collect)
            return
        found, done, most = answer
        self._slips = sorted((*self._slips, *found), reverse=True)[:_SHOWN]
        self.provide(done=done, most=max(most, 1))
        self.after(0, partial(self._collect, done) if done < most else self._show)

    def _show(self) -> None:
        words = (
            "These cost most, by what you knew at the time." if self._slips else "The expert found no clear mistake."
        )
        self.provide(words=words, working=False)
        for slip in self._slips:
            about = {"move": slip.moves_before + 1, "played": slip.played_in_words, "better": slip.better_in_words}
            row = self.get("%Rows").add_child(self.shell.scene("slip", **about))
            row.get("Show", Button).pressed.connect(partial(self._see, slip))

    def _see(self, slip: Slip) -> None:
        shell = self.shell

        def leave() -> None:
            self._come_back()
            review(shell, self._save, self._come_back, self._slips)

        shell.open_replay(ReplayHost.of_save(shell.registry, self._save, offering=True), leave, slip=slip)

"""The command `print`."""

import enum
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli import flags
from cardwright.cli.flags import MatchFlags, load_registry
from cardwright.cli.start import results
from cardwright.errors import BadCall, CardwrightError
from cardwright.loading.files.resources import PICTURES
from cardwright.loading.registry import Registry
from cardwright.play.session import Session
from cardwright.protocol.messages import HUMAN

_LOG_SECONDS = 0.5


class Paper(enum.StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True)
class Which:
    """The flags that say which cards."""

    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's id, from `cardwright list`.")]
    mods: flags.Mods = None
    preset: flags.PresetName = None
    options: flags.Options = None
    seed: Annotated[int, typer.Option(help="For a game that makes up its cards as it deals.")] = 1
    deck: Annotated[str, typer.Option(metavar="NAME", help="Only this deck's cards.")] = ""
    changed: Annotated[bool, typer.Option("--changed", help="Only the cards that the mods add or change.")] = False

    def session(self, registry: Registry) -> Session:
        """A deck is chosen as a player would choose it, since its backs may be its own."""
        from cardwright.play.collection import option_for

        ruleset = registry.ruleset(self.game, self.mods or ())
        if ruleset.game.seats == 0:
            raise CardwrightError(f"{ruleset.game.title} has no cards to print: it is made of scenes alone.")
        if self.changed and not ruleset.mods:
            raise BadCall("--changed prints the cards that a mod changes. Name one with --mod.")
        choice = [f"{name}={value}" for name, value in option_for(ruleset, self.deck).items()]
        options = [*choice, *(self.options or ())]
        return MatchFlags(self.game, self.seed, self.preset, options, HUMAN, mods=self.mods).session(registry, HUMAN)


def print_cards(
    context: typer.Context,
    which: Which,
    out: Annotated[Path, typer.Option(metavar="FILE.pdf|FOLDER", help="A PDF, or a folder for a PNG of each card.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the PDF's pages.")] = Paper.A4,
    size: Annotated[str, typer.Option(metavar="WxH", help="In mm; or poker, bridge, tarot, mini, square.")] = "poker",
    bleed: Annotated[float, typer.Option(metavar="MM", help="Carry each card's edge colour past the cut.")] = 0,
    backs: Annotated[bool, typer.Option("--backs", help="Add the backs, to print on both sides.")] = False,
    sheets: Annotated[bool, typer.Option("--sheets", help="Write 10 by 7 sheets, for virtual tabletops.")] = False,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Draw outlines and dark text on white.")] = False,
    no_rules: Annotated[bool, typer.Option("--no-rules", help="Leave the rules out of the PDF.")] = False,
) -> None:
    """Write a game's cards as a PDF to cut out, or as pictures. Needs no display."""
    from cardwright.authoring.printing import pictures, proofs
    from cardwright.authoring.printing.paper import Cut, Grid
    from cardwright.authoring.printing.press import Press
    from cardwright.cli.lab_progress import Watcher

    out, cut = out.absolute(), Cut.read(size, bleed)
    grid = Grid.fitted(paper, cut) if out.suffix.casefold() == ".pdf" else None
    if out.suffix.casefold() in (*PICTURES, ".zip"):
        raise BadCall(f"--out can't be '{out}'. Give a name that ends in .pdf, or a folder for the pictures.")
    if sheets and (grid or bleed):
        raise BadCall("--sheets writes pictures for a screen. Give a folder as --out, and no --bleed.")
    if grid:
        from cardwright.authoring.printing import pdf  # fpdf2 is slow to import

    (pdf if grid else pictures).check(out)
    with results() as printed:
        session = which.session(load_registry(context, scenes=True))
        gather = proofs.changed_proofs if which.changed else proofs.proofs_of
        print("Laying out the cards", file=sys.stderr, flush=True)
        found = gather(session, which.deck, grid.page if grid and not no_rules else None)
        for note in (*found.notes, *cut.notes_on(found.back.size)):
            print(f"Warning: {note}", file=sys.stderr)
        with Watcher(_LOG_SECONDS) as watcher:

            def on_card(done: int, total: int) -> None:
                watcher.status = lambda: (done / total, f"Drawing card {done + 1:,} of {total:,}")
                if not watcher.go_on():
                    raise KeyboardInterrupt

            press = Press(cut, save_ink, on_card)
            if grid:
                made = "on " + _counted(pdf.write(out, found, press, grid, backs=backs), "page")
            elif sheets:
                made = "on " + _counted(pictures.write_sheets(out, found, press), "sheet")
            else:
                made = "as " + _counted(pictures.write_cards(out, found, press, backs=backs), "picture")
        print(f"{_counted(len(found.copies), 'card')} {made}: {out}", file=printed)


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"

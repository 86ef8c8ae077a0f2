"""The flags of every command that starts a match, and the session that they describe."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from cardwright.cli.start import find_plugins
from cardwright.errors import BadCall, CardwrightError, as_id, suggest
from cardwright.loading.changes import clashes
from cardwright.loading.discovery import hangs
from cardwright.loading.registry import Registry
from cardwright.play import codes
from cardwright.play.daily import daily
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.play.setup import fill_seats
from cardwright.protocol.setup import MatchSetup, new_seed

GameId = Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game's id, from `cardwright list`.")]
Seed = Annotated[int | None, typer.Option(help="The same seed, options, mods and moves give the same match.")]
PresetName = Annotated[str | None, typer.Option("--preset", metavar="NAME", help="A named set of options.")]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="KEY=VALUE", help="An option; repeats. Wins over --preset."),
]
Seats = Annotated[str | None, typer.Option(metavar="A,B", help="human or a bot, for each seat or once for all.")]
Deck = Annotated[str | None, typer.Option(metavar="CARDS", help='Cards for the top of the first shuffle: "10C 8D".')]
Mods = Annotated[list[str] | None, typer.Option("--mod", metavar="ID", help="A mod to apply; repeats.")]
Load = Annotated[Path | None, typer.Option(metavar="FILE", help="Continue a saved match.")]
Deal = Annotated[str | None, typer.Option(metavar="CODE", help="A deal code; or daily; or winnable, in a solo game.")]
Dev = Annotated[bool, typer.Option("--dev", help="Reload files as they are saved, and add the inspector (F12).")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """For Typer, give a command the fields of each dataclass that it takes, as parameters of its own."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {name: part.annotation for name, part in own.items() if is_dataclass(part.annotation)}
    inner = {name: inspect.signature(group).parameters for name, group in groups.items()}

    def run(**given: Any) -> None:
        made = {name: group(**{key: given.pop(key) for key in inner[name]}) for name, group in groups.items()}
        command(**made, **given)

    parts = (part for name in own for part in inner.get(name, {name: own[name]}).values())
    signature = inspect.Signature([part.replace(kind=part.KEYWORD_ONLY) for part in parts])
    vars(run).update(__signature__=signature)
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {name: part.annotation for name, part in signature.parameters.items()}
    return run


@dataclass(frozen=True)
class MatchFlags:
    game: GameId = None
    seed: Seed = None
    preset: PresetName = None
    options: Options = None
    seats: Seats = None
    deck: Deck = None
    mods: Mods = None
    load: Load = None
    deal: Deal = None

    def deal_flags(self) -> list[str]:
        """Those of the flags given that shape a new match."""
        given = {"--seed": self.seed, "--preset": self.preset, "-o": self.options, "--deck": self.deck}
        given |= {"--mod": self.mods, "--deal": self.deal}
        return [flag for flag, value in given.items() if value not in (None, [])]

    def session(self, registry: Registry, opponent: str) -> Session:
        if self.load:
            return self._loaded(registry, self.load, self._seats())
        if self.game is None and as_id(self.deal or "daily") in ("daily", "winnable"):
            raise BadCall(f"Name a game, or give --load FILE. {suggest('', registry.games)}")
        setup, proof = self._dealt(registry)
        with hangs.watching():
            session = Session.start(registry, setup, opponent)
        session.proof = proof
        for sentence in clashes(registry, session.match.ruleset):
            print(f"Warning: {sentence}", file=sys.stderr)
        return session

    def setup(self) -> MatchSetup:
        seed = new_seed() if self.seed is None else self.seed
        deck = tuple((self.deck or "").replace(",", " ").split())
        mods = tuple(self.mods or ())
        return MatchSetup(self.game or "", seed, self.preset, self._options(), self._seats(), deck, mods)

    def _dealt(self, registry: Registry) -> tuple[MatchSetup, tuple[str, ...]]:
        """The set-up once --deal has had its say, and the moves that win it, if those were looked for."""
        if self.deal is None:
            return self.setup(), ()
        if as_id(self.deal) == "winnable":
            from cardwright.lab.winnable import find_winnable

            if proof := find_winnable(registry, self.setup()):
                return proof.setup, proof.moves
            raise CardwrightError("No winnable deal was found. These options may be too hard for the search.")
        if extra := [flag for flag in self.deal_flags() if flag != "--deal"]:
            raise BadCall(
                f"{extra[0]} can't go with this --deal, which has its own seed, options and mods. Leave it out."
            )
        if ":" not in self.deal and as_id(self.deal) != "daily":
            raise BadCall(f"--deal can't be '{self.deal}'. Give daily, winnable, or a deal code.")
        setup = codes.read_code(registry, self.deal) if ":" in self.deal else daily(self.game or "")
        if self.game and registry.game(self.game) != registry.game(setup.game):
            raise BadCall(f"That code is for {setup.game}, not {self.game}. Leave the game's name out.")
        return replace(setup, seats=self._seats()), ()

    def _seats(self) -> tuple[str, ...]:
        return tuple(self.seats.split(",")) if self.seats is not None else ()

    def _options(self) -> dict[str, str]:
        options = {}
        for pair in self.options or ():
            key, equals, value = pair.partition("=")
            if not equals or not key.strip():
                raise BadCall(f"-o can't be '{pair}'. Write it as KEY=VALUE; `cardwright info GAME` lists the keys.")
            options[as_id(key)] = value
        return options

    def _loaded(self, registry: Registry, path: Path, seats: tuple[str, ...]) -> Session:
        session = saves.load(registry, path)
        setup, ruleset = session.setup, session.match.ruleset
        if self.game is not None and registry.game(self.game).id != setup.game:
            raise BadCall(f"{path} is a save of {setup.game}, not of {self.game}. Leave the game's name out.")
        same_mods = self.mods and registry.ruleset(setup.game, self.mods).mods == setup.mods
        if extra := [flag for flag in self.deal_flags() if not (flag == "--mod" and same_mods)]:
            raise BadCall(f"{extra[0]} can't go with --load: a save has its own deal, options and mods. Leave it out.")
        if seats:
            filled = fill_seats(ruleset, setup.options, seats, registry.bots(ruleset), "")
            session.setup = replace(setup, seats=filled)
        return session


def load_registry(context: typer.Context, *, scenes: bool = False) -> Registry:
    given = context.params
    named = [given.get("game") or "", *(given.get("mods") or ()), *(given.get("with_mods") or ())]
    return find_plugins(mods=not context.find_root().params["no_mods"], scenes=scenes, named=list(map(as_id, named)))

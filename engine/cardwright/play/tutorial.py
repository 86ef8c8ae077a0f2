"""A tutorial: a staged match, and the steps that lead a newcomer through it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Annotated, Any

from msgspec import Meta

from cardwright.errors import BadCall, BadFile
from cardwright.loading.files.converting import convert
from cardwright.loading.files.reading import read_toml
from cardwright.loading.registry import Registry
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from cardwright.protocol.views import plain


@dataclass(frozen=True)
class Lesson:
    """One step. With nothing to `accept`, it waits for Next."""

    say: str
    point: tuple[str, ...] = ()  # zones, cards' names, and nodes as `%Name`
    accept: tuple[str, ...] = ()  # moves, in which * stands for anything
    moves: Annotated[int, Meta(ge=1, le=1000)] = 1

    def accepts(self, move: str) -> bool:
        return any(fnmatchcase(plain(move), plain(pattern)) for pattern in self.accept)


@dataclass(frozen=True)
class Tutorial:
    step: tuple[Lesson, ...]
    seed: int = 1
    deck: str = ""
    preset: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    seats: tuple[str, ...] = ()


def start_tutorial(registry: Registry, game: str, mods: Iterable[str] = ()) -> tuple[Tutorial, Session]:
    """That of the last plugin in play which has one. The match has no mods but that plugin."""
    own = [each for each in registry.applied(registry.ruleset(game, mods).plugins) if game in each.tutorials][-1]
    path = registry.resources.path(own.tutorials[game])
    tutorial: Tutorial = convert(read_toml(path), Tutorial, path)
    mod = () if own.plugin in registry.needed(game) else (own.plugin,)
    setup = MatchSetup(
        game, tutorial.seed, tutorial.preset, tutorial.options, tutorial.seats, (*tutorial.deck.split(),), mod
    )
    try:
        session = Session.start(registry, setup, opponent="greedy")
    except BadCall as error:
        raise BadFile(f"{path}: {error}") from None
    if len(session.people) != 1 or not tutorial.step:
        raise BadFile(f"{path} must seat one person, and have a [[step]].")
    return tutorial, session


def play_through(tutorial: Tutorial, session: Session, choice: int) -> Iterator[Lesson]:
    """Yields each step as it comes up, and then makes the first of its moves, or with a `choice` of -1 the last."""
    for number, lesson in enumerate(tutorial.step, 1):
        for made in range(lesson.moves):
            while session.bot_to_move:
                session.play(session.bot_move())
            if not made:
                yield lesson
            if not lesson.accept:
                break
            if not (moves := [text for text in session.match.legal() if lesson.accepts(text)]):
                legal = ", ".join([*session.match.legal()][:12]) or "none"
                raise BadFile(f"Step {number} of the tutorial accepts no legal move. Those are: {legal}.")
            session.play(moves[choice])

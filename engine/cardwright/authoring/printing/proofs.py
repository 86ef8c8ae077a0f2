"""All that there is to print of a game, as its own table would draw it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardwright.app.main import assemble
from cardwright.app.screens.match import MatchScreen
from cardwright.authoring.printing.rulebook import rules_pages
from cardwright.desktop.platform import Windowless
from cardwright.desktop.text import shaping
from cardwright.errors import BadCall, CardwrightError
from cardwright.play.collection import Collected, collection
from cardwright.play.hosting.host import Host
from cardwright.play.session import Session
from cardwright.scene import Rect, Vec
from cardwright.scene.drawing.canvas import Baked, Draw, Image, Text
from cardwright.scene.drawing.theme import WHITE
from cardwright.scene.geometry import IDENTITY
from cardwright.table.collected import face_of

_MOST_CARDS = 10_000
_MOST_NAMED = 6


class Proof(NamedTuple):
    name: str
    title: str
    face: Baked
    copies: int


@dataclass(frozen=True)
class Proofs:
    title: str
    cards: list[Proof]  # no two look alike and share a name
    back: Baked
    rules: list[list[Draw]]  # the lines of each page
    notes: list[str]  # on what won't come out as its author may expect

    @property
    def copies(self) -> list[Proof]:
        return [proof for proof in self.cards for _ in range(proof.copies)]


def proofs_of(session: Session, deck: str = "", rules_on: Vec | None = None) -> Proofs:
    """With the rules, if there is a size of paper to set them on."""
    game, collected = session.match.ruleset.game, collection(session.match, deck)
    shell = assemble(session.registry, Windowless())
    with closing(shell.tree) as tree:
        try:
            shell.open_match(Host(session))
            tree.settle()
            assert isinstance(tree.scene, MatchScreen)
            faces = [(each, face_of(tree.scene.table, each)) for each in collected]
            back = tree.resources.path(tree.scene.table.back)
            rules = rules_pages(tree, game, rules_on) if rules_on else []
        except (Exception, SystemExit) as error:
            raise shell.plugins.blame(error) from None
    if not (cards := _merged((each, face) for each, face in faces if face)):
        raise CardwrightError(f"{game.title} has no cards to print: it starts with none, and has no table 'cards'.")
    if (count := sum(proof.copies for proof in cards)) > _MOST_CARDS:
        raise CardwrightError(f"{game.title} has {count:,} cards, and one print takes {_MOST_CARDS:,}. Pick a --deck.")
    lines = (draw.picture for draws in (*rules, *(proof.face.draws for proof in cards)) for draw in draws)
    lacking = shaping.missing("".join(line.text for line in lines if isinstance(line, Text)))
    notes = {
        "Left out, since the game doesn't draw them as cards": [each.card.title for each, face in faces if not face],
        "Drawn from their rows alone, since set-up doesn't deal them, so check their faces": [
            each.card.title for each, face in faces if face and each.guessed
        ],
        "Printed as boxes, until the plugin's folder has a .ttf or .otf font with them": [
            f"{character} (U+{ord(character):04X})" for character in lacking
        ],
    }
    size = Counter(proof.face.size for proof in cards).most_common(1)[0][0]
    whole = Draw(Image(back, size), Rect(0, 0, *size), IDENTITY, WHITE, None)
    sentences = [f"{why}: {_some(names)}." for why, names in notes.items() if names]
    return Proofs(game.title, cards, Baked(size, (whole,)), rules, sentences)


def changed_proofs(session: Session, deck: str = "", rules_on: Vec | None = None) -> Proofs:
    """The cards to add to a print of the game without its mods: those that look different, and extra copies."""
    registry, setup = session.registry, session.setup
    known = registry.ruleset(setup.game).options
    options = {
        name: value
        for name, value in session.match.ruleset.changed_options(setup.options).items()
        if name in known and (not known[name].choices or setup.options[name] in known[name].choices)
    }
    plain = Session.start(registry, replace(setup, mods=(), preset=None, options=options, seats=()))
    had = {(proof.name, proof.face): proof.copies for proof in proofs_of(plain).cards}
    proofs = proofs_of(session, deck, rules_on)
    extra = (proof._replace(copies=proof.copies - had.get((proof.name, proof.face), 0)) for proof in proofs.cards)
    if not (cards := [proof for proof in extra if proof.copies > 0]):
        raise BadCall(f"No card looks different with {', '.join(setup.mods)}. Leave out --changed to print them all.")
    return replace(proofs, cards=cards)


def _merged(faces: Iterable[tuple[Collected, Baked]]) -> list[Proof]:
    """Cards may differ in what no face shows, such as their owner."""
    copies = Counter[tuple[str, str, Baked]]()
    for each, face in faces:
        copies[each.card.name, each.card.title, face] += each.copies
    return [Proof(*card, count) for card, count in copies.items()]


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)

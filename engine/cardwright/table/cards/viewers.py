"""The overlays that enlarge a card and browse a zone."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from cardwright.protocol.views import CardView
from cardwright.scene import Button, Node
from cardwright.scene.drawing.canvas import Baked
from cardwright.table.cards.card import Card

_ZOOM = "res://cardwright/scenes/card_zoom.toml"
FaceOf = Callable[[CardView], Baked | None]


def enlarge(table: Node, seen: CardView, face_of: FaceOf, keys: Mapping[str, str]) -> None:
    key = "\n\n".join(text for tag, text in keys.items() if tag in seen.components or tag == seen.name)
    overlay = table.tree.instantiate(_ZOOM, title=seen.title, name=seen.name, key=key)
    card = overlay.get("%Card", Card)
    card.face = face_of(seen)
    if card.face:
        card.size = (card.size[1] * card.face.size[0] / card.face.size[1], card.size[1])
    table.tree.push_overlay(overlay)


def browse(table: Node, title: str, cards: Sequence[CardView], face_of: FaceOf, keys: Mapping[str, str]) -> None:
    face_up = [seen for seen in reversed(cards) if seen.face_up]
    hidden = len(cards) - len(face_up)
    count = f"{len(cards)} card{'' if len(cards) == 1 else 's'}"
    note = f"{count}, {hidden} face down" if hidden else f"{count}, the top one first" if len(cards) > 1 else count
    overlay = table.tree.instantiate("res://cardwright/scenes/zone_browser.toml", title=title, note=note)
    shelf = overlay.get("%Cards")
    for seen in face_up:
        button = shelf.add_child(Button(style="bare"))
        button.add_child(Card(size=(132, 185), catches_pointer=False)).face = face_of(seen)
        button.pressed.connect(partial(enlarge, table, seen, face_of, keys))
    table.tree.push_overlay(overlay)

"""All that the default table shows besides cards: a plate for each seat, what was just done, and the game's numbers."""

from cardwright.errors import as_title
from cardwright.kit import Out, Round, ScoreSheet
from cardwright.kit.showing import progress, score_rows
from cardwright.protocol.views import View
from cardwright.scene import Label, Node
from cardwright.scene.bindings import as_text
from cardwright.scene.core.layout import wanted
from cardwright.table.base import table_of
from cardwright.table.spread.boxes import Box, down, holding
from cardwright.table.spread.scores import ScorePad
from cardwright.table.spread.seats import Medallion, SeatPlate, remarks

_REMARK_HEIGHT = 56
_LONGEST_REMARK = 44


class Company:
    """If `compact`, the middle of the table is needed for cards: numbers are small, and no seat has a speech bubble."""

    def __init__(self, spread: Node) -> None:
        self.compact = False
        self.narration = spread.add_child(_remark("Remark0", "narration"))
        self._spread, self._table = spread, table_of(spread)
        names = self._table.host.names
        self._plates = {
            seat: spread.add_child(SeatPlate(f"Seat{seat}", seat=seat, player=name, face=face))
            for seat, (name, face) in enumerate(zip(names, self._table.host.faces, strict=True), 1)
            if len(names) > 1
        }
        self._remarks = {seat: spread.add_child(_remark(f"Remark{seat}", "speech")) for seat in self._plates}
        self._medallions: dict[str, Medallion] = {}
        self._pad = spread.add_child(ScorePad("Scores", visible=False))

    def show(self, view: View) -> None:
        table, seats = self._table, range(1, len(view.players) + 1)
        table.shown_stats = tuple(dict.fromkeys((*table.shown_stats, *view.stats)))
        values = {**view.facts, **view.stats}
        stems = [name.removesuffix("_1") for name in values if name.endswith("_1")]
        stems = [stem for stem in stems if all(f"{stem}_{seat}" in values for seat in seats)]
        for seat, plate in self._plates.items():
            plate.lines = tuple(f"{as_title(stem)}: {_text(values[f'{stem}_{seat}']) or '–'}" for stem in stems)
            _show_standing(plate, view)
        plated = {f"{stem}_{seat}" for stem in stems for seat in self._plates}
        shared = {table.title(name): _text(value) for name, value in values.items() if name not in plated}
        self._show_medallions(progress(view), {caption: text for caption, text in shared.items() if text})
        sheet = view.table.find(ScoreSheet)
        self._pad.visible, self._pad.rows = sheet is not None, score_rows(sheet or ScoreSheet(), view)
        for plate in table.below(SeatPlate):
            self._hand_over(self._plates.get(plate.seat), plate, "player", "face", "tags", "lines", "standing", "side")
        for medallion in table.below(Medallion):
            self._hand_over(self._medallions.get(medallion.caption), medallion, "value", "small")

    def _hand_over(self, own: Node | None, declared: Node, *names: str) -> None:
        """A scene's node shows what ours would have. Ours is still measured, so that nothing else moves."""
        if declared.parent is not self._spread:
            declared.opacity = float(own is not None and (own.visible or isinstance(own, SeatPlate)))
            for name in names if own else ():
                setattr(declared, name, getattr(own, name))
            if own:
                own.visible, own.opacity = own.visible and not isinstance(own, SeatPlate), 0

    def _show_medallions(self, small: dict[str, str], large: dict[str, str]) -> None:
        for caption, medallion in self._medallions.items():
            medallion.visible = caption in small or caption in large
        for caption, text in (small | large).items():
            if caption not in self._medallions:
                self._medallions[caption] = self._spread.add_child(Medallion(caption=caption, value=text))
            elif (medallion := self._medallions[caption]).value != text:
                medallion.value = text
                medallion.tween().to("scale", (1.18, 1.18), 0.12).to("scale", (1, 1), 0.3)
            self._medallions[caption].small = self.compact or caption not in large

    def show_remarks(self) -> None:
        log, viewer = self._table.host.log(), self._table.view.seat
        said = remarks(log, viewer)
        if self.compact:  # a card played to a trick speaks for itself
            lines = [
                line for line in (log[-1] if log else ()) if not (line.startswith("Seat") and " plays the " in line)
            ]
            said = {0: " ".join(lines[:3]) if self._plates else ""}
        for seat, label in {0: self.narration, **self._remarks}.items():
            text = self._table.host.with_names(said.get(seat, ""))
            while seat and len(text) > _LONGEST_REMARK and ". " in text:
                text = text.partition(". ")[2]
            if text and text != label.text:
                label.scale = (0.6, 0.6)
                label.tween().to("scale", (1, 1), 0.2, "out_back")
            label.text, label.visible = text, bool(text)

    # As boxes

    def plates(self, viewer: int) -> dict[int, Box]:
        """Another seat's has room beneath for what it last did."""
        boxes = {seat: _natural(plate) for seat, plate in self._plates.items()}
        for seat in () if self.compact else boxes.keys() - {viewer}:
            said = _natural(self._remarks[seat], width := boxes[seat].width)
            room = Box(width, _REMARK_HEIGHT, tuple(said.at((width - said.width) / 2, 0)))
            boxes[seat] = down([boxes[seat], room], 6)
        return boxes

    def medallions(self, *, small: bool) -> list[Box]:
        return [_natural(each) for each in self._medallions.values() if each.visible and each.small == small]

    def score_pad(self) -> Box:
        return _natural(self._pad) if self._pad.visible else Box()


def _natural(node: Node, room: float = 520) -> Box:
    return holding(node, *wanted(node, room))


def _remark(name: str, style: str) -> Label:
    return Label(name, style=style, wrap=True, text_align="center", visible=False, z=45)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return as_text(value) if isinstance(value, str | int | float) else ""


def _show_standing(plate: SeatPlate, view: View) -> None:
    seat, now = plate.seat, view.table.find(Round)
    won = view.result is not None and seat in view.result.winners
    ours = any(seat in team and view.seat in team for team in view.teams)
    tags: dict[str, object] = {"Partner": ours and seat != view.seat, "Dealer": now and now.dealer == seat}
    tags["Out"] = view.players[seat - 1].find(Out) and not view.result
    plate.standing = "winner" if won else "to_move" if seat == view.to_move else ""
    plate.side = "" if not view.teams else "ours" if ours else "theirs"
    plate.tags = " · ".join(tag for tag, holds in tags.items() if holds)

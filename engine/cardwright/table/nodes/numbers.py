"""A control for a move that takes a number, such as a bid."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer
from cardwright.scene import Button, HBox, InputEvent, Slider, is_action
from cardwright.scene.events import TextTyped
from cardwright.table.base import table_of
from cardwright.table.nodes.controls import MoveButton

_FEWEST = 5  # plain moves that differ only in a number; fewer are a button each
_TYPING_SECONDS = 1.2


class NumberPicker(HBox):
    """Its button plays the move. The arrow keys, digits, the slider and the two small buttons change the number."""

    gap = 8

    def __init__(self, offers: Sequence[Offer], picked: int = 0) -> None:
        super().__init__("Picker")
        self._offers, self._picked = {_number(offer): offer for offer in offers}, picked
        choosing = offers[0].choosing
        listed = choosing is None or choosing.all_listed
        self.values: Sequence[int] = sorted(self._offers)
        if choosing and not listed:
            self.values = range(choosing.least, choosing.most + 1, choosing.step)
        self._typed = ("", 0.0)

    def prepare(self) -> None:
        less, more = (
            Button(name, text=sign, style="move", focusable=False) for name, sign in (("Less", "−"), ("More", "+"))
        )
        self._slider = Slider("Slider", maximum=len(self.values) - 1, step=1, size=(190, 0), focusable=False)
        self.button = _NumberButton("Confirm", style="primary", size=(150, 0))
        for node in (less, self._slider, more, self.button):
            self.add_child(node)
        less.pressed.connect(partial(self.step, -1))
        more.pressed.connect(partial(self.step, 1))
        self._slider.edited.connect(lambda index: self.choose(self.values[round(index)]))
        self.choose(self.values[0])

    def number_of(self, text: str) -> int | None:
        return next((number for number, offer in self._offers.items() if offer.text == text), None)

    def step(self, steps: int) -> None:
        self.choose(self.values[max(0, min(round(self._slider.value) + steps, len(self.values) - 1))])

    def type(self, digit: str) -> None:
        typed = (self._typed[0] if self.tree.time - self._typed[1] < _TYPING_SECONDS else "")[-15:] + digit
        self._typed = (typed, self.tree.time)
        if number := [number for number in (int(typed), int(digit)) if number in self.values]:
            self.choose(number[0])

    def choose(self, number: int) -> None:
        offer = self._offers.get(number) or self._unlisted(number)
        self._slider.value = self.values.index(number)
        self.button.offer, self.button.move = offer, offer.text
        self.button.text = table_of(self).label(offer, self._picked)
        self.button.size = (max(self.button.size[0], self.text_width(self.button.text, self.button.look()) + 60), 0)

    def _unlisted(self, number: int) -> Offer:
        model = next(iter(self._offers.values()))
        assert model.choosing
        picks = tuple(pick if pick in model.choosing.picks else pick._replace(value=number) for pick in model.picks)
        return replace(model, text=f"{model.choosing.stem} {number}", picks=picks)


class _NumberButton(MoveButton):
    def react(self, event: InputEvent) -> bool:
        picker = self.above(NumberPicker)
        if self.focused and (steps := is_action(event, "right") - is_action(event, "left")):
            picker.step(steps)
        elif isinstance(event, TextTyped) and event.text.isascii() and event.text.isdigit():
            picker.type(event.text)
        else:
            return super().react(event)
        return True


def by_control(offers: Sequence[Offer]) -> list[list[Offer]]:
    """The offers in order, with those together that one picker will serve."""
    groups: dict[object, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(_family(offer), []).append(offer)
    together = [(group, len(group) >= (2 if group[0].choosing else _FEWEST)) for group in groups.values()]
    return [part for group, many in together for part in ([group] if many else [[offer] for offer in group])]


def _family(offer: Offer) -> object:
    numbers = [pick for pick in offer.picks if pick.kind is Kind.NUMBER]
    if offer.choosing or offer.reason or len(numbers) != 1 or type(numbers[0].value) is not int:
        return offer.choosing or (offer.text, offer.reason)
    return offer.verb, offer.label, tuple(pick for pick in offer.picks if pick not in numbers)


def _number(offer: Offer) -> int:
    numbers = [pick for pick in offer.picks if pick.kind is Kind.NUMBER]
    for fixed in offer.choosing.picks if offer.choosing else ():
        if fixed in numbers:
            numbers.remove(fixed)
    return int(numbers[0].value)

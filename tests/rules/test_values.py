import copy
import dataclasses
import pickle
from collections import Counter
from typing import ClassVar

import pytest

from cardwright import BadCall, Card, Chance, Option, Preset, Refused, component, event
from cardwright.protocol.frozen import replaced
from cardwright.protocol.values import map_cards, shape_of
from support import EXAMPLE_DECK, Toy, start


def test_the_shuffle_is_pinned_so_that_seeds_deal_alike_everywhere():
    assert Chance("pinned").shuffled(range(10)) == [6, 1, 7, 0, 5, 2, 3, 4, 8, 9]


def test_the_shuffle_and_the_rolls_are_even():
    chance = Chance(1)
    for outcomes in (
        Counter(tuple(chance.shuffled("abc")) for _ in range(6000)),
        Counter(chance.between(1, 6) for _ in range(6000)),
    ):
        assert len(outcomes) == 6
        assert sum((count - 1000) ** 2 / 1000 for count in outcomes.values()) < 20.5  # chi-squared at 0.1%


def test_a_roll_in_one_stream_changes_no_other():
    one, other = Toy().start(seed=3), Toy().start(seed=3)
    other.chance("extra").between(1, 6)
    assert one.chance("shuffle").seed() == other.chance("shuffle").seed() != one.chance("shuffle").seed()


def test_components_are_frozen_and_slotted():
    @component
    class Health:
        points: int

    with pytest.raises(AttributeError):
        Health(1).points = 2
    assert not hasattr(Health(1), "__dict__")


@component
class Plain:
    """Its own words."""

    most: ClassVar[int] = 9
    card: Card
    count: int = 1

    @property
    def twice(self):
        return 2 * self.count


@component
class Extended(Plain):
    note: str = ""


@component
class Elaborate:
    card: Card
    count: int = dataclasses.field(default_factory=lambda: 1)

    def __post_init__(self):
        object.__setattr__(self, "count", abs(self.count))


@component
class ByKeyword:
    card: Card
    _: dataclasses.KW_ONLY
    count: int = 1


@pytest.mark.parametrize("kind", [Plain, Extended, Elaborate, ByKeyword])
def test_a_value_works_as_a_frozen_dataclass(kind):
    value = kind(4)
    assert [field.name for field in dataclasses.fields(value)][:2] == ["card", "count"]
    assert dataclasses.replace(value, count=3) == replaced(value, {"count": 3}) == kind(4, count=3) != value
    assert dataclasses.astuple(value)[:2] == (4, 1)
    assert repr(value).startswith(f"{kind.__name__}(card=4, count=1")
    assert hash(value) == hash(dataclasses.astuple(value))  # the same in every run, so that sets keep their order
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert map_cards(value, lambda card: -card) == kind(-4)
    shape_of(value).check(value)
    with pytest.raises(AttributeError):
        value.count = 2


def test_a_value_keeps_what_its_class_says():
    assert (Plain.__doc__, Plain.__module__, Plain.most, Extended(4, 3).twice) == ("Its own words.", __name__, 9, 6)
    assert Elaborate(4, -2).count == 2
    assert Plain(4, 1) != Elaborate(4, 1)
    match Plain(4):
        case Plain(card, count):
            found = card, count
    assert found == (4, 1)


def test_a_value_that_extends_another_is_told_to_use_plain_defaults():
    with pytest.raises(TypeError, match="Give plain defaults"):

        @component
        class More(Plain):
            extra: int = dataclasses.field(default=2)


@pytest.mark.parametrize("kind", [list[int], dict[str, int], set[int], tuple[list[int], ...], object, tuple])
def test_a_field_that_could_not_be_saved_or_undone_is_refused(kind):
    with pytest.raises(TypeError, match=r"Bag\.items"):
        shape_of(component(type("Bag", (), {"__annotations__": {"items": kind}}))).validate()


def test_a_log_line_must_use_real_fields():
    @event(log="{amont} lost")
    class Lost:
        amount: int

    with pytest.raises(TypeError, match="amont"):
        shape_of(Lost).validate()


def test_cards_are_found_however_deep():
    @dataclasses.dataclass(frozen=True)
    class Link:
        card: Card | None
        count: int

    @component
    class Chain:
        links: tuple[Link, ...]
        pair: tuple[int, Card]

    chain = Chain((Link(1, 1), Link(None, 2)), (3, 3))
    assert map_cards(chain, lambda card: -card) == Chain((Link(-1, 1), Link(None, 2)), (3, -3))


OPTIONS = (
    Option("size", 3, "", minimum=1, maximum=9),
    Option("open", False, ""),
    Option("mode", "long_run", "", choices=("long_run", "duel")),
    Option("span", (2, 4), "", maximum=5),
)


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("SIZE", " 9", 9),
        ("open", "Yes", True),
        ("mode", "Long-Run", "long_run"),
        ("span", "0-5", (0, 5)),
        ("span", 3, (3, 3)),
    ],
)
def test_options_are_read_as_typed(key, typed, value):
    assert Toy(options=OPTIONS).start(options={key: typed}).options[key.lower()] == value


@pytest.mark.parametrize(
    ("key", "typed", "message"),
    [
        *(("size", typed, "from 1 to 9") for typed in ("0", "10", "2.5", "1-2", "", True, "9" * 5000)),
        ("open", "maybe", "true or false"),
        ("mode", "run", "long_run or duel"),
        ("span", "4-2", "from 0 to 5"),
        ("sise", "1", "Did you mean 'size'"),
    ],
)
def test_a_bad_option_is_told_what_is_allowed(key, typed, message):
    with pytest.raises(BadCall, match=message):
        Toy(options=OPTIONS).start(options={key: typed})


def test_options_win_over_the_preset_which_wins_over_mods_defaults():
    toy = Toy(options=OPTIONS, presets=(Preset("big", "", {"size": 8, "open": True}),))
    toy.mod().option(Option("luck", 1, ""))
    toy.wirings[-1].defaults.update(size=5, mode="duel")
    assert toy.start().options["size"] == 5
    options = toy.start(preset="BIG", options={"open": "no", "mod.luck": "7"}).options
    assert options == {"size": 8, "open": False, "mode": "duel", "span": (2, 4), "mod.luck": 7}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("slya 10C", "Did you mean 'slay'"),
        ("fight 8D", "Did you mean 'equip 8D'"),
        ("fight", "You can play: avoid, fight 10C"),
        ("slay 10c", "You have no weapon"),
        ("", "holds no move"),
        ("x" * 100_000, "There is no move"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refused_move_has_a_reason(registry, text, reason):
    with pytest.raises(Refused, match=reason):
        start(registry, deck=EXAMPLE_DECK).play(text)


def test_a_refusal_does_not_tell_a_hidden_card_from_one_that_does_not_exist(registry):
    def reason(name):
        with pytest.raises(Refused) as refusal:
            start(registry, deck=EXAMPLE_DECK).play(f"drink {name}")
        return str(refusal.value).replace(name, "?")

    assert reason("5H") == reason("KH")


@pytest.mark.parametrize(("deck", "message"), [("10C 10c", "more often"), ("KH", "not in the dungeon")])
def test_a_bad_staged_deal(registry, deck, message):
    with pytest.raises(BadCall, match=f"--deck .*{message}"):
        start(registry, deck=deck)


@pytest.mark.parametrize("default", [0.5, None, (1, 2.5), (1, 2, 3), [1, 2]])
def test_an_option_of_no_known_type_is_refused(default):
    with pytest.raises(TypeError, match="rate can't default to"):
        Option("rate", default, "")

import esper
import pytest

from cardwright import Visibility, component, derived, move
from cardwright.errors import PluginFault
from cardwright.rules.views.preview import preview
from support import Toy


@component
class Health:
    points: int


@component
class Shield:
    pass


@move
class Go:
    pass


@move
class Block:
    pass


class Stray:
    pass


@derived
def shields(match) -> int:
    return 0


def game(action):
    """Two cards in sight, and one face down. `Block` is offered while anything has a shield."""
    toy = Toy(Health, Shield, Go, Block)

    @toy.setup
    def lay_out(match, _):
        match.add_zone("field")
        match.add_zone("deck", Visibility.NOBODY)
        for zone, name, points in (("field", "wolf", 3), ("field", "bear", 9), ("deck", "imp", 1)):
            match.add_card(zone, name, Health(points))

    toy.rules.offer(lambda *_: [Go(), *[Block()] * bool(esper.get_component(Shield))], name="offer")
    toy.rules.on(Go, lambda match, _: (action(match, *match.cards("field")), None)[1], name="act")
    toy.rules.modify(shields, lambda match, count: count + len(esper.get_component(Shield)), name="count")
    toy.rules.score(lambda *_: [("Shields", len(esper.get_component(Shield)))], name="score")
    toy.rules.evaluate(lambda *_: -len(esper.get_component(Shield)), name="evaluate")
    return toy.start()


SAME = {
    "add": (lambda m, a, b: esper.add_component(a, Shield()), lambda m, a, b: m.set(a, Shield())),
    "replace": (lambda m, a, b: esper.add_component(a, Health(1), Health), lambda m, a, b: m.set(a, Health(1))),
    "create": (lambda m, a, b: esper.create_entity(Shield()), lambda m, a, b: m.spawn(Shield())),
    "remove": (lambda m, a, b: esper.remove_component(a, Health), lambda m, a, b: m.unset(a, Health)),
    "try to remove": (
        lambda m, a, b: (esper.try_remove_component(a, Health), esper.try_remove_component(a, Health)),
        lambda m, a, b: m.unset(a, Health),
    ),
    "delete": (lambda m, a, b: (esper.delete_entity(a), esper.delete_entity(a)), lambda m, a, b: m.destroy(a)),
    "delete now": (lambda m, a, b: esper.delete_entity(b, immediate=True), lambda m, a, b: m.destroy(b)),
    "delete in a loop": (
        lambda m, a, b: [esper.delete_entity(b) for e in esper.get_entities() if esper.has_component(e, Health)],
        lambda m, a, b: m.destroy(b),
    ),
    "tidy": (lambda m, a, b: (esper.clear_dead_entities(), esper.clear_cache()), lambda m, a, b: None),
}


@pytest.mark.parametrize(("through_esper", "direct"), SAME.values(), ids=SAME)
def test_a_change_through_esper_is_the_matchs_own(through_esper, direct):
    match, expected = game(through_esper), game(direct)
    match.play("go")
    expected.play("go")
    assert (match.snapshot(), match.legal()) == (expected.snapshot(), expected.legal())


@pytest.mark.parametrize("change", [pair[0] for pair in SAME.values()], ids=SAME)
def test_a_fault_takes_it_back_and_no_other_match_feels_it(change):
    match, found = game(lambda *given: (change(*given), 1 / 0)), []
    before = match.snapshot()
    with pytest.raises(PluginFault, match="ZeroDivisionError"):
        match.play("go")
    game(lambda _, *cards: found.extend(map(esper.entity_exists, cards))).play("go")
    assert (match.snapshot(), found) == (before, [True, True])


def test_reads_see_the_match_oldest_first():
    def read(match, wolf, bear):
        made = esper.create_entity(Health(5), Shield())
        esper.add_component(wolf, Shield())
        assert [health.points for _, health in esper.get_component(Health)] == [3, 9, 1, 5]
        assert esper.get_components(Health, Shield) == [(wolf, (Health(3), Shield())), (made, (Health(5), Shield()))]
        assert esper.components_for_entity(made) == (Health(5), Shield())
        assert esper.component_for_entity(bear, Health) == esper.try_component(bear, Health) == Health(9)
        assert esper.try_components(bear, Health, Shield) is esper.try_component(999, Health) is None
        assert esper.has_components(wolf, Health, Shield) and not esper.has_component(bear, Shield)
        assert esper.remove_component(made, Health) == Health(5)
        esper.delete_entity(made)
        assert not esper.entity_exists(made)
        match.finish([1])

    (match := game(read)).play("go")
    assert match.result.scores == (1,)


def test_systems_that_a_bot_calls_on_its_copy_see_that_copy():
    match = game(lambda _, wolf, bear: esper.add_component(wolf, Shield()))
    copy = match.copy()
    copy.advance(Go())
    with match.guarded():
        assert (copy.moves(), copy.score(1), copy.evaluate(1), shields(copy)) == ((Go(), Block()), 1, -1, 1)
        assert (match.moves(), shields(match)) == ((Go(),), 0)


def test_a_preview_stops_at_a_hidden_card_read_through_esper():
    assert preview(game(lambda match, wolf, _: esper.try_component(wolf, Health)), "go").complete
    assert not preview(game(lambda match, *_: esper.try_component(match.top("deck"), Health)), "go").complete
    assert not preview(game(lambda *_: esper.get_component(Health)), "go").complete


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda m, a, b: esper.add_component(a, Stray()), "is not a @component"),
        (lambda m, a, b: esper.add_component(a, Health("3")), "doesn't fit its declared types"),
        (lambda m, a, b: esper.add_component(a, Shield(), Health), "leave out type_alias=Health"),
        (lambda m, a, b: esper.add_component(999, Shield()), "no entity 999"),
        (lambda m, a, b: esper.remove_component(a, Shield), "has no Shield"),
        (lambda m, a, b: esper.create_entity(*esper.components_for_entity(a)), "such as add_card"),
        (lambda m, a, b: esper.delete_entity(m.table), "last the whole match"),
        (lambda m, a, b: esper.clear_database(), "last the whole match"),
        (lambda m, a, b: esper.add_processor(esper.Processor()), "rules.on"),
        (lambda m, a, b: esper.process(), "rules.on"),
        (lambda m, a, b: esper.set_handler("hit", print), "match.emit"),
        (lambda m, a, b: esper.dispatch_event("hit"), "match.emit"),
    ],
)
def test_what_cannot_work_is_refused_and_changes_nothing(call, reason):
    match, made = game(call), []
    before = match.snapshot()
    with pytest.raises(PluginFault, match=reason):
        match.play("go")
    assert match.snapshot() == before
    (other := game(lambda *_: made.append(esper.create_entity(Shield())))).play("go")
    assert other.having(Shield) == [(made[0], Shield())]

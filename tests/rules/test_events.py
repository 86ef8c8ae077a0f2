import sys
import threading

import esper
import pytest

from cardwright import (
    CANCEL,
    BadCall,
    BadFile,
    Finished,
    Moved,
    PluginFault,
    Refused,
    component,
    derived,
    event,
    move,
)
from cardwright.rules import codec
from cardwright.rules.views.viewer import view_of
from support import Toy


@component
class Trace:
    words: tuple[str, ...] = ()


@event
class Rang:
    bell: str


@event
class Which:
    pass


@move
class Go:
    pass


@move
class Answer:
    word: str


def note(match, word):
    match.set(match.table, Trace((*trace(match), word)))


def trace(match):
    return (match.find(match.table, Trace) or Trace()).words


def hear(match, rang):
    note(match, rang.bell)


def noting(word):
    return lambda match, _: note(match, word)


@pytest.fixture
def toy():
    toy = Toy(Trace, Rang, Which, Go, Answer, seats=2)
    toy.rules.offer(lambda *_: [Go()], name="go")
    toy.rules.answer(Which, lambda *_: [Answer("x"), Answer("y")], name="answers")
    toy.rules.on(Answer, lambda match, answer: note(match, f"{match.mover}{answer.word}"), name="answer")
    toy.rules.on(Rang, hear)
    return toy


def after(toy, *moves):
    match = toy.start()
    for text in moves:
        match.play(text)
    return match


def test_events_resolve_depth_first_once_their_emitter_returns(toy):
    @toy.rules.on(Go)
    def first(match, _):
        match.defer(Rang("deferred"))
        match.emit(Rang("a"))
        match.emit(Rang("b"))
        note(match, "first")

    toy.rules.on(Go, noting("second"), name="second")
    toy.rules.on(Rang, lambda match, rang: rang.bell == "a" and match.emit(Rang("a1")), name="echo")
    assert trace(after(toy, "go")) == ("first", "a", "a1", "b", "second", "deferred")


def test_what_remains_can_be_dropped(toy):
    toy.rules.on(Go, lambda match, _: [match.emit(Rang(bell)) for bell in "abc"], name="ring")
    toy.rules.on(Go, noting("never"), name="late")
    toy.rules.on(Rang, lambda match, rang: rang.bell == "b" and match.drop_events(), name="stop")
    toy.rules.on(Rang, noting("."), name="dot")
    assert trace(after(toy, "go")) == ("a", ".", "b")


def test_an_event_knows_its_causes(toy):
    toy.rules.on(Go, lambda match, _: match.emit(Rang("a")), name="ring")
    toy.rules.on(Rang, lambda match, rang: rang.bell == "a" and match.emit(Rang("b")), name="echo")
    toy.rules.on(Rang, lambda match, _: note(match, f"{match.cause(Rang)} {match.cause(Go)}"), name="blame")
    assert trace(after(toy, "go"))[2:] == ("Rang(bell='a') Go()", "None Go()")


def test_a_mod_orders_replaces_and_removes_systems(toy):
    for word in ("a", "b", "c"):
        toy.rules.on(Go, noting(word), name=word)
    plain = toy.build()
    one, two = toy.mod("one"), toy.mod("two")
    one.on(Go, noting("1"), name="after_a", after="toy.a")
    one.remove("toy.b")
    two.on(Go, noting("2"), name="after_a", after="toy.a")
    two.on(Go, noting("0"), name="lead", before="toy.a")
    two.on(Go, noting("3"), name="after_b", after="toy.b")
    two.replace("toy.c", noting("C"))
    assert trace(after(toy, "go")) == ("0", "a", "1", "2", "3", "C")
    assert toy.build().systems("on", Go)[-1].plugin == "two"
    assert [system.name for system in plain.systems("on", Go)] == ["toy.a", "toy.b", "toy.c"]


@pytest.mark.parametrize("edit", [lambda mod: mod.remove("toy.haer"), lambda mod: mod.on(Rang, note, after="toy.haer")])
def test_an_unknown_system_is_named_with_a_suggestion(toy, edit):
    edit(toy.mod())
    with pytest.raises(BadFile, match=r"plugin mod .*Did you mean 'toy.hear'"):
        toy.build()


def test_a_mod_alters_and_cancels_events(toy):
    toy.rules.on(Go, lambda match, _: [match.emit(Rang(bell)) for bell in "abc"], name="ring")
    toy.mod().alter(Rang, lambda _, rang: {"a": Rang("A"), "b": CANCEL}.get(rang.bell), name="meddle")
    assert trace(after(toy, "go")) == ("A", "c")


def test_a_mod_adds_and_vetoes_offers(toy):
    mod = toy.mod()
    mod.offer(lambda *_: [Answer("z")], name="more")
    mod.veto(Go, lambda *_: "Not today.", name="no")
    match = toy.start()
    assert list(match.legal()) == ["answer z"]
    with pytest.raises(Refused, match=r"^Not today\.$"):
        match.play("  GO ")


def test_derived_values_are_modified_in_order(toy):
    @derived
    def power(match, base):
        return base

    assert power(toy.start(), 3) == 3
    toy.mod("one").modify(power, lambda match, value, base: value + 2, name="plus")
    toy.mod("two").modify(power, lambda match, value, base: value * 10, name="times", before="one.plus")
    assert power(toy.start(), 3) == 32


def test_a_choice_pauses_the_queue_as_plain_data(toy):
    @toy.rules.on(Go)
    def ask(match, _):
        match.emit(Rang("before"))
        match.ask(2, Which(), "Which?")
        match.emit(Rang("after"))

    toy.rules.on(Go, noting("rest"), name="rest")
    toy.rules.on(Answer, lambda match, _: note(match, str(match.cause(Which))), name="question")
    paused = after(toy, "go")
    assert (paused.to_move, paused.turn, list(paused.legal())) == (2, 1, ["answer x", "answer y"])
    saved = codec.encode(paused.ruleset, paused.snapshot())

    toy.mod().on(Go, noting("added since"), name="early", before="toy.ask")
    loaded = toy.start()
    loaded.restore(codec.decode(loaded.ruleset, saved, 2))
    for match in (paused.copy(), loaded, paused):
        match.play("answer y")
        assert (trace(match), match.to_move) == (("before", "2y", "Which()", "after", "rest"), 1)


def test_a_question_with_no_answer_is_skipped(toy):
    toy.rules.on(Go, lambda match, _: [match.ask(1, Rang("?"), ""), match.emit(Rang("on"))], name="ask")
    assert trace(after(toy, "go")) == ("on",)


def test_sealed_answers_take_effect_together(toy):
    toy.rules.on(Go, lambda match, _: match.ask_all(Which(), "Which?"), name="ask")
    match = after(toy, "go", "answer y")
    assert (trace(match), match.to_move) == ((), 2)
    match.play("answer x")
    assert trace(match) == ("1y", "2x")


def test_finishing_drops_the_rest_and_several_can_win(toy):
    toy.rules.on(Go, lambda match, _: [match.emit(Rang("never")), match.finish([2, 1])], name="end")
    toy.rules.on(Finished, noting("finished"), name="bow")
    match = after(toy, "go")
    assert (match.result.winners, match.result.scores, trace(match)) == ((1, 2), (1, 1), ("finished",))
    assert (match.to_move, match.legal()) == (None, {})


def test_card_movement_can_be_listened_to(toy):
    toy.rules.on(Go, lambda m, _: [m.add_zone("a"), m.add_zone("b"), m.move(m.add_card("a", "X"), "b")], name="move")
    toy.mod().on(Moved, lambda match, moved: note(match, f"{match.name(moved.card)}{moved.target}"), name="see")
    assert trace(after(toy, "go")) == ("Xb",)


@pytest.mark.parametrize("failure", [lambda: 1 / 0, sys.exit])
def test_a_failing_system_rolls_the_move_back_and_is_named(toy, failure):
    @toy.mod("curse").on(Go)
    def bite(match, _):
        note(match, "half done")
        match.spawn(Trace())
        match.chance("dice").between(1, 6)
        failure()

    match = toy.start()
    before = match.snapshot()
    with pytest.raises(
        PluginFault, match=r"system curse.bite of the plugin curse failed at .*test_events.py, line \d+"
    ) as info:
        match.play("go")
    assert match.snapshot() == before
    assert "cardwright" not in info.value.frames.replace(__file__, "")


def test_an_endless_loop_rolls_back_and_is_named(toy):
    toy.rules.on(Go, lambda match, _: match.emit(Rang("a")), name="ring")
    toy.rules.remove("toy.hear")
    toy.mod("echo").on(Rang, lambda match, rang: match.emit(rang), name="again")
    match = toy.start()
    before = match.snapshot()
    with pytest.raises(PluginFault, match=r"echo.again of the plugin echo at .*, line \d+, keeps events going"):
        match.play("go")
    assert match.snapshot() == before


def test_an_unregistered_value_is_caught_before_it_can_spoil_a_save(toy):
    @component
    class Stray:
        pass

    toy.rules.on(Go, lambda match, _: match.set(match.table, Stray()), name="stray")
    with pytest.raises(PluginFault, match="Stray is not registered"):
        after(toy, "go")


def test_espers_current_world_is_left_as_found_and_no_world_is_left_behind(toy):
    seen = []
    toy.rules.on(Go, noting("x"), name="x")
    toy.rules.on(Go, lambda *_: seen.extend(trace for _, trace in esper.get_component(Trace)), name="query")
    current, worlds = esper.current_world, esper.list_worlds()
    with after(toy, "go") as match:
        assert (esper.current_world, seen) == (current, [Trace(("x",))])
    assert (esper.list_worlds(), match.world.rows) == (worlds, {})


def test_matches_on_threads_do_not_corrupt_each_other(toy):
    toy.rules.on(Go, lambda match, _: note(match, str(id(match))), name="sign")
    matches = [toy.start() for _ in range(4)]
    threads = [threading.Thread(target=lambda m=match: [m.play("go") for _ in range(300)]) for match in matches]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert [trace(match) for match in matches] == [(str(id(match)),) * 300 for match in matches]


def test_what_an_alterer_emits_resolves_before_the_event_even_across_a_saved_pause(toy):
    toy.rules.on(Go, lambda match, _: match.emit(Rang("hit")), name="ring")
    toy.rules.alter(Rang, lambda match, rang: [match.ask(2, Which(), ""), Rang(rang.bell + "!")][1], name="parry")
    toy.rules.alter(Rang, lambda _, rang: Rang(rang.bell + "?"), name="doubt")
    match = after(toy, "go")
    match.restore(codec.decode(match.ruleset, codec.encode(match.ruleset, match.snapshot()), 2))
    match.play("answer x")
    assert trace(match) == ("2x", "hit!?")


def test_nothing_emitted_after_the_finish_resolves(toy):
    toy.rules.on(Go, lambda match, _: [match.finish(), match.emit(Rang("a")), match.defer(Rang("b"))], name="end")
    assert trace(after(toy, "go")) == ()


@pytest.mark.parametrize(
    ("wire", "message"),
    [
        (lambda rules: rules.on(Go, noting(1.5), name="odd"), r"toy.odd .*Trace\(words=\(1.5,\)\) doesn't fit"),
        (lambda rules: rules.alter(Go, lambda *_: Which(), name="odd"), "toy.odd .* return CANCEL"),
        (lambda rules: rules.on(Go, lambda match, _: match.parse("x"), name="odd"), "toy.odd .* no move 'x'"),
        (lambda rules: rules.stat("odd", lambda match: None), "toy.odd .* not a number"),
        (lambda rules: rules.fact("odd", lambda *_: object()), "toy.odd .* not plain data"),
    ],
)
def test_a_wrong_value_is_blamed_on_its_system_at_once(toy, wire, message):
    wire(toy.rules)
    with pytest.raises(PluginFault, match=message):
        view_of(after(toy, "go"), 1)


def test_a_staged_deal_that_nothing_takes_is_refused(toy):
    with pytest.raises(BadCall, match="shuffles nothing"):
        toy.start(deck=["AS"])


def test_moves_are_spelt_once_a_position_and_anew_after_any_change():
    spelt = []

    @move
    class Count:
        def words(self, match):
            spelt.append(len(trace(match)))
            return [len(trace(match))]

    toy = Toy(Trace, Count)
    toy.rules.offer(lambda *_: [Count()], name="offer")
    toy.rules.on(Count, lambda match, _: note(match, "counted"), name="count")
    match = toy.start()
    opening = match.snapshot()
    match.legal().clear()
    match.play(match.parse(*match.spellings())[0])
    assert (list(match.legal()), spelt) == (["count 1"], [0, 1])
    match.restore(opening)
    assert list(match.legal()) == ["count 0"]


@derived
def weight(match) -> int:
    return 3


@derived
def reach(match) -> float | None:
    return 1.5


@derived
def undeclared(match):
    return 3


def modified(toy, value, result):
    toy.mod().modify(value, lambda match, before: result, name="meddle")
    return value(toy.start())


@pytest.mark.parametrize(("value", "result"), [(weight, None), (weight, 1.5), (reach, "far"), (undeclared, None)])
def test_a_modifier_that_returns_the_wrong_type_is_named(toy, value, result):
    with pytest.raises(PluginFault, match=rf"mod\.meddle .*test_events\.py, line \d+, returned {result!r} for"):
        modified(toy, value, result)


@pytest.mark.parametrize(("value", "result"), [(weight, 0), (reach, None), (reach, 2), (undeclared, 1.5)])
def test_a_modifier_may_return_whatever_the_value_allows(toy, value, result):
    assert modified(toy, value, result) == result


def test_a_system_that_would_never_run_is_refused(toy):
    def yielding(match, _):
        yield Rang("bell")

    async def waiting(match, _):
        pass

    for add in (toy.rules.on, toy.rules.alter, toy.rules.veto):
        for system in (yielding, waiting):
            with pytest.raises(TypeError, match="would never run"):
                add(Go, system)
    toy.mod().replace("toy.hear", yielding)
    with pytest.raises(BadFile, match=r"can't replace 'toy\.hear': yielding yields"):
        toy.build()


@pytest.mark.parametrize("returned", [CANCEL, Rang("bell")])
def test_an_event_that_is_returned_instead_of_emitted_is_a_fault(toy, returned):
    toy.rules.on(Go, lambda match, _: returned, name="slip")
    with pytest.raises(PluginFault, match=r"toy\.slip .* would be ignored"):
        after(toy, "go")
    with pytest.raises(PluginFault, match="would be ignored"), (match := toy.start()).guarded():
        match.advance(Go())


def test_a_veto_must_give_a_reason(toy):
    toy.rules.veto(Go, lambda match, _: True, name="curt")
    with pytest.raises(PluginFault, match=r"toy\.curt .* Return the reason"):
        toy.start()

"""The effect kit, on the game in docs/effects.md."""

import re
from itertools import count

import pytest

from cardwright import Match, PluginFault, Refused
from cardwright.kit import effects
from cardwright.kit.effects import (
    Combatant,
    Condition,
    Deck,
    Effect,
    Health,
    Origin,
    Trigger,
    health,
    resource,
    statuses,
)
from cardwright.loading.discovery.sources import Source
from cardwright.loading.registry import Registry
from cardwright.rules.views.steps import Recorder
from cardwright.testing import check_conformance
from support import ROOT, registry_with, write_files

PAGE = (ROOT / "docs" / "effects.md").read_text()
GAME = dict(re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL)) | {"plugin.toml": 'id = "skirmish"'}
DRAIN = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[-1]

STATUSES = """
dodge = { title = "Dodge", guard = "cancel" }
thick = { title = "Thick Hide", guard = "reduce" }
mist = { title = "Mist", guard = "halve", stacks = false }
tonic = { title = "Tonic", guard = "absorb", against = "poison" }
pure = { title = "Pure", prevents = ["poison"], until = "turn_end" }
thorns.title = "Thorns"
thorns.triggers = [{ on = "damaged", effects = [{ behaviour = "damage", target = "enemy", per_stack = true }] }]
"""
CODE = """
from cardwright import hookimpl
from cardwright.kit.effects import *

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("skirmish")
    rules.content("cards", "cards.toml")
    rules.content("statuses", "statuses.toml")
    rules.replace("skirmish.start_turn", lambda match, _: None)
"""


@pytest.fixture
def modded(tmp_path):
    """A registry whose mod adds a free card `x` with these effects, and keeps the monsters from biting."""
    serials = count()

    def build(card, code="", statuses=STATUSES):
        folder = tmp_path / str(next(serials))
        files = {
            "plugin.toml": 'id = "extra"',
            "cards.toml": f'[x]\ntitle = "X"\ncost = 0\neffects = [{card}]',
            "statuses.toml": statuses,
            "__init__.py": CODE + "".join(f"    {line}\n" for line in code.splitlines()),
        }
        return Registry([Source(write_files(folder / "game", GAME)), Source(write_files(folder / "extra", files))])

    return build


class Fight:
    def __init__(self, registry, seed=0):
        self.match = Match.start(registry.ruleset("skirmish", ["extra"]), seed=seed)
        self.hero, (self.wolf, self.boar) = self.match.top("hero"), self.match.cards("monsters")

    def play(self, name="x", target=""):
        self.match.add_card("hand", name, title=self.match.content("cards")[name].title)
        return self.do(f"play {name} {target}")

    def do(self, text):
        recorder = Recorder(self.match, [1])
        self.match.play(text, recorder)
        self.log, self.events = recorder.lines[1], [step.event for step in recorder.steps[1] if step.event]
        return self

    def give(self, who, **held):
        self.match.set(who, effects.Statuses(tuple(held.items())))

    @property
    def healths(self):
        return tuple(health(self.match, who) for who in (self.hero, self.wolf, self.boar))

    @property
    def text(self):
        return effects.effects_text(self.match, self.match.content("cards")["x"].effects, Origin(self.hero))


@pytest.fixture
def fight(modded):
    return lambda card="", code="": Fight(modded(card, code))


def test_the_pages_game_conforms_and_reads_as_the_page_says(tmp_path):
    registry = registry_with(write_files(tmp_path / "game", GAME))
    assert check_conformance("skirmish", seeds=[0], registry=registry) >= 6
    match = Match.start(registry.ruleset("skirmish"))
    texts = {effects.card_text(match, card, match.top("hero")) for card in match.cards("draw") + match.cards("hand")}
    assert texts == {"Deal 6 damage.", "Apply 2 Poison to each enemy. Gain 3 Block, or 5 below 10 HP."}
    assert all(f'"{text}"' in PAGE for text in texts)


def test_the_page_names_every_word_and_export(fight):
    ruleset = fight().match.ruleset
    vocabularies = (effects.BEHAVIOURS, effects.TARGETS, effects.CONDITIONS, effects.GUARDS, effects.MOMENTS)
    assert [word for kind in vocabularies for word in ruleset.words(kind) if f"`{word}`" not in PAGE] == []
    assert [name for name in effects.__all__ if not re.search(rf"\b{name}\b", PAGE)] == []
    assert ruleset.tags[Health] == "cardwright.Health"


@pytest.mark.parametrize(
    ("target", "typed", "healths", "text"),
    [
        ("self", "", (16, 20, 20), "Take 4 damage."),
        ("enemy", "2", (20, 20, 16), "Deal 4 damage."),
        ("all_enemies", "", (20, 16, 16), "Deal 4 damage to each enemy."),
    ],
)
def test_targets(fight, target, typed, healths, text):
    now = fight(f'{{ behaviour = "damage", target = "{target}", amount = 4 }}').play("x", typed)
    assert (now.healths, now.text) == (healths, text)


def test_a_random_enemy_and_a_rolled_amount_follow_the_seed(modded):
    registry = modded('{ behaviour = "damage", target = "random_enemy", amount = 2, up_to = 3 }')
    outcomes = [Fight(registry, seed).play().healths[1:] for seed in range(24)]
    assert set(outcomes) == {(18, 20), (17, 20), (20, 18), (20, 17)}
    assert outcomes[:6] == [Fight(registry, seed).play().healths[1:] for seed in range(6)]
    assert Fight(registry).text == "Deal 2–3 damage to a random enemy."


def test_healing_and_resources_stop_at_their_limits_and_events_tell_the_true_amount(fight):
    now = fight('{ behaviour = "heal", amount = 5 }, { behaviour = "gain", resource = "mana", amount = 2 }')
    now.match.set(now.hero, Health(13, 20))
    now.play().play()
    assert (now.healths[0], resource(now.match, now.hero, "mana")) == (20, 3)
    assert now.log == ["Knight plays X.", "Knight regains 2 HP.", "Knight gains 1 Mana."]
    assert now.play().log == ["Knight plays X."]


def test_a_card_is_paid_for_or_refused(fight):
    now = fight()
    effects.set_resource(now.match, now.hero, "mana", 3)
    now.play("venom")
    assert (resource(now.match, now.hero, "mana"), statuses(now.match, now.hero)) == (1, {"block": 3})
    with pytest.raises(Refused, match=r"Venom costs 2 Mana, and you have 1\."):
        now.play("venom")


def test_drawing_reshuffles_and_stops_at_the_hands_limit(fight):
    now = fight('{ behaviour = "draw", amount = 4 }')
    now.match.update(now.hero, Deck, hand_limit=3)
    now.match.deal("draw", "discard", 8)
    now.play()
    assert [len(now.match.cards(zone)) for zone in ("hand", "draw", "discard")] == [3, 7, 0]
    assert [type(event).__name__ for event in now.events].count("Reshuffled") == 1


def test_discards_are_asked_one_at_a_time_and_later_effects_wait(fight):
    now = fight('{ behaviour = "discard", amount = 3 }, { behaviour = "block", amount = 2 }')
    for name in ("strike", "venom"):
        now.match.add_card("hand", name)
    assert list(now.play().match.legal()) == ["discard strike", "discard venom"]
    assert (list(now.do("discard venom").match.legal()), statuses(now.match, now.hero)) == (["discard strike"], {})
    assert statuses(now.do("discard strike").match, now.hero) == {"block": 2}


def test_a_monster_has_no_cards_to_draw_or_discard(fight):
    now = fight('{ behaviour = "draw", target = "enemy" }, { behaviour = "discard", target = "enemy" }').play("x", 1)
    assert (now.match.cards("hand"), list(now.match.legal())) == ((), ["end"])


def test_effects_on_a_dead_target_are_skipped_and_the_rest_go_on(fight):
    now = fight(
        '{ behaviour = "damage", target = "enemy", amount = 20 }, { behaviour = "damage", target = "enemy" }, '
        '{ behaviour = "block" }'
    ).play("x", 1)
    assert (now.healths, statuses(now.match, now.hero)) == ((20, 0, 20), {"block": 1})
    now.match.add_card("hand", "x")
    assert list(now.match.legal()) == ["play x 2", "end"]


def test_removing_and_clearing_a_status(fight):
    now = fight(
        '{ behaviour = "remove", status = "block", amount = 2 }, '
        '{ behaviour = "clear", target = "all_enemies", status = "block" }'
    )
    for who in (now.hero, now.wolf):
        now.give(who, block=5)
    now.play()
    assert (statuses(now.match, now.hero), statuses(now.match, now.wolf)) == ({"block": 3}, {})
    assert now.text == "Lose 2 Block. Remove each enemy's Block."


@pytest.mark.parametrize(
    ("when", "healths", "words"),
    [
        ('test = "health_at_least", amount = 20', (19, 9), "At 20 HP or more"),
        ('test = "health_at_least", of = "target", amount = 11', (19, 10), "If the target has 11 HP or more"),
        ('test = "health_below", amount = 20', (20, 10), "Below 20 HP"),
        ('test = "health_below", of = "enemy", amount = 11', (19, 9), "If a foe is below 11 HP"),
        ('test = "has", of = "target", status = "pure", amount = 2', (19, 10), "If the target has 2+ Pure"),
        ('test = "has", of = "target", status = "pure", amount = 3', (20, 10), "If the target has 3+ Pure"),
        ('test = "lacks", of = "target", status = "pure"', (20, 9), "If the target has no Pure"),
        ('test = "resource_at_least", resource = "mana"', (20, 10), "With 1 Mana or more"),
        ('test = "resource_below", resource = "mana"', (19, 9), "With under 1 Mana"),
    ],
)
def test_conditions(fight, when, healths, words):
    now = fight(f'{{ behaviour = "damage", target = "all_enemies", when = {{ {when} }} }}')
    now.give(now.wolf, pure=2)
    now.match.set(now.boar, Health(10, 20))
    assert (now.play().healths[1:], now.text) == (healths, f"{words}, deal 1 damage to each enemy.")


def test_guards_meet_a_hit_by_rank_and_a_direct_hit_passes_them(fight):
    now = fight(
        '{ behaviour = "damage", target = "enemy", amount = 15 }, { behaviour = "lose_health", target = "enemy" }'
    )
    now.give(now.wolf, block=3, thick=2, mist=1, dodge=1, tonic=9)
    assert now.play("x", 1).log[1:] == ["Wolf's Dodge stops 15 damage.", "Wolf loses 1 HP."]
    assert now.play("x", 1).log[1:5] == [
        "Wolf's Mist stops 8 damage.",
        "Wolf's Thick Hide stops 2 damage.",
        "Wolf's Block stops 3 damage.",
        "Wolf loses 2 HP.",
    ]
    assert statuses(now.match, now.wolf) == {"thick": 2, "mist": 1, "tonic": 9}


def test_statuses_stack_tick_expire_and_are_resisted(fight):
    now = fight('{ behaviour = "apply", target = "all_enemies", status = "poison", amount = 2 }')
    now.give(now.wolf, tonic=1)
    now.give(now.boar, pure=1, block=4)
    assert now.play().play().log[1:] == ["Wolf gains 2 Poison.", "Boar gains no Poison: it has Pure."]
    assert now.do("end").healths == (20, 17, 20)
    assert [statuses(now.match, who) for who in (now.wolf, now.boar)] == [{"poison": 4}, {"pure": 1}]
    assert effects.status_text(now.match, "poison", now.wolf) == "Each turn: lose 1 HP a stack."


def test_a_statuss_triggers_come_and_go_with_it_and_strike_back_at_the_other_party(fight):
    now = fight(
        '{ behaviour = "apply", target = "enemy", status = "thorns", amount = 3 }, '
        '{ behaviour = "damage", target = "all_enemies" }, '
        '{ behaviour = "clear", target = "enemy", status = "thorns" }, '
        '{ behaviour = "damage", target = "all_enemies" }'
    )
    assert now.play("x", 2).healths == (17, 18, 18)
    assert now.match.get(now.boar, effects.Triggers).held == ()


SHIELD = (Effect("block"),)


@pytest.mark.parametrize(
    ("trigger", "blocks", "text"),
    [
        (Trigger("card_played", SHIELD), [1, 2, 3, 4, 5, 6], "On each card played"),
        (Trigger("card_played", SHIELD, every=3), [0, 0, 1, 1, 1, 2], "On every 3rd card played"),
        (
            Trigger("card_played", SHIELD, every=2, times=2),
            [0, 1, 1, 2, 2, 2],
            "On every 2nd card played, up to 2 times",
        ),
        (Trigger("card_played", SHIELD, times=1), [1] * 6, "On each card played, once"),
        (
            Trigger("card_played", SHIELD, until="card_played", lasting=4),
            [1, 2, 3, 4, 4, 4],
            "On each card played, until the 4th card played",
        ),
        (
            Trigger("card_played", SHIELD, when=Condition("lacks", status="block")),
            [1] * 6,
            "On each card played, with no Block",
        ),
    ],
)
def test_a_trigger_counts_and_ends(fight, trigger, blocks, text):
    now = fight()
    effects.hold(now.match, now.hero, [trigger])
    assert [effects.stacks(now.play().match, now.hero, "block") for _ in blocks] == blocks
    assert effects.triggers_text(now.match, [trigger], now.hero) == f"{text}: gain 1 Block."


def test_any_entity_holds_triggers_for_an_owner_or_for_everyone(fight):
    now = fight()
    charm = now.match.spawn()
    effects.hold(now.match, now.match.table, [Trigger("turn_start", (Effect("lose_health", amount=3),))])
    effects.hold(now.match, charm, [Trigger("turn_start", (Effect("heal", amount=2),))], title="Charm", owner=now.wolf)
    assert now.do("end").healths == (17, 19, 17)
    assert now.log.count("Charm takes effect.") == 1
    effects.release(now.match, now.match.table, lambda held: True)
    assert now.do("end").healths == (17, 20, 17)


def test_the_dying_get_their_last_word(fight):
    now = fight('{ behaviour = "damage", target = "enemy", amount = 20 }')
    effects.hold(now.match, now.boar, [Trigger("death", (Effect("heal", amount=9), Effect("damage", "enemy", 7)))])
    assert now.play("x", 2).healths == (13, 20, 0)


def test_a_plugin_defines_words_and_modifies_amounts(fight):
    code = (
        DRAIN
        + """
rules.define(TARGETS, "last", Target(lambda match, actor, _: enemies_of(match, actor)[-1:], "the last enemy"))
rules.define(CONDITIONS, "even", Check(lambda match, _, who: health(match, who) % 2 == 0, "at even HP"))
rules.modify(effect_amount, lambda match, amount, *_: amount + 2, name="sharpen")
"""
    )
    now = fight('{ behaviour = "drain", target = "last", amount = 3, when = { test = "even" } }', code)
    now.match.set(now.hero, Health(10, 20))
    assert now.text == "At even HP, drain 5 HP from the last enemy."
    assert (now.play().healths, now.play().healths) == ((15, 20, 15), (15, 20, 15))


FRIENDS = "lambda match, actor: [who for who, its in match.having(Combatant) if who not in enemies_of(match, actor)]"
HEAL = '{ behaviour = "heal", target = "pick", amount = 4 }'


def aiming(fight, target, card=HEAL):
    now = fight(card, f'rules.define(TARGETS, "pick", Target({target}))')
    now.squire = effects.add_combatant(
        now.match, "discard", "squire", side=now.match.get(now.hero, Combatant).side, health=9
    )
    for who in (now.hero, now.wolf, now.boar, now.squire):
        now.match.update(who, Health, points=5)
    now.match.add_card("hand", "x")
    return now, [text.removeprefix("play x ") for text in now.match.legal() if text.startswith("play x")]


@pytest.mark.parametrize(
    ("target", "offered"),
    [
        (f'lambda _, __, chosen: [chosen], "a friend", chosen=True, among={FRIENDS}', ["self", "ally 2"]),
        ('lambda m, actor, c: [actor if c in enemies_of(m, actor) else c], "a friend", True', ["self", "ally 2"]),
        ('lambda m, actor, c: [] if c in enemies_of(m, actor) else [c], "a friend", True', ["self", "ally 2"]),
        ('lambda _, __, chosen: [chosen], "a friend", chosen=True', ["1", "2", "self", "ally 2"]),
    ],
)
def test_a_chosen_target_offers_whom_it_can_affect(fight, target, offered):
    now, found = aiming(fight, target)
    assert (found, now.text) == (offered, "A friend heals 4 HP.")
    assert now.do("play x self").healths == (9, 5, 5)
    assert health(now.play("x", "ally 2").match, now.squire) == 9


def test_a_card_for_a_friend_and_an_enemy_gives_each_their_own(fight):
    card = HEAL + ', { behaviour = "damage", target = "enemy", amount = 2 }'
    now, offered = aiming(fight, f'lambda _, __, chosen: [chosen], "a friend", True, {FRIENDS}', card)
    assert offered == ["self", "ally 2", "1", "2"]
    assert now.do("play x 2").healths == (9, 5, 3)
    assert (now.play("x", "ally 2").healths, health(now.match, now.squire)) == ((9, 3, 3), 9)


def test_offering_a_target_that_rolls_uses_up_no_roll(fight):
    now, _ = aiming(fight, 'lambda m, actor, c: [c, m.chance("splash").choice(enemies_of(m, actor))], "two", True')
    before = now.match.snapshot()
    now.match.restore(before)
    assert now.match.legal() and now.match.snapshot() == before


def test_a_fault_in_a_word_is_blamed_on_its_plugin(fight):
    now = fight('{ behaviour = "oops" }', 'rules.define(BEHAVIOURS, "oops", Behaviour(lambda *_: 1 / 0, "oops"))')
    with pytest.raises(PluginFault, match=r"extra\.behaviour_oops of the plugin extra"):
        now.play()


@pytest.mark.parametrize(
    ("effect", "complaint"),
    [
        ('behaviour = "damage", target = "foes"', r"\.target can't be 'foes'.*self, enemy, all_enemies, random_enemy"),
        ('behaviour = "damage", target = ""', r": A target can't be ''\. Choose from: self, enemy"),
        ('behaviour = "damge"', r"\.behaviour can't be 'damge'.*Did you mean 'damage'.*heal, block, draw, discard"),
        ('behaviour = "apply", status = "frost"', r"\.status can't be 'frost'.*block, poison, dodge"),
        ('behaviour = "apply"', r": The behaviour 'apply' needs a status\. Choose from: block, poison"),
        ('behaviour = "gain"', r": The behaviour 'gain' needs a resource\. Choose from: mana\."),
        ('behaviour = "damage", status = "poison"', r": The behaviour 'damage' takes no status"),
        ('behaviour = "heal", amount = -1', r"\.amount can't be -1\. It must be a whole number from 0 to 999\."),
        ('behaviour = "heal", amount = 1.5', r"\.amount can't be 1\.5\. It must be a whole number from 0 to 999\."),
        ('behaviour = "heal", up_to = "two"', r"\.up_to can't be 'two'\. It must be a whole number from 0 to 999\."),
        ('behaviour = "heal", amount = 3, up_to = 2', r": up_to can't be 2\. It must be at least the amount, 3\."),
        ('behaviour = "heal", otherwise = 2', r": 'otherwise' is the amount when a condition fails"),
        ('behaviour = "heal", when = { test = "lucky" }', r"\.when\.test can't be 'lucky'.*health_at_least"),
        ('behaviour = "heal", when = { test = "has" }', r"\.when: The condition 'has' needs a status"),
    ],
)
def test_a_bad_card_is_named_with_its_file_and_what_is_allowed(modded, effect, complaint):
    errors = {plugin.id: plugin.error for plugin in modded(f"{{ {effect} }}").plugins if plugin.error}
    assert list(errors) == ["extra"]
    assert re.search(rf"cards\.toml: x\.effects\[1\]{complaint}", errors["extra"]), errors["extra"]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ('a = { title = "A", guard = "parry" }', "a.guard can't be 'parry'"),
        ('a = { title = "A", triggers = [{ on = "dawn", effects = [] }] }', "a.triggers[1].on can't be 'dawn'"),
        ('a = { title = "A", triggers = [{ on = "death", effects = [], every = 0 }] }', "from 1 to 999"),
        ('a = { title = "A", triggers = [{ on = "death", effects = [], lasting = 2 }] }', "named by 'until'"),
        ("block.remove = true", "gives the status of that name"),
    ],
)
def test_a_bad_status_is_refused(modded, rows, complaint):
    assert complaint in "".join(plugin.error or "" for plugin in modded("", statuses=rows).plugins)

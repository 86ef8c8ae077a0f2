"""Wilds: exploration, with cards built from parts.

No card has any code. Each is a row of content/cards.toml that names a behaviour and a target, and the effect kit
does the rest, for the monsters too. This mod adds only the world around the fights: land.py makes the map,
roaming.py walks it, and fights.py starts and ends the fights. The rules are in rules.md.
"""

from cardwright import Bots, Components, Game, Games, Nodes, Option, Scenes, Setup, Systems, hookimpl
from cardwright.bots import greedy
from cardwright.kit import effects

from . import facts, fights, judgement, roaming, state

GAME = Game(
    id="wilds",
    title="Wilds",
    description="Creep through a cursed forest, and gather a deck that can bring down its Antlered King.",
    goal="Slay the Antlered King by nightfall",
    minutes=10,
    cover="assets/cover.svg",
    backdrop="assets/glade.svg",
    options=(
        Option("health", 20, "The health you start with.", minimum=1, maximum=999),
        Option("block", 5, "Everyone's block as a fight starts.", maximum=99),
        Option("mana", 3, "Your mana each turn.", minimum=1, maximum=9),
        Option("daylight", 300, "The steps and turns that you have before night falls.", minimum=1, maximum=999),
    ),
)


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(state)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(GAME)


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    rules = systems.of(GAME.id)
    effects.wire(rules)
    for table, row in state.TABLES.items():
        rules.content(table, f"content/{table}.toml", row)

    rules.on(Setup, fights.create_hero, roaming.create_world, roaming.look_around)
    rules.offer(roaming.offer_steps, fights.offer_turn)

    rules.veto(state.Go, roaming.keep_to_paths)
    rules.on(state.Go, roaming.walk, roaming.roam, roaming.look_around, roaming.arrive, roaming.spend_daylight)
    rules.on(state.Wait, roaming.roam, roaming.look_around, roaming.arrive, roaming.spend_daylight)
    rules.on(state.Opened, roaming.use_up_site, roaming.look_around, fights.open_cache)
    rules.on(state.Drank, roaming.use_up_site, roaming.look_around, roaming.drink)

    rules.on(state.Met, fights.start_fight, fights.start_turn)
    rules.on(state.End, fights.end_turn, fights.start_turn, roaming.spend_daylight)
    rules.on(state.Attacked, fights.attack)
    rules.on(effects.Died, fights.bury)
    rules.on(state.Won, fights.end_fight, roaming.look_around, fights.claim_spoils, roaming.arrive)

    rules.answer(state.Choosing, fights.offer_rewards)
    rules.on(state.Take, fights.take_card, fights.clear_rewards)
    rules.on(state.Leave, fights.clear_rewards)

    rules.redeal(roaming.imagine_world)
    rules.score(judgement.score_run)
    rules.evaluate(judgement.prospects)
    facts.publish(rules)


@hookimpl
def cardwright_bots(bots: Bots) -> None:
    bots.add(GAME.id, "expert", greedy)  # `prospects` already looks as far as the next goal


@hookimpl
def cardwright_nodes(nodes: Nodes) -> None:
    nodes.type("Chart", ".chart:Chart")
    nodes.type("Lantern", ".chart:Lantern")
    nodes.script("table", ".table:WildsTable")


@hookimpl
def cardwright_scenes(scenes: Scenes) -> None:
    scenes.table(GAME.id, "scenes/table.toml")
    scenes.action("wait", "w")
    scenes.action("end_turn", "e")

"""Reading a seat's view, for the table and the terminal."""

from cardwright import CardView, View
from ravenstorm.rules.components import PLAYER, Clan, Round, Run, Spoils
from ravenstorm.rules.grid import TILES


def round_of(view: View) -> Round:
    return view.table.find(Round) or Round(1, PLAYER)


def run_of(view: View) -> Run:
    run = view.table.find(Run)
    assert run is not None
    return run


def is_run(view: View) -> bool:
    return bool(view.options["mode"] == "run")


def clan_of(view: View, seat: int) -> str:
    clan = view.players[seat - 1].find(Clan)
    return clan.id if clan else ""


def clan_name(view: View, clan: str) -> str:
    return f"The {view.facts['lore']['clans'][clan]['name']}"


def shards_of(view: View, seat: int) -> tuple[str, ...]:
    return (view.players[seat - 1].find(Spoils) or Spoils()).shards


def on_board(view: View) -> list[CardView]:
    return [card for tile in TILES for card in view.zones[tile].cards]

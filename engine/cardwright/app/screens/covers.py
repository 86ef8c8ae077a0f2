"""What scenes can bind of a game's declaration."""

from typing import Any

from cardwright.protocol.game import Game


def game_data(game: Game) -> dict[str, Any]:
    return {
        "title": game.title,
        "description": game.description,
        "credit": f"Designed by {game.designer}" if game.designer else "",
        "cover": game.cover or "res://cardwright/assets/cover.svg",
        "players": game.players,
        "seats": game.players.partition(" ")[0],
        "length": f"{game.minutes} min" if game.minutes else "",
    }

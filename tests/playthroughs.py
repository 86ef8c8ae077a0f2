"""Won games of Scoundrel, as checked-in text: each line is a move, then the position after it."""

from pathlib import Path

SETUPS = {"default": {"seed": 7}, "classic": {"seed": 12, "preset": "classic"}}


def path_of(name):
    return Path(__file__).parent / "scoundrel" / f"{name}.txt"


def moves_of(name):
    return [line.partition("|")[0].strip() for line in path_of(name).read_text().splitlines()]

"""Goes wrong at the second step of some matches, in the way that its option names."""

import os
import time
from pathlib import Path

from cardwright_mods.odds import Count, Step, steps

from cardwright import Option, Setup, component, hookimpl

KINDS = ("raise", "stall", "endless", "exit", "exit_once", "hang", "print", "slow", "bad_setup")


@component
class Doomed:
    pass


def kind(match):
    return match.options["trouble.kind"] if match.find(match.table, Doomed) else None


def doom(match, _):
    if match.chance("doom").between(1, 100) <= match.options["trouble.percent"]:
        match.set(match.table, Doomed())
    if kind(match) == "bad_setup":
        raise KeyError("no deal")


def misbehave(match, _):
    trouble = kind(match) if steps(match) == 2 else None
    if trouble == "raise":
        raise ValueError("out of luck")
    if trouble == "endless":
        match.set(match.table, Count(1))
    if trouble == "exit_once" and not (marker := Path(os.environ["CARDWRIGHT_HOME"], "died")).exists():
        marker.touch()
        os._exit(9)
    if trouble == "exit":
        os._exit(7)
    if trouble == "print":
        print("chatter")
        os.write(1, b"more chatter\n")
    if trouble == "slow":
        Path(os.environ["CARDWRIGHT_HOME"], f"playing-under-{os.getppid()}").touch()
        time.sleep(0.02)
    while trouble == "hang":
        pass


def refuse(match, _):
    return kind(match) == "stall" and steps(match) == 1 and "Stuck."


@hookimpl
def cardwright_components(components):
    components.add(Doomed)


@hookimpl
def cardwright_systems(systems):
    rules = systems.of("odds")
    rules.option(Option("kind", "raise", "What goes wrong.", choices=KINDS))
    rules.option(Option("percent", 25, "In how many matches of 100.", maximum=100))
    rules.on(Setup, doom)
    rules.on(Step, misbehave)
    rules.veto(Step, refuse)

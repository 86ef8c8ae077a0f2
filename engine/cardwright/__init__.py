"""Cardwright: write a card game's rules once, and get the table, undo, saves and bots.

This module is the API for rules. Shared rule parts are in `cardwright.kit`, bots in `cardwright.bots`, nodes in
`cardwright.scene` and `cardwright.table`, and tools for tests in `cardwright.testing`. Every other module is private.
"""

from cardwright.bots.decision import Decision
from cardwright.errors import BadCall, BadFile, CardwrightError, PluginFault, Refused
from cardwright.loading.hooks import hookimpl
from cardwright.loading.registrars import Bots, Components, Games, Nodes, Scenes, Systems
from cardwright.rules.chance import Chance
from cardwright.rules.derived import derived
from cardwright.rules.game import Game
from cardwright.rules.match import Match
from cardwright.rules.options import Option, Preset
from cardwright.rules.preview import Preview
from cardwright.rules.state import Finished, Moved, Result, Setup, Shuffled, Visibility
from cardwright.rules.systems import CANCEL, Rules
from cardwright.rules.values import Card, Kind, Seat, Zone, component, event, move
from cardwright.rules.view import CardView, Offer, Pick, View, ZoneView
from cardwright.rules.vocabulary import Asset, RowOf, Vocabulary

__all__ = [
    "CANCEL",
    "Asset",
    "BadCall",
    "BadFile",
    "Bots",
    "Card",
    "CardView",
    "CardwrightError",
    "Chance",
    "Components",
    "Decision",
    "Finished",
    "Game",
    "Games",
    "Kind",
    "Match",
    "Moved",
    "Nodes",
    "Offer",
    "Option",
    "Pick",
    "PluginFault",
    "Preset",
    "Preview",
    "Refused",
    "Result",
    "RowOf",
    "Rules",
    "Scenes",
    "Seat",
    "Setup",
    "Shuffled",
    "Systems",
    "View",
    "Visibility",
    "Vocabulary",
    "Zone",
    "ZoneView",
    "component",
    "derived",
    "event",
    "hookimpl",
    "move",
]

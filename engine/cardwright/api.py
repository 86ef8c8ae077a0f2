"""What `import cardwright` gives."""

from cardwright.bots.decision import Decision
from cardwright.errors import BadCall, BadFile, CardwrightError, PluginFault, Refused
from cardwright.loading.hooks.own_game import new_game
from cardwright.loading.hooks.registrars import Bots, Components, Games, Nodes, Scenes, Systems
from cardwright.loading.hooks.specs import hookimpl
from cardwright.protocol.events import Finished, Moved, Result, Setup, Shuffled, Visibility
from cardwright.protocol.game import Game
from cardwright.protocol.options import Option, Preset
from cardwright.protocol.values import Card, Kind, Seat, Zone, component, event, move
from cardwright.protocol.views import CardView, Offer, Pick, Preview, View, ZoneView
from cardwright.protocol.zones import ZoneKind
from cardwright.rules.chance import Chance
from cardwright.rules.derived import derived, remembered
from cardwright.rules.match import Match
from cardwright.rules.moves.picking import Picking, pick_cards, pick_group, pick_number
from cardwright.rules.wiring.systems import CANCEL, Rules
from cardwright.rules.wiring.vocabulary import Asset, RowOf, Vocabulary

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
    "Picking",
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
    "ZoneKind",
    "ZoneView",
    "component",
    "derived",
    "event",
    "hookimpl",
    "move",
    "new_game",
    "pick_cards",
    "pick_group",
    "pick_number",
    "remembered",
]  # fmt: skip

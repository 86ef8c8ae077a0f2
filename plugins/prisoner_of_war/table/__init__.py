"""The scripts of scenes/. Only a window imports them."""

from prisoner_of_war.table.script import CampaignTable

__all__ = ["CampaignTable"]

"""Draws every picture, or those whose names contain one of the arguments."""

from . import cards, icons, illustrations, places, sprites
from .render import write_all

write_all("", (job for module in (sprites, illustrations, icons, cards, places) for job in module.jobs()))

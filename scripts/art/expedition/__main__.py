"""Draws every picture, or those whose names contain one of the arguments."""

from ..aethelgard.render import write_all
from . import enemies, icons, illustrations, places

write_all("expedition", (job for module in (enemies, illustrations, icons, places) for job in module.jobs()))

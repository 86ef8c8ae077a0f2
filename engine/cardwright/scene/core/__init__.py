"""What every node is made of: properties, layout, and an entity in the tree's world."""

from cardwright.scene.core.caching import always_drawn, always_laid_out, classify, self_contained
from cardwright.scene.core.element import Element
from cardwright.scene.core.properties import Affects, components_of, prop, store
from cardwright.scene.core.world import World

__all__ = [
    "Affects", "Element", "World", "always_drawn", "always_laid_out", "classify", "components_of", "prop",
    "self_contained", "store",
]  # fmt: skip

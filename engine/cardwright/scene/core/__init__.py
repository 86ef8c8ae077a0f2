"""What every node is made of: properties, layout, and an entity in the tree's world."""

"""Cards, their faces, and the zones that they lie in."""

"""Which moves can be made, and how one is resolved."""

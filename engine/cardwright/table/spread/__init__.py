"""The default table: it gives every zone a node by its kind, and finds them all a place."""

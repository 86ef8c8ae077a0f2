"""Working out again only what has changed: bindings, layout, transforms and draws."""

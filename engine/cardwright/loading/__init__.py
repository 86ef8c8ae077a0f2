"""Manifests, discovery, load order, hooks, the registry and res:// paths."""

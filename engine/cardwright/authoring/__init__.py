"""Tools for those who write mods: `new`, `check`, `pack` and the pytest fixture."""

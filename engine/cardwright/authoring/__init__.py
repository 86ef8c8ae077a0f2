"""Tools for those who write mods: `new`, `check`, `pack`, `export`, `print` and the pytest fixture."""

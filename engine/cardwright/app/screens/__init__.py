"""The scripts of the engine's own scenes."""

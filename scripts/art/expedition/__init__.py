"""The art of Aethelgard: Expedition, by Aethelgard's renderer. Run `python -m scripts.art.expedition`."""

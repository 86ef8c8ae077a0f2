"""Aethelgard's art: low-poly models, posed, lit and flattened to SVG. Run `python -m scripts.art.aethelgard`."""

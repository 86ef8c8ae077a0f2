"""What Expedition adds to the rules of Shadows of Aethelgard, and changes in them."""

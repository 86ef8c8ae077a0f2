"""What can be opened: scenes, themes, the manifest, pictures and content tables."""

"""Files and folders: reading text and TOML, converting it, and `res://` paths. Nothing here knows of rules."""

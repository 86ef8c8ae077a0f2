"""Finding plugins, reading their manifests and ordering them. No plugin's code runs here."""

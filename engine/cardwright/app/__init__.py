"""The shell around the games: launcher, set-up, match screen, settings and records."""

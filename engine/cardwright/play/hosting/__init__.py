"""Hosts: they run a match, or a replay, for the seats that connect."""

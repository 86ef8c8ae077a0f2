"""What the viewport shows: the scene that is open, within a real match if it has a place in one."""

"""The expert bot: it tries every way through the room, and judges where each ends with a small fitted network."""

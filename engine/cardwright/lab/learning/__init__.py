"""Learning a judgement of positions by self-play."""

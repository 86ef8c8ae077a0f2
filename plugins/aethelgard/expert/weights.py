"""The expert's judgement, as numbers fitted by playing the standard preset. Each serves only with the others."""

# A deck's rates

SLOT_USE = 1.36  # of the hand, each round
ENERGY_USE = 1.32
HALT_USE = 1.0  # above 1, since a stun can wait a round in hand
GUARD_SAVING = 1.37  # how far guards are kept for the rounds that need them
BLOCK_USE = 0.35
DODGE_USE = 1.21
HEAL_USE = 0.43
POISON_USE = 0.6
WEAKEN_USE = 0.48

# A turn, in HP

THREAT = 0.75  # of what the enemies should cost until they die
ROUND_COST = 0.24  # for each enemy
LEAST_LEAK = 0.18  # the share of an attack that gets through the best of decks
NEXT_ROUND = 0.67
LOW_HEALTH = 0.68  # for each HP short of three rounds' wounds
LATE_ROUND = 3.91
KEPT_CARD = 0.13  # the cost of a draw that it takes the place of
KEPT_DAMAGE = 0.33
DRAW = 0.53
GOLD = 0.67
MENDING = 0.46  # for each HP that there is time to regain

# The shop

HEAL_OFFSET = 1.69
SPREAD = 0.21
ORDINARY_ROOM = 1.9
NEXT_FLOOR = 0.49  # it counts for less, as there is shopping in between
RACE_LENGTH = 1.07  # of the rounds before the Void
RACE_SPREAD = 22
LOOT = 0.0048  # for each combat to come
LEAST_MERIT = 0.0011
SAVING = 1.23

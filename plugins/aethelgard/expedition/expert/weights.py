"""The expert's judgement, in HP unless it says otherwise."""

# A deck

ONCE = 0.8  # a card that is played once a combat, against one that comes round again
COPY = 0.93  # each further copy of a card that was not in the starting deck, against the one before
GUARD = 0.095  # an HP saved each round, against a share more damage
LOOT = 0.1  # a Gold won in combat
STRENGTH = 5  # doubling the deck's strength, about, for each room to come
LEAST_ROOMS = 8  # a boss counts for several

# The run

SAFE = 30  # the HP at which one more is worth 1
CAUTION = 30  # the HP over which that worth falls by a factor of e
MAX_HP = 0.45
RELIC = 1.3  # Gold's and a relic's worth are in units of STRENGTH, by the rooms to come
GOLD = 0.013
ROOM_GAINS = {"enemies": 6, "elite": 20, "event": 6, "rest": 6, "shop": 0}
ROOM_WOUNDS = {"enemies": 7, "elite": 17}
SPENDING = 0.12  # each Gold brought to a shop

# A turn

LEAK = 0.5  # the share of an enemy's attack that gets through, in the rounds to come
ROUND = 0.6  # for each enemy
LASTING = 0.6  # of what a status should save in the rounds to come
LOW_HEALTH = 0.5  # for each HP short of three rounds' wounds
KEPT_CARD = 0.35
KEPT_ENERGY = 0.5
FRESH_ENERGY = 1.3  # left to spend on cards that have just been drawn

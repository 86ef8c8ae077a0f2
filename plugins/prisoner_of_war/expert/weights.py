"""The expert's weights, in the order of judge.PARTS. scripts/fit_prisoner_of_war.py writes this file.

STANDARD's sum is the log-odds of winning, and COMPETITIVE's the lead in points that the round has still to bring.
"""

STANDARD = {
    "base": (-0.171,),
    "own": (0.099, 0.237, -0.097, 0.251, 0.04, 0.008, -0.036, 0.105, 0.031, 0.016),
    "rival": (-0.082, -0.386, 0.109, -0.156, -0.036, 0.0, 0.124, -0.101, -0.068, -0.032),
    "own_threat": (-0.007, 0.005, 0.201, -0.039, 0.145, 0.002, 0.042),
    "rival_threat": (-0.053, -0.083, -0.16, -0.016, -0.465, -0.555, -0.02),
    "odds": (0.014, -0.151, -0.178),
    "hand": (-0.145, 0.0, 0.153, 0.004, 0.057, -0.003, 0.142, 0.104),
}

COMPETITIVE = {
    "base": (0,),
    "own": (1, 3, 0, 0.5, 0.5, 0, 0, 2, 2, 0),
    "rival": (-1, -3, 0, -0.5, -0.5, 0, 0, -2, -2, 0),
    "own_threat": (0, 0, 0, 3, 0, 0, 1),
    "rival_threat": (0, 0, 0, -6, 0, 0, -1),
    "odds": (-3, 0, -2),
    "hand": (-1, 0, 3, 0, 3, 1, 4, 0),
}

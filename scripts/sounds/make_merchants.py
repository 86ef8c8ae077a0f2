"""The sounds of the merchants and smiths."""

from synth import Noise, Signal, make, mix, room, steel, tap


def coins(rng: Noise) -> Signal:
    clinks = [(i * 0.05 + rng.uniform(0, 0.03), 0.85**i, steel(rng.uniform(2300, 3400), 0.16)) for i in range(7)]
    return mix(*clinks, (0, 0.4, tap(rng, 600, 0.02)))


def anvil(rng: Noise) -> Signal:
    blows = [mix((0, 1, steel(940, seconds)), (0, 0.8, tap(rng, 2600, 0.008))) for seconds in (0.25, 0.6)]
    return room(rng, mix((0, 0.7, blows[0]), (0.2, 1, blows[1])), 0.2)


if __name__ == "__main__":
    make("mods/merchants/assets/sounds", {coins: -10, anvil: -8})

"""The sounds that the frozen crypt puts in place of Scoundrel's."""

from synth import Noise, Signal, bell, glide, make, mix, room, tap, whoosh


def slay(rng: Noise) -> Signal:
    """Ice shatters."""
    shards = [(0.08 + rng.uniform(0, 0.3), 0.3, bell(int(rng.integers(92, 108)), 0.14)) for _ in range(14)]
    crack = mix((0, 1, tap(rng, 3800, 0.04)), (0, 0.5, glide(220, 80, 0.15)))
    return room(rng, mix((0, 0.6, whoosh(rng, 0.12, 900, 4500)), (0.08, 1, crack), *shards), 0.3)


def avoid(rng: Noise) -> Signal:
    """Boots in snow, and the wind."""
    crunches = [(i * 0.16 + j * 0.014, 0.75**i, tap(rng, 1100 + 300 * j, 0.012)) for i in range(4) for j in range(4)]
    return mix(*crunches, (0, 0.5, whoosh(rng, 0.9, 400, 1100)))


if __name__ == "__main__":
    make("mods/frozen_crypt/assets/sounds", {slay: -7, avoid: -9})

"""A run of Aethelgard that a test can set up and read in a line."""

from aethelgard import ENEMIES, add_skill, hero
from aethelgard.rules.cheats import JumpToRoom
from cardwright import Match
from cardwright.kit import effects
from cardwright.rules.views.viewer import stats_of, view_of


class Run:
    """`deck` is staged, and `room` is "FLOOR-ROOM". A jump keeps the staged order."""

    game = "aethelgard"

    def __init__(self, registry, deck="", room="", *, seed=1, preset=None, mods=(), **options):
        ruleset, names = registry.ruleset(self.game, mods), deck.split()
        self.match = match = Match.start(ruleset, seed=seed, preset=preset, options=options, deck=names)
        self.hero = hero(match)
        if room:
            match.cheat(JumpToRoom(room))
            self._restack(names)

    def _restack(self, names):
        match, held = self.match, len(self.match.cards("hand"))
        if names:
            match.move_all("hand", "draw")
            for name in names:
                match.move(next(c for c in reversed(match.cards("draw")) if match.name(c) == name), "played")
            match.move_all("played", "draw", under=True)
            match.deal("draw", "hand", held)

    def play(self, *moves):
        for text in moves:
            self.match.play(text)
        return self

    def set(self, *, hp=None, enemy_hp=None, **resources):
        if hp is not None:
            self.match.update(self.hero, effects.Health, points=hp)
        for enemy in self.enemies if enemy_hp is not None else ():
            self.match.update(enemy, effects.Health, points=enemy_hp)
        for name, amount in resources.items():
            effects.set_resource(self.match, self.hero, name, amount)
        return self

    def win(self):
        """Finish the combat with Earthquakes that are not kept."""
        self.set(enemy_hp=1, energy=5)
        for enemy in self.enemies:
            self.match.set(enemy, effects.Statuses())
        card = add_skill(self.match, "hand", "BA-A02")
        self.match.advance(effects.Play(card))
        self.match.destroy(card)
        return self

    def __getattr__(self, stat):
        return stats_of(self.match)[stat]

    @property
    def enemies(self):
        return self.match.cards(ENEMIES)

    @property
    def enemy_hps(self):
        return [effects.health(self.match, enemy) for enemy in self.enemies]

    @property
    def mine(self):
        return effects.statuses(self.match, self.hero)

    @property
    def theirs(self):
        return effects.statuses(self.match, self.enemies[0])

    @property
    def view(self):
        return view_of(self.match, 1)

    @property
    def legal(self):
        return list(self.match.legal())

    def names(self, zone):
        return [self.match.name(card) for card in self.match.cards(zone)]

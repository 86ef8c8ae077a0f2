"""What a plugin has registered."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from cardwright.errors import as_id
from cardwright.loading.files.resources import ENGINE, key_of
from cardwright.protocol.game import Game

if TYPE_CHECKING:
    from cardwright.rules.wiring.systems import Wiring

Migration = Callable[[str, dict[str, Any]], tuple[str, dict[str, Any]] | None]
OptionMigration = Callable[[dict[str, Any]], dict[str, Any] | None]


@dataclass
class Contribution:
    """All that one plugin registered. It is kept or dropped whole."""

    plugin: str
    package: str = ""
    trusted: bool = False  # these files have passed their checks before
    tags: dict[type, str] = field(default_factory=dict)
    only_for: dict[type, set[str]] = field(default_factory=dict)  # the games of those that `rules.values` alone gave
    migrations: dict[int, Migration] = field(default_factory=dict)
    option_migrations: dict[int, OptionMigration] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    wirings: "dict[str, Wiring]" = field(default_factory=dict)
    bots: dict[str, dict[str, Callable[[Any], str] | None]] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)
    tutorials: dict[str, str] = field(default_factory=dict)
    achievements: dict[str, str] = field(default_factory=dict)
    autoloads: dict[str, str] = field(default_factory=dict)
    actions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    node_types: dict[str, str] = field(default_factory=dict)
    scripts: dict[str, str] = field(default_factory=dict)
    processors: list[tuple[str, int]] = field(default_factory=list)
    swapped_classes: dict[str, str] = field(default_factory=dict)
    patches: list[tuple[str, str]] = field(default_factory=list)
    replacements: list[tuple[str, str]] = field(default_factory=list)

    def wiring(self, game: str) -> "Wiring":
        from cardwright.rules.wiring.systems import Wiring

        return self.wirings.setdefault(as_id(game), Wiring(self.plugin))

    @property
    def touched_games(self) -> set[str]:
        return {*self.wirings, *self.bots, *self.tables, *self.tutorials, *self.achievements}

    @property
    def restyled(self) -> set[str]:
        """The plugins whose files, node types or scripts it changes."""
        classes = {name.partition(".")[0] if "." in name else ENGINE for name in self.swapped_classes}
        return (classes | {key_of(target)[0] for target, _ in (*self.patches, *self.replacements)}) - {self.plugin}

    def outline(self) -> "Contribution":
        """Without its code. That is enough for the launcher to be drawn."""
        games = {name: replace(game, default_bots={}) for name, game in self.games.items()}
        bare = replace(self, trusted=True, tags={}, only_for={}, migrations={}, option_migrations={}, games=games)
        return replace(bare, wirings={}, autoloads={}, processors=[], bots={game: {} for game in self.touched_games})

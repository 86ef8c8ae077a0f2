"""The objects that hooks are handed. They fill in a contribution."""

import pkgutil
from dataclasses import dataclass, replace
from types import ModuleType

import msgspec

from cardwright.bots.decision import Bot, Decision
from cardwright.errors import PluginFault, as_id, fault
from cardwright.loading.contribution import Contribution, Migration, OptionMigration
from cardwright.loading.discovery.manifest import id_fix, is_id
from cardwright.loading.files.resources import ENGINE, in_plugin
from cardwright.protocol.game import Game
from cardwright.protocol.options import Option, Preset
from cardwright.protocol.values import shape_of
from cardwright.rules.wiring.systems import Rules


@dataclass
class LazyBot:
    """A bot given as "module:function", which is imported when it first has to choose."""

    place: str

    def load(self) -> Bot:
        try:
            found: Bot = pkgutil.resolve_name(self.place)
        except (Exception, SystemExit) as error:
            raise fault(f"Importing the bot {self.place}", error) from None
        if not callable(found):
            raise PluginFault(f"The bot {self.place} must be a function that takes a Decision.")
        return found

    def __call__(self, decision: Decision) -> str:
        return self.load()(decision)


@dataclass
class _Registrar:
    _into: Contribution

    def _absolute(self, place: str) -> str:
        if not isinstance(place, str) or place.count(":") != 1:
            raise TypeError('Give its place as text, like ".table:MyTable", so that it is imported only when needed.')
        return self._into.package + place.replace(".:", ":") if place.startswith(".") else place


class Components(_Registrar):
    """What the hook `cardwright_components` is given, to register values and their migrations."""

    def add(self, *values: type | ModuleType) -> None:
        """Register components, events and moves, given one by one or as the modules that define them."""
        for value in values:
            if isinstance(value, ModuleType):
                declared = (cls for cls in vars(value).values() if hasattr(cls, "__cardwright__"))
                self.add(*(cls for cls in declared if isinstance(cls, type) and cls.__module__ == value.__name__))
                continue
            if not self._into.trusted:
                shape_of(value).validate()
            from_kit = value.__module__.startswith(f"{ENGINE}.")
            tag = f"{ENGINE if from_kit else self._into.plugin}.{value.__name__}"
            if value not in self._into.tags and tag in self._into.tags.values():
                raise ValueError(f"Two classes are called {value.__name__}, so saves couldn't tell them apart.")
            self._into.tags[value] = tag

    def migrate(self, data_version: int, migration: Migration) -> None:
        """Bring values saved at this `data_version` to the next.

        `migration(name, fields)` is given each of the plugin's values. It returns a class's name and its fields, an
        empty name to drop a component, or None to leave the value alone. Name a kit's class as "cardwright.Out".
        """
        self._into.migrations[int(data_version)] = migration

    def migrate_options(self, data_version: int, migration: OptionMigration) -> None:
        """`migration(options)` is given those of a match saved at this `data_version`, and changes or returns them."""
        self._into.option_migrations[int(data_version)] = migration


class Games(_Registrar):
    """What the hook `cardwright_games` is given, to declare games."""

    def add(self, game: Game) -> None:
        """Put a game, or a variant, in the launcher."""
        if fix := id_fix(game.id):
            raise ValueError(f"A game's id can't be '{game.id}'. {fix}")
        parts: tuple[tuple[str, type], ...] = (("options", Option), ("presets", Preset), ("difficulties", Preset))
        for name, kind in parts:
            items = getattr(game, name)
            if not isinstance(items, tuple | list) or not all(isinstance(item, kind) for item in items):
                raise TypeError(
                    f"A game's {name} must be a tuple of {kind.__name__}; one alone needs a comma after it."
                )
        if not isinstance(game.seats, str) and game.seats not in range(101):
            raise ValueError(f"A game's seats can't be {game.seats!r}. Give a number up to 100, or an option's name.")
        try:
            msgspec.convert(game.teams, Game.__annotations__["teams"])
        except msgspec.ValidationError:
            raise ValueError(f"A game's teams can't be {game.teams!r}. Give 2, or ((1, 3), (2, 4)).") from None
        if game.id in self._into.games:
            raise ValueError(f"The game {game.id} is added twice. Give one of them another id.")
        rules, cover, backdrop = (
            in_plugin(self._into.plugin, path) for path in (game.rules, game.cover, game.backdrop)
        )
        self._into.games[game.id] = replace(
            game, extends=as_id(game.extends), rules=rules, cover=cover, backdrop=backdrop
        )


class Systems(_Registrar):
    """What the hook `cardwright_systems` is given, to reach any game's rules."""

    def of(self, game: str) -> Rules:
        """The rules of this game, to add to or change."""
        return Rules(self._into.wiring(game))


class Bots(_Registrar):
    """What the hook `cardwright_bots` is given, to add or remove a game's bots."""

    def add(self, game: str, name: str, bot: Bot | str) -> None:
        """Add a bot, or replace the one of that name. One given as ".expert:choose" is imported when it first plays."""
        if not is_id(name) or name == "human":
            raise ValueError(f"A bot can't be called '{name}'. Use letters a-z, digits and underscores.")
        if isinstance(bot, str):
            if bot.count(":") != 1:
                raise ValueError(f"A bot's place can't be '{bot}'. Write it like \".expert:choose\".")
            bot = LazyBot(self._absolute(bot))
        self._into.bots.setdefault(as_id(game), {})[name] = bot

    def remove(self, game: str, name: str) -> None:
        """Take away a bot that a plugin added. With no `expert` and no weights, a game's is `search`."""
        self._into.bots.setdefault(as_id(game), {})[name] = None


class Nodes(_Registrar):
    """Classes are given as "module:Class", where a leading dot means this plugin's package."""

    def type(self, name: str, location: str) -> None:
        """A node class, for scene files to use as `type = "NAME"`."""
        self._into.node_types[name] = self._absolute(location)

    def script(self, name: str, location: str) -> None:
        """A subclass of a node type, for scene files to use as `script = "PLUGIN.NAME"`."""
        self._into.scripts[f"{self._into.plugin}.{name}"] = self._absolute(location)

    def replace(self, name: str, location: str) -> None:
        """Use a subclass wherever scene files name this node type or script, while the plugin is in use."""
        self._into.swapped_classes[name] = self._absolute(location)

    def processor(self, location: str, priority: int = 450) -> None:
        """A `Processor` to run each frame, highest priority first. The default is between scripts and tweens."""
        self._into.processors.append((self._absolute(location), priority))


class Scenes(_Registrar):
    """What the hook `cardwright_scenes` is given, to register tables, patches and keys."""

    def table(self, game: str, path: str) -> None:
        """The scene that shows this game's matches; for a game of 0 seats, its first scene."""
        self._into.tables[as_id(game)] = in_plugin(self._into.plugin, path)

    def patch(self, target: str, path: str) -> None:
        """Merge a file into another plugin's scene, by node path, or into its theme, while this one is in use."""
        self._into.patches.append((target, in_plugin(self._into.plugin, path)))

    def replace(self, target: str, path: str) -> None:
        """Use a file in place of another plugin's, or lay a folder over its folder, while this one is in use."""
        self._into.replacements.append((target, in_plugin(self._into.plugin, path)))

    def autoload(self, name: str, path: str) -> None:
        """A scene that stays at `/NAME` through every change of scene."""
        self._into.autoloads[name] = in_plugin(self._into.plugin, path)

    def action(self, name: str, *keys: str) -> None:
        """An input action, called `PLUGIN.NAME`, with its default keys. Players can rebind it."""
        self._into.actions[f"{self._into.plugin}.{name}"] = keys

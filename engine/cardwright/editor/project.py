"""The plugin that is being edited, loaded from its working copy, and which of its files a change belongs in."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from cardwright.app.platform import Platform
from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.editor.files.draft import FILE_LIMIT, Draft
from cardwright.errors import BadFile, as_id
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import Source, files_in
from cardwright.loading.files import folders
from cardwright.loading.files.reading import read_bytes
from cardwright.loading.files.resources import ENGINE, PICTURES, SOUNDS, key_of, stand_ins
from cardwright.loading.registry import Registry
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.scene.files.library import SceneLibrary


class Project:
    def __init__(self, installed: Registry, plugin: Plugin, platform: Platform) -> None:
        self.draft, self.platform = Draft(plugin.source.folder), platform
        self._source = Source(self.draft.folder, plugin.source.package)
        self._sources = [self._source if source == plugin.source else source for source in installed.sources]
        self.chosen_game = ""

    def forget(self, *, rules: bool) -> None:
        """Read the scenes again when they are next needed; with `rules`, everything else too."""
        for name in ("catalog", *("registry",) * rules):
            vars(self).pop(name, None)

    @cached_property
    def registry(self) -> Registry:
        """Unchecked, so that a plugin with a mistake in its content can still say what that content is."""
        return Registry(self._sources, already_checked=self._sources)

    @cached_property
    def catalog(self) -> SceneCatalog:
        return SceneCatalog(self.registry)

    @property
    def plugin(self) -> Plugin:
        return next(plugin for plugin in self.registry.plugins if plugin.source == self._source)

    @property
    def games(self) -> list[str]:
        """Its own, then those that it changes; or all, if it changes none in particular."""
        registry, plugin = self.registry, self.plugin
        own = plugin.contribution
        near = {*plugin.manifest.requires, *(own.restyled if own else ())}
        found = [*own.games, *sorted(own.touched_games)] if own else []
        found += (game for game in registry.games if registry.maker(game).id in near)
        return [game for game in dict.fromkeys(found) if game in registry.games] or list(registry.games)

    @property
    def game(self) -> str:
        return self.chosen_game if self.chosen_game in (games := self.games) else games[0]

    @property
    def mods(self) -> tuple[str, ...]:
        return (self.plugin.id,) if self.plugin in self.registry.mods_for(self.game) else ()

    @property
    def ruleset(self) -> Ruleset:
        return self.registry.ruleset(self.game, self.mods)

    @property
    def plugins(self) -> list[str]:
        """Those in play, in the order that they apply."""
        return list(
            dict.fromkeys([*self.registry.needed(self.game), *self.registry.with_requirements([self.plugin.id])])
        )

    @property
    def library(self) -> SceneLibrary:
        return self.catalog.library(self.plugins)

    # Files

    @property
    def manifest(self) -> str:
        return self.plugin.manifest_path.name

    def name_of(self, path: Path) -> str:
        """A file's name in the plugin; empty if it is another's."""
        return path.relative_to(self.draft.folder).as_posix() if path.is_relative_to(self.draft.folder) else ""

    def resource(self, name: str) -> str:
        return f"res://{self.plugin.id}/{name}"

    def resource_at(self, path: Path) -> str:
        if name := self.name_of(path):
            return self.resource(name)
        owner = self.registry.owner(path)
        root = owner.source.folder if owner else folders.engine_data()
        return f"res://{owner.id if owner else ENGINE}/{path.resolve().relative_to(root.resolve()).as_posix()}"

    def resources(self, suffixes: tuple[str, ...] = ()) -> Iterator[str]:
        """The files of the plugins in play, its own first and the engine's last."""
        homes = {name: self.registry.loaded[name].source.folder for name in reversed(self.plugins)}
        roots = {self.plugin.id: self.draft.folder} | homes
        roots |= {f"{ENGINE}/{part}": folders.engine_data() / part for part in ("scenes", "assets")}
        for name, root in roots.items():
            for file in files_in(root):
                if (not suffixes or file.suffix.casefold() in suffixes) and file.parent != root / "editor":
                    yield f"res://{name}/{file.relative_to(root).as_posix()}"

    def told(self, text: object) -> str:
        """A message, with the plugin's files named as its author knows them."""
        return re.sub(rf"{re.escape(str(self.draft.folder))}[/\\]", "", str(text))

    def own_file(self, resource: str) -> str:
        """The plugin's file that is this scene or theme, or patches it; or nothing."""
        resources = self.library.resources
        return next(filter(None, map(self.name_of, (*resources.patches(resource)[::-1], resources.path(resource)))), "")

    def file_for(self, resource: str) -> str:
        """The same; but another's scene or theme is given a patch if it has none."""
        if self.plugin.error:  # there is no telling which patches it has
            raise BadFile("The plugin can't be loaded. Mend that first.")
        if name := self.own_file(resource):
            return name
        plugin, *_, last = key_of(resource)
        name = self.spare_name(f"patches/{plugin}/{last}")
        self.draft.write(name, f"# Changes to {resource}\n".encode())
        self.declare(("patches", resource), name)
        if own := self.plugin.contribution:  # a drag ends sooner than the plugins could be loaded again
            own.patches.append((resource, self.resource(name)))
        self.forget(rules=False)
        return name

    def declare(self, keys: tuple[str, ...], value: object) -> None:
        """Write a key of the manifest. None removes it."""
        with self.draft.toml(self.manifest) as text:
            if value is None:
                text.remove(keys)
                text.drop_if_empty(keys[:-1])
            else:
                text.set(keys, value, headed=len(keys) - 1)

    def spare_name(self, name: str) -> str:
        taken, first = {other.casefold() for other in self.draft.names()}, PurePosixPath(name)
        later = (str(first.with_stem(f"{first.stem}_{number}")) for number in itertools.count(2))
        return next(each for each in itertools.chain([name], later) if each.casefold() not in taken)

    def bring_in(self, path: Path, stem: str = "") -> str:
        """Copy a picture or a sound into the plugin, and return its name there."""
        folder = "sounds" if path.suffix.casefold() in SOUNDS else "art"
        stem = re.sub(r"[^\w-]", "_", stem or as_id(path.stem))
        name = self.spare_name(f"{folder}/{stem}{path.suffix.casefold()}")
        self.draft.write(name, self._checked(path))
        return name

    def stand_in(self, resource: str, path: Path) -> None:
        """Have a picture or a sound used wherever `resource` is named, whether or not that exists."""
        folder, _, last = resource.rpartition("/")
        data, (stem, suffix) = self._checked(path), (PurePosixPath(last).stem, PurePosixPath(last).suffix)
        if path.suffix.casefold() not in stand_ins(suffix):
            raise BadFile(f"{path.name} can't stand in for {last}, which is another kind of file.")
        laid = (own for target, own in self.plugin.manifest.replace.items() if key_of(target) == key_of(folder))
        own = next(laid, "").removeprefix(self.resource(""))
        if not own:
            self.declare(("replace", folder), own := "/".join(("replaced", *key_of(folder))))
        for name in self.draft.names():
            if name.casefold() in (f"{own}/{stem}{other}".casefold() for other in stand_ins(suffix)):
                self.draft.write(name, None)
        self.draft.write(f"{own}/{stem}{path.suffix.casefold()}", data)

    def _checked(self, path: Path) -> bytes:
        if path.suffix.casefold() in PICTURES:
            self.platform.check_picture(path)
        elif path.suffix.casefold() not in SOUNDS:
            raise BadFile(f"{path.name} is neither a picture nor a sound.")
        return read_bytes(path, FILE_LIMIT)

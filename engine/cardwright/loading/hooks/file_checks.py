"""Checking that the files a plugin names exist, and suit what they replace or patch."""

from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files.resources import PICTURES, SOUNDS, Resources

_KINDS = dict.fromkeys(PICTURES, "a picture") | dict.fromkeys(SOUNDS, "a sound")
_PAGES = {"rules": (".md", ".markdown", ".txt"), "cover": PICTURES, "backdrop": PICTURES}


def check_files(plugin: Plugin, contribution: Contribution, resources: Resources) -> None:
    try:
        for game in contribution.games.values():
            for key, suffixes in _PAGES.items():
                if (page := getattr(game, key)) and resources.path(page).suffix.casefold() not in suffixes:
                    raise BadFile(f"the {key} of {game.id} can't be {page}. Give a file of: {', '.join(suffixes)}.")
        for path in (*contribution.tables.values(), *contribution.autoloads.values()):
            resources.path(path)
        for target, own in contribution.patches:
            if {_kind(resources.path(target)), _kind(resources.path(own))} != {"a .toml file"}:
                raise BadFile(f"{own} can't patch {target}: a patch is a TOML file, for a scene or a theme.")
        for target, own in contribution.replacements:
            if (kind := _kind(resources.locate(target))) != _kind(resources.locate(own)):
                raise BadFile(f"{own} can't replace {target}. Give {kind}.")
    except BadFile as error:
        raise BadFile(f"{plugin.manifest_path if not plugin.has_code else plugin.source.folder}: {error}") from None


def _kind(path: Path) -> str:
    suffix = path.suffix.casefold()
    return "a folder" if path.is_dir() else _KINDS.get(suffix, f"a {suffix} file")

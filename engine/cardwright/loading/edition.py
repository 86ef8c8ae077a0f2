"""What an export says of itself. Cardwright as it is installed has the defaults."""

from functools import cache

import msgspec

from cardwright.loading.files import folders

FILE = "edition.json"  # among the engine's data


class Edition(msgspec.Struct, frozen=True):
    id: str = ""
    title: str = "Cardwright"
    icon: str = "res://cardwright/assets/logo.svg"
    packages: tuple[str, ...] = ()  # the plugins that are installed, and not in a mods folder
    hidden: tuple[str, ...] = ()  # games that are there only for others to build on
    mods: tuple[str, ...] = ()  # those that start switched on
    marks: dict[str, str] = {}  # of the plugins, as their author has them
    is_served: bool = False  # by a server that has rooms


@cache
def edition() -> Edition:
    file = folders.engine_data() / FILE
    return msgspec.json.decode(file.read_bytes(), type=Edition) if file.exists() else Edition()

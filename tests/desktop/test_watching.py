import time

from cardwright.desktop.watching import Watch
from support import write_files


def next_changes(watch):
    give_up = time.monotonic() + 20
    while not (changed := watch.changes()) and time.monotonic() < give_up:
        time.sleep(0.02)
    return [path.name for path in changed]


def test_changes_are_told_once_even_from_before_it_listened_or_the_folder_existed(home, registry):
    watch = Watch(registry)
    try:
        write_files(home / "mods" / "early", {"plugin.toml": 'id = "early"', ".DS_Store": ""})
        assert next_changes(watch) == ["plugin.toml"]
        write_files(home / "mods" / "early" / "art", {"late.svg": "<svg/>"})
        assert next_changes(watch) == ["late.svg"]
        assert watch.catch_up() == []
    finally:
        watch.close()

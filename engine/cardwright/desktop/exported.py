"""The start of an exported program, which is Python under the game's name."""

import os
import sys
from pathlib import Path


def start_if_clicked() -> None:
    """Python calls this as it starts. With arguments it is one of the game's helpers, and goes on as Python."""
    if all(argument.startswith("-psn") for argument in sys.orig_argv[1:]):
        # It is too early to run a program here, so Python is started again. Windows would split a name with a space.
        os.execv(sys.executable, ["game" if sys.platform == "win32" else sys.executable, "-m", __name__])


def main() -> None:
    import platformdirs

    from cardwright.app.plugins.validation import drop_faulty
    from cardwright.desktop.main import run_window
    from cardwright.desktop.pictures.images import check_image
    from cardwright.errors import CardwrightError
    from cardwright.loading.discovery import hangs
    from cardwright.loading.edition import edition
    from cardwright.loading.registry import Registry

    home = platformdirs.user_data_path(f"cardwright-{edition().id}", appauthor=False)
    home = Path(os.environ.setdefault("CARDWRIGHT_HOME", str(home)))
    beside = Path(sys.executable).parents[3 if sys.platform == "darwin" else 0]
    os.environ["CARDWRIGHT_MODS"] = str(beside / "mods")
    if not sys.stderr:  # as on Windows
        home.mkdir(parents=True, exist_ok=True)
        sys.stdout = sys.stderr = (home / "log.txt").open("w", encoding="utf-8", buffering=1)
    try:
        with hangs.recording():
            registry = Registry.discover(trusting=True)
            registry.check_once("scenes", lambda: drop_faulty(registry, check_image))
            run_window(registry, lambda shell: shell.open_launcher())
    except CardwrightError as error:
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.user32.MessageBoxW(None, str(error), edition().title, 0)
        sys.exit(str(error))


if __name__ == "__main__":
    main()

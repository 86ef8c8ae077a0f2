"""Keeping two copies of the program from writing one file. The system frees a lock when its holder dies."""

import hashlib
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from cardwright.errors import InUse
from cardwright.loading.files import folders


def hold(path: Path, wait: float = 0) -> ExitStack:
    """The file is this program's until the result is closed. Raises `InUse`."""
    import filelock  # slow to import, and the launcher needs none

    # No lock file is left beside the user's files. Those for our own outlast a clearing of the cache.
    real, own = (Path(os.path.normcase(os.path.realpath(place))) for place in (path, folders.user_data()))
    folder = (own if real.is_relative_to(own) else folders.user_cache()) / "locks"
    name = hashlib.sha256(os.fsencode(real)).hexdigest()[:24]
    held = ExitStack()
    with suppress(OSError, NotImplementedError):  # where no lock can be made, saving is still worth a try
        try:
            held.enter_context(filelock.FileLock(folder / name, wait, thread_local=False))
        except filelock.Timeout:
            raise InUse(f"{path} is in use by another copy of Cardwright.") from None
    return held

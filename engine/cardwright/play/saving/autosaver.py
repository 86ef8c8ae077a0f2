"""One window's autosaves and records: which slots are its own, and what has yet to reach the disk."""

import itertools
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.errors import BadFile, InUse
from cardwright.loading.registry import Registry
from cardwright.play.saving.autosave import Autosave, slots_of
from cardwright.play.saving.records import prepare_record
from cardwright.play.saving.storage import Storage

if TYPE_CHECKING:
    from cardwright.play.session import Session
    from cardwright.protocol.messages import Record

Writes = dict[Hashable, Callable[[], None]]


class Autosaver:
    """A write that fails is kept, and tried again with each later one until a newer write of its file replaces it."""

    def __init__(self, storage: Storage, registry: Registry) -> None:
        self.storage, self.registry = storage, registry
        self.problem: BadFile | None = None  # why something is unsaved
        self.on_save: Callable[[], None] = lambda: None
        self._held: dict[Path, tuple[Autosave, ExitStack]] = {}
        self._current: Autosave | None = None
        self._unwritten: Writes = {}  # changed only by the writing thread
        self._begun = self._done = 0  # rounds of writing
        self._records: dict[str, Record | None] = {}

    # Slots

    def saved(self, game: str) -> list[Autosave]:
        """A game's matches in progress, the latest first."""
        slots = slots_of(self.storage, game) | {own.slot for own, _ in self._held.values() if own.game == game}
        autosaves = (self._slot(game, slot) for slot in sorted(slots))
        return sorted((autosave for autosave in autosaves if autosave.exists), key=lambda autosave: autosave.age)

    def is_free(self, autosave: Autosave) -> bool:
        """Whether no other window is playing it."""
        with suppress(InUse), self.storage.lock(autosave.path):
            return True
        return autosave.path in self._held

    def next_slot(self, game: str) -> Autosave:
        """Where a new match goes if the player agrees: this window's own slot, or else the first that no other has."""
        if self._current and self._current.game == game:
            return self._current
        return next(filter(self.is_free, map(partial(self._slot, game), itertools.count(1))))

    def take(self, autosave: Autosave) -> None:
        """Save to this slot from now on. Raises `InUse`."""
        if autosave.path not in self._held:
            self._held[autosave.path] = (autosave, self.storage.lock(autosave.path))
        self._current = self._held[autosave.path][0]
        self.let_go()

    def leave(self) -> None:
        """Let other windows continue the match, once it is all on the disk."""
        self._current = None
        self.let_go()

    def abandon(self) -> None:
        """Another window has taken the match over, so what is unwritten of it here must stay so."""
        self._unwritten = {key: write for key, write in self._unwritten.items() if key not in self._held}
        self.leave()
        self.retry()

    def close(self) -> None:
        self.retry()
        self.storage.flush()
        while self._held:
            self._held.popitem()[1][1].close()

    def _slot(self, game: str, slot: int) -> Autosave:
        autosave = Autosave(self.storage, self.registry, game, slot)
        autosave = self._held.get(autosave.path, (autosave,))[0]
        autosave.registry = self.registry
        return autosave

    def let_go(self) -> None:
        """Of the slots that are neither in play nor waiting to be written."""
        self.storage.flush()
        for path, (autosave, lock) in list(self._held.items()):
            if autosave is not self._current and path not in self._unwritten:
                lock.close()
                del self._held[path]

    def _own_slot(self, game: str) -> Autosave:
        """With none agreed on, one that holds nobody's progress."""
        slots = map(partial(self._slot, game), itertools.count(1))
        while not (self._current and self._current.game == game):
            with suppress(InUse):
                self.take(autosave := next(slots))
                if autosave.moves() != 0:
                    self.leave()
        return self._current

    # Writing

    @property
    def busy(self) -> bool:
        return self._done < self._begun

    def save(self, session: "Session") -> None:
        """The match is read now, and written in the background. One of bots alone isn't worth a slot."""
        if not session.people:
            return
        own, writes = self._current, Writes()
        autosave = own if own and own.loaded is session else self._own_slot(session.shelf)
        if session.match.result:
            add, key = prepare_record(self.storage, session), session.record_id
            writes[key] = lambda: self._records.update({key: add()})
        self._submit(writes | {autosave.path: autosave.prepare(session)})
        self.on_save()

    def retry(self) -> None:
        self._submit({})

    def wait(self) -> BadFile | None:
        """Until every write has been tried. Returns `problem`."""
        self.storage.flush()
        return self.problem

    def record(self, session: "Session") -> "Record | None":
        """The player's record, once this match is over."""
        self.wait()
        return self._records.get(session.record_id)

    def _submit(self, writes: Writes) -> None:
        self._begun += 1
        self.storage.later(partial(self._write, writes))

    def _write(self, writes: Writes) -> None:
        self._unwritten |= writes
        problem = None
        for key, write in list(self._unwritten.items()):
            try:
                write()
                del self._unwritten[key]
            except BadFile as error:
                problem = problem or error
        self.problem = problem
        self._done += 1

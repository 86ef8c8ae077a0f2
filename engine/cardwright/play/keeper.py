"""Keeping a match's autosave and record up to date while it is played."""

from collections import deque
from concurrent.futures import Future

from cardwright.errors import BadFile
from cardwright.play import background
from cardwright.play.autosave import Autosave
from cardwright.play.records import Record, Records
from cardwright.play.session import Session


class Keeper:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._autosave = Autosave(session.registry, session.match.ruleset.game.id)
        self._writes: deque[Future[None]] = deque()
        self._record: Record | None = None
        self._failing = False

    @property
    def busy(self) -> bool:
        """Whether a save's outcome has yet to be collected by `failure`."""
        return bool(self._writes)

    @property
    def record(self) -> Record | None:
        """The player's record, once the match is over."""
        background.flush()
        return self._record

    def save(self) -> None:
        """The match is read now, and written in the background."""
        session = self._session
        try:
            add = Records().prepare(session) if session.match.result else None
            store = self._autosave.prepare(session)
        except BadFile as error:
            self._writes.append(Future())
            self._writes[-1].set_exception(error)
            return

        def write() -> None:
            self._record = add() if add else None
            store()

        self._writes.append(background.submit(write))

    def failure(self, *, wait: bool = False) -> BadFile | None:
        """Why a save has failed. It is said once, until one succeeds again."""
        news = None
        while self._writes and (wait or self._writes[0].done()):
            try:
                self._writes.popleft().result()
                self._failing = False
            except BadFile as error:
                news, self._failing = news if self._failing else error, True
        return news

"""Carrying a match over to plugins that have been reloaded."""

import msgspec

from cardwright.errors import CardwrightError
from cardwright.loading.registry import Registry
from cardwright.play.history import apply
from cardwright.play.hosting.host import Host
from cardwright.play.saving import saves
from cardwright.play.session import Session


def carry_over(host: Host, registry: Registry) -> Host:
    return Host(_carried(host.session, registry))


def _carried(session: Session, registry: Registry) -> Session:
    """Through the save codec. Cards take their values as they are dealt, so new content needs the moves replayed."""
    carried = saves.from_bytes(registry, saves.to_bytes(session))
    if _content(carried) == _content(session):
        return carried
    try:
        replayed = Session.start(registry, carried.setup)
        for entry in session.history.entries:
            apply(replayed.match, entry)
            replayed.history.add(entry, replayed.match)
    except CardwrightError:
        return carried
    if replayed.match.result and not session.match.result:
        return carried
    replayed.assisted, replayed.record_id = session.assisted, session.record_id
    return saves.from_bytes(registry, saves.to_bytes(replayed))


def _content(session: Session) -> object:
    return msgspec.to_builtins({name: dict(rows) for name, rows in session.match.ruleset.content.items()})

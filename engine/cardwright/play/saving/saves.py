"""Saves: versioned JSON that holds the state, the opening state and the moves between them."""

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import msgspec

from cardwright.errors import BadCall, BadFile, CardwrightError, PluginFault
from cardwright.loading.files.reading import decode_text, read_bytes
from cardwright.loading.registry import Registry
from cardwright.play.history import Entry, History
from cardwright.play.saving import formats
from cardwright.play.saving.differences import differences
from cardwright.play.saving.migration import migrate
from cardwright.play.saving.save_data import SaveData
from cardwright.play.session import Session
from cardwright.play.setup import fill_seats
from cardwright.protocol.events import Result
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.setup import MatchSetup
from cardwright.rules import codec
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE
from cardwright.rules.views.viewer import view_of
from cardwright.rules.wiring.ruleset import ENGINE_TAGS
from cardwright.system.files import JSON_LIMIT, keep_copy, write_atomically

_openings: WeakKeyDictionary[History, msgspec.Raw] = WeakKeyDictionary()  # half of every save, and never changed


def to_bytes(session: Session) -> bytes:
    if (history := session.history) not in _openings:
        _openings[history] = msgspec.Raw(msgspec.json.encode(codec.encode(session.match.ruleset, history.opening)))
    return msgspec.json.encode(_data(session, _openings[history])) + b"\n"


def _data(session: Session, opening: Any) -> SaveData:
    setup, ruleset, history = session.setup, session.match.ruleset, session.history
    return SaveData(
        cardwright="save",
        format=formats.current("save"),
        game=setup.game,
        plugins={name: session.registry.loaded[name].manifest.data_version for name in ruleset.plugins},
        mods=list(setup.mods),
        seed=setup.seed,
        options=dict(setup.options),
        deck=list(setup.deck),
        seats=list(setup.seats),
        moves=list(session.history.entries),
        opening=opening,
        state=codec.encode(ruleset, session.match.snapshot()),
        assisted=session.assisted,
        record_id=session.record_id,
        proof=session.proof,
        versions={name: session.registry.loaded[name].manifest.version for name in ruleset.plugins},
        rows={table: list(rows) for table, rows in ruleset.content.items()},
        since=(history.floor, codec.encode(ruleset, history.at_floor)) if history.floor else None,
    )


def from_bytes(registry: Registry, data: bytes) -> Session:
    return restore(registry, msgspec.json.decode(data, type=SaveData), "This save")


def save(session: Session, path: Path) -> None:
    write_atomically(path, to_bytes(session))


def load(registry: Registry, path: Path) -> Session:
    return resume(registry, read(path), str(path))


def resume(registry: Registry, data: SaveData, name: str) -> Session:
    """To play on, with what has changed since it was saved in `session.differences`."""
    session = restore(registry, data, name)
    session.differences = differences(data, session)
    return session


def read(path: Path) -> SaveData:
    return parse(read_bytes(path, JSON_LIMIT), str(path))


def parse(content: bytes, path: str) -> SaveData:
    try:
        raw = msgspec.json.decode(decode_text(content))
    except (msgspec.DecodeError, RecursionError):
        raw = None
    if not isinstance(raw, dict) or raw.get("cardwright") != "save":
        raise BadFile(f"{path} is damaged, or is not a Cardwright save. It is untouched; use another copy.")
    if formats.is_newer("save", raw):
        raise BadFile(
            f"{path} is from a newer version of Cardwright (save format {raw['format']}; "
            f"this one reads {formats.current('save')}). "
            "It is untouched; update Cardwright to open it."
        )
    try:
        return msgspec.convert(formats.upgraded("save", raw) or raw, SaveData, str_keys=True)
    except msgspec.ValidationError as error:
        raise _damaged(path, error) from None


def check_target(path: Path) -> None:
    """Refuse to save over something that isn't a save."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    try:
        if not path.is_file():
            raise BadFile(f"{path} is not a file.")
        read(path)
    except BadFile:
        raise BadCall(
            f"--save would overwrite {path}, which is not a save that this version can read. Choose another name."
        ) from None


def keep_unfinished(path: Path) -> Path | None:
    """Copy aside a save that is about to be replaced, if it has moves and no result."""
    if not path.is_file() or not path.stat().st_size:
        return None
    data = read(path)
    if not data.moves or ENGINE_TAGS[Result] in data.state.entities.get(TABLE, ()):
        return None
    return back_up(path)


def back_up(path: Path) -> Path:
    return keep_copy(path, f"{path.name}.bak")


def restore(registry: Registry, data: SaveData, name: str) -> Session:
    for plugin, version in data.plugins.items():
        if plugin not in registry.loaded:
            failed = next((found.error for found in registry.plugins if found.id == plugin), None)
            why = f"is not loaded. {failed}" if failed else "is missing. Put it back in the mods folder."
            raise BadFile(f"{name} needs the mod {plugin}, which {why} The save is untouched.")
        if version > registry.loaded[plugin].manifest.data_version:
            raise BadFile(f"{name} is from a newer version of {plugin}. It is untouched; update that plugin.")
    try:
        ruleset = registry.ruleset(data.game, data.mods)
        for plugin in data.plugins:
            migrate(data, registry.loaded[plugin])
        options = ruleset.resolve_options(None, {k: v for k, v in data.options.items() if k in ruleset.options})
        count = ruleset.seat_count(options)
        seats = fill_seats(ruleset, options, data.seats, registry.bots(ruleset), HUMAN)
        if not all(1 <= seat <= count for seat, _ in data.moves):
            raise BadFile("a move in it is by no seat")
        history = History(codec.decode(ruleset, data.opening, count), [Entry(*move) for move in data.moves])
        if data.since:
            if not 0 < data.since[0] <= len(data.moves):
                raise BadFile("it says that the rules changed after a move that it doesn't have")
            history.rest_on(data.since[0], codec.decode(ruleset, data.since[1], count))
        match = Match(ruleset, options, codec.decode(ruleset, data.state, count))
        match.legal()
        for seat in match.seats:
            view_of(match, seat)
    except CardwrightError as error:
        raise _unreadable(registry, data, name, error) from None
    history.mark(match)
    setup = MatchSetup(ruleset.game.id, data.seed, None, options, seats, tuple(data.deck), ruleset.mods)
    session = Session(registry, setup, match, history)
    session.assisted, session.record_id, session.proof = data.assisted, data.record_id, data.proof
    return session


def _unreadable(registry: Registry, data: SaveData, name: str, error: CardwrightError) -> BadFile:
    cause, now = str(error).rstrip("."), {plugin: registry.loaded[plugin].manifest.version for plugin in data.plugins}
    if changed := [plugin for plugin in now if data.versions.get(plugin, now[plugin]) != now[plugin]]:
        then, since = (", ".join(f"{plugin} {when[plugin]}" for plugin in changed) for when in (data.versions, now))
        return BadFile(
            f"{name} was saved with {then}, and {since} can't read it: {cause}. It is untouched; "
            "put the earlier version back to finish that match."
        )
    if mods := [plugin for plugin in now if not registry.loaded[plugin].source.package]:
        return BadFile(
            f"{name} is damaged, or the mod {' or '.join(mods)} has changed since it was saved: {cause}. "
            "It is untouched; put the mod back as it was, or use another copy."
        )
    if isinstance(error, PluginFault):
        return BadFile(f"{name} is damaged, or a plugin can't read it. It is untouched. {error}")
    return _damaged(name, cause)


def _damaged(name: str, cause: object) -> BadFile:
    return BadFile(f"{name} is damaged: {str(cause).rstrip('.')}. It is untouched; use another copy.")

"""Saves: versioned JSON that holds the state, the opening state and the moves between them."""

from pathlib import Path
from typing import Annotated, Any, Literal
from weakref import WeakKeyDictionary

import msgspec

from cardwright.errors import BadCall, BadFile, CardwrightError, PluginFault
from cardwright.loading.registry import Registry
from cardwright.play import formats
from cardwright.play.history import Entry, History
from cardwright.play.session import Session
from cardwright.play.setup import HUMAN, MatchSetup, fill_seats
from cardwright.play.storage import read_json, write_atomically
from cardwright.rules import codec
from cardwright.rules.match import Match
from cardwright.rules.ruleset import ENGINE_TAGS
from cardwright.rules.state import TABLE, Result
from cardwright.rules.view import view_of


class SaveData(msgspec.Struct):
    cardwright: Literal["save"]
    format: Annotated[int, msgspec.Meta(ge=1)]
    game: str
    plugins: dict[str, int]  # each with its data version
    mods: list[str]
    seed: int
    options: dict[str, Any]
    deck: list[str]
    seats: list[str]
    moves: list[tuple[int, str]]
    opening: codec.StateData
    state: codec.StateData
    assisted: bool = False
    record_id: str = ""
    proof: tuple[str, ...] = ()
    versions: dict[str, str] = {}  # the plugins' own, to say which has changed if the save can't be read


_openings: WeakKeyDictionary[History, msgspec.Raw] = WeakKeyDictionary()  # half of every save, and never changed


def to_bytes(session: Session) -> bytes:
    if (history := session.history) not in _openings:
        _openings[history] = msgspec.Raw(msgspec.json.encode(codec.encode(session.match.ruleset, history.opening)))
    return msgspec.json.encode(_data(session, _openings[history])) + b"\n"


def _data(session: Session, opening: Any) -> SaveData:
    setup, ruleset = session.setup, session.match.ruleset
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
    )


def from_bytes(registry: Registry, data: bytes) -> Session:
    return restore(registry, msgspec.json.decode(data, type=SaveData), "This save")


def save(session: Session, path: Path) -> None:
    write_atomically(path, to_bytes(session))


def load(registry: Registry, path: Path) -> Session:
    return restore(registry, read(path), str(path))


def read(path: Path) -> SaveData:
    raw = read_json(path)
    if not isinstance(raw, dict) or raw.get("cardwright") != "save":
        raise BadFile(f"{path} is damaged, or is not a Cardwright save. It is untouched; use another copy.")
    if formats.is_newer("save", raw):
        raise BadFile(
            f"{path} is from a newer version of Cardwright (save format {raw['format']}; "
            f"this one reads {formats.current('save')}). "
            "It is untouched; update Cardwright to open it."
        )
    try:
        return msgspec.convert(formats.upgraded("save", raw), SaveData, str_keys=True)
    except msgspec.ValidationError as error:
        raise _damaged(str(path), error) from None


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
    write_atomically(kept := path.with_name(f"{path.name}.bak"), path.read_bytes())
    return kept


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
        options = ruleset.resolve_options(None, {k: v for k, v in data.options.items() if k in ruleset.options})
        count = ruleset.seat_count(options)
        for contribution in registry.applied(data.plugins):
            for state in (data.opening, data.state):
                formats.upgrade_values(state, contribution, data.plugins[contribution.plugin])
        seats = fill_seats(ruleset, options, data.seats, registry.bots(ruleset), HUMAN)
        if not all(1 <= seat <= count for seat, _ in data.moves):
            raise BadFile("a move in it is by no seat")
        history = History(codec.decode(ruleset, data.opening, count), [Entry(*move) for move in data.moves])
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

"""How a saved match would differ if it went on under today's plugins, in sentences for its player."""

from collections.abc import Iterator

import msgspec

from cardwright.play.saving.save_data import SaveData
from cardwright.play.session import Session
from cardwright.protocol.options import option_text

_NAMED_ROWS = 5


def differences(save: SaveData, session: Session) -> list[str]:
    """`save` has been through its migrations, and `session` is what it opened as."""
    found = [*_lost_options(save, session), *_lost_rows(save, session)]
    if not session.history.verify(session.match):
        why = "" if found else " Either the rules have changed, or the file was edited or damaged."
        found.append(f"Its moves would no longer lead to this position, so those made so far can't be undone.{why}")
    if not found:
        return []  # a new option alone takes nothing away
    options, loaded = session.match.options, session.registry.loaded
    new = [
        f"The option {name} is new, and will be {option_text(options[name])}." for name in options.keys() - save.options
    ]
    now = {name: loaded[name].manifest.version for name in save.plugins}
    updated = [name for name in now if save.versions.get(name, now[name]) != now[name]]
    versions = [f"The plugin {name} was version {save.versions[name]}, and is now {now[name]}." for name in updated]
    return [*versions, *sorted(new), *found]


def _lost_options(save: SaveData, session: Session) -> Iterator[str]:
    ruleset = session.match.ruleset
    for name, value in save.options.items():
        if name not in session.match.options:
            yield f"The option {name}, which was {option_text(value)}, is gone."
        elif name in ruleset.fixed and option_text(ruleset.fixed[name]) != option_text(value):
            yield f"The option {name}, which was {option_text(value)}, is fixed at {option_text(ruleset.fixed[name])}."


def _lost_rows(save: SaveData, session: Session) -> Iterator[str]:
    content = session.match.ruleset.content
    for table, ids in save.rows.items():
        if gone := [row for row in ids if row not in content.get(table, ())]:
            state = msgspec.json.encode(save.state)
            if held := [row for row in gone if msgspec.json.encode(row) in state]:
                named = ", ".join(held[:_NAMED_ROWS]) + ", ..." * (len(held) > _NAMED_ROWS)
                yield f"It holds rows that the table {table} no longer has: {named}."

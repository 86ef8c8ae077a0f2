import errno
import json
import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardwright import BadFile, CardwrightError, Refused
from cardwright.desktop.storage import DISK
from cardwright.play.saving import formats, saves
from cardwright.play.saving.autosave import Autosave
from cardwright.protocol.views import view_data
from cardwright.rules.views.viewer import view_of
from scoundrel import health
from support import EXAMPLE_DECK, play, registry_with, start, write_files


@pytest.fixture
def session(registry):
    return play(start(registry, deck=EXAMPLE_DECK), "equip 8D", "slay 10C")


@pytest.fixture
def path(tmp_path, session):
    saves.save(session, tmp_path / "save.json")
    return tmp_path / "save.json"


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


def modded(tmp_path, wiring, fields="points: int", manifest=""):
    code = f"""
        from cardwright import *
        from scoundrel import *
        @component
        class Luck:
            {fields}
        @hookimpl
        def cardwright_components(components):
            components.add(Luck)
        @hookimpl
        def cardwright_systems(systems):
            rules = systems.of("scoundrel")
            {wiring}
    """
    folder = tmp_path / f"lucky{len(list(tmp_path.iterdir()))}"
    return registry_with(write_files(folder, {"plugin.toml": f'id = "lucky"\n{manifest}', "__init__.py": code}))


def test_a_loaded_match_keeps_its_state_log_and_undo(registry, session, path):
    loaded = saves.load(registry, path)
    assert (loaded.match.snapshot(), loaded.log(1)) == (session.match.snapshot(), session.log(1))
    loaded.undo()
    assert health(loaded.match) == 20
    assert json.loads(path.read_text())["state"]["entities"]["2"] == {"scoundrel.Health": {"points": 18}}


@pytest.mark.parametrize("seed", [-5, 2**70])
def test_any_seed_is_saved(registry, seed):
    session = start(registry, seed=seed)
    assert saves.from_bytes(registry, saves.to_bytes(session)).match.snapshot() == session.match.snapshot()


def test_a_field_added_later_takes_its_default(tmp_path):
    wiring = "rules.on(Setup, lambda match, _: match.set(match.table, Luck(3)), name='luck')"
    data = saves.to_bytes(start(modded(tmp_path, wiring), mods=("lucky",)))
    loaded = saves.from_bytes(modded(tmp_path, wiring, "points: int; streak: int = 7"), data)
    assert view_data(view_of(loaded.match, 1))["table"]["lucky.Luck"] == {"points": 3, "streak": 7}


def test_a_save_outlives_a_rule_fix_and_undo_goes_back_to_the_fix(tmp_path):
    old = play(start(modded(tmp_path, ""), deck=EXAMPLE_DECK, mods=("lucky",)), "equip 8D", "slay 10C", "slay 9S")
    fixed = modded(tmp_path, "rules.veto(Slay, lambda match, move: value(match, move.card) == 10 and 'No.', name='v')")
    loaded = play(saves.from_bytes(fixed, saves.to_bytes(old)), "drink 5H")
    loaded.undo()
    assert health(loaded.match) == 17
    with pytest.raises(Refused, match="rules have changed"):
        loaded.undo()
    assert health(loaded.match) == 17


def test_a_missing_or_older_mod_is_named(tmp_path, registry):
    data = saves.to_bytes(start(modded(tmp_path, "", manifest="data_version = 2"), mods=("lucky",)))
    with pytest.raises(BadFile, match="needs the mod lucky, which is missing"):
        saves.from_bytes(registry, data)
    with pytest.raises(BadFile, match="newer version of lucky"):
        saves.from_bytes(modded(tmp_path, ""), data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(format=2), "newer version of Cardwright"),
        (lambda data: data.update(format=0), "damaged"),
        (lambda data: data.pop("cardwright"), "not a Cardwright save"),
        (lambda data: data.pop("state"), "damaged"),
        (lambda data: data["options"].update(max_health=0), "damaged"),
        (lambda data: data["state"]["entities"].pop("20"), "cards and zones disagree"),
        (lambda data: data["state"]["entities"]["2"].clear(), "damaged, or a plugin can't read it"),
        (lambda data: data["state"]["entities"]["2"].update({"os.system": {}}), "no loaded plugin registers"),
        (lambda data: data["state"]["entities"]["2"]["scoundrel.Health"].update(points="x"), "scoundrel.Health"),
    ],
)
def test_a_bad_save_says_what_is_wrong_and_is_untouched(registry, path, change, message):
    edit(path, change)
    before = path.read_bytes()
    with pytest.raises(BadFile, match=message) as refusal:
        saves.load(registry, path)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b"\xff\x00\x01", b"[" * 100_000], ids=lambda value: repr(value[:4])
)
def test_a_file_that_is_no_save(registry, path, content):
    path.write_bytes(content)
    with pytest.raises(BadFile, match="damaged"):
        saves.load(registry, path)


def slots(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from slots(part)


@settings(max_examples=400, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 10**6), st.sampled_from([None, -1, 0, 3, 10**30, 1.5, "", "room", [], [9], {}, True]))
def test_any_one_wrong_value_either_plays_on_or_gets_our_message(registry, tmp_path, where, junk):
    data = json.loads(saves.to_bytes(play(start(registry, "shed"), "bet 1")))
    holder, key = (found := list(slots(data)))[where % len(found)]
    holder[key] = junk
    (tmp_path / "junk.json").write_text(json.dumps(data))
    try:
        session = saves.load(registry, tmp_path / "junk.json")
        session.log(1)
        session.play(session.bot_move() if session.bot_to_move else "bet 2")
        session.undo()
        session.undo()
        saves.to_bytes(session)
    except CardwrightError as error:
        assert str(error)


def test_a_full_disk_leaves_the_old_save_whole(session, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadFile, match="No space left"):
        saves.save(play(session, "slay 9S"), path)
    assert path.read_bytes() == before
    assert [file.name for file in path.parent.iterdir() if file.is_file()] == ["save.json"]


def test_the_last_good_autosave_stands_behind_a_damaged_one_which_is_kept(registry, session):
    autosave = Autosave(DISK, registry, "scoundrel")
    autosave.prepare(session)()
    autosave.prepare(play(session, "slay 9S"))()
    autosave.path.write_text("{ruined")
    earlier = Autosave(DISK, registry, "scoundrel").last_good()
    assert health(earlier.match) == 18
    Autosave(DISK, registry, "scoundrel").prepare(earlier)()
    assert health(autosave.load().match) == 18
    assert [file.read_text() for file in autosave.path.parent.glob("*.kept-*")] == ["{ruined"]


def test_a_plugins_old_values_go_through_its_migrations_in_order(tmp_path):
    code = """
from cardwright import *
@component
class {name}:
    {field}: int
@hookimpl
def cardwright_components(components):
    components.add({name})
    {migrations}
@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").on(Setup, lambda match, _: match.set(match.table, {name}(7)), name="mark")
"""

    def version(number, **words):
        files = {"plugin.toml": f'id = "m"\ndata_version = {number}', "__init__.py": code.format(**words)}
        return registry_with(write_files(tmp_path / str(number), files))

    old = saves.to_bytes(play(start(version(1, name="Gold", field="coins", migrations=""), mods=("m",)), "avoid"))
    migrations = (
        "components.migrate(2, lambda name, fields: (name, {'pence': fields['coins'] * 100}));"
        "components.migrate(1, lambda name, fields: ('Purse', fields))"
    )
    registry = version(3, name="Purse", field="pence", migrations=migrations)
    for session in (loaded := saves.from_bytes(registry, old), saves.from_bytes(registry, saves.to_bytes(loaded))):
        session.undo()
        assert view_of(session.match, 1).table.components["m.Purse"].pence == 700


def test_an_older_format_goes_through_the_engines_steps(registry, tmp_path, monkeypatch):
    data = json.loads(saves.to_bytes(play(start(registry), "avoid")))
    data["turns"] = data.pop("moves")
    (tmp_path / "old.json").write_text(json.dumps(data))
    monkeypatch.setitem(formats.STEPS, "save", [lambda old: old | {"moves": old["turns"]}])
    session = saves.load(registry, tmp_path / "old.json")
    assert (session.history.entries, json.loads(saves.to_bytes(session))["format"]) == ([(1, "avoid")], 2)

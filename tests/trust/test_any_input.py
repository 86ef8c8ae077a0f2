"""Any save, settings file, records file, deal code or typed move either works or gets a sentence."""

import json
import random
import re
from contextlib import suppress

import pytest
from hypothesis import note
from hypothesis import strategies as st

from cardwright.app.screens.saved_games import continue_game
from cardwright.app.shell.recovery import Recovery
from cardwright.errors import PluginFault, Refused
from cardwright.play import codes
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from support import Desk, add_record, start
from trust.fuzz import JUNK, NUMBERS, WORDS, assert_is_ours, bounded, examples, mutated, pick, scrambled

JSON_JUNK = [*JUNK[:-1], None]


@pytest.fixture(scope="module")
def sessions(registry):
    """A few moves into each game that has a match."""
    found = {}
    for game in (game.id for game in registry.games.values() if game.seats):
        session, chance = start(registry, game, seats=("human",)), random.Random(1)
        for _ in range(3):
            session.play(chance.choice(list(session.match.legal())))
        found[game] = saves.to_bytes(session)
    return found


def damaged(data, content, part=None):
    if pick(data, (False, False, False, False, True)):
        return scrambled(data, content)
    whole = json.loads(content)
    own = {key: value for key, value in whole.items() if part is None or part(key)}
    rest = {key: value for key, value in whole.items() if key not in own}
    return json.dumps(rest | mutated(data, own, JSON_JUNK)).encode()


@examples(150)
def test_any_save(registry, sessions, data):
    parts = (lambda key: key == "state", lambda key: key == "opening", lambda key: key not in ("state", "opening"))
    content = damaged(data, sessions[pick(data, sessions)], pick(data, parts))
    with bounded() as home:
        (path := home / "save.json").write_bytes(content)
        try:
            session = saves.load(registry, path)
        except Exception as error:
            assert path.read_bytes() == content
            if "a plugin can't read it" in str(error):  # which goes on to quote the plugin's own exception
                return
            raise
        codes.code_of(registry, session.setup)
        session.log(session.viewers[0])
        replay = Replay(session)
        replay.seek(replay.length)
        replay.log(1)
        for change in (lambda: session.play(next(iter(session.match.legal()), "")), session.undo, session.undo):
            with suppress(Refused, PluginFault):
                change()
        saves.to_bytes(session)


@examples(12)
def test_any_autosave_is_continued_or_refused(registry, sessions, data):
    game = pick(data, sessions)
    content = damaged(data, sessions[game], lambda key: key != "opening")
    with bounded() as home:
        (home / "saves").mkdir()
        (home / "saves" / f"{game}.json").write_bytes(content)
        desk = Desk(registry)
        try:
            desk.shell.open_launcher()
            continue_game(desk.shell, game)
            desk.tree.settle()
            assert hasattr(desk.tree.scene, "host") or re.search("can't be continued|or damaged", desk.words())
        finally:
            desk.tree.close()


@examples(15)
def test_any_settings_and_records(registry, data):
    settings = {"format": 1, "speed": "fast", "volume": 0.5, "window": [1280, 720], "mods": {"merchants": True}}
    settings["keys"] = {"undo": ["u", "ctrl+u"], "accept": ["enter"]}
    with bounded() as home:
        session = start(registry)
        session.concede(1)
        add_record(session)
        files = {"settings.json": json.dumps(settings).encode(), "records.json": (home / "records.json").read_bytes()}
        for name, content in files.items():
            (home / name).write_bytes(damaged(data, content))
        desk = Desk(registry)
        try:
            Recovery(desk.shell).open_first(lambda shell: shell.open_launcher())
            for page in ("records", "settings"):
                desk.shell.overlay(page)
                desk.hands.press("down", "u")
            desk.shell.settings.change(volume=0.25)
            assert add_record(session).played >= 1
        finally:
            desk.tree.close()


@examples(150)
def test_any_deal_code(registry, sessions, data):
    game = pick(data, sessions)
    ruleset = registry.ruleset(game)
    assert (
        codes.read_code(registry, codes.code_of(registry, MatchSetup(game, seed := data.draw(st.integers())))).seed
        == seed
    )
    values = [
        *WORDS,
        *NUMBERS,
        "true",
        "2-999",
        *(word for option in ruleset.options.values() for word in option.choices),
    ]
    parts = [f"{name}={pick(data, values)}" for name in ruleset.options] + [*ruleset.presets, *WORDS, "+", "+x", "="]
    rest = ["".join(pick(data, parts).split()) for _ in range(pick(data, (0, 1, 1, 2)))]
    seed = pick(data, ("0", "-1", "Z" * 40, "Z" * 41, "-", ""))
    code = ":".join([game, seed + codes.check_letter(game, seed, rest), *rest])
    code = pick(data, (code, code, code, scrambled(data, code.encode()).decode(errors="surrogateescape")))
    note(code)
    with bounded():
        session = Session.start(registry, codes.read_code(registry, code))
        assert saves.from_bytes(registry, saves.to_bytes(session)).setup.seed == session.setup.seed


@examples(60)
def test_any_typed_move(registry, sessions, data):
    session = saves.from_bytes(registry, sessions[pick(data, sessions)])
    match = session.match
    for _ in range(pick(data, (0, 3, 10, 25))):
        if legal := list(match.legal()):
            match.play(pick(data, legal))
    verbs = [shape.verb for shape in match.ruleset.shapes("move")]
    real = [word for text in match.legal() for word in text.split()[1:]] or ["1"]
    odd = [*WORDS, *map(str, NUMBERS), "9" * 5000, "#2", "hand#0", "\udcff", "①", "(concede)", "(cheat)", *verbs]
    with bounded():
        for _ in range(10):
            words = st.sampled_from(real) | st.sampled_from(odd) | st.text(max_size=3)
            text = " ".join([pick(data, [*verbs, ""]), *data.draw(st.lists(words, max_size=4))])
            before = match.snapshot()
            try:
                session.play(text)
            except Refused as refusal:
                assert_is_ours(f"It is refused: {refusal}")
                assert len(str(refusal)) < 1000
                assert match.snapshot() == before

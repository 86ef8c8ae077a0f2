import inspect
import re
import shlex

import pytest
from typer.main import get_command

from cardwright import lab
from cardwright.cli.commands import app
from lab.tools import data_of, invoke
from support import ROOT, write_files

BALANCE, REFERENCE = ((ROOT / "docs" / page).read_text() for page in ("balance.md", "lab.md"))


@pytest.mark.long
def test_balancing_a_variant_leads_from_new_to_a_report(home, monkeypatch):
    """With two deals for each batch."""
    monkeypatch.chdir(home)
    for name, language, body in re.findall(r"(?:^`(\S+)`:\n\n)?```(\w+)\n(.*?)```", BALANCE, re.S | re.M):
        if name:
            write_files(home / "mods", {name: body})
        for _, command, *arguments in map(shlex.split, body.splitlines() if language == "sh" else ()):
            if command != "replay":
                done = invoke(
                    command, *arguments, *(("--games", 2, "--jobs", 1, "--practice", 0) if command == "compare" else ())
                )
                assert (done.exit_code, "Warning" in done.stderr) == (0, False), done.output
    assert "With toll, " in (home / "toll.html").read_text()
    assert "By toll.cost." in (home / "sweep.html").read_text()


def test_the_references_pettingzoo_examples(home):
    episode, declaring = re.findall(r"```python\n(.*?)```", REFERENCE, re.S)
    exec(episode, played := {})
    assert played["terminated"]
    write_files(home / "mods" / "told", {"plugin.toml": 'id = "told"', "__init__.py": declaring})
    env = lab.env("scoundrel", ["told"], max_actions=0)
    env.reset(seed=1)
    seen = env.last()[0]
    assert (seen["observation"][0], sum(seen["observation"][1:]), len(seen["action_mask"])) == (20, 4, 1 + 4 * 44)
    assert (env.moves[0], len(env.moves)) == ("avoid", 5)


def test_the_reference_names_every_flag_argument_and_key(toys):
    flags = {parameter.opts[0] for parameter in get_command(app).commands["compare"].params} - {"game", "--option"}
    data = data_of(toys, "odds", 3, change={"percent": [1, 2]})
    keys = {*data, *data["change"][0], *data["sweep"][0], *data["after"], *data["after"]["seats"][0]}
    names = flags | keys | (inspect.signature(lab.env).parameters.keys() - {"registry"})
    assert {name for name in names if not re.search(rf'[`"]{name}[`" ]', REFERENCE)} == set()

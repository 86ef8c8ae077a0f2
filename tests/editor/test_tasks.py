import zipfile

from cardwright.editor.panels import tasks
from support import cardwright
from xserver import until


def finish(editor):
    def has_ended():
        editor.hands.wait(0.3)
        return not editor.tree.overlays[-1].data["running"]

    until(has_ended, "the command")
    return editor.desk.words()


def test_pack_saves_first_and_check_tells_of_a_fault(edit, home):
    editor = edit()
    editor.click("Cards")
    editor.set_cell("2C", "title", "Mouse")
    editor.click("Pack")
    assert "Pack: done" in finish(editor)
    editor.click("Show the folder", "Close")
    with zipfile.ZipFile(editor.desk.folders[0] / "mine-0.zip") as packed:
        assert b"Mouse" in packed.read(next(name for name in packed.namelist() if name.endswith("cards.toml")))
    editor.set_cell("2C", "value", "x")
    editor.click("Check")
    said = finish(editor)
    assert "Check: something is wrong" in said and "2C.value" in said


def test_playtest_opens_its_report_and_can_be_stopped(edit, monkeypatch):
    manifest = 'id = "mine"\n[options.leduc]\n'
    editor, opened, playtest = edit(game="leduc", files={"plugin.toml": manifest}), [], tasks.playtest
    editor.desk.browse = opened.append
    editor.click("Playtest")
    process = editor.tree.overlays[-1]._process
    editor.click("Stop")
    assert process.poll() is not None and not opened

    def short(project):
        task = playtest(project)
        return task._replace(arguments=[*task.arguments, "--games", "4", "--seats", "greedy", "--jobs", "1"])

    monkeypatch.setattr(tasks, "playtest", short)
    editor.click("Playtest")
    assert "compare leduc --with-mod mine" in finish(editor)
    assert opened == [playtest(editor.bench.project).result.as_uri()]


def test_an_unknown_plugin_is_refused_without_a_window():
    done = cardwright("edit", "scoundrl")
    assert (done.returncode, "Did you mean 'scoundrel'" in done.stderr) == (2, True)

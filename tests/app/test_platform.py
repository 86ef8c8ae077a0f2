"""The app on a Platform with no disk, threads or processes, as a browser would be."""

from contextlib import ExitStack

from cardwright.play.hosting.host import BotsInProcess
from cardwright.play.saving.records import Records
from support import Desk, start


class Memory:
    def __init__(self):
        self.files = {}

    def names(self, folder):
        return [path.name for path in self.files if path.parent == folder]

    def read(self, path):
        return self.files[path]

    def write(self, path, data, durable=True):
        self.files[path] = data

    def remove(self, path):
        self.files.pop(path, None)

    def age(self, path):
        return 0 if path in self.files else None

    def lock(self, path, wait=0):
        return ExitStack()

    def later(self, job):
        job()

    def flush(self):
        pass

    tidy = flush


class Bots(BotsInProcess):
    close = BotsInProcess.cancel


def test_saves_settings_records_and_bots_need_only_the_platform(home, registry):
    class Page(Desk):
        storage = Memory()

        def bots(self, registry):
            return Bots()

    first = Page(registry).open(start(registry))
    first.table.submit("avoid")
    first.shell.settings.change(volume=0.25)
    first.tree.close()
    second = Page(registry)
    second.shell.open_launcher()
    second.click("Continue").hands.press("h")
    second.hands.wait(0.5)
    assert (second.moves, second.shell.settings.current.volume) == (["avoid"], 0.25)
    assert "Hint:" in second.words()
    second.tree.scene.concede()
    second.tree.close()
    kept = Records(Page.storage).matches[0].path.name
    assert {path.name for path in Page.storage.files} == {kept, "records.json", "settings.json"}
    assert [path.name for path in home.iterdir() if path.name != "cache"] == []

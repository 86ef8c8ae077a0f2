"""What `export` refuses, and what it does to files. None of this needs a runtime."""

import io
import os
import socket
import threading
import urllib.error
import urllib.request
import zipfile

import openpyxl
import pytest
from PIL import Image

from browser import export
from cardwright.authoring.exporting import fetching, media, output
from cardwright.authoring.exporting.cargo import imports_in
from cardwright.authoring.exporting.serving import server_for
from cardwright.errors import BadCall, CardwrightError
from cardwright.loading.files import sheets
from cardwright.play.codes import link_of, read_link
from cardwright.protocol.setup import MatchSetup
from support import write_files


def test_a_package_that_the_browser_lacks_is_refused_by_name(home, tmp_path):
    code = "from cardwright import new_game\nrules = new_game()\n\ndef later():\n    import numpy.linalg\n"
    write_files(home / "mods" / "sums", {"plugin.toml": 'id = "sums"', "__init__.py": code})
    done = export("sums", "--to", "web", "--out", tmp_path / "site")
    assert done.returncode == 1 and "line 5 imports numpy.linalg" in done.stderr and not (tmp_path / "site").exists()


def test_only_imports_that_must_succeed_count(tmp_path):
    (file := tmp_path / "code.py").write_text(
        "import a, b.c\nfrom . import own\nif TYPE_CHECKING:\n import no\nelse:\n import d\n"
        "try:\n import no\nexcept ImportError:\n import e\ntry:\n from f import g\nexcept KeyError:\n pass\n"
    )
    assert sorted(module for module, _ in imports_in(file)) == ["a", "b.c", "d", "e", "f"]


def test_without_a_network_it_says_so(home, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        settings = {"PIP_INDEX_URL": nowhere, "PIP_CONFIG_FILE": os.devnull, "CARDWRIGHT_HOME": str(tmp_path / "fresh")}
        others = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        done = export("leduc", "--to", "web", "--out", tmp_path / "site", environment=others | settings)
    assert done.returncode == 1 and "offline" in done.stderr and "Traceback" not in done.stderr


def test_a_download_that_is_not_the_pinned_one_is_refused_and_not_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("CARDWRIGHT_HOME", str(tmp_path))
    monkeypatch.setattr(fetching, "pip", lambda *flags: write_files(tmp_path / flags[-2], {"msgspec.whl": "other"}))
    with pytest.raises(CardwrightError, match="not as its makers published"):
        fetching.msgspec_for_pyodide()
    assert not any((tmp_path / "cache" / "exports").iterdir())


def deliver(out, files):
    output.check(out)
    with output.delivered(out, "Game") as folder:
        output.write_tree(folder, files)


def test_an_export_replaces_the_last_one_and_nothing_else(tmp_path):
    out = tmp_path / "out"
    deliver(out, {"index.html": b"1", "old/file": b"", "mods/README.txt": b""})
    write_files(out, {"CNAME": "mine", "mods/theirs.zip": "theirs"})
    deliver(out, {"index.html": b"2", "mods/README.txt": b""})
    kept = {file.relative_to(out).as_posix(): file.read_text() for file in out.rglob("[!.]*") if file.is_file()}
    assert kept == {"index.html": "2", "CNAME": "mine", "mods/theirs.zip": "theirs", "mods/README.txt": ""}
    for target, files in ((out, {"CNAME": b""}), (out / "mods", {}), (out / "mods" / "theirs.zip", {})):
        with pytest.raises(BadCall):
            deliver(target, files)
    assert (out / "CNAME").read_text() == "mine"
    for data in (b"1", b"\x7fELF"):
        deliver(tmp_path / "game.zip", {"program": data})
    assert zipfile.ZipFile(tmp_path / "game.zip").getinfo("Game/program").external_attr >> 16 & 0o111


@pytest.mark.parametrize("convert", [lambda path: media.picture(path)[1], media.without_notes])
def test_pictures_lose_their_notes_and_keep_their_look(tmp_path, convert):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "A. Private"  # on its side, and by whom
    Image.new("RGB", (40, 20), "red").save(tmp_path / "photo.jpg", exif=exif)
    assert b"Private" not in (data := convert(tmp_path / "photo.jpg")) and Image.open(io.BytesIO(data)).size == (20, 40)
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" viewBox="0 0 8 4" e:file="/home/Private">'
    write_files(tmp_path, {"a.svg": f'{drawing}<metadata>Private</metadata><script/><e:view/><rect width="8"/></svg>'})
    assert b"Private" not in (data := convert(tmp_path / "a.svg")) and b"script" not in data and b"<rect" in data


def test_a_flattened_workbook_reads_the_same(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    for row in (["id", "cost"], ["wolf", 3.0]):
        (book["Cards"] if "Cards" in book else book.create_sheet("Cards")).append(row)
    book.save(path := tmp_path / "cards.xlsx")
    before = sheets.read_sheet(path, "cards")
    path.write_bytes(sheets.flattened(path))
    assert sheets.read_sheet(path, "cards") == sheets.read_sheet(path) == before


@pytest.mark.parametrize("seed", [0, -5, 10**30])
def test_a_link_gives_its_deal_back(registry, seed):
    link = link_of(registry, MatchSetup("scoundrel", seed, "classic", {"max_health": 30}), ())
    setup = read_link(registry, link, lambda _: ())
    assert (setup.seed, setup.options["max_health"], setup.options["ending"]) == (seed, 30, "full_clear")


def test_open_serves_only_the_site_and_only_to_this_machine():
    with server_for({"index.html": b"page"}) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, fetch = (
            "http://{}:{}/".format(*server.server_address),
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open,
        )
        assert address.startswith("http://127.0.0.1:") and fetch(address).read() == b"page"
        for request in (f"{address}../pyproject.toml", urllib.request.Request(address, headers={"Host": "other.test"})):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(request)
        server.shutdown()

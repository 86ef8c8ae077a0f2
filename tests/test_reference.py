import runpy

from support import ROOT

REFERENCE = runpy.run_path(str(ROOT / "scripts" / "reference.py"))


def test_everything_public_has_a_sentence():
    assert REFERENCE["undocumented"]() == []


def test_the_api_reference_is_up_to_date():
    written = {path.name: path.read_text("utf-8") for path in REFERENCE["FOLDER"].iterdir()}
    assert written == REFERENCE["pages"](), "Run scripts/reference.py"

import subprocess
import sys

SLOW_STEPS = """
import ctypes, sys, time
from cardwright.loading.files import folders
from cardwright.loading.discovery import hangs

def busy():
    end = time.perf_counter() + 0.25
    while time.perf_counter() < end:
        pass

def stuck():
    ctypes.PyDLL("kernel32").Sleep(1300) if sys.platform == "win32" else ctypes.PyDLL(None).usleep(1_300_000)

hangs.PATIENCE = 0.5
with hangs.recording():
    [report] = (folders.user_cache() / "hangs").glob("*.txt")
    for step in (busy, stuck):
        with hangs.watching():
            step()
            while not (stack := report.read_text()).count("<module>"):
                step()
        print(stack.startswith("Timeout"), report.read_text() == "")
"""


def test_a_stack_is_read_from_outside_python_only_when_it_cannot_change(tmp_path, monkeypatch):
    """faulthandler's timer, whose report starts with "Timeout", can crash a program that is still running."""
    monkeypatch.setenv("CARDWRIGHT_HOME", str(tmp_path))
    printed = subprocess.check_output([sys.executable, "-c", SLOW_STEPS], text=True, timeout=60)
    assert printed.splitlines() == ["False True", "True True"]

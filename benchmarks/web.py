"""Scoundrel's site on a phone-sized page in Chromium: the first visit, animated frames, and rest."""

import statistics
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parents[1] / "tests"))
driver = import_module("browser")

VISITS, MOVES = 5, 8
_BYTES = """() => performance.getEntries()
    .filter((each) => each.startTime < performance.getEntriesByName("playable")[0].startTime)
    .reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"""
_COVER = "document.querySelector('#cover img').naturalWidth && !document.querySelector('#progress').hidden"


def first_visit(browser: Any, address: str) -> tuple[float, float, float]:
    """Megabytes and seconds of the main thread to the first playable frame, and seconds by the clock."""
    with driver.new_context(browser) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(f"{address}#play=scoundrel&seed=1")
        page.wait_for_selector("#cover", state="hidden")
        metrics = {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}
        clock = page.evaluate("performance.getEntriesByName('playable')[0].startTime")
        return page.evaluate(_BYTES) / 1e6, metrics["TaskDuration"], clock / 1000


def has_cover_first(browser: Any, address: str) -> bool:
    with driver.new_context(browser) as context:
        page = context.new_page()
        page.route("**/data/*", lambda _: None)  # Python never arrives
        page.goto(address)
        return bool(page.evaluate(_COVER))


def main() -> None:
    visits = 1 if "--quick" in sys.argv else VISITS
    with tempfile.TemporaryDirectory() as folder, driver.served(folder) as address, driver.chromium() as browser:
        driver.export("scoundrel", "--to", "web", "--out", f"{folder}/site").check_returncode()
        address += "site/"
        print(f"A cover and a progress bar before Python: {has_cover_first(browser, address)}")
        size, thread, clock = map(
            statistics.median, zip(*(first_visit(browser, address) for _ in range(visits)), strict=True)
        )
        print(f"To the first playable frame: {size:.2f} MB, {thread:.2f} s of the main thread, {clock:.2f} s in all")
        tab = driver.Tab(driver.new_context(browser), f"{address}#play=scoundrel&seed=7")
        tab.page.wait_for_timeout(8000)  # for the bots' worker to start

        def since(before: dict[str, float]) -> dict[str, float]:
            return {name: value - before.get(name, 0) for name, value in tab.page.evaluate("cardwright.tally").items()}

        start = since({})
        for _ in range(MOVES):
            if tab.moves:
                tab.page.click("button[data-move] >> nth=-1")
                tab.page.wait_for_timeout(2000)
        moving = since(start)
        print(f"Python in a frame: {moving['pythonMilliseconds'] / moving['frames']:.2f} ms, over {moving['frames']}")
        tab.page.wait_for_timeout(5000)
        start = since({})
        tab.page.wait_for_timeout(5000)
        print("In five seconds at rest: {frames} frames and {paints} paints".format(**since(start)))


if __name__ == "__main__":
    main()

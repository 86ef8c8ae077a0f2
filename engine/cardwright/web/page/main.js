// The page's start: the cover and its progress bar stay until the first frame is painted.

import { Archive } from "./archive.js";
import { Bots } from "./bots.js";
import { makeBridge } from "./bridge.js";
import { Loop, screenSize } from "./loop.js";
import { TOP, addRest, readSite, startPython } from "./python.js";
import { byId } from "./reader.js";
import { loadFonts } from "./text.js";

const DOWNLOAD_SHARE = 0.85; // of the bar
const BOTS_AFTER = 1500; // milliseconds

async function start() {
  if (location.protocol === "file:") throw new Error("It must come from a web server. Export it again with --open.");
  const site = await readSite();
  const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
  const files = [site.loader, site.glue, site.wasm, site.stdlib, site.code, ...Object.values(site.fonts).map(([file]) => file)];
  const arrived = (/** @type {number} */ bytes) => void (bar.value += bytes);
  [bar.max, bar.value] = [files.reduce((sum, [, bytes]) => sum + bytes, 0) / DOWNLOAD_SHARE, 0];
  const archive = new Archive();
  const others = [loadFonts(site.fonts, arrived), archive.open().catch(console.warn)];
  const [python] = await Promise.all([startPython(site, arrived), ...others]);

  const open = async (/** @type {File} */ file) => {
    const path = `/tmp/${file.name}`;
    // In whatever encoding it has been saved since, it reaches Python as UTF-8.
    python.FS.writeFile(path, (await textOf(file)).replaceAll(/[\0\ufffd]/g, "?"));
    loop.sendEvent("file", path);
  };
  const [bots, size] = [new Bots(), screenSize()];
  python.runPython("import gc; gc.disable()"); // nearly all that a start makes is kept
  const bridge = makeBridge(site, bots, archive, open, () => loop.keepUp());
  const app = python.pyimport("cardwright.web.main").App(bridge, JSON.stringify(size), link());
  const loop = new Loop(app, site, size, () => {
    if (byId("cover").hidden) return;
    byId("cover").hidden = true;
    performance.mark("playable");
    addRest(site, python).catch(console.warn);
    if (site.served) return; // its rooms need neither of these
    navigator.serviceWorker?.register(new URL("offline.js", TOP)).catch(console.warn);
    setTimeout(() => bots.start(), BOTS_AFTER);
  });
  addEventListener("hashchange", () => loop.send("link", link()));
  addEventListener("fullscreenchange", () => loop.send("full_screen", Boolean(document.fullscreenElement)));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) open(event.dataTransfer.files[0]);
  });
  Object.assign(globalThis, { cardwright: { python, app, tally: loop.tally } }); // for the console, and for tests
}

function link() {
  return location.hash.slice(1);
}

/**
 * Unlike `file.text()`, it heeds a byte order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(`${reader.result ?? ""}`);
    reader.readAsText(file.slice(0, 64 * 1024 ** 2 + 1));
  });
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  const message = `${error instanceof Error ? error.message : error}`.trim().split("\n").at(-1);
  const cause = navigator.onLine ? message : "You are offline.";
  byId("problem").textContent = `The game can't go on. ${cause} Load the page again, or try a newer browser.`;
  byId("cover").hidden = false;
  byId("progress").hidden = true;
}

addEventListener("error", (event) => event.error && fail(event.error));
start().catch(fail);

// What the page lends to Python. web/bridge.py declares it.

import { dial } from "./socket.js";
import { Sounds } from "./sounds.js";
import { split, textWidth } from "./text.js";

const UNKNOWN_SIZE = [100, 100];

/**
 * @param {Site} site
 * @param {import("./bots.js").Bots} bots
 * @param {import("./archive.js").Archive} archive
 * @param {(file: File) => void} open
 * @param {() => void} heard something on a socket
 */
export function makeBridge(site, bots, archive, open, heard) {
  const [sounds, title] = [new Sounds(site.sounds), document.title];
  return {
    text_width: textWidth,
    split,
    picture_size: (/** @type {string} */ path) => site.pictures[path]?.slice(1) ?? UNKNOWN_SIZE,
    play: (/** @type {string} */ path, /** @type {number} */ volume) => void sounds.play(path, volume),
    play_loops: (/** @type {string} */ volumes) => sounds.loop(JSON.parse(volumes)),
    set_full_screen(/** @type {boolean} */ on) {
      if (on === Boolean(document.fullscreenElement)) return;
      (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(console.warn);
    },
    set_link: (/** @type {string} */ link) => history.replaceState(null, "", link ? `#${link}` : location.href.split("#")[0]),
    address: () => location.href,
    copy: (/** @type {string} */ text) => void copy(text),
    call_back: (/** @type {string} */ words) => void (document.title = words ? `${words} · ${title}` : title),
    reload: () => location.reload(),
    dial: (/** @type {string} */ address) => dial(address, heard),
    download(/** @type {string} */ name, /** @type {string} */ text) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    pick_file() {
      const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json,application/json" });
      picker.onchange = () => picker.files?.[0] && open(picker.files[0]);
      picker.click();
    },
    stored_keys: () => withStorage(Object.keys) ?? [],
    stored: (/** @type {string} */ key) => withStorage((storage) => storage.getItem(key)) ?? archive.files.get(key),
    store(/** @type {string} */ key, /** @type {string | undefined} */ value) {
      const problem = store(key, value);
      archive.take(key).catch(console.warn);
      return problem;
    },
    think: (/** @type {string} */ request) => bots.think(request),
    thought: () => bots.reply,
    stop_thinking: () => bots.stop(),
  };
}

/**
 * Even to look at the storage is an error where the player has forbidden it.
 * @template T
 * @param {(storage: Storage) => T} read
 */
function withStorage(read) {
  try {
    return read(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | undefined} value
 */
function store(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return "";
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    return full ? "The browser's storage for this site is full." : "This browser lets the page store nothing.";
  }
}

/**
 * The clipboard is closed to a page that came by plain HTTP, and to some in frames.
 * @param {string} text
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("Copy this link:", text);
  }
}

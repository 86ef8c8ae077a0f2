// The frames: Python is called only when something has happened or is due.

import { pollControllers } from "./controllers.js";
import { listen } from "./input.js";
import { Painter } from "./painter.js";
import { Rasters } from "./rasters.js";
import { Reader, byId } from "./reader.js";

const MOST_PIXELS = 4e6; // beyond which a screen is drawn less finely
const HIDDEN_AFTER = 500; // milliseconds between frames
const STALE_AFTER = 150; // milliseconds of waiting for pictures, by which a player would have reacted to the next frame

/** @returns {[pixels: Vec, points: Vec]} */
export function screenSize() {
  const { width, height } = byId("canvas").getBoundingClientRect();
  const density = Math.min(devicePixelRatio, Math.max(1, Math.sqrt(MOST_PIXELS / (width * height))));
  /** @type {(by: number) => Vec} */
  const sized = (by) => [Math.max(16, Math.round(width * by)), Math.max(16, Math.round(height * by))];
  return [sized(density), sized(1)];
}

export class Loop {
  /** @type {unknown[][]} */
  #messages = [];
  #reader = new Reader((...message) => this.send(...message));
  #lastFrame = performance.now();
  #idleSince = performance.now();
  #heldSince = 0;
  #timer = 0;
  #isDue = false;
  #app;
  #size;
  #painter;
  #painted;
  #isServed;
  /** For benchmarks. */
  tally = { frames: 0, paints: 0, pythonMilliseconds: 0 };

  /**
   * @param {any} app
   * @param {Site} site
   * @param {[Vec, Vec]} size that the app began with
   * @param {() => void} painted
   */
  constructor(app, site, size, painted) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId("canvas"));
    this.#app = app;
    this.#size = size;
    this.#painted = painted;
    this.#isServed = site.served;
    this.#painter = new Painter(canvas, new Rasters(site.pictures, () => this.wake()), JSON.parse(app.easings));
    listen(canvas, (...event) => this.sendEvent(...event), () => this.#units);
    pollControllers((...event) => this.sendEvent(...event));
    new ResizeObserver(() => this.wake()).observe(canvas);
    addEventListener("resize", () => this.wake());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.keepUp() : this.wake()));
    addEventListener("storage", () => this.wake());
    this.wake();
  }

  /** @type {Send} */
  send(...message) {
    this.#messages.push(message);
    this.wake();
  }

  /** @type {Send} */
  sendEvent(kind, ...details) {
    const now = performance.now();
    const presses = kind === "press" || kind === "key" || details[2] === "down";
    const unseen = !this.tally.paints || (this.#heldSince && now > this.#heldSince + STALE_AFTER);
    if (kind === "move" && this.#messages.at(-1)?.[0] === "move") this.#messages.pop();
    // A slow frame's time is left out, or it would turn a double click into two clicks.
    if (!(presses && unseen)) this.send(kind, (now - this.#idleSince) / 1000, ...details);
  }

  wake() {
    clearTimeout(this.#timer);
    if (!this.#isDue) requestAnimationFrame(() => this.#frame());
    this.#isDue = true;
  }

  /** A hidden tab gets no animation frames, and must still hear when it is the player's turn. */
  keepUp() {
    if (!document.hidden) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#frame(), HIDDEN_AFTER);
  }

  get #units() {
    return this.#size[0][0] / this.#size[1][0] / this.#painter.scale;
  }

  /** While pictures are on their way, time stops and the last whole frame stays. */
  #frame() {
    this.#isDue = false;
    if (this.#painter.lacking) return;
    const [began, wasHeld, resized] = [performance.now(), this.#heldSince, this.#resize()];
    const seconds = wasHeld ? 0 : (began - this.#lastFrame) / 1000;
    const reply = this.#app.frame(seconds, JSON.stringify(this.#messages.splice(0)));
    this.tally.frames++;
    this.tally.pythonMilliseconds += performance.now() - began;
    /** @type {News} */
    const news = JSON.parse(reply);
    this.#painter.take(news);
    if (news.reading) this.#reader.show(news.reading, this.#units);
    this.#heldSince = this.#painter.lacking ? wasHeld || began : 0;
    document.body.classList.toggle("waiting", Boolean(this.#heldSince));
    if (!this.#heldSince && (news.figures || wasHeld || resized)) {
      this.#painter.paint(this.#size[0]);
      this.tally.paints++;
      this.#painted();
    }
    [this.#lastFrame, this.#idleSince] = [began, performance.now()];
    if (document.hidden && this.#isServed && news.wait !== null) this.keepUp();
    else if (news.wait === 0) this.wake();
    else if (news.wait !== null) this.#timer = setTimeout(() => this.wake(), 1000 * news.wait);
  }

  /** Some phones make room for their keyboard by shortening the page, which is no reason for another layout. */
  #resize() {
    const size = screenSize();
    const typing = document.activeElement?.className === "field" && size[1][0] === this.#size[1][0];
    if (`${size}` === `${this.#size}` || typing) return false;
    this.#messages.unshift(["resize", ...(this.#size = size)]);
    return true;
  }
}

// Pictures as pixels, kept until there are too many.

import { TOP } from "./python.js";

const MOST_PIXELS = 40e6; // phones refuse canvases beyond about 200 MB in all
const LONGEST = 4096;

/** @typedef {HTMLCanvasElement} Raster */

export class Rasters {
  /** @type {Map<string, Raster>} */
  #kept = new Map();
  #pixels = 0;
  /** @type {Map<string, HTMLImageElement>} */
  #files = new Map();
  #addresses;
  #arrived;

  /**
   * @param {Site["pictures"]} addresses
   * @param {() => void} arrived
   */
  constructor(addresses, arrived) {
    this.#addresses = addresses;
    this.#arrived = arrived;
    addEventListener("online", () => {
      const failed = [...this.#files].filter(([, file]) => file.complete && !file.naturalWidth);
      if (!failed.length) return;
      for (const [path] of failed) this.#files.delete(path);
      this.clear();
      arrived();
    });
  }

  /**
   * It is fetched when first asked for. One that has failed is `complete`, with no width.
   * @param {string} path
   */
  file(path) {
    let file = this.#files.get(path);
    if (!file) {
      this.#files.set(path, (file = new Image()));
      file.onload = file.onerror = this.#arrived;
      if (this.#addresses[path]) file.src = new URL(this.#addresses[path][0], TOP).href;
    }
    return file;
  }

  /**
   * @param {string} key
   * @param {Vec} size
   * @param {(context: CanvasRenderingContext2D) => void} paint
   */
  get(key, [width, height], paint) {
    const whole = `${key} ${width} ${height}`;
    let raster = this.#kept.get(whole);
    if (!raster) {
      const shrunk = Math.min(1, LONGEST / Math.max(width, height));
      raster = document.createElement("canvas");
      [raster.width, raster.height] = [width, height].map((side) => Math.max(1, Math.round(side * shrunk)));
      const context = /** @type {CanvasRenderingContext2D} */ (raster.getContext("2d"));
      context.imageSmoothingQuality = "high";
      context.scale(shrunk, shrunk);
      paint(context);
      raster.dataset.key = whole;
      this.#pixels += raster.width * raster.height;
    }
    this.#kept.delete(whole); // so that the first is the one used longest ago
    this.#kept.set(whole, raster);
    return raster;
  }

  /**
   * A canvas has no way to multiply by a colour that leaves its alpha alone.
   * @param {Raster} raster
   * @param {Rgba} color
   */
  tinted(raster, color) {
    const [red, green, blue] = color.map((share) => Math.round(share * 64) / 64);
    if (red === 1 && green === 1 && blue === 1) return raster;
    return this.get(`${raster.dataset.key} ${[red, green, blue]}`, [raster.width, raster.height], (context) => {
      context.drawImage(raster, 0, 0);
      const image = context.getImageData(0, 0, raster.width, raster.height);
      for (let at = 0, { data } = image; at < data.length; at += 4) {
        data[at] *= red;
        data[at + 1] *= green;
        data[at + 2] *= blue;
      }
      context.putImageData(image, 0, 0);
    });
  }

  /** Call it between frames. */
  trim(most = MOST_PIXELS) {
    for (const [key, raster] of this.#kept) {
      if (this.#pixels <= most) return;
      this.#pixels -= raster.width * raster.height;
      this.#kept.delete(key);
      raster.width = 0; // Safari frees it no sooner
    }
  }

  clear() {
    this.trim(0);
  }
}

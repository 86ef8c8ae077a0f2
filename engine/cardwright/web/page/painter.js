// Painting a tree's figures on a canvas.

import { css, overhang, paintBox } from "./boxes.js";
import { compose, placed } from "./glides.js";
import { setFont } from "./text.js";

const MOST_STRETCH = 1.2; // beyond which a picture is rasterised more finely
/** @type {Transform} */
const IDENTITY = [1, 0, 0, 1, 0, 0];
/** @type {Rgba} */
const WHITE = [1, 1, 1, 1];

export class Painter {
  /** @type {Map<number, Figure>} */
  #figures = new Map();
  /** @type {Map<number, {size: Vec, draws: Draw[]}>} */
  #baked = new Map();
  /** @type {Set<HTMLImageElement>} */
  #awaited = new Set();
  /** @type {Vec} */
  #clocks = [0, 0];
  #context;
  #rasters;
  #easings;
  /** Pixels for each of the scene's units. */
  scale = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./rasters.js").Rasters} rasters
   * @param {Record<string, number[]>} easings
   */
  constructor(canvas, rasters, easings) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.#rasters = rasters;
    this.#easings = easings;
  }

  /** Whether some picture has yet to arrive, so that painting would leave a gap. */
  get lacking() {
    for (const file of this.#awaited) if (file.complete) this.#awaited.delete(file);
    return this.#awaited.size > 0;
  }

  /** @param {News} news */
  take({ scale, clocks, order, figures = [], baked = [], afresh }) {
    if (afresh || scale !== this.scale) this.#rasters.clear();
    if (afresh) this.#baked.clear();
    [this.scale, this.#clocks] = [scale, clocks ?? this.#clocks];
    if (order) this.#figures.clear();
    for (const [id, size, draws] of baked) this.#baked.set(id, { size, draws });
    for (const figure of figures) {
      if (order || this.#figures.has(figure[0])) this.#figures.set(figure[0], figure);
      for (const file of this.#filesOf(figure[1])) if (!file.complete) this.#awaited.add(file);
      this.#filesOf(figure[3]);
    }
  }

  /** @param {Vec} pixels */
  paint(pixels) {
    const context = this.#context;
    const { canvas } = context;
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
    context.resetTransform();
    context.globalAlpha = 1;
    context.globalCompositeOperation = "source-over";
    context.fillStyle = "#0d0a12";
    context.fillRect(0, 0, ...pixels);
    for (const [, draws, glide] of this.#figures.values()) {
      const [outer, tint] = glide ? placed(glide, this.#clocks, this.#easings) : [IDENTITY, WHITE];
      for (const draw of draws) this.#draw(context, draw, this.scale, outer, tint);
    }
    this.#rasters.trim();
  }

  /**
   * Asking for them has them fetched.
   * @param {Draw[]} draws
   * @returns {HTMLImageElement[]}
   */
  #filesOf(draws) {
    return draws.flatMap(([picture]) => {
      if (typeof picture === "number") return this.#filesOf(this.#baked.get(picture)?.draws ?? []);
      return picture.length === 2 ? this.#rasters.file(picture[0]) : [];
    });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Draw} draw
   * @param {number} scale
   * @param {Transform} outer
   * @param {Rgba} tint
   */
  #draw(context, [picture, [x, y, width, height], own, ownColor, clip, additive], scale, outer, tint) {
    const color = /** @type {Rgba} */ (ownColor.map((share, part) => share * tint[part]));
    if (color[3] <= 0) return;
    const [a, b, c, d, left, top] = compose(compose(outer, own), [1, 0, 0, 1, x, y]);
    const zoom = Math.max(Math.hypot(a, b), Math.hypot(c, d));
    const detail = zoom <= MOST_STRETCH ? scale : scale * 2 ** Math.min(3, Math.ceil(Math.log2(zoom)));
    // On whole pixels, so that text and edges stay sharp.
    const snap = a === 1 && d === 1 && !b && !c ? Math.round : Number;
    const unit = scale / detail;
    if (clip) {
      const [x1, y1, x2, y2] = [clip[0], clip[1], clip[0] + clip[2], clip[1] + clip[3]].map((n) => Math.round(n * scale));
      context.save();
      context.resetTransform();
      context.beginPath();
      context.rect(x1, y1, x2 - x1, y2 - y1);
      context.clip();
    }
    context.setTransform(a * unit, b * unit, c * unit, d * unit, snap(left * scale), snap(top * scale));
    context.globalAlpha = Math.min(color[3], 1);
    context.globalCompositeOperation = additive ? "lighter" : "source-over";
    if (typeof picture !== "number" && picture.length === 5) {
      paintText(context, picture, color, detail);
    } else {
      const [across, down] = [width, height].map((side) => Math.max(1, snap(side * detail)));
      const [raster, pad] = this.#raster(picture, [Math.round(across), Math.round(down)], detail);
      context.drawImage(this.#rasters.tinted(raster, color), -pad, -pad, across + 2 * pad, down + 2 * pad);
    }
    if (clip) context.restore();
  }

  /**
   * With how far it reaches beyond its rectangle.
   * @param {ImagePicture | BoxPicture | number} picture
   * @param {Vec} pixels
   * @param {number} detail
   * @returns {[HTMLCanvasElement, number]}
   */
  #raster(picture, pixels, detail) {
    const rasters = this.#rasters;
    if (typeof picture === "number") {
      const { size, draws } = /** @type {{size: Vec, draws: Draw[]}} */ (this.#baked.get(picture));
      // At one of a few scales, so that a card which grows is not baked at every size on the way.
      const scale = 2 ** (Math.ceil(2 * Math.log2(Math.max(pixels[0] / size[0], pixels[1] / size[1]))) / 2);
      const paint = (/** @type {CanvasRenderingContext2D} */ context) => {
        for (const draw of draws) this.#draw(context, draw, scale, IDENTITY, WHITE);
      };
      return [rasters.get(`baked ${picture}`, scaled(size, scale), paint), 0];
    }
    if (picture.length === 2) {
      const [file, size] = [rasters.file(picture[0]), scaled(picture[1], detail)];
      return [rasters.get(picture[0], size, (context) => file.naturalWidth && context.drawImage(file, 0, 0, ...size)), 0];
    }
    const pad = overhang(picture, detail);
    const paint = (/** @type {CanvasRenderingContext2D} */ context) => paintBox(context, picture, pixels, detail);
    return [rasters.get(`${picture} ${detail}`, [pixels[0] + 2 * pad, pixels[1] + 2 * pad], paint), pad];
  }
}

/**
 * @param {Vec} size
 * @param {number} scale
 * @returns {Vec}
 */
function scaled([width, height], scale) {
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {TextPicture} picture
 * @param {Rgba} color
 * @param {number} detail
 */
function paintText(context, [text, font, size, outline], [red, green, blue], detail) {
  setFont(context, text, font, size * detail);
  if (outline) {
    Object.assign(context, { strokeStyle: "#000", lineWidth: 2 * outline * detail, lineJoin: "round" });
    context.strokeText(text, 0, 0);
  }
  context.fillStyle = css([red, green, blue, 1]);
  context.fillText(text, 0, 0);
}

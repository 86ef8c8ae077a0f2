// Fonts, and measuring and splitting text.

import { unpacked } from "./python.js";

const MEASURED_AT = 200;
const RIGHT_TO_LEFT = /^[^\p{L}\u200e\u200f]*[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\u200f]/u;
/** @type {Map<string, string>} */
const families = new Map();
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {Site["fonts"]} fonts
 * @param {(bytes: number) => void} arrived
 */
export function loadFonts(fonts, arrived) {
  const loading = Object.entries(fonts).map(async ([name, [file, weight]], number) => {
    families.set(name, `font${number}`);
    const data = await (await unpacked(file, arrived)).arrayBuffer();
    const face = new FontFace(`font${number}`, data, { weight: `${weight}`, featureSettings: '"lnum"' });
    await face.load().then(() => document.fonts.add(face), console.warn);
  });
  return Promise.all(loading);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {string} font
 * @param {number} size
 */
export function setFont(context, text, font, size) {
  const choices = new Set([font, "text", "symbols", ...families.keys()].flatMap((name) => families.get(name) ?? []));
  context.font = `${size}px ${[...choices]}, sans-serif`;
  context.textRendering = "geometricPrecision"; // so that a line's width is in proportion to its size
  context.direction = RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
  context.textAlign = "left";
}

/**
 * In ems.
 * @param {string} text
 * @param {string} font
 */
export function textWidth(text, font) {
  setFont(ruler, text, font, MEASURED_AT);
  return ruler.measureText(text).width / MEASURED_AT;
}

/**
 * Into characters as a reader sees them, or into words, each with the punctuation that clings to it.
 * @param {string} text
 * @param {"grapheme" | "word"} granularity
 */
export function split(text, granularity) {
  /** @type {string[]} */
  const parts = [];
  let opens = false;
  for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity }).segment(text)) {
    const clings = opens || (isWordLike === false && /^[\p{Pe}\p{Pf}\p{Po}\p{Pd}]/u.test(segment));
    parts.push(clings && parts.length ? parts.pop() + segment : segment);
    opens = isWordLike === false && /[\p{Ps}\p{Pi}]$/u.test(segment);
  }
  return parts;
}

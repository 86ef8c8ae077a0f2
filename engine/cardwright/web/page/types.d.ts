// The data that Python sends. Its tuples are those of scene/drawing/canvas.py and figures.py.

type Vec = [number, number];
type Rect = [x: number, y: number, width: number, height: number];
type Rgba = [number, number, number, number];
type Transform = [number, number, number, number, number, number];

type ImagePicture = [path: string, size: Vec];
type TextPicture = [text: string, font: string, size: number, outline: number, emoji: boolean];
type BoxPicture = [
  fill: Rgba, fillTo: Rgba, border: Rgba, borderWidth: number, radius: number,
  shadow: Rgba, shadowSize: number, shadowDrop: number,
];
/** A number stands for a baked picture. */
type Picture = ImagePicture | TextPicture | BoxPicture | number;
type Draw = [picture: Picture, rect: Rect, transform: Transform, color: Rgba, clip: Rect | null, additive: boolean];
type Course<T> = [first: T, last: T, ease: string, paced: boolean, begins: number, seconds: number];
type Glide = [
  outer: Transform, origin: Vec, pivot: Vec, tint: Rgba,
  position: Course<Vec>, scale: Course<Vec>, rotation: Course<number>, opacity: Course<number>,
];
type Figure = [id: number, draws: Draw[], glide: Glide | null, expected: Draw[]];

interface Item {
  kind: "text" | "heading" | "button" | "checkbox" | "choice" | "slider" | "field" | "move" | "typed_move";
  key: string;
  text: string;
  value?: string | number;
  choices?: (string | number)[];
  rect?: Rect;
  focused?: boolean;
}

interface Reading {
  items: Item[];
  log: [number, string][] | null;
  status: string;
}

/** What a frame brings. */
interface News {
  scale: number;
  /** Seconds until the next frame is due; null if only input can change anything. */
  wait: number | null;
  clocks?: Vec;
  order?: number[];
  figures?: Figure[];
  baked?: [id: number, size: Vec, draws: Draw[]][];
  afresh?: boolean;
  reading?: Reading;
}

type Packed = [address: string, bytes: number];

/** site.json, which the export writes. Its addresses start from the site's top. */
interface Site {
  served: boolean;
  lock: object;
  loader: Packed;
  glue: Packed;
  wasm: Packed;
  stdlib: Packed;
  code: Packed;
  rest: Packed;
  fonts: Record<string, [file: Packed, weight: number]>;
  pictures: Record<string, [address: string, width: number, height: number]>;
  sounds: Record<string, string>;
}

/** Sends a message to Python. */
type Send = (kind: string, ...details: unknown[]) => void;

/** In offline.js: every file of the site. */
declare const KEPT: { version: string; files: string[] };

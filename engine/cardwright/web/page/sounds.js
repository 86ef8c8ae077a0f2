// Sound. A browser plays none until the player has touched the page.

import { fetched } from "./python.js";

const SAME_SOUND_GAP = 0.04; // seconds
const TOO_LATE = 0.3;

export class Sounds {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, {buffer: Promise<AudioBuffer>, played: number}>} */
  #known = new Map();
  #addresses;

  /** @param {Site["sounds"]} addresses */
  constructor(addresses) {
    this.#addresses = addresses;
    for (const kind of ["pointerup", "keydown", "click"]) addEventListener(kind, () => this.#wake(), true);
  }

  #wake() {
    if (globalThis.AudioContext) (this.#context ??= new AudioContext()).resume().catch(console.warn);
  }

  /**
   * @param {string} path
   * @param {number} volume
   */
  async play(path, volume) {
    const context = this.#context;
    if (!context || !this.#addresses[path]) return;
    const sound = this.#known.get(path) ?? { buffer: this.#load(context, path), played: -Infinity };
    const asked = context.currentTime;
    this.#known.set(path, sound);
    if (asked - sound.played < SAME_SOUND_GAP) return;
    sound.played = asked;
    try {
      const buffer = await sound.buffer;
      if (context.currentTime - asked > Math.max(TOO_LATE, buffer.duration)) return;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
      source.start();
    } catch (error) {
      this.#known.delete(path);
      console.warn(error);
    }
  }

  /**
   * @param {AudioContext} context
   * @param {string} path
   */
  async #load(context, path) {
    return context.decodeAudioData(await (await fetched(this.#addresses[path])).arrayBuffer());
  }
}

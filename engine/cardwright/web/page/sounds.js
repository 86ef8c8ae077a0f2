// Sound. A browser plays none until the player has touched the page.

import { fetched } from "./python.js";

const SAME_SOUND_GAP = 0.04; // seconds
const TOO_LATE = 0.3;
const FADE = 0.4; // the time constant of a fade, which is over after five of them

export class Sounds {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<string, {buffer: Promise<AudioBuffer>, played: number}>} */
  #known = new Map();
  /** @type {Map<string, {source: AudioBufferSourceNode, gain: GainNode}>} */
  #loops = new Map();
  /** @type {Record<string, number>} */
  #volumes = {};
  #addresses;

  /** @param {Site["sounds"]} addresses */
  constructor(addresses) {
    this.#addresses = addresses;
    for (const kind of ["pointerup", "keydown", "click"]) addEventListener(kind, () => this.#wake(), true);
    document.addEventListener("visibilitychange", () => this.loop(this.#volumes));
  }

  #wake() {
    if (globalThis.AudioContext) (this.#context ??= new AudioContext()).resume().catch(console.warn);
    this.loop(this.#volumes);
  }

  /**
   * Fade these in and all others out. A hidden tab has no music.
   * @param {Record<string, number>} volumes
   */
  loop(volumes) {
    const [context, heard] = [this.#context, document.hidden ? {} : volumes];
    this.#volumes = volumes;
    if (!context) return;
    for (const path of Object.keys(heard).filter((path) => this.#addresses[path] && !this.#loops.has(path))) {
      const [source, gain] = [new AudioBufferSourceNode(context, { loop: true }), new GainNode(context, { gain: 0 })];
      source.connect(gain).connect(context.destination);
      const loop = { source, gain };
      this.#loops.set(path, loop);
      this.#load(context, path).then((buffer) => {
        if (this.#loops.get(path) !== loop) return;
        source.buffer = buffer;
        source.start();
        this.loop(this.#volumes);
      }, console.warn);
    }
    for (const [path, { source, gain }] of this.#loops) {
      if (source.buffer) gain.gain.setTargetAtTime(heard[path] ?? 0, context.currentTime, FADE);
      if (source.buffer && !heard[path]) source.stop(context.currentTime + 5 * FADE);
      if (!heard[path]) this.#loops.delete(path);
    }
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

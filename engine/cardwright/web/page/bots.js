// The page's end of the bots' worker.

const PATIENCE = 2000; // milliseconds for which an unwanted job may go on, since a new worker is slow to start

export class Bots {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {string | undefined} */
  #request;
  #number = 0;
  #running = 0;
  /** @type {string | undefined} */
  reply;

  /** Have Python ready there before it is needed. */
  start() {
    if (this.#worker) return this.#worker;
    const worker = (this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    worker.onmessage = ({ data: [number, reply] }) => this.#hear(number, reply);
    worker.onerror = () => this.#hear(this.#number, "");
    return worker;
  }

  /** @param {string} request */
  think(request) {
    [this.#request, this.reply] = [request, undefined];
    this.start().postMessage([++this.#number, request]);
  }

  stop() {
    this.#number++;
    this.#request = undefined;
    this.#endIfUnwanted();
  }

  /**
   * @param {number} number
   * @param {string | null} reply
   */
  #hear(number, reply) {
    this.#running = reply === null ? number : 0;
    if (reply === "") this.#end();
    if (reply === null) this.#endIfUnwanted();
    else if (number === this.#number || !reply) [this.#request, this.reply] = [undefined, reply];
  }

  #endIfUnwanted() {
    const running = this.#running;
    if (!running || running === this.#number) return;
    setTimeout(() => {
      if (this.#running !== running) return;
      this.#end();
      if (this.#request) this.think(this.#request);
    }, PATIENCE);
  }

  #end() {
    this.#worker?.terminate();
    [this.#worker, this.#running] = [undefined, 0];
  }
}

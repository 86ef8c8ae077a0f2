// Game controllers' buttons and sticks as keys. A browser tells of them only when asked, so one that is there is polled.

const BUTTONS = "a b x y lb rb lt rt back start leftstick rightstick up down left right".split(" ");
const [PRESSED, STILL_PRESSED] = [0.6, 0.4];
const [REPEAT_AFTER, REPEAT_EVERY] = [400, 120]; // milliseconds

/** @param {Send} send */
export function pollControllers(send) {
  /** @type {Map<string, number>} */
  const held = new Map(); // with when each next repeats
  let isPolling = false;

  /** @param {Gamepad} pad */
  const pressed = ({ buttons, axes }) => [
    ...BUTTONS.filter((_, index) => buttons[index]?.pressed),
    ...["", "aim_"].flatMap((stick, index) => {
      const [x = 0, y = 0] = axes.slice(2 * index);
      const name = stick + (Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up");
      return Math.max(Math.abs(x), Math.abs(y)) > (held.has(name) ? STILL_PRESSED : PRESSED) ? name : [];
    }),
  ];

  /** @param {number} now */
  function poll(now) {
    const pads = navigator.getGamepads().flatMap((pad) => pad ?? []);
    const names = new Set(document.hasFocus() ? pads.flatMap(pressed) : []);
    for (const name of held.keys()) if (!names.has(name) && held.delete(name)) send("key_up", `pad_${name}`);
    for (const name of [...names].filter((name) => now >= (held.get(name) ?? 0))) {
      const wait = held.has(name) ? REPEAT_EVERY : REPEAT_AFTER;
      held.set(name, /^(left|right|up|down)$/.test(name) ? now + wait : Infinity);
      send("key", `pad_${name}`);
    }
    isPolling = pads.length > 0;
    if (isPolling) requestAnimationFrame(poll);
  }

  const start = () => isPolling || poll(performance.now());
  addEventListener("gamepadconnected", start);
  try {
    start(); // it may have come while the page was loading
  } catch {
    // Closed to a page that came by plain HTTP, and to some in frames.
  }
}

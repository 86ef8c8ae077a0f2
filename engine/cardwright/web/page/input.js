// The browser's pointer and keyboard events as the scene's.

const BUTTONS = ["left", "middle", "right"];
const OUTSIDE = [-1e6, -1e6];
const PIXELS_A_NOTCH = [100, 3, 1]; // by the wheel's deltaMode
const REPEATING = /^(left|right|up|down|backspace|delete)$/;
const THE_BROWSERS = /^(f5|f11|f12|alt\+.*|ctrl\+(?![zy]$).*)$/;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Send} send
 * @param {() => number} units of the scene, in a CSS pixel
 */
export function listen(canvas, send, units) {
  const point = (/** @type {MouseEvent} */ event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [(event.clientX - left) * units(), (event.clientY - top) * units()];
  };
  /** @type {["pointerdown" | "pointermove" | "pointerup", string][]} */
  const phases = [["pointerdown", "down"], ["pointermove", "move"], ["pointerup", "up"]];
  for (const [kind, phase] of phases) {
    canvas.addEventListener(kind, (event) => {
      if (!event.isPrimary) return;
      if (phase === "down") {
        canvas.setPointerCapture(event.pointerId);
        if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      }
      if (event.pointerType !== "mouse") send("touch", ...point(event), phase);
      else if (event.button < 0) send("move", ...point(event));
      // A second button comes as a move.
      else send(event.buttons & [1, 4, 2][event.button] ? "press" : "release", ...point(event), BUTTONS[event.button] ?? "other");
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && send("move", ...OUTSIDE));
  canvas.addEventListener("pointercancel", () => send("interrupt"));
  // Or a tap would also click whatever it has just brought up, such as a text field.
  for (const kind of ["contextmenu", "touchend"]) canvas.addEventListener(kind, (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const notch = PIXELS_A_NOTCH[event.deltaMode];
    send("scroll", ...point(event), event.deltaX / notch, -event.deltaY / notch);
  }, { passive: false });

  addEventListener("blur", () => send("interrupt"));
  addEventListener("keyup", (event) => send("key_up", keyName(event)));
  addEventListener("keydown", (event) => {
    const modifiers = { ctrl: event.ctrlKey || event.metaKey, alt: event.altKey, shift: event.shiftKey };
    const key = [...Object.entries(modifiers).flatMap(([name, held]) => (held ? name : [])), keyName(event)].join("+");
    if (!isTheScenes(event, key) || THE_BROWSERS.test(key)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(key)) send("key", key);
    if ([...event.key].length === 1 && !modifiers.ctrl) send("text", event.key);
  });
}

/**
 * A screen reader's controls keep their keys, and a text field all that are for typing.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isTheScenes({ target, key: given, isComposing }, key) {
  if (isComposing || /^(Shift|Control|Alt|AltGraph|Meta|Dead)$/.test(given)) return false;
  const inField = target instanceof HTMLElement && target.className === "field";
  return target === document.body || key === "escape" || (inField && /^(enter|(shift\+)?tab|up|down)$/.test(key));
}

/**
 * As the desktop names it.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
  return (/^[a-z0-9]+$/i.test(key) ? key : code).replace(/^(Arrow|Key|Digit)/, "").toLowerCase();
}

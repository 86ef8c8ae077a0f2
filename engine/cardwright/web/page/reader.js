// Real elements for what the canvas shows: a screen reader's buttons and text, and the fields that take the typing.

const TAGS = {
  text: "p", heading: "h2", button: "button", move: "button", choice: "select",
  checkbox: "input", slider: "input", field: "input", typed_move: "input",
};

export class Reader {
  /** @type {Map<string, HTMLElement>} */
  #elements = new Map();
  #screen = byId("screen");
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Elements are kept where they can be, or a reader would lose its place.
   * @param {Reading} reading
   * @param {number} units of the scene, in a CSS pixel
   */
  show({ items, log, status }, units) {
    const [before, screen] = [this.#elements, this.#screen];
    const focused = document.activeElement;
    const wasReading = screen.contains(focused) && focused?.className !== "field";
    const name = (/** @type {Item} */ item) => `${item.kind} ${item.key}`;
    this.#elements = new Map(items.map((item) => [name(item), before.get(name(item)) ?? this.#make(item)]));
    for (const [key, element] of before) if (!this.#elements.has(key)) element.remove();
    [...this.#elements.values()].forEach((element, index) => {
      if (screen.children[index] !== element) screen.insertBefore(element, screen.children[index] ?? null);
    });
    for (const item of items) fill(/** @type {any} */ (this.#elements.get(name(item))), item, units);
    if (wasReading && [document.body, screen].includes(/** @type {HTMLElement} */ (document.activeElement))) {
      /** @type {HTMLElement} */ (screen.querySelector(log ? "[data-move]" : "h2, button") ?? screen).focus();
    }
    if (log) showLog(log);
    if (byId("status").textContent !== status) byId("status").textContent = status;
  }

  /** @param {Item} item */
  #make({ kind, key }) {
    const element = /** @type {HTMLInputElement} */ (document.createElement(TAGS[kind]));
    const send = this.#send;
    if (kind === "heading") element.tabIndex = -1;
    if (kind === "checkbox" || kind === "slider") element.type = kind === "slider" ? "range" : kind;
    if (kind === "button" || kind === "checkbox") element.onclick = () => send("act", key, null);
    if (kind === "choice" || kind === "slider") element.onchange = () => send("act", key, Number(element.value));
    if (kind === "typed_move") element.onkeydown = (event) => event.key === "Enter" && send("act", "move", element.value);
    if (kind === "move") {
      element.dataset.move = key;
      element.onclick = () => send("act", "move", key);
    }
    if (kind === "field") {
      const characters = (/** @type {number | null} */ end) => [...element.value.slice(0, end ?? 0)].length;
      const mirror = () => send("field", element.value, characters(element.selectionStart), characters(element.selectionEnd));
      Object.assign(element, { className: "field", autocomplete: "off", autocapitalize: "off", spellcheck: false });
      element.oninput = element.onkeyup = element.onclick = mirror;
      element.onfocus = () => {
        element.select();
        send("act", key, null);
      };
    }
    return element;
  }
}

/**
 * @param {HTMLInputElement} element
 * @param {Item} item
 * @param {number} units
 */
function fill(element, { kind, text, value = "", choices = [], rect, focused = false }, units) {
  if (!["input", "select"].includes(TAGS[kind])) {
    if (element.textContent !== text) element.textContent = text;
    return;
  }
  const isActive = document.activeElement === element;
  element.ariaLabel = text;
  if (kind === "choice" && element.textContent !== choices.join("")) {
    element.replaceChildren(...choices.map((words, index) => new Option(`${words}`, `${index}`)));
  }
  if (kind === "slider") [element.min, element.max, element.step] = choices.map(String);
  if (kind === "checkbox") element.checked = Boolean(value);
  else if (!(isActive && element.type === "text")) element.value = `${value}`;
  if (rect) {
    const [left, top, width, height] = rect.map((length) => `${length / units}px`);
    Object.assign(element.style, { left, top, width, height });
    if (focused !== isActive) element[focused ? "focus" : "blur"]({ preventScroll: true });
  }
}

/**
 * Only new lines are added, since each is read aloud.
 * @param {[number, string][]} moves
 */
function showLog(moves) {
  const log = byId("log");
  const wanted = new Map(moves.map(([number, text]) => [`${number} ${text}`, text]));
  for (const line of log.querySelectorAll("p")) if (!wanted.delete(line.dataset.key ?? "")) line.remove();
  for (const [key, textContent] of wanted) {
    log.appendChild(Object.assign(document.createElement("p"), { textContent })).dataset.key = key;
  }
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

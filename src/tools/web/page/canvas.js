// The canvas and its input: the other half of canvas.c.
import { Devices } from "./devices.js";

const numberFrom = (first, codes) => codes.map((code, index) => [code, first + index]);
const range = (prefix, endings) => [...endings].map((ending) => prefix + ending);
const DIGITS = "0123456789";

// From KeyboardEvent.code to tkr_key. Both name a key by its place on a US keyboard.
const KEYS = new Map([
  ["Space", 32],
  ["Quote", 39],
  ...numberFrom(44, ["Comma", "Minus", "Period", "Slash", ...range("Digit", DIGITS)]),
  ["Semicolon", 59],
  ["Equal", 61],
  ...numberFrom(65, range("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")),
  ...numberFrom(91, ["BracketLeft", "Backslash", "BracketRight"]),
  ["Backquote", 96],
  ...numberFrom(256, ["Escape", "Enter", "Tab", "Backspace", "Insert", "Delete"]),
  ...numberFrom(262, range("Arrow", ["Right", "Left", "Down", "Up"])),
  ...numberFrom(266, ["PageUp", "PageDown", "Home", "End"]),
  ...numberFrom(280, ["CapsLock", "ScrollLock", "NumLock", "PrintScreen", "Pause"]),
  ...numberFrom(290, range("F", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])),
  ...numberFrom(320, range("Numpad", [...DIGITS, "Decimal", "Divide", "Multiply"])),
  ...numberFrom(333, range("Numpad", ["Subtract", "Add", "Enter", "Equal"])),
  ...numberFrom(340, ["ShiftLeft", "ControlLeft", "AltLeft", "MetaLeft"]),
  ...numberFrom(344, ["ShiftRight", "ControlRight", "AltRight", "MetaRight", "ContextMenu"]),
]);

// The program sees these, but the browser acts on them too.
const BROWSER_KEYS = new Set(["Tab", "F5", "F11", "F12"]);

// The bits of PointerEvent.buttons are in the order of tkr_button.
const BUTTON_COUNT = 5;

// What one notch of a wheel scrolls, by WheelEvent.deltaMode: pixels, lines or pages.
const NOTCH = [100, 3, 1];

export class Screen {
  #stage;
  #canvas;
  #program;
  #listening;
  #isExact = false;
  #wantsCapture = false;
  #cursor = [0, 0];
  isLost = false;
  devices;

  constructor(stage, setTitle) {
    this.#stage = stage;
    this.setTitle = setTitle;
  }

  // An exact canvas has the pixels asked for, whatever the monitor and the page's width.
  open(program, width, height, isExact) {
    // A canvas keeps its context for life, so a fresh context needs a fresh canvas.
    this.#canvas = document.createElement("canvas");
    this.#canvas.id = "tukor-canvas";
    this.#canvas.tabIndex = 0;
    this.#stage.replaceChildren(this.#canvas);
    this.#program = program;
    this.#isExact = Boolean(isExact);
    this.isLost = false;
    this.setSize(width, height);
    this.#fitPixels();
    this.#listen();
    this.#canvas.focus({ preventScroll: true });
  }

  // The last picture stays.
  close() {
    this.#listening?.abort();
    this.captureCursor(false);
  }

  get pixelRatio() {
    return this.#isExact ? 1 : devicePixelRatio;
  }

  // style.css shrinks it to fit the window.
  setSize(width, height) {
    this.#stage.style.setProperty("--width", width);
    this.#stage.style.setProperty("--height", height);
    this.#stage.className = this.#isExact ? "exact" : "fitted";
  }

  async fill() {
    await this.#stage.requestFullscreen().catch(() => {});
    this.#canvas?.focus();
  }

  captureCursor(captured) {
    this.#wantsCapture = Boolean(captured);
    if (!captured && this.#isCaptured) document.exitPointerLock();
  }

  async nextFrame() {
    await new Promise(requestAnimationFrame);
    this.devices.poll();
    this.#fitPixels();
  }

  get #isCaptured() {
    return document.pointerLockElement === this.#canvas;
  }

  #fitPixels() {
    const box = this.#canvas.getBoundingClientRect();
    for (const side of ["width", "height"]) {
      const pixels = Math.max(1, Math.round(box[side] * this.pixelRatio));
      if (this.#canvas[side] !== pixels) this.#canvas[side] = pixels;
    }
  }

  #listen() {
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal, passive: false };
    const on = (target, types, listener) =>
      types.forEach((type) => target.addEventListener(type, listener, options));

    // First, so that a pinch is known when the pointer's own listener runs.
    this.devices = new Devices(this.#program, this.#canvas, this.#stage, KEYS, options.signal);
    on(window, ["keydown", "keyup"], (event) => this.#onKey(event));
    on(window, ["blur"], () => this.#program._tkr__on_blur());
    on(this.#canvas, ["pointerdown"], (event) => this.#takePointer(event));
    on(
      this.#canvas,
      ["pointerenter", "pointerdown", "pointermove", "pointerup", "pointercancel"],
      (event) => this.#onPointer(event),
    );
    on(this.#canvas, ["wheel"], (event) => this.#onWheel(event));
    // These would open a menu, start scrolling, or go back a page.
    on(this.#canvas, ["contextmenu", "mousedown", "mouseup"], (event) => event.preventDefault());
    on(this.#canvas, ["webglcontextlost"], () => (this.isLost = true));
  }

  #onKey(event) {
    const key = KEYS.get(event.code);
    const isDown = event.type === "keydown";
    const isForTheProgram = event.target === this.#canvas || event.target === document.body;
    if (key === undefined || (isDown && !isForTheProgram)) return;
    this.#program._tkr__on_key(key, isDown);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isDown && !isShortcut && !BROWSER_KEYS.has(event.code)) event.preventDefault();
  }

  #takePointer(event) {
    this.#canvas.focus({ preventScroll: true });
    if (this.#isCaptured) return;
    // A browser may refuse the lock, and the next click then tries again.
    if (this.#wantsCapture) this.#canvas.requestPointerLock?.()?.catch(() => {});
    else this.#canvas.setPointerCapture(event.pointerId); // a drag goes on outside the canvas
  }

  #onPointer(event) {
    if (!event.isPrimary || this.devices.isPinching) return;
    const box = this.#canvas.getBoundingClientRect();
    const scale = this.#canvas.width / box.width;
    const [x, y] = this.#cursor;
    this.#cursor = this.#isCaptured
      ? [x + event.movementX * scale, y + event.movementY * scale]
      : [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
    if (event.type !== "pointercancel")
      this.#program._tkr__on_cursor(...this.#cursor, event.type === "pointerenter");
    if (event.type === "pointerenter") return;
    for (let button = 0; button < BUTTON_COUNT; button++)
      this.#program._tkr__on_button(button, (event.buttons >> button) & 1);
  }

  #onWheel(event) {
    const notch = NOTCH[event.deltaMode];
    this.#program._tkr__on_wheel(-event.deltaX / notch, -event.deltaY / notch);
    event.preventDefault();
  }
}

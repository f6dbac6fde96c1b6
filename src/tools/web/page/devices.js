// Typed text, key labels, pinches, gamepads and full screen: the other half of devices.c.

const MAX_GAMEPADS = 4;

// For each tkr_gamepad_button, its place in the browser's standard mapping.
const GAMEPAD_BUTTONS = [0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14];
const STICK_AXES = [0, 1, 2, 3];
const TRIGGERS = [6, 7]; // the browser counts them as buttons

// The code point of a text that is one character. Other keys have names, such as "Enter".
const onlyCharacter = (text) => ([...text].length === 1 ? text.codePointAt(0) : undefined);

// Only those whose buttons the browser knows. It throws if the page around ours forbids gamepads.
function listGamepads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected && pad.mapping === "standard");
  } catch {
    return [];
  }
}

export class Devices {
  #program;
  #canvas;
  #stage;
  #keys;
  #fingers = new Map(); // from a pointer's id to its position
  #gamepads = Array(MAX_GAMEPADS).fill(null); // from Tukor's number to the browser's
  #wantsFullscreen = false; // and has not got it yet
  isPinching = false; // until the last finger lifts, so that it does not become a drag

  // `keys` maps KeyboardEvent.code to tkr_key. The listeners end with `signal`.
  constructor(program, canvas, stage, keys, signal) {
    this.#program = program;
    this.#canvas = canvas;
    this.#stage = stage;
    this.#keys = keys;
    const on = (target, types, listener) =>
      types.forEach((type) => target.addEventListener(type, listener, { signal }));

    canvas.style.touchAction = "none"; // or the browser would scroll and zoom the page
    on(window, ["keydown"], (event) => this.#onKey(event));
    on(window, ["focus"], () => this.#readLayout(signal));
    on(
      canvas,
      ["pointerenter", "pointerdown", "pointermove", "pointerup", "pointercancel"],
      (event) => this.#onFinger(event),
    );
    on(canvas, ["keydown", "pointerup"], () => this.#enterFullscreen());
    this.#readLayout(signal);
  }

  // For the start of each frame.
  poll() {
    this.#program._tkr__on_fullscreen(this.#isFullscreen);
    this.#pollGamepads();
  }

  // ---- The keyboard

  #onKey(event) {
    const character = onlyCharacter(event.key ?? "");
    const isForTheProgram = event.target === this.#canvas || event.target === document.body;
    // Windows reports AltGr as Ctrl and Alt.
    const hasAltGr = event.getModifierState("AltGraph");
    const isShortcut = (event.ctrlKey || event.metaKey) && !hasAltGr;
    if (character === undefined || !isForTheProgram || isShortcut) return;
    this.#program._tkr__on_character(character);
    // Without a layout map, a key's label is learnt when it is pressed alone.
    const isAlone = !event.shiftKey && !event.altKey && !hasAltGr;
    if (isAlone && !navigator.keyboard) this.#setLabel(event.code, event.key);
  }

  #setLabel(code, text) {
    const character = onlyCharacter(text);
    if (this.#keys.has(code) && character !== undefined)
      this.#program._tkr__on_label(this.#keys.get(code), character);
  }

  // Only some browsers tell, and not inside every frame of another page.
  async #readLayout(signal) {
    const layout = await navigator.keyboard?.getLayoutMap().catch(() => {});
    if (!signal.aborted) layout?.forEach((text, code) => this.#setLabel(code, text));
  }

  // ---- Touch

  get #spread() {
    const [first, second] = this.#fingers.values();
    return second ? Math.hypot(first.x - second.x, first.y - second.y) : 0;
  }

  #onFinger(event) {
    if (this.#fingers.size === 0) this.isPinching = false;
    if (event.pointerType !== "touch" || event.type === "pointerenter") return;
    const before = this.#spread;
    if (event.type === "pointerup" || event.type === "pointercancel")
      this.#fingers.delete(event.pointerId);
    else this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });

    if (event.type === "pointermove" && before > 0 && this.#spread > 0)
      this.#program._tkr__on_pinch(this.#spread / before);
    if (this.#fingers.size > 1) {
      this.isPinching = true;
      this.#program._tkr__on_button(0, false);
    }
  }

  // ---- Gamepads

  #pollGamepads() {
    const present = listGamepads();
    this.#gamepads.forEach((index, number) => {
      if (index === null || present.some((pad) => pad.index === index)) return;
      this.#gamepads[number] = null;
      this.#program._tkr__on_gamepad_lost(number);
    });
    for (const pad of present) {
      const number = this.#gamepads.indexOf(this.#gamepads.includes(pad.index) ? pad.index : null);
      if (number < 0) continue;
      this.#gamepads[number] = pad.index;
      this.#sendGamepad(number, pad);
    }
  }

  #sendGamepad(number, pad) {
    GAMEPAD_BUTTONS.forEach((place, button) =>
      this.#program._tkr__on_gamepad_button(number, button, Boolean(pad.buttons[place]?.pressed)),
    );
    const positions = [
      ...STICK_AXES.map((place) => pad.axes[place]),
      ...TRIGGERS.map((place) => pad.buttons[place]?.value),
    ];
    positions.forEach((position, axis) =>
      this.#program._tkr__on_gamepad_axis(number, axis, position || 0),
    );
  }

  // ---- Full screen

  get #isFullscreen() {
    return document.fullscreenElement === this.#stage;
  }

  setFullscreen(fullscreen) {
    this.#wantsFullscreen = Boolean(fullscreen) && !this.#isFullscreen;
    if (!fullscreen && this.#isFullscreen) document.exitFullscreen();
    if (navigator.userActivation?.isActive ?? true) this.#enterFullscreen();
  }

  // A browser allows it only just after a click or a key press, so each of those tries again.
  #enterFullscreen() {
    if (!this.#wantsFullscreen) return;
    this.#stage.requestFullscreen?.().then(
      () => (this.#wantsFullscreen = false),
      () => {},
    );
  }
}

// Statistics, and a control for each uniform: the other half of panel.c. A few times a second that
// calls begin, then provider and uniform for all that there is to show, then end.

const REFRESH_MILLISECONDS = 250;
const OPEN_GROUPS = 3; // the others start folded, so that a long list can be taken in
const INTEGER_RANGES = { i: [-(2 ** 31), 2 ** 31 - 1], u: [0, 2 ** 32 - 1] };
const LARGEST_FLOAT = 3.4e38;
const COLOR_NAME = /colou?r|albedo|tint|diffuse|specular|ambient|emissi|^k[ads]$/i;

function create(tag, properties = {}, parent = null) {
  const element = Object.assign(document.createElement(tag), properties);
  parent?.append(element);
  return element;
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const toHex = (channels) =>
  `#${channels.map((level) => Math.round(clamp(level, 0, 1) * 255).toString(16).padStart(2, "0")).join("")}`;
const fromHex = (hex) => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16) / 255);

// What an arrow adds to a float: a hundredth of its usual range.
function stepFor(values) {
  const largest = Math.max(...values.map(Math.abs).filter(Number.isFinite), 0) || 1;
  return Number(`1e${Math.ceil(Math.log10(largest)) - 2}`);
}

// With no control in focus, the keys go to the program.
const releaseKeyboard = () => document.activeElement?.blur();

// A control keeps the keyboard only while the user is typing in it, or came to it with Tab.
function shareKeyboard(root) {
  let isPointerDown = false;
  root.addEventListener("pointerdown", () => (isPointerDown = true));
  root.addEventListener("keydown", ({ key, target }) => {
    isPointerDown = false;
    if (key === "Escape" || (key === "Enter" && target.type === "number")) releaseKeyboard();
  });
  root.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target.type !== "number") releaseKeyboard();
  });
  root.addEventListener("change", () => isPointerDown && releaseKeyboard());
}

// The inputs of one uniform. Each has a function that shows the values in it.
class Control {
  #inputs = new Map();
  #values;
  #onEdit;
  isEdited = false;

  constructor(name, type, values, onEdit) {
    this.#values = [...values];
    this.#onEdit = onEdit;
    this.element = create("div", { className: "uniform" });
    create("span", { textContent: `${type} ${name}` }, this.element);

    const isColor = /^vec[34]$/.test(type) && COLOR_NAME.test(name);
    const step = isColor ? 0.01 : stepFor(this.#values);
    if (isColor) this.#addPicker(name);
    if (type === "float") this.#addSlider(name);
    this.#values.forEach((_, index) => {
      const label = values.length > 1 ? `${name}.${"xyzw"[index]}` : name;
      if (type.startsWith("b")) this.#addCheckBox(label, index);
      else this.#addNumber(label, index, step, INTEGER_RANGES[type[0]]);
    });
  }

  // Hands an edit over in `values` and returns true, or else shows them.
  exchange(values) {
    const wasEdited = this.isEdited;
    this.isEdited = false;
    if (wasEdited) values.set(this.#values);
    else this.#values = [...values];
    for (const [input, show] of this.#inputs) if (input !== document.activeElement) show(input);
    return wasEdited;
  }

  #add(label, properties, show, read) {
    const input = create("input", properties, this.element);
    input.setAttribute("aria-label", label);
    input.addEventListener("input", () => {
      read(input);
      this.isEdited = true;
      this.#onEdit();
    });
    this.#inputs.set(input, show);
  }

  #addPicker(name) {
    const show = (input) => (input.value = toHex(this.#values.slice(0, 3).map((v) => v || 0)));
    const read = (input) => this.#values.splice(0, 3, ...fromHex(input.value));
    this.#add(`${name} picker`, { type: "color" }, show, read);
  }

  #addSlider(name) {
    const reach = Math.max(1, 2 * Math.abs(this.#values[0]));
    const limits = { min: this.#values[0] < 0 ? -reach : 0, max: reach };
    const show = (input) => (input.value = this.#values[0]);
    const read = (input) => (this.#values[0] = input.valueAsNumber);
    this.#add(`${name} slider`, { type: "range", step: "any", ...limits }, show, read);
  }

  #addCheckBox(label, index) {
    const show = (input) => (input.checked = this.#values[index] !== 0);
    const read = (input) => (this.#values[index] = Number(input.checked));
    this.#add(label, { type: "checkbox" }, show, read);
  }

  #addNumber(label, index, step, integerRange) {
    const show = (input) => {
      const value = this.#values[index];
      if (Number.isFinite(value)) input.value = integerRange ? value : Number(value.toPrecision(5));
    };
    const read = ({ valueAsNumber: typed }) => {
      if (Number.isNaN(typed)) return; // half typed
      this.#values[index] = integerRange
        ? clamp(Math.round(typed), ...integerRange)
        : clamp(typed, -LARGEST_FLOAT, LARGEST_FLOAT);
    };
    this.#add(label, { type: "number", step: integerRange ? 1 : step }, show, read);
  }
}

export class Panel {
  #root;
  #statistics;
  #groups = new Map(); // by provider: { label, element, fields, controls }
  #provider;
  #counts;
  #round = 0;
  #nextRefresh = 0;

  constructor(root, statistics) {
    this.#root = root;
    this.#statistics = statistics;
    shareKeyboard(root);
  }

  countFrame(drawCalls, triangles) {
    this.#counts = { drawCalls, triangles };
  }

  begin() {
    if (performance.now() < this.#nextRefresh) return false;
    this.#nextRefresh = performance.now() + REFRESH_MILLISECONDS;
    this.#showCounts();
    this.#round++;
    return this.#root.open;
  }

  // `name` and `site`, the line that made the provider, may be empty.
  provider(key, structName, name, site) {
    this.#provider = { key, name: name ? `${structName}: ${name}` : structName, site };
  }

  uniform(name, type, values) {
    const group = this.#groups.get(this.#provider.key) ?? this.#addGroup(this.#provider);
    const key = `${type} ${name}`;
    if (!group.controls.has(key)) {
      group.controls.set(key, new Control(name, type, values, () => (this.#nextRefresh = 0)));
      group.fields.append(group.controls.get(key).element);
    }
    const control = group.controls.get(key);
    control.round = this.#round;
    return control.exchange(values);
  }

  // Removes what was not offered this time.
  end() {
    for (const [provider, { element, controls }] of this.#groups) {
      for (const [key, control] of controls)
        if (control.round !== this.#round && controls.delete(key)) control.element.remove();
      if (controls.size === 0 && this.#groups.delete(provider)) element.remove();
    }
    this.#root.hidden = this.#groups.size === 0;
  }

  close() {
    this.#showCounts();
    for (const { fields } of this.#groups.values()) fields.disabled = true;
  }

  #addGroup({ key, name, site }) {
    const taken = new Set([...this.#groups.values()].map((group) => group.label));
    // A line in a loop makes many providers that are alike.
    let label = site ? `${name} (${site})` : name;
    for (let number = 2; taken.has(label); number++)
      label = `${name} (${site ? `${site}, ` : ""}#${number})`;
    const element = create("details", { open: this.#groups.size < OPEN_GROUPS }, this.#root);
    create("summary", { textContent: label }, element);
    const group = { label, element, fields: create("fieldset", {}, element), controls: new Map() };
    this.#groups.set(key, group);
    return group;
  }

  #showCounts() {
    if (!this.#counts) return;
    const { drawCalls, triangles } = this.#counts;
    this.#statistics.textContent = `${count(drawCalls, "draw call")}, ${count(triangles, "triangle")}`;
  }
}

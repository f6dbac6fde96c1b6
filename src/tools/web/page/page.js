// Starts the program with its files, and shows what it prints.
import { Screen } from "./canvas.js";
import { Panel } from "./panel.js";

const MAX_MESSAGES = 500;
const element = (id) => document.getElementById(id);

function print(text, severity = "") {
  const list = element("messages");
  const item = document.createElement("li");
  item.className = severity;
  item.textContent = text;
  list.append(item);
  if (list.childElementCount > MAX_MESSAGES) list.firstElementChild.remove();
}

function setTitle(title) {
  document.title = title;
  element("title").textContent = title;
}

const screen = new Screen(element("stage"), setTitle);
const panel = new Panel(element("controls"), element("statistics"));

// The state is "running", "finished" or "failed".
function setState(state, text) {
  document.body.dataset.state = state;
  element("status").textContent = text;
  if (state === "running") return;
  screen.close();
  panel.close();
}

function fail(reason) {
  if (reason?.name === "ExitStatus" || document.body.dataset.state === "failed") return;
  setState("failed", "The program stopped.");
  print(
    screen.isLost
      ? "The browser took the WebGL2 context away; reload the page."
      : String(reason?.message ?? reason),
    "error",
  );
}

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status}).`);
  return response;
}

// The files lie end to end in `bytes`, in the order of the list.
function unpack(FS, files, bytes) {
  let offset = 0;
  for (const { path, size } of files) {
    FS.mkdirTree(`/${path.split("/").slice(0, -1).join("/")}`);
    FS.writeFile(`/${path}`, new Uint8Array(bytes, offset, size));
    offset += size;
  }
}

async function start() {
  const [manifest, assets, wasmBinary] = await Promise.all([
    download("manifest.json").then((response) => response.json()),
    download("assets.bin").then((response) => response.arrayBuffer()),
    download("program.wasm").then((response) => response.arrayBuffer()),
  ]);
  setTitle(manifest.name);
  element("gallery").hidden = !manifest.inGallery;
  setState("running", "");

  const query = new URLSearchParams(location.search);
  const prepare = (program) => {
    unpack(program.FS, manifest.files, assets);
    for (const [name, value] of query) if (name.startsWith("TUKOR_")) program.ENV[name] = value;
  };
  await window.startProgram({
    screen,
    panel,
    wasmBinary,
    thisProgram: manifest.name,
    arguments: query.getAll("argument"),
    preRun: [prepare],
    print,
    printErr: (line) => print(line, /: (error|warning): /.exec(line)?.[1]),
    onExit: (status) =>
      status === 0
        ? setState("finished", "The program has ended.")
        : setState("failed", `The program has ended with status ${status}.`),
  });
}

// After its first wait the program runs from the browser's loop, where nothing else can catch.
addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "ExitStatus") event.preventDefault();
  fail(event.reason);
});
element("full-screen").hidden = !document.fullscreenEnabled;
element("full-screen").addEventListener("click", () => screen.fill());
start().catch(fail);

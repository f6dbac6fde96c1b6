// Starts the program with its files, and shows what it prints.
import { Assets, downloadBytes, downloadManifest, runScript } from "./assets.js";
import { Screen } from "./canvas.js";
import { Messages } from "./messages.js";
import { Panel } from "./panel.js";
import { decodeWebp } from "./webp.js";

const element = (id) => document.getElementById(id);

function setTitle(title) {
  document.title = title;
  element("title").textContent = title;
}

const screen = new Screen(element("stage"), setTitle);
const messages = new Messages(element("problems"), element("output"));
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
  messages.report(
    screen.isLost
      ? "The browser took the WebGL2 context away; reload the page."
      : String(reason?.message ?? reason),
    "error",
  );
}

function unpack(program, manifest, bytes) {
  const assets = new Assets(program.FS);
  assets.unpack(manifest, bytes);
  const isRunning = () => document.body.dataset.state === "running";
  if (manifest.isLive) assets.follow(isRunning, (path) => messages.forget(path));
}

// A page has these scripts only if one of its models needs them.
async function loadDecoders(manifest) {
  const scripts = Object.keys(manifest.hashes).filter((name) => name.startsWith("decoder-"));
  await Promise.all(scripts.map((name) => runScript(manifest, name)));
  const { meshopt, draco } = window.tukorDecoders ?? {};
  return { meshopt: await meshopt, draco: await draco, webp: decodeWebp };
}

async function start() {
  const manifest = await downloadManifest();
  const [assets, wasmBinary, decoders] = await Promise.all([
    downloadBytes(manifest, "assets.bin"),
    downloadBytes(manifest, "program.wasm"),
    loadDecoders(manifest),
    runScript(manifest, "program.js"),
  ]);
  setTitle(manifest.name);
  element("description").textContent = manifest.description;
  element("gallery").hidden = !manifest.inGallery;
  setState("running", "");

  const query = new URLSearchParams(location.search);
  const prepare = (program) => {
    unpack(program, manifest, assets);
    for (const [name, value] of query) if (name.startsWith("TUKOR_")) program.ENV[name] = value;
  };
  await window.startProgram({
    screen,
    panel,
    decoders,
    wasmBinary,
    thisProgram: manifest.name,
    arguments: query.getAll("argument"),
    preRun: [prepare],
    print: (line) => messages.print(line),
    printErr: (line) => messages.printError(line),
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

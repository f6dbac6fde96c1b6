// Runs app/web/check_file.c on a project's assets, and prints a line for each fault.
// The argument is that program's script, and asset_checks.py sends the files to try.
const { readFileSync } = require("fs");
const { posix } = require("path");

// require() would take it for an ES module if a package.json in a folder above says so.
function loadScript(script) {
  const module = { exports: {} };
  const scope = { module, exports: module.exports, require, __dirname, __filename };
  new Function(...Object.keys(scope), readFileSync(script, "utf-8"))(...Object.values(scope));
  return module.exports;
}

async function main(script) {
  const { files, checks, scripts } = JSON.parse(readFileSync(0, "utf-8"));
  for (const text of scripts) new Function("require", "__dirname", "__filename", text)(require, "", "");
  const { meshopt, draco } = globalThis.tukorDecoders ?? {};
  // Only a browser can decode WebP, so here such a picture is taken on trust.
  const webp = () => ({ width: 1, height: 1, rgba: new Uint8Array(4) });
  let messages = [];
  const program = await loadScript(script)({
    wasmBinary: readFileSync(script.replace(/\.js$/, ".wasm")),
    decoders: { meshopt: await meshopt, draco: await draco, webp },
    printErr: (line) => messages.push(line),
  });
  // A model must find its pictures and buffers among the files that the page will have.
  for (const [path, source] of Object.entries(files)) {
    program.FS.mkdirTree(posix.dirname(`/${path}`));
    program.FS.writeFile(`/${path}`, readFileSync(source));
  }
  for (const { reader, path } of checks) {
    messages = [];
    const isLoaded = program.ccall(`check_${reader}`, "boolean", ["string"], [path]);
    const verdict = isLoaded ? "will load only in part" : "will not load";
    for (const message of messages) {
      const cause = /: (?:error|warning): (.*) \[[a-z-]+\]$/.exec(message);
      if (cause) console.log(`${JSON.stringify(path)} ${verdict} on the web: ${cause[1]}`);
    }
  }
}

main(process.argv[2]).catch((error) => {
  console.error(String(error));
  process.exitCode = 1;
});

// Downloads the program and its assets, and follows the assets while Tukor's own server runs.

const POLL_MILLISECONDS = 300;

async function download(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address} could not be loaded (${response.status}).`);
  return response;
}

// The manifest never comes from the browser's cache, and it has a hash for each of the others.
export const downloadManifest = async () =>
  (await download("manifest.json", { cache: "no-store" })).json();

const addressOf = (manifest, name) => `${name}?v=${manifest.hashes[name]}`;

export const downloadBytes = async (manifest, name) =>
  (await download(addressOf(manifest, name))).arrayBuffer();

export const runScript = (manifest, name) =>
  new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = addressOf(manifest, name);
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${name} could not be loaded.`));
    document.head.append(script);
  });

// The assets in the program's file system. Tukor watches them there as it would on a disk.
export class Assets {
  #fileSystem;
  #hashes = new Map(); // by path

  constructor(fileSystem) {
    this.#fileSystem = fileSystem;
  }

  // The files lie end to end in `bytes`, in the order of the manifest.
  unpack(manifest, bytes, onWrite) {
    let offset = 0;
    for (const file of manifest.files) {
      if (this.#isNew(file)) {
        this.#fileSystem.mkdirTree(`/${file.path.split("/").slice(0, -1).join("/")}`);
        this.#fileSystem.writeFile(`/${file.path}`, new Uint8Array(bytes, offset, file.size));
        this.#hashes.set(file.path, file.hash);
        onWrite?.(file.path);
      }
      offset += file.size;
    }
  }

  // Ends when the server does, or when `isWanted` gives false.
  async follow(isWanted, onWrite) {
    while (isWanted()) {
      const manifest = await downloadManifest().catch(() => null);
      if (!manifest) return;
      if (manifest.files.some((file) => this.#isNew(file))) {
        // This fails if a file has been saved again since, and the next round then takes that.
        const bytes = await downloadBytes(manifest, "assets.bin").catch(() => null);
        if (bytes) this.unpack(manifest, bytes, onWrite);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  #isNew({ path, hash }) {
    return this.#hashes.get(path) !== hash;
  }
}

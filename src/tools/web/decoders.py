"""Gives a page the decoders that its compressed glTF models need, and no others.

They are their makers' own npm packages, which are fetched on first use. Each becomes one script,
which puts the promise of its decoding function into `tukorDecoders`.
"""

import base64
import functools
import json
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import toolchain
from terminal import say, warn

ADAPTERS = Path(__file__).resolve().parent / "decoders"

SCRIPT = """// {notice}
(globalThis.tukorDecoders ??= {{}}).{name} = (() => {{
const module = {{ exports: {{}} }};
((exports) => {{
{library}
}})(module.exports);
{adapter}
return start(module.exports, Uint8Array.from(atob("{wasm}"), (c) => c.charCodeAt(0)));
}})();
"""


@dataclass(frozen=True)
class Decoder:
    name: str
    extension: str  # of glTF
    package: str
    version: str
    licence: str
    script: str  # in the package
    wasm: Optional[str] = None


DECODERS = (
    Decoder(
        "meshopt",
        "EXT_meshopt_compression",
        "meshoptimizer",
        "1.3.0",
        "the MIT License",
        "meshopt_decoder.cjs",
    ),
    Decoder(
        "draco",
        "KHR_draco_mesh_compression",
        "draco3d",
        "1.5.9",
        "the Apache License 2.0",
        "draco_decoder_nodejs.js",
        "draco_decoder.wasm",
    ),
)


def install(decoder: Decoder) -> Optional[Path]:
    """Returns the package's folder."""
    wanted = f"{decoder.package}@{decoder.version}"
    prefix = toolchain.find_work_folder() / "decoders" / wanted
    folder = prefix / "node_modules" / decoder.package
    if not (folder / decoder.script).exists() and (npm := shutil.which("npm")):
        say(f"fetching {wanted}, for the models that use {decoder.extension}")
        toolchain.write_if_changed(prefix / "package.json", json.dumps({}))
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"]
        command = [npm, "install", "--prefix", str(prefix), *quietly, wanted]
        subprocess.run(command, stdout=subprocess.DEVNULL)
    if (folder / decoder.script).exists():
        return folder
    warn(f"npm is missing or cannot fetch {wanted}, which {decoder.extension} needs")
    return None


@functools.cache
def make_script(decoder: Decoder) -> Optional[bytes]:
    folder = install(decoder)
    if not folder:
        return None
    wasm = (folder / decoder.wasm).read_bytes() if decoder.wasm else b""
    return SCRIPT.format(
        notice=f"Contains {decoder.package} {decoder.version}, under {decoder.licence}.",
        name=decoder.name,
        library=(folder / decoder.script).read_text("utf-8"),
        adapter=(ADAPTERS / f"{decoder.name}.js").read_text("utf-8"),
        wasm=base64.b64encode(wasm).decode(),
    ).encode()


def scripts_for(assets: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """`assets` are paths and contents. Returns the scripts by their file names."""
    models = [
        data
        for path, data in assets
        if {".gltf", ".glb"} & set(Path(path.lower()).suffixes)
    ]
    return {
        f"decoder-{decoder.name}.js": script
        for decoder in DECODERS
        if any(decoder.extension.encode() in model for model in models)
        and (script := make_script(decoder))
    }

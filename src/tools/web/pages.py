"""Turns a built program and its assets into the files of a static page.

A browser keeps files for hours, and Reload asks the server only about index.html. So every other
file is asked for with a hash of its contents, and a new upload has new addresses.
"""

import functools
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import decoders
from output import Files
from toolchain import short_hash

PAGE = Path(__file__).resolve().parent / "page"

Assets = dict[Path, Path]  # from the path that the program loads to the file


@functools.cache
def common_files() -> Files:
    """The same for every program. Where one of them names another, it gets the hash."""
    files = {path.name: path.read_bytes() for path in sorted(PAGE.glob("[!.]*"))}
    query = f"?v={short_hash(b''.join(files.values()))}".encode()
    names = b"|".join(re.escape(name.encode()) for name in files)
    mention = re.compile(rb'("(?:\./)?(?:%b))"' % names)
    return {name: mention.sub(rb'\1%b"' % query, data) for name, data in files.items()}


@dataclass
class Page:
    name: str
    script: Path  # Emscripten's output
    find_assets: Callable[[], Assets]  # the server asks again, to notice saved files
    description: str = ""
    in_gallery: bool = False

    def __post_init__(self) -> None:
        self.program = {
            "program.js": self.script.read_bytes(),
            "program.wasm": self.script.with_suffix(".wasm").read_bytes(),
        }

    def files(self, is_live: bool = False) -> Files:
        """A live page keeps asking the server whether its assets have changed."""
        assets = {
            path.as_posix(): source.read_bytes()
            for path, source in sorted(self.find_assets().items())
        }
        own = self.program | {"assets.bin": b"".join(assets.values())}
        own |= decoders.scripts_for(assets.items())
        manifest = {
            "name": self.name,
            "description": self.description,
            "inGallery": self.in_gallery,
            "isLive": is_live,
            "hashes": {name: short_hash(data) for name, data in own.items()},
            "files": [
                {"path": path, "size": len(data), "hash": short_hash(data)}
                for path, data in assets.items()
            ],
        }
        return common_files() | own | {"manifest.json": json.dumps(manifest).encode()}

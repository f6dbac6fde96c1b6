"""Finds what would go wrong on the page, while the author can still mend it."""

import json
import os
import posixpath
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Optional

import decoders
import toolchain
from output import Files
from pages import Assets
from project_files import CODE_SUFFIXES, ProjectFiles

# Which reader to try. Whether the web build has the format is for that reader to say.
READERS = {
    "model": "obj gltf glb fbx dae ply stl".split(),
    "image": """png jpg jpeg bmp gif tga psd hdr pic pbm pgm ppm pnm pam webp
        avif heic tif tiff dds ktx ktx2 exr""".split(),
}
DESKTOP_STAGES = {
    ".geom": "geometry",
    ".tesc": "tessellation",
    ".tese": "tessellation",
    ".comp": "compute",
}
SHADER_SUFFIXES = {".vert", ".frag", ".glsl", ".vs", ".fs", *DESKTOP_STAGES}
DESKTOP_GLSL = {
    "a storage block": re.compile(r"\bbuffer\s+\w+\s*\{"),
    "an image uniform": re.compile(r"\b[iu]?image(?:[123]D|Cube)\w*\s+\w"),
}
# The group is what a string holds. The others are passed over, since they may hold quotes.
TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|'(?:\\.|[^'\\\n])'|"((?:\\.|[^"\\\n])*)" """, re.X
)
INCLUDE = re.compile(r"[ \t]*#[ \t]*include")


def read_code(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


# ---- Files that cannot be loaded


def try_readers(assets: Assets, tukor: Path) -> Iterator[str]:
    """Loads each model and image with the web build itself."""
    checks = [
        {"reader": reader, "path": path.as_posix()}
        for path in assets
        for reader, endings in READERS.items()
        if path.suffix.lower()[1:] in endings
    ]
    if not checks:
        return
    node = os.environ.get("EMSDK_NODE") or shutil.which("node")
    if not node:
        yield "the models and images were not checked, because node is not on the PATH"
        return
    checker = toolchain.list_programs(tukor)["check-file"]
    toolchain.make(tukor, [checker])
    files = {path.as_posix(): str(source) for path, source in assets.items()}
    scripts = decoders.scripts_for(
        (path, Path(source).read_bytes()) for path, source in files.items()
    )
    texts = [script.decode() for script in scripts.values()]
    result = subprocess.run(
        [node, toolchain.HERE / "check_files.cjs", checker],
        input=json.dumps({"files": files, "checks": checks, "scripts": texts}).encode(),
        stdout=subprocess.PIPE,
    )
    yield from result.stdout.decode("utf-8", errors="replace").splitlines()
    if result.returncode != 0:
        yield "not all models and images were checked, because node failed"


def check_shaders(assets: Assets) -> Iterator[str]:
    for path, source in assets.items():
        name = path.as_posix()
        if stage := DESKTOP_STAGES.get(path.suffix.lower()):
            yield f'"{name}" will not load on the web: WebGL2 has no {stage} shaders'
        elif path.suffix.lower() in SHADER_SUFFIXES:
            code = TOKEN.sub("", read_code(source))
            for feature, pattern in DESKTOP_GLSL.items():
                if pattern.search(code):
                    yield f'"{name}" has {feature}, which WebGL2 does not have'


# ---- Files that will not be found


def loose_spelling(path: str) -> str:
    """The same for all spellings that Windows or macOS take for one file."""
    return unicodedata.normalize("NFC", path.replace("\\\\", "/")).casefold()


def list_named_paths(code: str, path: Path) -> Iterator[tuple[int, str]]:
    """Yields each string with its offset. A shader's #include starts at the shader's folder."""
    is_shader = path.suffix not in CODE_SUFFIXES
    for token in TOKEN.finditer(code):
        start = code.rfind("\n", 0, token.start()) + 1
        is_include = INCLUDE.match(code, start)
        if token[1] and bool(is_include) == is_shader:
            folder = path.parent.as_posix() if is_shader else ""
            named = posixpath.normpath(posixpath.join(folder, token[1]))
            yield start, named


def advise(named: str, root: Path, packaged: dict[str, str]) -> Optional[str]:
    """For a string that is no asset's path. `packaged` has those by their loose spelling."""
    if similar := packaged.get(loose_spelling(named)):
        return f'on the web it must be spelled "{similar}"'
    if not os.path.isfile(root / named):
        return None
    if os.path.isabs(named) or named.startswith("../"):
        return "put it in the project's folder, and name it from there"
    return "hidden files, source code and build folders are not packaged"


def check_names(files: ProjectFiles, assets: Assets) -> Iterator[str]:
    """Looks for strings that name a file on this computer, and none on the page."""
    exact = {path.as_posix() for path in assets}
    packaged = {loose_spelling(path): path for path in exact}
    for path in files.paths:
        is_code = path.suffix in CODE_SUFFIXES | SHADER_SUFFIXES
        code = read_code(files.root / path) if is_code else ""
        for offset, named in list_named_paths(code, path):
            is_suspect = "." in named and named not in exact
            if is_suspect and (advice := advise(named, files.root, packaged)):
                line = code.count("\n", 0, offset) + 1
                place = f"{path.as_posix()}:{line}"
                yield f'{place} names "{named}", which the page will not find; {advice}'


# ---- The author's folders


def check_privacy(root: Path, assets: Assets, program: Files) -> Iterator[str]:
    """The build adds no path, but a macro or an exported model may hold one."""
    # A path as short as /src would be found by chance.
    folders = [f for f in (str(root), os.path.expanduser("~")) if Path(f).parts[2:]]
    spellings = {
        os.fsencode(folder.replace("\\", separator))
        for folder in folders
        for separator in ("\\", "\\\\", "/")
    }

    def holds_path(data: bytes) -> bool:
        return any(spelling in data for spelling in spellings)

    names = [f'"{p.as_posix()}"' for p in assets if holds_path(assets[p].read_bytes())]
    names += ["the program"] * any(map(holds_path, program.values()))
    for name in names:
        yield f"{name} holds the path of a folder of yours, which visitors can read"


def find_warnings(files: ProjectFiles, program: Files, tukor: Path) -> list[str]:
    """`tukor` is the library's build folder."""
    assets = files.assets()
    return [
        *files.warnings,
        *try_readers(assets, tukor),
        *check_shaders(assets),
        *check_names(files, assets),
        *check_privacy(files.root, assets, program),
    ]

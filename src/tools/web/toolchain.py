"""Builds the library and programs with Meson and Emscripten."""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Union

from terminal import fail, say

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
IS_CHECKOUT = (ROOT / "examples").is_dir()  # and not the copy that is installed

NATIVE_ONLY_FEATURES = ("egl", "assimp", "meshoptimizer", "draco", "webp", "openmp")

# These lead to this machine's own libraries, such as the native Tukor.
NATIVE_VARIABLES = re.compile(
    r"PKG_CONFIG_\w+|CMAKE_PREFIX_PATH|CPATH|C(PLUS)?_INCLUDE_PATH|LIBRARY_PATH"
)


def require_tools() -> None:
    for tool, package in (
        ("emcc", "Emscripten"),
        ("meson", "Meson"),
        ("ninja", "Ninja"),
    ):
        if not shutil.which(tool):
            fail(f"{tool} is not on the PATH; install {package}")


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def find_work_folder() -> Path:
    """For all that is built. An installed Tukor uses the user's cache."""
    if chosen := os.environ.get("TUKOR_BUILD_DIR"):
        return Path(chosen).resolve() / "web"
    if IS_CHECKOUT:
        return (ROOT / "build").resolve() / "web"
    cache = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = Path(cache) if cache else Path.home() / ".cache"
    return folder.resolve() / "tukor" / f"web-{short_hash(os.fsencode(ROOT))}"


def environment() -> dict[str, str]:
    variables = {
        name: value
        for name, value in os.environ.items()
        if not NATIVE_VARIABLES.fullmatch(name)
    }
    # Debian's Emscripten keeps its JavaScript optimiser's modules here.
    folders = [variables.get("NODE_PATH"), "/usr/share/nodejs"]
    variables["NODE_PATH"] = os.pathsep.join(filter(None, folders))
    # emcc starts Python for every file, and a version manager's `python3` is slow to start.
    variables.setdefault("EMSDK_PYTHON", sys.executable)
    return variables


def run(*command: Union[str, Path], quiet: bool = False) -> None:
    output = subprocess.PIPE if quiet else sys.stderr.fileno()
    result = subprocess.run(command, env=environment(), stdout=output)
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout or b"")
        fail(f"{command[0]} failed")


def quoted(text: Union[str, Path]) -> str:
    """As a Meson string."""
    return "'" + str(text).replace("\\", "\\\\").replace("'", "\\'") + "'"


def write_if_changed(path: Path, text: str) -> bool:
    if path.exists() and path.read_text("utf-8") == text:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return True


def describe_setup(command: list[str]) -> str:
    """What Meson and Ninja take for granted once a folder is set up."""
    files = [Path(shutil.which("emcc") or "").resolve()]
    if not IS_CHECKOUT:  # installing a newer Tukor may leave its files with older times
        files += sorted(path for path in ROOT.rglob("*") if path.is_file())
    stamps = [(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in files]
    cross_file = (HERE / "emscripten.ini").read_text("utf-8")
    return short_hash(ascii((command, stamps, cross_file)).encode())


def configure(
    source: Path, build: Path, packages: Path, *options: str, again: bool = False
) -> None:
    """`packages` is all that pkg-config may search: this machine's libraries cannot be linked."""
    search_path = build.with_suffix(".ini")
    write_if_changed(
        search_path, f"[properties]\npkg_config_libdir = {quoted(packages)}\n"
    )
    cross_files = [f"--cross-file={f}" for f in (HERE / "emscripten.ini", search_path)]
    command = ["meson", "setup", *cross_files, *options, str(build), str(source)]
    is_outdated = write_if_changed(build.with_suffix(".setup"), describe_setup(command))
    if is_outdated or not (build / "build.ninja").exists():
        say(f"configuring {build}")
        shutil.rmtree(build, ignore_errors=True)
        run(*command, quiet=True)
    elif again:
        run("meson", "setup", "--reconfigure", build, source, quiet=True)
    else:
        run("ninja", "-C", build, "build.ninja", quiet=True)


def introspect(build: Path, subject: str) -> Any:
    return json.loads((build / f"meson-info/intro-{subject}.json").read_text("utf-8"))


def list_programs(build: Path) -> dict[str, Path]:
    """Maps the name of each executable, outside any subproject, to its script."""
    return {
        target["name"]: Path(target["filename"][0])
        for target in introspect(build, "targets")
        if target["type"] == "executable" and not target["subproject"]
    }


def make(build: Path, outputs: list[Path]) -> None:
    run("ninja", "-C", build, *(path.relative_to(build) for path in outputs))


def configure_tukor(work: Path) -> Path:
    require_tools()
    build = work / "tukor"
    # Meson does not notice a new example's folder.
    examples = ascii(sorted((ROOT / "examples").rglob("main.c")))
    has_new_examples = write_if_changed(work / "examples.txt", examples)
    disabled = NATIVE_ONLY_FEATURES + (() if IS_CHECKOUT else ("examples",))
    options = [f"-D{feature}=disabled" for feature in disabled]
    configure(ROOT, build, work / "no-packages", *options, again=has_new_examples)
    return build


def build_package(build: Path, packages: Path) -> None:
    """Builds the library, and writes a tukor.pc that points at it."""
    target = next(t for t in introspect(build, "targets") if t["name"] == "tukor")
    library = Path(target["filename"][0])
    make(build, [library])

    # Meson's own file shows the private headers too, and leaves the library to a search.
    flags = target["target_sources"][0]["parameters"]
    folders = [build / re.sub("^-(I|isystem)", "", flag) for flag in flags]
    public = [f for f in folders if (f / "cglm").is_dir() or f == ROOT / "include"]
    includes = shlex.join(f"-I{folder}" for folder in public)
    text = (build / "meson-uninstalled/tukor-uninstalled.pc").read_text("utf-8")
    text = re.sub(r"(?m)^Cflags: .*", lambda _: f"Cflags: {includes}", text)
    text = re.sub(r"-ltukor(?=\s)", lambda _: shlex.quote(str(library)), text)
    write_if_changed(packages / "tukor.pc", text)

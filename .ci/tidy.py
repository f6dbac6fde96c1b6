"""Runs clang-tidy, a file on each core: tidy.py BUILD_FOLDER FILE...

A file that the native build does not compile gets the library's flags and its own target.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CGLM = Path("/usr/include/cglm")
INLINE_FUNCTION = re.compile(r"(?ms)^CGLM_INLINE\s([^{;]*)\{.*?^\}")
WINDOWS = [
    "--target=x86_64-w64-mingw32",
    f"-I{ROOT / 'tests'}",
    "-idirafter/usr/include",  # check.h and the header-only libraries
]
WEB = [
    "--target=wasm32-unknown-emscripten",
    "--sysroot=/usr/share/emscripten/cache/sysroot",
    "-isystem/usr/share/emscripten/cache/sysroot/include/compat",
    "-idirafter/usr/include",  # the header-only libraries
]


def build_generated_sources(build: Path) -> None:
    targets = json.loads(
        (build / "meson-info" / "intro-targets.json").read_text("utf-8")
    )
    outputs = [Path(name) for target in targets for name in target["filename"]]
    code = [
        path.relative_to(build)
        for path in outputs
        if path.suffix in (".h", ".c", ".inc")
    ]
    subprocess.run(["ninja", "-C", build, *code], check=True)
    # One of the package tests has a loader of its own.
    own_loader = ["--quiet", "--reproducible", "--api=gl:core=3.3", "--extensions="]
    subprocess.run(["glad", *own_loader, "--out-path", build / "glad", "c"], check=True)


def write_cglm_declarations(folder: Path) -> None:
    """clang-tidy would spend half of its time in cglm's inline bodies, and report nothing there."""
    for header in CGLM.rglob("*.h"):
        text = "" if "simd" in header.parts else header.read_text("utf-8")
        copy = folder / header.relative_to(CGLM.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(INLINE_FUNCTION.sub(r"\1;", text), "utf-8")


def read_flags(build: Path) -> dict[Path, list[str]]:
    """Maps each compiled file to the flags that say how to read it."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(entry["command"])
        start = next(i for i, word in enumerate(words) if word.startswith("-"))
        flags[(build / entry["file"]).resolve()] = words[start : words.index("-MD")]
    return flags


def flags_for(path: Path, known: dict[Path, list[str]]) -> list[str]:
    if path in known:
        return known[path]
    flags = known[ROOT / "src" / "base" / "memory.c"] + ["-isystemglad/include"]
    if path.suffix == ".cpp":
        flags = [flag for flag in flags if not flag.startswith(("-std=", "-W"))] + [
            "-std=c++11"
        ]
    place = path.relative_to(ROOT).as_posix()
    if "windows" in place:
        return flags + WINDOWS
    if "web" in place or "<emscripten" in path.read_text("utf-8"):
        return flags + WEB
    return flags


def check_each(tool: str, is_clean: Callable[[Path], bool], paths: list[Path]) -> None:
    """Checks a file on each core, and ends the script with the verdict."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(is_clean, paths)).count(False)
    print(f"{tool} read {len(paths)} files, and found fault with {failures}")
    sys.exit(1 if failures else 0)


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    paths = [Path(name).resolve() for name in sys.argv[2:]]
    build_generated_sources(build)
    write_cglm_declarations(build / "declarations")
    known = read_flags(build)

    # One process for each file: given several, the analyser loses track of va_start.
    def is_clean(path: Path) -> bool:
        flags = ["-isystemdeclarations", *flags_for(path, known)]
        command = ["clang-tidy", "--quiet", str(path), "--", *flags]
        result = subprocess.run(command, cwd=build, capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout or result.stderr, end="", flush=True)
        return result.returncode == 0

    check_each("clang-tidy", is_clean, paths)


if __name__ == "__main__":
    main()

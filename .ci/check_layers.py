"""Checks that each folder of src/ uses only the layers before it, and only its own libraries."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "src"

LAYERS = "base math uniform glsl asset gpu world provider spatial components render content app".split()
ON_PUBLIC_API = ["effects", "inspect", "cli"]
# These are linked with the library's objects, so they may call base/ and math/ as well.
# inspect/ is a library of its own, and can use only their macros and types.
WITH_BASE = ["effects", "cli"]

# What may appear, and in which folders. app/ makes the context, so it may call OpenGL as well;
# inspect/ starts Dear ImGui's back ends.
RESTRICTED = [
    ("OpenGL", r"\bgl[A-Z]\w*\(|<tukor/gl\.h>|<GLES3?/", ["gpu", "app"]),
    ("GLFW", r"\bglfw[A-Z]\w*\(|<GLFW/", ["app", "inspect"]),
    ("EGL", r"\begl[A-Z]\w*\(|<EGL/", ["app"]),
    ("a file format library", r"<(stb_|assimp/|meshoptimizer)", ["asset"]),
    ("the JSON tokeniser", r"<jsmn", ["base"]),
    ("Dear ImGui", r"<(backends/)?imgui", ["inspect"]),
    ("an internal function", r"\btkr__\w+", LAYERS + WITH_BASE),
]
SYSTEM_HEADER = re.compile(
    r"<(windows|unistd|dirent|dlfcn|pthread|sys/\w+|mach-o/\w+)\.h>"
)
INCLUDE = re.compile(r'#include "(?:\.\./)*(\w+)/')
COMMENT_OR_STRING = re.compile(r'#include .*|//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')


def code_of(path: Path) -> str:
    """Returns the file without comments and strings, but with all of its lines."""

    def blank(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith("#") else "\n" * found[0].count("\n")

    return COMMENT_OR_STRING.sub(blank, path.read_text("utf-8"))


def find_faults(path: Path, line: str) -> Iterator[str]:
    folder = path.relative_to(SOURCES).parts[0]
    usable = LAYERS[: LAYERS.index(folder) + 1] if folder in LAYERS else [folder]
    if folder in ON_PUBLIC_API:
        usable += ["base", "math"]
    included = INCLUDE.search(line)
    if included and included[1] in LAYERS + ON_PUBLIC_API and included[1] not in usable:
        yield f"{folder}/ may not include {included[1]}/"
    for name, pattern, folders in RESTRICTED:
        if folder not in folders and re.search(pattern, line):
            yield f"{folder}/ may not use {name}"
    if (
        SYSTEM_HEADER.search(line)
        and "platform" not in path.relative_to(SOURCES).as_posix()
    ):
        yield "only a platform file may include an operating system's header"


def main() -> None:
    faults = []
    for path in sorted(SOURCES.rglob("*")):
        if path.suffix not in (".c", ".h", ".cpp", ".hpp"):
            continue
        if path.relative_to(SOURCES).parts[0] not in LAYERS + ON_PUBLIC_API:
            faults.append(f"{path}: its folder is not one of the layers")
        for number, line in enumerate(code_of(path).splitlines(), 1):
            faults += [f"{path}:{number}: {fault}" for fault in find_faults(path, line)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
